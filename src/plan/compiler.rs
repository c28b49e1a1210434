//! Compiles a formula for one member and one place in the rules.

use std::cell::Cell;

use indexmap::IndexMap;

use super::amounts::odds;
use super::columns::{MemberColumns, PARTY, PartyColumns, Pool, Snacks};
use super::defenses::DamageTypes;
use super::formula::{Cap, Formula, Luck, Quick, RollKind, Use, WholeFormula};
use super::tracker::{Tracker, deeds, gifts};
use crate::dials::{self, Name, Occasion, Scope, VaryingChance, limits};
use crate::formula::{Expr, Program, Range};
use crate::lanes::{Broad, Column, Far, Flag, Layout, Narrow};
use crate::scenario::Scenario;

pub(super) struct Sheet<'a> {
    pub name: &'a str,
    /// Its number from 1, if the member has copies.
    pub copy: Option<u32>,
    pub dials: &'a dials::Member,
    pub columns: MemberColumns,
    pub pools: Vec<Pool>,
    pub counters: Vec<Far<Narrow>>,
    /// If their tactic can ask for any.
    pub snacks: Option<Snacks>,
    pub tracker: Tracker,
    pub most_blood: i32,
}

/// Where a monster's own names are.
pub(super) struct Own<'a> {
    pub blood: Far<Narrow>,
    pub max_blood: Far<Narrow>,
    pub most_blood: i32,
    pub tracker: &'a Tracker,
    pub is_read: Cell<bool>,
}

pub(super) struct Compiler<'a> {
    pub scenario: &'a Scenario,
    pub layout: Layout,
    pub sheets: Vec<Sheet<'a>>,
    pub damage_types: DamageTypes<'a>,
    pub conditions_in_play: Vec<String>,
    /// An action or the end of a grip can follow a fall, which any creature's turn may bring about.
    pub minds_falls: bool,
    /// Some formula so far reads the hit points of all the monsters.
    pub reads_foes: Cell<bool>,
    /// Some formula so far reads how a fight came out.
    pub reads_aftermath: Cell<bool>,
    pub party_counters: Vec<Far<Narrow>>,
    /// For each region: today began there.
    pub regions: Vec<Far<Flag>>,
}

/// A change to a counter.
pub struct Count {
    pub name: String,
    pub column: Far<Narrow>,
    pub formula: Formula,
    /// The formula takes the place of the value, and is not added to it.
    pub is_set: bool,
    pub is_partys: bool,
}

/// Where a formula is read.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub compiler: &'a Compiler<'a>,
    pub sheet: Option<&'a Sheet<'a>>,
    pub own: Option<&'a Own<'a>>,
    pub roll: Option<RollKind>,
    /// The formula is not read for a wider gap than this.
    pub widest_gap: i16,
}

impl<'a> Compiler<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut layout = Layout::default();
        assert_eq!(PartyColumns::allot(&mut layout), PARTY);
        let copies = scenario.party.iter().flat_map(|member| (1..=member.1.count).map(move |copy| (member, copy)));
        let blocks: Vec<_> = copies.map(|copy| (copy, MemberColumns::allot(&mut layout))).collect();

        let met = scenario.encounters.values().flat_map(|encounter| encounter.monsters.keys());
        let of_monsters = met.map(|name| &scenario.monsters[name]).flat_map(|it| deeds(&it.attacks, &it.creature));
        let of_members = scenario.party.values().flat_map(|member| deeds(&[], &member.creature));
        let (gifts, kinds) = ([gifts(of_monsters, true), gifts(of_members, false)].concat(), scenario.kinds().len());
        let (mut sheets, can_grow) = (Vec::new(), scenario.effects().any(|(_, effects)| effects.max_blood.is_some()));
        for (((name, dials), copy), columns) in blocks {
            let modifier = Name::AttackMod.range();
            let most_blood = dials.max_blood.range().high.max(1).saturating_add(modifier.high - modifier.low);
            sheets.push(Sheet {
                name,
                copy: (dials.count > 1).then_some(copy),
                dials,
                columns,
                pools: (0..=kinds).map(|_| Pool::allot(&mut layout)).collect(),
                counters: scenario.counters.keys().map(|_| layout.lasting()).collect(),
                snacks: dials.may_snack().then(|| Snacks { meals: layout.lasting(), eaten: layout.lasting() }),
                tracker: Tracker::allot(scenario, &dials.creature, &gifts, Some(columns), &mut layout),
                most_blood: if can_grow { limits::BLOOD } else { most_blood.min(limits::BLOOD) },
            });
        }
        Compiler {
            party_counters: scenario.party_counters.keys().map(|_| layout.lasting()).collect(),
            regions: scenario.regions.keys().map(|_| layout.lasting()).collect(),
            damage_types: DamageTypes::new(scenario),
            conditions_in_play: scenario.conditions_in_play(),
            minds_falls: minds_falls(scenario),
            reads_foes: Cell::new(false),
            reads_aftermath: Cell::new(false),
            scenario,
            layout,
            sheets,
        }
    }

    /// A column for food at camp.
    pub fn allot_serving(&mut self, small: bool) -> Column {
        if small { self.layout.passing::<Narrow>().into() } else { self.layout.passing::<Broad>().into() }
    }

    pub fn for_party(&self) -> Site<'_> {
        Site { compiler: self, sheet: None, own: None, roll: None, widest_gap: i16::MAX }
    }

    pub fn for_member(&self, member: usize) -> Site<'_> {
        Site { sheet: Some(&self.sheets[member]), ..self.for_party() }
    }

    pub fn for_monster<'s>(&'s self, own: &'s Own<'s>) -> Site<'s> {
        Site { own: Some(own), ..self.for_party() }
    }

    /// A pool's place in a member's list.
    pub fn pool(&self, name: &str) -> usize {
        self.scenario.pool_index(name).map_or(0, |kind| kind + 1)
    }
}

