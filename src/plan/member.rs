//! One member: columns, and every formula compiled for them.

use std::ops::Deref;

use super::amounts::{HUNDRED, odds};
use super::appetite::Appetite;
use super::attack::Arms;
use super::columns::{MemberColumns, Pool, Snacks};
use super::compiler::{Compiler, Sheet, Site};
use super::conditions::{RULED, Toll, ruled_bit, scaled_sdc, totals};
use super::creature::{Block, Creature};
use super::formula::{Formula, RollKind, Use};
use super::kitchen::{Course, Kitchen};
use super::outcomes::Feats;
use super::points::multiplier;
use super::tracker::{Bearing, Tracker};
use crate::dials::{self, Ability, Color, Name, Per, Rank, Save, Scope, Size, SizeModifiers, limits};
use crate::dice::Odds;
use crate::formula::{Expr, Op};
use crate::lanes::{Broad, ByteTable, Column, Far, Flag, Lookup, Narrow, Page};
use crate::scenario::Scenario;

pub struct Member {
    columns: MemberColumns,
    /// The general pool, then one for each kind of monster.
    pub pools: Vec<Pool>,
    pub counters: Vec<Far<Narrow>>,
    /// The place in the party.
    pub index: usize,
    /// The key in `[party]`, which copies share.
    pub key: String,
    /// With a number, if there are copies.
    pub name: String,
    /// A hireling does not, in the metrics or toward a wipe.
    pub counts: bool,
    pub feats: Feats,
    pub start: Start,
    pub appetite: Appetite,
    /// From the most wanted.
    pub tastes: [Color; 5],
    /// The columns of those colors.
    pub liked: [Narrow; 5],
    /// Food eaten at tonight's camp.
    pub eaten: Column,
    /// Maximum SDC for each mix of conditions.
    pub sdc_table: Page,

    /// What their other conditions add.
    pub tolls: Vec<Toll>,
    /// For each of their `bearings`, its bit in a mix, or 0.
    pub ruled_bits: Vec<i32>,
    /// The conditions of a mix that an attack can give, and those that they are immune to.
    pub held_bits: Vec<(Far<Flag>, i32)>,
    pub immune_bits: i16,

    pub creature: Creature,
    pub tracker: Tracker,
    /// A wound or a fall can end a condition of theirs.
    pub minds_wounds: bool,
    /// Nothing about being attacked depends on their wounds, and their temporary HP, SDC and Blood together fit 16 bits.
    pub(super) can_brace: bool,
    /// The same goes for their saves, and for the conditions that an attack can give them.
    pub(super) can_brace_for_riders: bool,
    pub cooking: Formula,
    pub foraging: Formula,
    pub attack_ability: Ability,
    pub recovery: Odds,
    pub multiplier: Formula,
    /// By `RollKind`: whether they ever spend Blood or points on it, and their tactics for each.
    pub strives: [bool; 4],
    pub spend_blood: [Formula; 4],
    pub spend_pool: [Formula; 4],
    /// The widest gap on which `spend_blood` can ask for any. Most rolls need not ask.
    pub widest_gap: [i16; 4],
    /// What `spend_pool` says, where that never varies. With pools off it is never.
    pub spends_points: [Option<bool>; 4],
    pub diet: Diet,
    /// If their `snack_when` can hold: that, and what they have eaten by it.
    pub snacking: Option<(Formula, Snacks)>,

    pub breaths: Formula,
    pub breath: Formula,
    pub night: Formula,
    pub sdc_per_night: Formula,
    pub con_damage_per_day: Formula,
    pub con_healing: Formula,
    pub coma_save: Formula,
    /// The designer's own, each with the column that it is read into.
    pub metrics: Vec<(Formula, Far<Broad>)>,
}

