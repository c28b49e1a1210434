//! Checks that the keys of an attack, an action or a condition fit together.

use super::creatures::{Deed, Fighter};
use super::error::ScenarioError;
use super::path;
use super::resolved::Scenario;
use crate::dials::{Action, Occasion, RULED_CONDITIONS, Scope, Side, Strike, Uses, fold};

type Verdict = Result<(), ScenarioError>;

impl Scenario {
    pub(super) fn check_attacks(&self) -> Verdict {
        let fighters = self.fighters();
        for fighter in &fighters {
            if let Some(stays_up) = &fighter.creature.stays_up {
                self.check_uses(&stays_up.uses, &[&fighter.keys()[..], &["stays_up", "uses"]].concat())?;
            }
        }
        fighters.iter().flat_map(Fighter::deeds).try_for_each(|deed| self.check_deed(&deed))
    }

    fn check_uses(&self, uses: &Option<Uses>, keys: &[&str]) -> Verdict {
        let has_one_limit = uses.as_ref().is_none_or(|uses| uses.limits().count() == 1);
        self.require(has_one_limit, keys, "give exactly one of `fight`, `day` and `expedition`")
    }

    fn check_deed(&self, deed: &Deed) -> Verdict {
        let (attack, keys) = (deed.attack, deed.keys(&[]));
        self.check_strike(&attack.strike, &keys)?;
        let (has_save, has_bonus) = (attack.strike.save.is_some(), attack.bonus.expr.constant() != Some(0));
        self.require(!(has_save && has_bonus), &keys, "an attack has a `bonus` or a `save`, and not both")?;
        self.require(
            !(has_save && attack.always_hits),
            &keys,
            "an attack has `always_hits` or a `save`, and not both",
        )?;
        if let Some(on_hit) = &attack.on_hit {
            let keys = deed.keys(&["on_hit"]);
            self.check_strike(&on_hit.strike, &keys)?;
            let does_something = on_hit.damage.is_some() || on_hit.strike.conditions().next().is_some();
            self.require(does_something, &keys, "this needs a `damage`, a `condition` or both")?;
        }
        let helps = deed.action.is_some_and(|action| action.heal.is_some() || !action.counters.is_empty());
        if !helps && deed.damage().is_empty() && deed.conditions().is_empty() {
            let others = if deed.action.is_some() { "a `condition` or `heal`" } else { "a `condition`" };
            let error = self.error_at(&keys, "`damage` is missing");
            return Err(error.with_help(format!("add `damage`, such as \"1d6 + 2\", or {others}")));
        }
        deed.action.map_or(Ok(()), |action| self.check_action(deed, action))
    }

    fn check_strike(&self, strike: &Strike, keys: &[&str]) -> Verdict {
        let (has_save, has_condition) = (strike.save.is_some(), strike.condition.is_some());
        self.require(has_save == strike.dc.is_some(), keys, "`save` and `dc` go together")?;
        self.require(has_save || !strike.half, keys, "`half` needs a `save`")?;
        self.require(has_save || strike.worse.is_none(), keys, "`worse` needs a `save` beside it")?;
        self.require(has_save || !strike.save_ends, keys, "`save_ends` needs a `save` beside it")?;
        self.require(has_condition || !strike.save_ends, keys, "`save_ends` needs a `condition` beside it")?;
        self.require(has_condition || strike.rounds.is_none(), keys, "`rounds` needs a `condition` beside it")
    }

    fn check_action(&self, deed: &Deed, action: &Action) -> Verdict {
        self.check_uses(&action.uses, &deed.keys(&["uses"]))?;
        let is_too_late = action.at == Occasion::Fall && action.side == Side::Own;
        let cause = "one that has fallen cannot act on itself; to keep it from falling, use `stays_up`";
        self.require(!is_too_late, &deed.keys(&["side"]), cause)?;
        let can_count = deed.by.is_member || action.counters.is_empty();
        self.require(can_count, &deed.keys(&["counters"]), "only members have counters; limit a monster with `uses`")
    }

    pub(super) fn check_conditions(&self) -> Verdict {
        for (name, _) in RULED_CONDITIONS {
            let cause = "the rules give this condition, so it can be changed, but not dropped";
            self.require(self.conditions.contains_key(name), &["conditions", name], cause)?;
        }
        for name in self.conditions.keys() {
            self.require(
                fold(name) != "none",
                &["conditions", name],
                "`none` means no condition; choose another name",
            )?;
        }
        let fighters = self.fighters();
        for deed in fighters.iter().flat_map(Fighter::deeds).filter(|deed| !deed.is_at_members()) {
            for name in deed.conditions() {
                for (key, formula) in self.conditions[name].formulas() {
                    if let Some(lacking) = formula.expr.names().find(|it| !Scope::Monster.has(it)) {
                        let giver = path::join(&deed.keys(&[]));
                        let cause = format!("`{giver}` gives this condition to a monster, which has no `{lacking}`");
                        let error = self.error_at(&["conditions", name, key], cause);
                        return Err(error.with_help(format!("on a monster it reads {}", Scope::Monster.reads())));
                    }
                }
            }
        }
        Ok(())
    }
}
