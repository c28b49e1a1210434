//! Binds a formula's names to columns, for one member and one place in the rules.

use std::ops::Deref;

use super::columns::{Allot, MemberColumns, PartyColumns};
use super::odds;
use crate::dials::{self, Name, VaryingChance, limits};
use crate::dice::Odds;
use crate::formula::{Choice, Expr, Op, Program, Range, Slot, Term, Throw};
use crate::lanes::{Column, Flag, Layout};
use crate::scenario::Scenario;

/// A formula ready to run. It is small, so that the ones read on every roll lie close together.
pub struct Formula {
    pub quick: Quick,
    whole: Box<WholeFormula>,
}

/// A formula that is this simple, reads only what is at hand and needs no cap is run in line.
pub enum Quick {
    Term(Term),
    Throw(Throw),
    /// In 16 bits.
    Choice(Box<Choice>),
    No,
}

pub struct WholeFormula {
    pub program: Program,
    pub text: String,
    /// What must be worked out before it is read.
    pub needs: Vec<Derived>,
    /// Present if the value can leave its bounds.
    pub cap: Option<Cap>,
    pub(super) reads: Vec<Column>,
}

pub struct Cap {
    pub bounds: Range,
    /// The values that are clamped in silence, as a negative heal is.
    pub quiet: Range,
    pub warning: String,
}

/// A name that is worked out only when a formula reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Derived {
    Day,
    Alive,
    Standing,
    PartyBlood,
    PartyMaxBlood,
    Slowest,
    PartyStr,
    Rations,
    Water,
    DailyNeed,
    Load,
    MilesLeft,
    FatDays,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollKind {
    Attack,
    Damage,
    Save,
    Check,
}

/// A chance that may vary.
pub enum Luck {
    Fixed(Odds),
    Percent(Formula),
}

/// What a formula's value is for, which bounds it.
#[derive(Clone, Copy)]
pub(super) enum Use {
    /// True or false, or any number.
    Any,
    /// From 0 to a limit: less counts as 0, and more gets a warning.
    UpTo(i32, &'static str),
    /// Within a limit either side of 0.
    Within(i32, &'static str),
    /// Clamped in silence.
    Between(i32, i32),
    /// An attack's, which a critical may roll twice.
    Damage,
}

impl Use {
    pub const BONUS: Use = Use::Within(limits::BONUS, "a bonus, armor class or DC");
    pub const POINTS: Use = Use::UpTo(limits::BLOOD, "an amount of Blood, damage or healing");
    pub const SCORE: Use = Use::UpTo(limits::SCORE, "a score or a speed");
}

pub(super) struct Sheet<'a> {
    pub name: &'a str,
    /// Its number from 1, if the member has copies.
    pub copy: Option<u32>,
    pub dials: &'a dials::Member,
    pub columns: MemberColumns,
    most_blood: i32,
}

pub(super) struct Compiler<'a> {
    pub scenario: &'a Scenario,
    pub layout: Layout,
    pub party: PartyColumns,
    pub sheets: Vec<Sheet<'a>>,
}

/// Where a formula is read.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    compiler: &'a Compiler<'a>,
    sheet: Option<&'a Sheet<'a>>,
    roll: Option<RollKind>,
}

impl Deref for Formula {
    type Target = WholeFormula;

    fn deref(&self) -> &WholeFormula {
        &self.whole
    }
}

impl RollKind {
    pub const ALL: [RollKind; 4] = [RollKind::Attack, RollKind::Damage, RollKind::Save, RollKind::Check];
}