fn minds_falls(scenario: &Scenario) -> bool {
    let members = scenario.party.values().map(|member| &member.creature);
    let creatures = members.chain(scenario.monsters.values().map(|monster| &monster.creature));
    creatures.flat_map(|it| it.actions.values()).any(|action| action.at != Occasion::Turn)
        || scenario.conditions.values().any(|condition| condition.grip)
}

impl Site<'_> {
    pub fn on_roll(self, roll: RollKind) -> Self {
        Site { roll: Some(roll), ..self }
    }

    pub fn compile(self, formula: &dials::Formula, purpose: Use) -> Formula {
        self.compile_expr(&formula.expr, &formula.text, purpose)
    }

    pub fn constant(self, value: i32) -> Formula {
        self.compile_expr(&Expr::Number(value), &value.to_string(), Use::Any)
    }

    /// Changes to the party's counters, and to those of this site's member.
    pub fn counts(self, changes: &IndexMap<String, dials::Formula>, is_set: bool) -> Vec<Count> {
        let Compiler { scenario, party_counters, .. } = self.compiler;
        let change = |(name, change): (&String, _)| {
            let of_party = scenario.party_counters.get_index_of(name).map(|at| party_counters[at]);
            let column = of_party.or_else(|| Some(self.sheet?.counters[scenario.counters.get_index_of(name)?]))?;
            let formula = self.compile(change, Use::COUNTER);
            Some(Count { name: name.clone(), column, formula, is_set, is_partys: of_party.is_some() })
        };
        changes.iter().filter_map(change).collect()
    }

    pub fn compile_expr(self, expr: &Expr<Name>, text: &str, purpose: Use) -> Formula {
        let mut needs = Vec::new();
        let bound = expr.substitute(&mut |name| self.bind(name, &mut needs));
        needs.sort_unstable();
        needs.dedup();
        let program = Program::compile(&bound, matches!(purpose, Use::Damage));
        let (bounds, quiet, what) = match purpose {
            Use::Any => (Range::ANY, Range::ANY, ""),
            Use::UpTo(limit, what) => (Range::new(0, limit), Range::new(i32::MIN, limit), what),
            Use::Within(limit, what) => (Range::new(-limit, limit), Range::new(-limit, limit), what),
            Use::Damage => (Range::new(i32::MIN, limits::BLOOD), Range::new(i32::MIN, limits::BLOOD), "damage"),
            Use::Between(low, high) => (Range::new(low, high), Range::ANY, ""),
        };
        let cap = (bounds.union(program.range) != bounds).then(|| Cap {
            bounds,
            quiet,
            warning: format!(
                "the formula `{text}` passed {}, the limit for {what}, and was cut to that; keep it within, as with `min(…)`",
                bounds.high
            ),
        });
        let quick = match (program.as_term(), program.as_throw(), program.as_choice()) {
            _ if !needs.is_empty() || cap.is_some() => Quick::No,
            (Some(term), ..) => Quick::Term(term),
            (_, Some(throw), _) => Quick::Throw(throw),
            (.., Some(choice)) if choice.is_narrow() => Quick::Choice(Box::new(choice.clone())),
            _ => Quick::No,
        };
        let ignores_wounds = !expr.has_name(|name| {
            !Scope::Start.has(name)
                && !matches!(name, Name::Day | Name::Round | Name::Foes | Name::Encounter(_) | Name::Has(_))
        });
        Formula { quick, whole: Box::new(WholeFormula { program, text: text.to_owned(), needs, cap, ignores_wounds }) }
    }

    /// A `spend_blood`, with the gap past which it cannot be positive. Knowing that often spares it a comparison.
    pub fn compile_spending(self, formula: &dials::Formula) -> (Formula, i16) {
        let widest_gap = self.find_widest_gap(formula);
        // A branch that is never taken still rolls its dice.
        let site = if formula.expr.has_dice() { self } else { Site { widest_gap, ..self } };
        (site.compile(formula, Use::Any), widest_gap)
    }

    fn find_widest_gap(self, formula: &dials::Formula) -> i16 {
        let (gap, bound) = (PARTY.gap().into(), formula.expr.substitute(&mut |name| self.bind(name, &mut Vec::new())));
        let can_be_positive_past = |widest: i16| {
            let past = |range: Range| Range::new(range.high.min(i32::from(widest) + 1), range.high);
            bound.range(&|slot| if slot.column == gap { past(slot.range) } else { slot.range }).high > 0
        };
        (0..20).find(|widest| !can_be_positive_past(*widest)).unwrap_or(i16::MAX)
    }

    pub fn luck(self, chance: &VaryingChance) -> Luck {
        match chance {
            VaryingChance::Fixed(chance) => Luck::Fixed(odds(*chance)),
            VaryingChance::Percent(percent) => Luck::Percent(self.compile(percent, Use::Between(0, 100))),
        }
    }
}
