//! Where a valid scenario will mislead its designer.

use std::fmt;

use itertools::Itertools;

use super::{Dial, Scenario, path};
use crate::dials::{
    Attacks, Basis, Chance, Effects, Fallback, Formula, Hundredths, Module, Moment, MonsterPools, Name, PoolLimits,
    PowerSource, Stock,
};
use crate::formula::Expr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub problem: String,
    pub remedy: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}. {}.", self.problem, self.remedy)
    }
}

pub fn warning(problem: impl Into<String>, remedy: impl Into<String>) -> Warning {
    Warning { problem: problem.into(), remedy: remedy.into() }
}

/// The first few names in backticks, and how many more there are.
fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 4;
    let first = names.iter().take(MOST).map(|name| format!("`{}`", name.as_ref())).join(", ");
    if names.len() > MOST { format!("{first} and {} more", names.len() - MOST) } else { first }
}

impl Scenario {
    pub fn warnings(&self) -> Vec<Warning> {
        let dials = self.changed_dials();
        let kinds = [
            self.newcomers(),
            self.idle_dials(&dials),
            self.flat_sheets(),
            self.missing_sources(),
            self.perishable_supplies(),
            self.unmet_encounters(),
            self.idle_rules(),
            self.ceilings(&dials),
            self.not_modelled(),
        ];
        kinds.concat()
    }

    fn newcomers(&self) -> Vec<Warning> {
        let members = self.draft.newcomers.iter().filter_map(|key| self.draft.written(&["party", key]));
        let added = members.map(|member| &member.name).filter(|name| self.party.contains_key(*name));
        added
            .map(|name| {
                warning(format!("`--set` has added a new member, `{name}`"), "If you meant another, check the name")
            })
            .collect()
    }

    fn idle_dials(&self, changed: &[Dial]) -> Vec<Warning> {
        // What a new table cannot do without is no choice of the designer's.
        let is_chosen = |dial: &&Dial| {
            let is_forced = matches!(dial.declaration.default, Fallback::Required) && dial.default.is_none();
            !is_forced && self.draft.written(&dial.keys).is_some()
        };
        let chosen = changed.iter().filter(is_chosen).collect_vec();
        let mut warnings = Vec::new();
        for module in Module::ALL.into_iter().filter(|module| !self.is_on(*module)) {
            let paths = chosen.iter().filter(|dial| dial.module == Some(module)).map(|dial| &dial.path).collect_vec();
            let (key, verb) = (module.key(), if paths.len() == 1 { "has" } else { "have" });
            let problem = format!("{} {verb} no effect while [{key}] is off", listed(&paths));
            warnings.extend(
                paths.first().map(|_| warning(problem, format!("To play that module, set `{key}.enabled = true`"))),
            );
        }
        for dial in chosen.iter().filter(|dial| dial.module.is_none_or(|module| self.is_on(module))) {
            if let Some((cause, remedy)) = self.overruling(&dial.keys) {
                warnings.push(warning(format!("`{}` has no effect while {cause}", dial.path), remedy));
            }
        }
        warnings
    }