impl<'a> Compiler<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut layout = Layout::default();
        let party = PartyColumns::allot(&mut layout);
        let (mut sheets, pools) = (Vec::new(), 1 + scenario.kinds().len());
        for (name, dials) in &scenario.party {
            for copy in 1..=dials.count {
                let mut columns = MemberColumns::allot(&mut layout);
                columns.pools = allot_many(&mut layout, pools);
                columns.counters = allot_many(&mut layout, scenario.counters.len());
                columns.custom_metrics = allot_many(&mut layout, scenario.metrics.len());
                let modifier = Name::AttackMod.range();
                let most_blood = dials.max_blood.range().high.max(1).saturating_add(modifier.high - modifier.low);
                let copy = (dials.count > 1).then_some(copy);
                sheets.push(Sheet { name, copy, dials, columns, most_blood: most_blood.min(limits::BLOOD) });
            }
        }
        Compiler { scenario, layout, party, sheets }
    }

    pub fn allot<T: Allot>(&mut self) -> T {
        T::allot(&mut self.layout)
    }

    /// A column for food at camp.
    pub fn allot_serving(&mut self, small: bool) -> Column {
        if small { self.layout.add_narrow().into() } else { self.layout.add_broad().into() }
    }

    pub fn for_party(&self) -> Site<'_> {
        Site { compiler: self, sheet: None, roll: None }
    }

    pub fn for_member(&self, member: usize) -> Site<'_> {
        Site { sheet: Some(&self.sheets[member]), ..self.for_party() }
    }

    /// A pool's place in a member's list.
    pub fn pool(&self, name: &str) -> usize {
        self.scenario.pool_index(name).map_or(0, |kind| kind + 1)
    }

    /// The widest gap. A tight bound keeps the usual `spend_blood` in 16 bits.
    fn most_gap(&self, roll: Option<RollKind>) -> i32 {
        let scenario = self.scenario;
        let is_mega = |monster: &dials::Monster| monster.size.whole() >= scenario.body.mega_damage_from;
        let toughness = |monster: &dials::Monster| {
            monster.hp.range().high.max(1).saturating_mul(if is_mega(monster) { scenario.body.mega_damage } else { 1 })
        };
        match roll {
            // Twice over, for a save that halves.
            Some(RollKind::Damage) => scenario.monsters.values().map(toughness).max().unwrap_or(0).saturating_mul(2),
            // The target, the sheet's bonus, four conditions, kit and heat.
            _ => 8 * limits::BONUS,
        }
        .min(i16::MAX.into())
    }
}

fn allot_many<T: Allot>(layout: &mut Layout, count: usize) -> Vec<T> {
    (0..count).map(|_| T::allot(layout)).collect()
}

