//! Which column each name of a formula reads.

use super::columns::PARTY;
use super::compiler::{Own, Sheet, Site};
use super::conditions::is_tabled;
use super::formula::{Derived, RollKind};
use super::tracker::Tracker;
use crate::dials::{self, Name, limits};
use crate::formula::{Expr, Op, Range, Slot};
use crate::lanes::{Column, Narrow};

impl Site<'_> {
    pub(super) fn bind(self, name: &Name, needs: &mut Vec<Derived>) -> Expr<Slot> {
        let slot = |column: Column| Expr::Name(Slot { column, range: name.range() });
        let mut derived = |derived: &[Derived], column: Column| {
            needs.extend(derived);
            slot(column)
        };
        let is = |kind| Expr::Number((self.roll == Some(kind)).into());
        match name {
            Name::Day => derived(&[Derived::Day], PARTY.day().into()),
            Name::Alive => derived(&[Derived::Alive], PARTY.alive().into()),
            Name::Standing => derived(&[Derived::Standing], PARTY.standing().into()),
            Name::PartyBlood => derived(&[Derived::PartyBlood], PARTY.party_blood().into()),
            Name::PartyMaxBlood => derived(&[Derived::PartyMaxBlood], PARTY.party_max_blood().into()),
            Name::PartyStr => derived(&[Derived::PartyStr], PARTY.party_str().into()),
            Name::Slowest => derived(&[Derived::Slowest], PARTY.slowest().into()),
            Name::Rations => derived(&[Derived::Rations], PARTY.rations().into()),
            Name::Water => derived(&[Derived::Water], PARTY.whole_water().into()),
            Name::DailyNeed => derived(&[Derived::DailyNeed], PARTY.daily_need().into()),
            Name::Load => derived(&[Derived::Rations, Derived::Water, Derived::Load], PARTY.load().into()),
            Name::MilesLeft => derived(&[Derived::MilesLeft], PARTY.miles_left().into()),
            Name::Gold => derived(&[Derived::Gold], PARTY.gold().into()),
            Name::PartyCounter(counter) => {
                let at = self.compiler.scenario.party_counters.get_index_of(counter);
                at.map_or(Expr::Number(0), |at| slot(self.compiler.party_counters[at].into()))
            }
            Name::Region(region) => {
                let at = self.compiler.scenario.regions.get_index_of(region);
                at.map_or(Expr::Number(0), |at| flag(self.compiler.regions[at]))
            }
            Name::Won | Name::Fled | Name::Slain => {
                self.compiler.reads_aftermath.set(true);
                slot(match name {
                    Name::Won => PARTY.won().into(),
                    Name::Fled => PARTY.fled().into(),
                    _ => PARTY.slain().into(),
                })
            }
            Name::Foes => slot(PARTY.foes().into()),
            Name::Round => slot(PARTY.round().into()),
            Name::PartySurprised | Name::FoesSurprised => {
                let is = |column: Narrow, high, value| {
                    let slot = Slot { column: column.into(), range: Range::new(0, high) };
                    Expr::binary(Op::Eq, Expr::Name(slot), Expr::Number(value))
                };
                let side = if *name == Name::PartySurprised { 1 } else { 2 };
                Expr::binary(Op::And, is(PARTY.round(), limits::ROUNDS, 1), is(PARTY.surprised(), 2, side))
            }
            Name::Damage => slot(PARTY.damage().into()),
            Name::IsCritical => flag(PARTY.is_critical()),
            Name::Gap => Expr::Name(Slot { column: PARTY.gap().into(), range: Range::new(0, self.most_gap()) }),
            Name::IsAttack => is(RollKind::Attack),
            Name::IsDamage => is(RollKind::Damage),
            Name::IsSave => is(RollKind::Save),
            Name::IsCheck => is(RollKind::Check),
            Name::WeakestFoe | Name::StrongestFoe => {
                self.compiler.reads_foes.set(true);
                match name {
                    Name::WeakestFoe => derived(&[Derived::WeakestFoe], PARTY.weakest_foe().into()),
                    _ => derived(&[Derived::StrongestFoe], PARTY.strongest_foe().into()),
                }
            }
            Name::Encounter(encounter) => {
                let met = Slot { column: PARTY.encounter().into(), range: Range::new(0, limits::ENCOUNTERS) };
                let at = self.compiler.scenario.encounters.get_index_of(encounter).map_or(-1, |at| at as i32 + 1);
                Expr::binary(Op::Eq, Expr::Name(met), Expr::Number(at))
            }
            _ => match (self.sheet, self.own) {
                (Some(sheet), _) => self.bind_to_member(name, sheet, needs),
                (_, Some(own)) => self.bind_to_monster(name, own),
                // Loading refuses a creature's name where there is no creature.
                _ => Expr::Number(0),
            },
        }
    }

    fn bind_to_monster(self, name: &Name, own: &Own) -> Expr<Slot> {
        own.is_read.set(true);
        let blood = |column: Column| Expr::Name(Slot { column, range: Range::new(0, own.most_blood) });
        match name {
            Name::Blood => blood(own.blood.into()),
            Name::MaxBlood => blood(own.max_blood.into()),
            Name::Has(condition) => self.has(condition, own.tracker),
            _ => Expr::Number(0),
        }
    }

    fn has(self, condition: &str, tracker: &Tracker) -> Expr<Slot> {
        let at = self.compiler.scenario.conditions.get_index_of(condition).and_then(|it| tracker.find(it));
        at.map_or(Expr::Number(0), |at| flag(tracker.bearings[at].has))
    }

    fn bind_to_member(self, name: &Name, sheet: &Sheet, needs: &mut Vec<Derived>) -> Expr<Slot> {
        let member = sheet.columns;
        let slot = |column: Column| Expr::Name(Slot { column, range: name.range() });
        let blood = |column: Column| Expr::Name(Slot { column, range: Range::new(0, sheet.most_blood) });
        match name {
            Name::Score(ability) => slot(member.scores().at(*ability as usize).into()),
            Name::Modifier(ability) => slot(member.modifiers().at(*ability as usize).into()),
            Name::AttackMod => slot(member.modifiers().at(sheet.dials.attack_ability as usize).into()),
            Name::Speed => slot(member.speed().into()),
            Name::Size => Expr::Number(sheet.dials.size.whole()),
            Name::Blood => blood(member.blood().into()),
            Name::MaxBlood => blood(member.max_blood().into()),
            Name::Color(color) => blood(member.colors().at(*color as usize).into()),
            Name::TempHp => slot(member.temp_hp().into()),
            Name::Sdc => slot(member.sdc().into()),
            Name::GeneralPool => slot(sheet.pools[0].rank.into()),
            Name::Pool(pool) => slot(sheet.pools[self.compiler.pool(pool)].rank.into()),
            Name::Counter(counter) => {
                let counter = self.compiler.scenario.counters.get_index_of(counter);
                counter.map_or(Expr::Number(0), |at| slot(sheet.counters[at].into()))
            }
            Name::MealsEaten => slot(member.meals_eaten().into()),
            Name::RawMeals => slot(member.raw_meals().into()),
            Name::Snacks => sheet.snacks.map_or(Expr::Number(0), |snacks| slot(snacks.meals.into())),
            Name::UnfedDays => slot(member.unfed_days().into()),
            Name::HungryDays => slot(member.hungry_days().into()),
            Name::StarvingDays => slot(member.starving_days().into()),
            Name::ThirstyDays => slot(member.thirsty_days().into()),
            Name::FatDays => {
                needs.push(Derived::FatDays);
                slot(member.fat_days().into())
            }
            Name::Fed => flag(member.fed()),
            Name::Fatigued => flag(member.fatigued()),
            Name::Exhausted => flag(member.exhausted()),
            Name::Sickened => flag(member.sickened()),
            Name::Nauseated => flag(member.nauseated()),
            Name::Obese => flag(member.obese()),
            Name::Has(condition) => self.has(condition, &sheet.tracker),
            other => unreachable!("`{other}` has no column"),
        }
    }

    /// How many conditions have more to them than the four that the sheet's tables cover.
    fn further_conditions(self) -> i32 {
        let shifts_a_roll = |(name, it): &(&String, &dials::Condition)| {
            let formulas = [&it.attack, &it.saves, &it.armor_class];
            (it.rolls != 0 && !is_tabled(name)) || formulas.iter().any(|formula| formula.expr.constant() != Some(0))
        };
        let scenario = self.compiler.scenario;
        let is_in_play = |(name, _): &(&String, _)| self.compiler.conditions_in_play.contains(name);
        scenario.conditions.iter().filter(is_in_play).filter(shifts_a_roll).count() as i32
    }

    /// The widest gap. A tight bound keeps the usual `spend_blood` in 16 bits.
    fn most_gap(self) -> i32 {
        let scenario = self.compiler.scenario;
        let is_mega = |monster: &dials::Monster| monster.size.whole() >= scenario.body.mega_damage_from;
        let toughness = |monster: &dials::Monster| {
            monster.hp.range().high.max(1).saturating_mul(if is_mega(monster) { scenario.body.mega_damage } else { 1 })
        };
        match self.roll {
            Some(RollKind::Damage) => {
                // A save may halve it, and a resistance halve it again.
                let times = if self.compiler.damage_types.is_empty() { 2 } else { 4 };
                scenario.monsters.values().map(toughness).max().unwrap_or(0).saturating_mul(times)
            }
            // The target, the sheet's bonus, kit and heat, and for each condition three keys.
            _ => (8 + 3 * self.further_conditions()) * limits::BONUS,
        }
        .min(self.widest_gap.into())
    }
}

/// A mask holds −1 for yes.
fn flag(flag: impl Into<Column>) -> Expr<Slot> {
    Expr::binary(Op::Sub, Expr::Number(0), Expr::Name(Slot { column: flag.into(), range: Range::new(-1, 0) }))
}