pub struct Start {
    pub scores: [Formula; 6],
    pub speed: Formula,
    pub size_scores: [i32; 6],
    pub size_speed: i32,
    pub max_blood: Formula,
    /// Weights of the starting colors, the best-ranked first.
    pub tint: Vec<(Color, i32)>,
    pub ranks: Vec<i32>,
    pub counters: Vec<Formula>,
}

pub struct Diet {
    pub meals: Formula,
    pub cook: Formula,
    pub ingredients: Formula,
    /// `ingredients` can be more than 1.
    pub likes_soup: bool,
    pub take_ten: Formula,
    pub menu: Vec<Course>,
    /// Each course's place in the pantry.
    pub foods: Lookup,
    /// 1 for each course that can be cooked.
    pub cookable: Lookup,
    pub eats_anything_raw: bool,
    pub raw_points: Formula,
    pub cooked_points: Formula,
    /// Times that a meal's points are rolled.
    pub helpings: i32,
    /// The rank among `tastes` of each face of each food, at food × 6 + face. With special gear a second set of
    /// tables follows, whose every face is that food's best.
    pub ranks: ByteTable,
}

impl Deref for Member {
    type Target = MemberColumns;

    #[inline(always)]
    fn deref(&self) -> &MemberColumns {
        &self.columns
    }
}