    /// What else in the scenario leaves this dial nothing to do, and the remedy.
    fn overruling(&self, keys: &[String]) -> Option<(&'static str, &'static str)> {
        let (land, pools) = (&self.land, &self.pools);
        let lacks = |source: PowerSource| self.party.values().all(|member| member.power_source != Some(source));
        let has_list = |name: &str| self.party.get(name).is_some_and(|it| matches!(it.attacks, Attacks::List(_)));
        let is_hero = |name: &str| self.monsters.get(name).is_some_and(|monster| monster.hero);
        let all_have = |own: &[&str]| {
            self.party.keys().all(|name| self.draft.written(&[&["party", name.as_str()][..], own].concat()).is_some())
        };
        let pinned = ("every member has their own", "Change theirs, which a path reaches as `party.*`");
        Some(match keys.iter().map(String::as_str).collect_vec()[..] {
            ["fight", "natural_healing"] if self.tint.enabled => ("[tint] is on", "Set `tint.night` instead"),
            ["tint", "blood"] if all_have(&["max_blood"]) => pinned,
            ["fight", "recover_chance"] if all_have(&["recover_chance"]) => pinned,
            ["tactics", tactic] if all_have(&["tactics", tactic]) => pinned,
            ["party", name, "attack" | "damage"] if has_list(name) => ("`attacks` is a list", "Write it in the list"),
            ["meals", "gap" | "bonus_table"] if self.meals.simple => ("`meals.simple` is true", "Set that to false"),
            ["pools", "xp"] if pools.limits != PoolLimits::Xp => {
                ("the limits are not by XP", "Set `pools.limits = \"xp\"`")
            }
            ["pools", "first_limit"] if pools.basis != Basis::Hp => {
                ("tallies do not count damage", "Set `pools.basis = \"hp\"`")
            }
            ["monsters", _, "hero" | "pool"] if pools.monsters == MonsterPools::None => {
                ("monsters have no pools", "Set `pools.monsters` to \"heroes\" or \"all\"")
            }
            ["monsters", name, "pool"] if pools.monsters == MonsterPools::Heroes && !is_hero(name) => {
                ("only heroes have pools", "Give it `hero = true`")
            }
            ["land", "forage_dc" | "forage_tries"] if land.forage.is_empty() => {
                ("there is nothing to find", "Add `land.forage`")
            }
            ["land", "watches"] if land.encounter_chance.is_never() => {
                ("`land.encounter_chance` is 0", "Set that chance")
            }
            ["land", "fire_chance"] if self.supplies.heat != "fire" => {
                ("no fire is lit", "Set `supplies.heat = \"fire\"`")
            }
            ["land", "sun_chance"] if lacks(PowerSource::Solar) => {
                ("no robot is solar", "Give a member that `power_source`")
            }
            ["supplies", "fuel"] if lacks(PowerSource::Gasoline) => {
                ("no robot burns gasoline", "Give a member that `power_source`")
            }
            _ => return None,
        })
    }

    fn flat_sheets(&self) -> Vec<Warning> {
        let reads_no_ability = |formula: &Formula| {
            !formula.expr.names().any(|name| matches!(name, Name::Score(_) | Name::Modifier(_) | Name::AttackMod))
        };
        // Bare dice are a spell's damage, with no modifier written into it as a number.
        let is_flat_damage = |damage: &Formula| reads_no_ability(damage) && !matches!(damage.expr, Expr::Dice(_));
        let members = self.party.iter().filter(|_| self.meals.enabled || self.body.enabled);
        let flat = members.filter_map(|(name, member)| {
            let (flat_attack, flat_damage) = match &member.attacks {
                Attacks::Count(_) => (reads_no_ability(&member.attack), is_flat_damage(&member.damage)),
                Attacks::List(list) => (
                    list.iter().any(|attack| attack.save.is_none() && reads_no_ability(&attack.bonus)),
                    list.iter().any(|attack| is_flat_damage(&attack.damage)),
                ),
            };
            let others = [
                ("armor_class", &member.armor_class),
                ("fort", &member.fort),
                ("reflex", &member.reflex),
                ("will", &member.will),
                ("cooking", &member.cooking),
                ("foraging", &member.foraging),
            ];
            let others = others.map(|(key, formula)| (key, reads_no_ability(formula)));
            let keys = [("attack", flat_attack), ("damage", flat_damage)].into_iter().chain(others);
            let keys = keys.filter(|(_, is_flat)| *is_flat).map(|(key, _)| key).collect_vec();
            let problem = format!(
                "{}: there is no ability in {}, so hunger and fatigue cannot touch that",
                path::join(&["party", name]),
                listed(&keys)
            );
            keys.first().map(|_| warning(problem, "Write the modifier by name, as in \"2 + str_mod\""))
        });
        flat.collect()
    }