impl Site<'_> {
    pub fn on_roll(self, roll: RollKind) -> Self {
        Site { roll: Some(roll), ..self }
    }

    pub fn compile(self, formula: &dials::Formula, purpose: Use) -> Formula {
        self.compile_expr(&formula.expr, &formula.text, purpose)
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
        let reads = bound.names().map(|slot| slot.column).collect();
        Formula { quick, whole: Box::new(WholeFormula { program, text: text.to_owned(), needs, cap, reads }) }
    }

    /// Past this gap, a formula cannot be positive.
    pub fn widest_gap(self, formula: &dials::Formula) -> i16 {
        let (gap, bound) =
            (self.compiler.party.gap.into(), formula.expr.substitute(&mut |name| self.bind(name, &mut Vec::new())));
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

    fn bind(self, name: &Name, needs: &mut Vec<Derived>) -> Expr<Slot> {
        let party = &self.compiler.party;
        let slot = |column: Column| Expr::Name(Slot { column, range: name.range() });
        let mut derived = |derived: &[Derived], column: Column| {
            needs.extend(derived);
            slot(column)
        };
        let is = |kind| Expr::Number((self.roll == Some(kind)).into());
        match name {
            Name::Day => derived(&[Derived::Day], party.day.into()),
            Name::Alive => derived(&[Derived::Alive], party.alive.into()),
            Name::Standing => derived(&[Derived::Standing], party.standing.into()),
            Name::PartyBlood => derived(&[Derived::PartyBlood], party.party_blood.into()),
            Name::PartyMaxBlood => derived(&[Derived::PartyMaxBlood], party.party_max_blood.into()),
            Name::PartyStr => derived(&[Derived::PartyStr], party.party_str.into()),
            Name::Slowest => derived(&[Derived::Slowest], party.slowest.into()),
            Name::Rations => derived(&[Derived::Rations], party.rations.into()),
            Name::Water => derived(&[Derived::Water], party.whole_water.into()),
            Name::DailyNeed => derived(&[Derived::DailyNeed], party.daily_need.into()),
            Name::Load => derived(&[Derived::Rations, Derived::Water, Derived::Load], party.load.into()),
            Name::MilesLeft => derived(&[Derived::MilesLeft], party.miles_left.into()),
            Name::Foes => slot(party.foes.into()),
            Name::Round => slot(party.round.into()),
            Name::Gap => {
                Expr::Name(Slot { column: party.gap.into(), range: Range::new(0, self.compiler.most_gap(self.roll)) })
            }
            Name::IsAttack => is(RollKind::Attack),
            Name::IsDamage => is(RollKind::Damage),
            Name::IsSave => is(RollKind::Save),
            Name::IsCheck => is(RollKind::Check),
            // Loading refuses a member's name where there is no member.
            _ => self.sheet.map_or(Expr::Number(0), |sheet| self.bind_to_member(name, sheet, needs)),
        }
    }

    fn bind_to_member(self, name: &Name, sheet: &Sheet, needs: &mut Vec<Derived>) -> Expr<Slot> {
        let member = &sheet.columns;
        let slot = |column: Column| Expr::Name(Slot { column, range: name.range() });
        let blood = |column: Column| Expr::Name(Slot { column, range: Range::new(0, sheet.most_blood) });
        // A mask holds −1 for yes.
        let flag = |flag: Flag| {
            Expr::binary(Op::Sub, Expr::Number(0), Expr::Name(Slot { column: flag.into(), range: Range::new(-1, 0) }))
        };
        match name {
            Name::Score(ability) => slot(member.scores[*ability as usize].into()),
            Name::Modifier(ability) => slot(member.modifiers[*ability as usize].into()),
            Name::AttackMod => slot(member.modifiers[sheet.dials.attack_ability as usize].into()),
            Name::Speed => slot(member.speed.into()),
            Name::Size => Expr::Number(sheet.dials.size.whole()),
            Name::Blood => blood(member.blood.into()),
            Name::MaxBlood => blood(member.max_blood.into()),
            Name::Color(color) => blood(member.colors[*color as usize].into()),
            Name::TempHp => slot(member.temp_hp.into()),
            Name::Sdc => slot(member.sdc.into()),
            Name::GeneralPool => slot(member.pools[0].rank.into()),
            Name::Pool(pool) => slot(member.pools[self.compiler.pool(pool)].rank.into()),
            Name::Counter(counter) => {
                let counter = self.compiler.scenario.counters.get_index_of(counter);
                counter.map_or(Expr::Number(0), |at| slot(member.counters[at].into()))
            }
            Name::MealsEaten => slot(member.meals_eaten.into()),
            Name::RawMeals => slot(member.raw_meals.into()),
            Name::UnfedDays => slot(member.unfed_days.into()),
            Name::HungryDays => slot(member.hungry_days.into()),
            Name::StarvingDays => slot(member.starving_days.into()),
            Name::ThirstyDays => slot(member.thirsty_days.into()),
            Name::FatDays => {
                needs.push(Derived::FatDays);
                slot(member.fat_days.into())
            }
            Name::Fed => flag(member.fed),
            Name::Fatigued => flag(member.fatigued),
            Name::Exhausted => flag(member.exhausted),
            Name::Sickened => flag(member.sickened),
            Name::Nauseated => flag(member.nauseated),
            Name::Obese => flag(member.obese),
            other => unreachable!("`{other}` has no column"),
        }
    }
}