impl Member {
    pub(super) fn new(compiler: &mut Compiler, index: usize, kitchen: &Kitchen) -> Member {
        let eaten = compiler.allot_serving(kitchen.small_servings);
        let metrics: Vec<_> = compiler.scenario.metrics.keys().map(|_| compiler.layout.passing()).collect();
        let most_to_lose = most_to_lose(compiler.scenario, &compiler.sheets[index]);
        let feats = Feats::allot(compiler.scenario, most_to_lose, &mut compiler.layout);
        let (scenario, sheet, site) = (compiler.scenario, &compiler.sheets[index], compiler.for_member(index));
        let (member, tint) = (sheet.dials, &scenario.tint);
        let (tastes, appetite) = (scenario.colors_of(member), Appetite::new(scenario, member));
        let weapon_size = weapon_size(scenario, member);
        let arms = Arms {
            site,
            aim: member.tactics.target,
            weapon_size: weapon_size.as_ref(),
            is_magic: member.magic_weapon,
            meets_ranks: scenario.monsters.values().any(|monster| monster.creature.rank == Rank::Back),
        };
        let block = Block {
            armor_class: &member.armor_class,
            saves: Save::ALL.map(|save| member.save(save)),
            attacks: &member.routine(),
            size: member.size,
            rest: &member.creature,
        };
        let (creature, bearings) = (Creature::new(arms, block, &sheet.tracker), &sheet.tracker.bearings);

        let bit_of =
            |bearing: &Bearing| ruled_bit(scenario.conditions.keys().nth(bearing.condition).map_or("", |it| it));
        let held_bits = bearings.iter().filter_map(|it| Some((it.hold.as_ref()?.held, bit_of(it))));
        let immunities = RULED.iter().filter(|(name, ..)| scenario.is_listed(name, &member.creature.immune));
        let minds_wounds = !(creature.burdens.held.is_empty() && creature.burdens.waking.is_empty());

        let spend_pool = RollKind::ALL.map(|roll| site.on_roll(roll).compile(&member.tactics.spend_pool, Use::Any));
        let spend_blood = RollKind::ALL.map(|roll| site.on_roll(roll).compile_spending(&member.tactics.spend_blood));
        let spends_points = spend_pool
            .each_ref()
            .map(|it| if scenario.pools.enabled { it.program.constant().map(|truth| truth != 0) } else { Some(false) });
        let bleeds = spend_blood.each_ref().map(|(it, _)| tint.enabled && it.program.constant().is_none_or(|n| n > 0));

        let (tolls, on_saves) = (tolls(scenario, sheet), RollKind::Save as usize);
        let moves_the_sheet = |it: &Bearing| bit_of(it) != 0 || tolls.iter().any(|toll| toll.has == it.has);
        let can_brace_for_riders = !bleeds[on_saves]
            && spends_points[on_saves].is_some()
            && creature.saves.iter().all(|save| save.ignores_wounds)
            && !creature.burdens.held.iter().any(|at| moves_the_sheet(&bearings[*at]));
        Member {
            columns: sheet.columns,
            pools: sheet.pools.clone(),
            counters: sheet.counters.clone(),
            index,
            key: sheet.name.to_owned(),
            name: sheet.copy.map_or_else(|| sheet.name.to_owned(), |copy| format!("{} {copy}", sheet.name)),
            counts: member.counts,
            feats,
            start: Start::new(scenario, site, member, tastes),
            diet: Diet::new(scenario, site, member, kitchen, appetite.portion),
            snacking: sheet.snacks.map(|snacks| (site.compile(&member.tactics.snack_when, Use::Any), snacks)),
            appetite,
            tastes,
            liked: tastes.map(|color| sheet.columns.colors().at(color as usize)),
            eaten,
            sdc_table: Page::new(sdc_by_mix(scenario, member)),
            can_brace: creature.armor_class.ignores_wounds
                && creature.burdens.ignore_wounds()
                && creature.burdens.waking.is_empty()
                && !creature.is_hardy
                && (!minds_wounds || can_brace_for_riders)
                && most_to_lose <= i16::MAX.into(),
            can_brace_for_riders,
            minds_wounds,
            tracker: sheet.tracker.clone(),
            ruled_bits: bearings.iter().map(bit_of).collect(),
            held_bits: held_bits.filter(|(_, bit)| *bit != 0).collect(),
            immune_bits: immunities.map(|(_, bit, _)| bit).sum::<i32>() as i16,
            tolls,
            creature,
            cooking: site.compile(&member.cooking, Use::BONUS),
            foraging: site.compile(&member.foraging, Use::BONUS),
            attack_ability: member.attack_ability,
            recovery: odds(member.recover_chance),
            multiplier: multiplier(scenario, site, member.hit_die, Scope::Member),
            strives: std::array::from_fn(|roll| bleeds[roll] || spends_points[roll] != Some(false)),
            widest_gap: spend_blood.each_ref().map(|(_, widest_gap)| *widest_gap),
            spend_blood: spend_blood.map(|(tactic, _)| tactic),
            spends_points,
            spend_pool,
            breaths: site.compile(&tint.breaths, Use::UpTo(limits::BREATHS, "breaths after a fight")),
            breath: site.compile(&tint.breath, Use::POINTS),
            night: site.compile(if tint.enabled { &tint.night } else { &scenario.fight.natural_healing }, Use::POINTS),
            sdc_per_night: site.compile(&scenario.body.sdc_per_night, Use::POINTS),
            con_damage_per_day: site.compile(&scenario.meals.con_damage, Use::SCORE),
            con_healing: site.compile(&scenario.meals.con_healing, Use::SCORE),
            coma_save: site.compile(&scenario.body.coma_save, Use::Any),
            metrics: scenario.metrics.values().map(|metric| site.compile(metric, Use::Any)).zip(metrics).collect(),
        }
    }
}

fn tolls(scenario: &Scenario, sheet: &Sheet) -> Vec<Toll> {
    sheet.tracker.bearings.iter().filter_map(|it| Toll::new(scenario, it.condition, it.has)).collect()
}

/// A bound on temporary HP, SDC and Blood together.
fn most_to_lose(scenario: &Scenario, sheet: &Sheet) -> i32 {
    let from_tolls: i32 = tolls(scenario, sheet).iter().map(|toll| toll.sdc.max(0)).sum();
    sheet.most_blood + sdc_by_mix(scenario, sheet.dials).fold(0, i32::max) + from_tolls + scenario.meals.bonus_size
}