    fn missing_sources(&self) -> Vec<Warning> {
        let anyone_eats = self.party.values().any(|member| member.power_source.is_none() || !self.body.enabled);
        let can_give = |effect: fn(&Effects) -> &Option<Formula>| {
            self.effects().any(|(_, effects)| effect(effects).as_ref().is_some_and(|amount| amount.range().high > 0))
        };
        let has_food = self.supplies.food.values().any(|stock| *stock != Stock::Rations(Hundredths(0)))
            || !self.land.forage.is_empty()
            || self.monsters.values().any(|monster| monster.meat.is_some())
            || can_give(|effects| &effects.rations);
        let has_water =
            self.supplies.water.0 > 0 || !self.land.water_chance.is_never() || can_give(|effects| &effects.water);
        let burns_gasoline = self.party.values().any(|member| member.power_source == Some(PowerSource::Gasoline));
        let lacks = [
            (
                anyone_eats && (self.meals.enabled || self.body.enabled) && !has_food,
                "the party has no source of food",
                "Add `supplies.food` or `land.forage`, unless it is meant to starve",
            ),
            (
                anyone_eats && self.body.enabled && !has_water,
                "the party has no source of water",
                "Add `supplies.water` or `land.water_chance`, unless it is meant to go thirsty",
            ),
            (
                burns_gasoline && self.body.enabled && self.supplies.fuel.0 == 0,
                "the gasoline robots have no fuel",
                "Add `supplies.fuel`",
            ),
        ];
        lacks.into_iter().filter(|(holds, ..)| *holds).map(|(_, problem, remedy)| warning(problem, remedy)).collect()
    }

    fn perishable_supplies(&self) -> Vec<Warning> {
        let carried =
            self.supplies.food.iter().filter(|(_, stock)| matches!(stock, Stock::Rations(rations) if rations.0 > 0));
        let perishable = carried.map(|(food, _)| (food, self.foods[food].spoil_chance));
        let spoiling =
            perishable.filter(|(_, chance)| *chance > Chance::NEVER && self.days > 1).map(|(food, chance)| {
                let percent = f64::from(chance.0) / 1e7;
                warning(
                    format!(
                        "the starting `{food}` is perishable: each night, all of it spoils with a chance of {percent}%"
                    ),
                    format!("Carry a food that keeps, or set `{} = 0`", path::join(&["foods", food, "spoil_chance"])),
                )
            });
        spoiling.collect()
    }

    fn unmet_encounters(&self) -> Vec<Warning> {
        let yardstick = self.yardstick.as_ref().filter(|_| self.draft.written(&["yardstick"]).is_some());
        let is_undrawn = |weight| weight > 0 && self.land.encounter_chance.is_never();
        let others = || self.encounters.iter().filter(|(name, _)| Some(*name) != yardstick);
        let undrawn = others()
            .filter(|(_, met)| is_undrawn(met.weight) && met.on_days.is_empty())
            .map(|(name, _)| name)
            .collect_vec();
        let problem = format!("`land.encounter_chance` is 0, so the party never meets {}", listed(&undrawn));
        let undrawn = undrawn.first().map(|_| warning(problem, "Set that chance, or give the encounter `on_days`"));
        let late =
            others().filter(|(_, met)| met.weight == 0 && met.on_days.iter().min().is_some_and(|day| *day > self.days));
        let late = late.map(|(name, _)| {
            warning(
                format!("the party never meets `{name}`, whose `on_days` come after day {}", self.days),
                "Raise `days`, or give an earlier day",
            )
        });
        undrawn.into_iter().chain(late).collect()
    }

    fn idle_rules(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for (name, rule) in self.house_rules.iter().filter(|(_, rule)| rule.takes_turn && rule.at != Moment::Round) {
            let problem =
                format!("`{}` has no effect at `{}`", path::join(&["house_rules", name, "takes_turn"]), rule.at);
            warnings.push(warning(problem, "Set `at = \"round\"`, or remove it"));
        }
        for (keys, _) in self.effects().filter(|(_, effects)| effects.food.is_some() && effects.rations.is_none()) {
            warnings.push(warning(format!("`{}.food` has no effect alone", path::join(&keys)), "Add `rations`"));
        }
        warnings
    }

    fn not_modelled(&self) -> Vec<Warning> {
        let borrowed = self
            .monsters
            .keys()
            .filter_map(|name| Some((name, self.draft.in_bestiary(name)?.1.monster.as_ref().ok()?)));
        let partial = borrowed.filter(|(_, monster)| !monster.ignored.is_empty()).map(|(name, monster)| {
            let remedy = format!("Allow for that in [monsters.{}] if it matters", path::toml_key(name));
            warning(format!("{name}: not modelled: {}", monster.ignored.join("; ")), remedy)
        });
        partial.collect()
    }
}
