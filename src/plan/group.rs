//! The monsters of one name in an encounter.

use std::cell::Cell;
use std::sync::Arc;

use super::attack::{Arms, Attack};
use super::columns::Pool;
use super::compiler::{Compiler, Own};
use super::creature::{Block, Creature};
use super::formula::{Formula, Use};
use super::kitchen::Kitchen;
use super::member::Member;
use super::points::multiplier;
use super::tracker::Tracker;
use crate::dials::{self, Loss, Name, Rank, Save, Scope, Strike, Totals, limits};
use crate::formula::Range;
use crate::lanes::{Broad, Far, Flag, Layout, Narrow};

pub struct Group {
    pub name: String,
    pub count: Formula,
    pub hp: Formula,
    pub initiative: Formula,
    pub speed: i32,
    pub morale: Option<i32>,
    pub hit_dice: i32,
    /// That of its first slot. See `Who::badge`.
    pub badge: usize,
    /// The members' pool for its kind.
    pub kind: usize,
    pub meat: Option<usize>,
    pub pool: Option<MonsterPool>,
    /// The party may take all the blows of its turn as one wound each, and nothing would come out otherwise.
    /// A survey sees only single wounds, so this needs a blow that touches the same columns.
    pub blows_add_up: bool,
    /// It is spread, but any of them would take the same turn as any other.
    pub is_faceless: bool,

    /// One for the whole queue or, in an encounter that is spread, one for each monster there can be.
    pub slots: Vec<MonsterSlot>,
    /// How many there were at first, and how many have lost heart and left.
    pub began: Far<Narrow>,
    pub left: Far<Narrow>,
    /// What the party has earned against them toward its pools or, where totals are individual, what each member has.
    pub earned: Vec<Far<Broad>>,
}

/// One monster, or a queue of them of which only the first can be hurt.
pub struct MonsterSlot {
    /// Its place in its group.
    pub number: usize,
    pub creature: Arc<Creature>,
    pub tracker: Tracker,
    pub standing: Far<Narrow>,
    /// Hit points. In a queue they are 0 until a monster steps up.
    pub blood: Far<Narrow>,
    pub max_blood: Far<Narrow>,
    /// As for a member.
    pub aimed: Far<Flag>,
    pub saved: Far<Flag>,
    pub open: Far<Flag>,
    pub chosen: Far<Flag>,
}

pub struct MonsterPool {
    pub columns: Pool,
    pub starting_rank: i32,
    pub multiplier: Formula,
    /// What each has left to spend: by slot or, in a queue, counting from the last monster.
    pub points: Vec<Far<Narrow>>,
    pub earned: Far<Broad>,
}

/// What a group is compiled with.
pub(super) struct Company<'a> {
    pub compiler: &'a Compiler<'a>,
    pub members: &'a [Member],
    pub kitchen: &'a Kitchen,
    /// The strikes that can give a monster of this encounter a condition.
    pub gifts: Vec<Strike>,
    pub is_spread: bool,
}

