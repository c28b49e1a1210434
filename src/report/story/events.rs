//! Each event in turn starts a line or adds a clause to one.

use super::narrator::Narrator;
use super::words::{self, rations, rolled, so_many, term};
use crate::dials::Price;
use crate::state::{Activity, Event, Source};
use crate::stats::in_units;

impl<'a> Narrator<'a> {
    /// `later` holds the events that follow this one.
    pub fn tell(&mut self, event: &'a Event, later: &[Event]) {
        match event {
            Event::SetsOut { gear_copper } => self.sets_out(*gear_copper),
            Event::Starts { member, what, roll } => {
                let what = if *what == "max_blood" { self.scenario.blood_word().into() } else { term(what) };
                self.page.under(1, &format!("{member} rolls"), ";", format!("{what} {}", rolled(roll)));
            }
            Event::DayBegins { day } => self.day_begins(*day, later),
            Event::DayEnds { members, pantry, water, fuel, miles, copper, counters, .. } => {
                self.supplies(pantry, [*water, *fuel], *miles);
                self.purse_and_counters(*copper, counters);
                self.statuses(members);
            }
            Event::Enters { region } => self.enters(region, later),
            Event::Visits { stop } => self.occasion(1, format!("They stop at {stop}")),
            Event::Buys { food, wanted, rations, copper_each } => self.buys(food, wanted, *rations, *copper_each),
            Event::Reward { .. } => self.occasion(2, "The spoils of victory".into()),
            Event::Snacks { member } => {
                (self.table, self.in_effects) = (Default::default(), false);
                self.page.line(2, format!("{member} wants a bite"));
            }
            Event::Counts { member, counter, roll, is_set, value } => {
                self.counts((member.as_deref(), counter), roll, *is_set, *value)
            }
            Event::ChangesGold { roll, copper } => self.changes("gold", roll, in_units(*copper)),
            Event::ChangesMiles { roll, by } => self.changes("miles", roll, (*by).into()),
            Event::WaterSource => self.scene("They find a source of water"),
            Event::Forages { member, food } => self.scene(format!("{member} forages for {food}")),
            Event::Finds { food, hundredths, source } => self.finds(food, *hundredths, *source),
            Event::Trial { name } => self.section(format!("Trial: {name}")),

            Event::Edge { advantage, dice } => self.roll.edge = Some((*advantage, *dice)),
            Event::D20 { who, test, against, die, modifiers, target } => {
                self.introduce_d20(who, test, against.as_deref());
                self.d20(test, *die, modifiers, *target);
            }
            Event::Extra { roll, type_name } => self.extra(roll, type_name.as_deref()),
            Event::Damage { roll, critical, modifiers, type_name, .. } => {
                self.damage(roll, *critical, modifiers, type_name.as_deref());
            }
            Event::Takes { who, halved, parts } => self.takes(who, *halved, parts),
            Event::SpendsPoints { pool, points, bonus, .. } => self.spends_points(pool.as_deref(), *points, *bonus),
            Event::Rerolls { result, kept, .. } => self.rerolls(*result, *kept),
            Event::SpendsBlood { color, points, blood, .. } => self.spends_blood(color, *points, *blood),
            Event::Verdict { total, success, natural, .. } => self.verdict(*total, *success, *natural),

            Event::Musters { encounter, monster, roll } => self.muster(encounter, monster, roll, later),
            Event::HitPoints { monster, hp } => self.hit_points(monster, hp),
            Event::Reaction { encounter, monsters, roll, hostile } => {
                self.reaction(encounter, monsters, roll, *hostile)
            }
            Event::Fight { encounter, monsters } => self.meeting("Fight", encounter, monsters),
            Event::Surprise { party, monsters } => self.surprise(*party, *monsters),
            Event::Order { order } => self.order(order),
            Event::Initiative { rolls, party_first } => self.initiative(*rolls, *party_first),
            Event::Round { round } => self.round(*round),
            Event::StepsUp { monster, hp } => self.steps_up(monster, hp),
            Event::Ongoing { who, condition, roll } => self.ongoing(who, condition, roll),
            Event::Scorched { who } => self.scorched(who),
            Event::Regains { monster, by, roll, regained, hp } => {
                self.regains(monster, *by, (roll, "hp"), [*regained, *hp])
            }
            Event::Recharges { who, action, success } => self.recharges(who, action, *success),
            Event::CannotAct { who, conditions } => self.cannot_act(who, conditions),
            Event::Acts { who, action, at } => self.acts(who, action, *at),
            Event::Aims { who, targets } => self.aims(who, targets),
            Event::Rider { .. } => self.rider(),
            Event::Afflicts { who, condition, rounds, save, dc } => {
                self.afflicts(who, condition, *rounds, save.zip(*dc))
            }
            Event::FailsBadly { who, by } => self.befalls(format!("{who} has failed by {by}")),
            Event::Shrugs { who, condition } => self.befalls(format!("{who} is immune to being {condition}")),
            Event::Struggles { condition, .. } => self.deed.struggle = Some(condition),
            Event::Lifts { who, condition, by, lingers } => self.lifts(who, condition, *by, *lingers),
            Event::Morale { monster, after, dice, morale, left } => {
                self.morale(monster, *after, *dice, [*morale, *left])
            }
            Event::StaysUp { who, damage, roll, success } => self.stays_up(who, *damage, roll, *success),
            Event::CannotHeal { who, conditions } => self.cannot_heal(who, conditions),
            Event::Wounds { monster, damage, hp } => self.wounds(monster, *damage, *hp),
            Event::Hurt { member, damage, temp_hp, sdc, blood, blood_left } => {
                self.hurt(member, *damage, [*temp_hp, *sdc, *blood], *blood_left);
            }
            Event::Bleeds { colors, .. } => self.bleeds(colors),
            Event::Flees { slowest, fastest_monster, unnoticed } => self.flees(*slowest, *fastest_monster, *unnoticed),
            Event::FightEnds { outcome, rounds } => self.fight_ends(*outcome, *rounds),
            Event::Recovers { member, success } => self.recovers(member, *success),
            Event::Earns { earned, multiplier, shared_by, .. } => self.earns([*earned, *multiplier, *shared_by], later),
            Event::PoolChanges { who, pool, by, tally, rank, rank_before } => {
                self.pool_changes(who, pool.as_deref(), [*by, *tally], [*rank_before, *rank]);
            }
            Event::Heals { member, by, roll, color, regained, blood } => {
                self.heals(member, *by, (roll, *color), [*regained, *blood]);
            }
            Event::RegainsSdc { regained, .. } => self.page.add(&format!(", +{regained} SDC")),

            Event::Marches { miles } => self.scene(format!("They march {}", so_many(*miles, "mile"))),
            Event::Camp { has_heat, cook } => self.camp(*has_heat, cook.as_deref()),
            Event::Served { member, foods } => self.served(member, foods, later),
            Event::Meal { cooking, .. } => self.meal(*cooking),
            Event::MealBonus { face, bonus, .. } => self.meal_bonus(*face, *bonus),
            Event::MealPoints { roll, .. } => self.meal_points(roll),
            Event::Digests { face, color, healed, replaced, .. } => self.digests(*face, color, *healed, *replaced),
            Event::Fasts { member } => self.table.fasting.push(member),
            Event::Drinks { member, hundredths, need, from_source } => {
                self.drinks(member, [*hundredths, *need], *from_source);
            }

            Event::Reckons { member, eaten, need, fat, hungry, starving, thirsty } => {
                self.reckons(member, [*eaten, *need, *fat], [*hungry, *starving, *thirsty]);
            }
            Event::Unfed { member, days } => self.reckon(member, format!("has gone {} unfed", so_many(*days, "day"))),
            Event::Weakens { member, by, abilities, points } => self.weakens(member, *by, abilities, *points),
            Event::Mends { member, ability, points } => {
                self.reckon(member, format!("regains {points} {}", term(ability)));
            }
            Event::ComaSave { member, die, target, success } => {
                let verdict = if *success { "passes" } else { "fails" };
                self.reckon(member, format!("{verdict} a coma save with d100 [{die}], needing {target} or less"));
            }
            Event::Sunshine => self.scene("The sun fills the batteries"),
            Event::Burns { member, hundredths, paid, left } => self.burns(member, [*hundredths, *left], *paid),
            Event::Condition { member, condition, gained } => {
                if self.condition_told.take_if(|told| *told == (member, condition, *gained)).is_none() {
                    self.about(member, format!("is {}{condition}", if *gained { "" } else { "no longer " }));
                }
            }
            Event::MaxBlood { member, max_blood } => {
                self.about(member, format!("now has at most {max_blood} {}", self.scenario.blood_word()))
            }

            Event::HouseRule { name, at, member } => self.house_rule(name, at, member),
            Event::Harm { roll, .. } => self.page.then(";", format!("damage {}", rolled(roll))),
            Event::Changes { member, what, roll, by } => {
                let what =
                    if what == "max_blood" { format!("maximum {}", self.scenario.blood_word()) } else { term(what) };
                self.changes(&format!("{member}'s {what}"), roll, (*by).into());
            }
            Event::ChangesFood { food, roll, hundredths } => self.changes(food, roll, in_units(*hundredths)),
            Event::ChangesWater { roll, hundredths } => self.changes("water", roll, in_units(*hundredths)),
            Event::Spoils { food, hundredths } => {
                self.page.under(1, "Spoiled:", ",", format!("{} {food}", in_units(*hundredths)));
            }
            Event::Dies { member, cause } => {
                self.page.line(self.depth, format!("† {member} dies {}", words::manner(*cause, None)));
            }
            Event::Arrives => self.scene("They arrive"),
            // The day's heading tells the one, and each serving the other.
            Event::Decides { .. } | Event::EatsSupplies { .. } => {}
        }
    }

    fn sets_out(&mut self, gear_copper: i32) {
        let (kit, heat) = (&self.scenario.supplies.kit, &self.scenario.supplies.heat);
        let price =
            if gear_copper > 0 { format!(", worth {}", Price(gear_copper.cast_unsigned())) } else { String::new() };
        self.page.heading(0, "Setting out");
        self.scene(format!("Gear: kit {kit}, heat {heat}{price}"));
    }

    fn day_begins(&mut self, day: u16, later: &[Event]) {
        let activity = later.iter().find_map(|event| match event {
            Event::Decides { activity: Activity::Rest } => Some("rest"),
            Event::Decides { activity: Activity::Forage } => Some("forage"),
            Event::Decides { activity: Activity::Travel } => Some("travel"),
            _ => None,
        });
        self.page.heading(0, "");
        self.page.heading(0, format!("Day {day}: {}", activity.unwrap_or("dawn")));
    }

    fn finds(&mut self, food: &str, hundredths: i32, source: Source) {
        let found = format!("{} of {food}", rations(hundredths));
        match source {
            Source::Forage => self.page.then(".", format!("Finds {found}")),
            Source::Meat => self.page.under(2, "Meat:", ",", found),
            // The effect has said so.
            Source::Effect => {}
        }
    }
}