fn weapon_size(scenario: &Scenario, member: &dials::Member) -> Option<Expr<Name>> {
    let (body, size) = (&scenario.body, member.size.whole());
    let dice = body.weapon_size_damage.expr.clone();
    match size {
        _ if !body.enabled => None,
        _ if size <= body.small_weapons_up_to => Some(Expr::binary(Op::Sub, Expr::Number(0), dice)),
        _ => (size >= body.giant_weapons_from).then_some(dice),
    }
}

fn sdc_by_mix(scenario: &Scenario, member: &dials::Member) -> impl Iterator<Item = i32> {
    let own = scenario.sizes[&member.size].sdc;
    totals(scenario, |_, condition| condition.sdc).map(move |extra| scaled_sdc(scenario, own + extra).max(0))
}

impl Start {
    fn new(scenario: &Scenario, site: Site, member: &dials::Member, tastes: [Color; 5]) -> Start {
        let row = |size: Size, counts: bool| {
            let row = &scenario.sizes[&size];
            [row.ps, 0, row.pe, row.iq, 0, 0, row.spd].map(|change| change * i32::from(counts && scenario.body.enabled))
        };
        let (own, human) =
            (row(member.size, true), row(Size::HUMAN, scenario.body.size_modifiers == SizeModifiers::Relative));
        let named = tastes
            .into_iter()
            .filter_map(|color| Some((color, *member.tint.get(&color).filter(|weight| **weight > 0)?)));
        let tint: Vec<_> = named.collect();
        let pools = [None].into_iter().chain((0..scenario.kinds().len()).map(Some));
        Start {
            scores: Ability::ALL.map(|ability| site.compile(member.score(ability), Use::SCORE)),
            speed: site.compile(&member.speed, Use::SCORE),
            size_scores: std::array::from_fn(|ability| own[ability] - human[ability]),
            size_speed: own[6] - human[6],
            max_blood: site.compile(&member.max_blood, Use::POINTS),
            tint: if tint.is_empty() { vec![(tastes[0], 1)] } else { tint },
            ranks: pools.map(|pool| scenario.starting_rank(member, pool)).collect(),
            counters: scenario.counters.values().map(|start| site.compile(start, Use::COUNTER)).collect(),
        }
    }
}

impl Diet {
    fn new(scenario: &Scenario, site: Site, member: &dials::Member, kitchen: &Kitchen, portion: i32) -> Diet {
        let (tactics, tint, tastes) = (&member.tactics, &scenario.tint, scenario.colors_of(member));
        let rank = |color: Color| tastes.iter().take_while(|taste| **taste != color).count() as u8;
        let points = Use::UpTo(limits::MEAL_POINTS, "points from a meal");
        let tables = kitchen.foods.iter().map(|food| food.colors.map(rank));
        let best = |faces: [u8; 6]| [faces.into_iter().fold(u8::MAX, u8::min); 6];
        let menu: Vec<Course> = scenario.menu_of(member).into_iter().filter_map(|food| kitchen.course(food)).collect();
        Diet {
            meals: site.compile(&tactics.meals, Use::UpTo(limits::MEALS, "meals in a day")),
            cook: site.compile(&tactics.cook, Use::Any),
            ingredients: site.compile(&tactics.ingredients, Use::UpTo(limits::INGREDIENTS, "ingredients in a soup")),
            likes_soup: tactics.ingredients.range().high > 1,
            take_ten: site.compile(&tactics.take_ten, Use::Any),
            foods: Lookup::new(menu.iter().map(|course| course.food)),
            cookable: Lookup::new(menu.iter().map(|course| course.cookable.into())),
            eats_anything_raw: menu.iter().all(|course| course.edible_raw),
            menu,
            raw_points: site.compile(&tint.raw, points),
            cooked_points: site.compile(&tint.cooked, points),
            helpings: if tint.per == Per::Ration { (portion / HUNDRED).max(1) } else { 1 },
            ranks: ByteTable::new(tables.clone().chain(tables.map(best).filter(|_| kitchen.special_gear)).flatten()),
        }
    }
}