impl Group {
    pub(super) fn new(
        company: &Company,
        (place, name, count): (usize, &String, &dials::Formula),
        pool: Option<Pool>,
        annex: &mut Layout,
    ) -> Group {
        let (scenario, site, members) = (company.compiler.scenario, company.compiler.for_party(), company.members);
        let (monster, most) = (&scenario.monsters[name], most_of(company.compiler, count));
        let slots = slots(company, monster, if company.is_spread { most } else { 1 }, annex);
        let creature = &slots[0].creature;
        let only_attacks = creature.actions.is_empty() && !creature.has_upkeep && !creature.has_closing;
        let can_brace = |member: &Member| {
            member.can_brace && (member.can_brace_for_riders || !creature.attacks.iter().any(Attack::has_riders))
        };
        let is_alike = !creature.reads_itself && slots[0].tracker.bearings.is_empty() && pool.is_none();
        let earners = if scenario.pools.totals == Totals::Individual { members.len() } else { 1 };
        Group {
            name: name.clone(),
            count: site.compile(count, Use::UpTo(limits::MONSTERS_IN_A_FIGHT, "monsters in a fight")),
            hp: site.compile(&monster.hp, Use::UpTo(limits::BLOOD, "hit points")),
            initiative: site.compile(&monster.initiative, Use::BONUS),
            speed: monster.speed,
            morale: monster.morale,
            hit_dice: monster.hit_dice,
            badge: limits::MEMBERS as usize + place * limits::MONSTERS_IN_A_FIGHT as usize,
            kind: 1 + scenario.kinds().iter().take_while(|kind| **kind != scenario.kind_of(name)).count(),
            meat: monster.meat.as_ref().and_then(|meat| company.kitchen.find(meat)),
            pool: pool.map(|columns| MonsterPool {
                columns,
                starting_rank: monster.pool,
                multiplier: multiplier(scenario, site, monster.hit_die, Scope::Party),
                points: (0..most).map(|_| annex.passing()).collect(),
                earned: annex.passing(),
            }),
            blows_add_up: !(scenario.tint.enabled && scenario.tint.loss == Loss::Random)
                && only_attacks
                && creature.attacks.iter().any(|attack| attack.most > 0 && attack.manner.has_damage)
                && creature.attacks.iter().all(Attack::ignores_wounds)
                && members.iter().all(can_brace),
            is_faceless: company.is_spread && only_attacks && is_alike,
            slots,
            began: annex.passing(),
            left: annex.passing(),
            earned: (0..earners).map(|_| annex.passing()).collect(),
        }
    }
}

/// The most monsters that a count can bring, and at least 1.
fn most_of(compiler: &Compiler, count: &dials::Formula) -> usize {
    let range = count.expr.range(&|name| match name {
        Name::Day => Range::new(0, compiler.scenario.days.into()),
        Name::Alive | Name::Standing => Range::new(0, compiler.sheets.len() as i32),
        other => other.range(),
    });
    range.high.clamp(1, limits::MONSTERS_IN_A_FIGHT) as usize
}

/// They share their formulas, unless one of those reads a monster's own names.
fn slots(company: &Company, monster: &dials::Monster, count: usize, annex: &mut Layout) -> Vec<MonsterSlot> {
    let (compiler, mut shared) = (company.compiler, None);
    let slot = |number| {
        let tracker = Tracker::allot(compiler.scenario, &monster.creature, &company.gifts, None, annex);
        let [standing, blood, max_blood] = [(); 3].map(|()| annex.passing());
        let [aimed, saved, open, chosen] = [(); 4].map(|()| annex.passing());
        let creature = shared.clone().unwrap_or_else(|| {
            let most_blood = monster.hp.range().high.clamp(1, limits::BLOOD);
            let own = Own { blood, max_blood, most_blood, tracker: &tracker, is_read: Cell::new(false) };
            let creature = Arc::new(creature(compiler, monster, &own));
            shared = (!creature.reads_itself).then(|| Arc::clone(&creature));
            creature
        });
        MonsterSlot { number, creature, tracker, standing, blood, max_blood, aimed, saved, open, chosen }
    };
    (0..count).map(slot).collect()
}

fn creature(compiler: &Compiler, monster: &dials::Monster, own: &Own) -> Creature {
    let arms = Arms {
        site: compiler.for_monster(own),
        aim: monster.target,
        weapon_size: None,
        is_magic: false,
        meets_ranks: compiler.scenario.party.values().any(|member| member.creature.rank == Rank::Back),
    };
    let block = Block {
        armor_class: &monster.armor_class,
        saves: Save::ALL.map(|save| monster.save(save)),
        attacks: &monster.attacks,
        size: monster.size,
        rest: &monster.creature,
    };
    Creature::new(arms, block, own.tracker)
}
