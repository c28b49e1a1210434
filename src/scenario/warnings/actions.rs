//! Actions that never fire, and keys of an attack that change nothing.

use itertools::Itertools;

use super::warning::{Warning, warning};
use crate::dials::{Action, Formula, Name, Occasion, Side, Targets};
use crate::formula::Range;
use crate::scenario::creatures::{Deed, Fighter};
use crate::scenario::resolved::Scenario;

impl Scenario {
    pub(super) fn idle_actions(&self) -> Vec<Warning> {
        let (fighters, given) = (self.fighters(), self.conditions_in_play());
        let mut warnings = Vec::new();
        for fighter in &fighters {
            let outlook = Outlook { scenario: self, fighter, given: &given };
            let mut always_taken = None;
            for deed in fighter.deeds() {
                let keys = deed.keys(&[]);
                let is_written = self.draft.written(&keys).is_some();
                if let Some(action) = deed.action {
                    let idleness = outlook.never_fires(action, always_taken.as_ref()).filter(|_| is_written);
                    warnings.extend(idleness.map(|(cause, remedy)| {
                        warning(format!("{} can never fire: {cause}", self.located(&keys)), remedy)
                    }));
                    if always_taken.is_none() && outlook.is_always_taken(action) {
                        always_taken = keys.last().map(ToString::to_string);
                    }
                }
                for (within, cause, remedy) in idle_keys(&deed).into_iter().chain(outlook.finds_no_bearer(&deed)) {
                    let keys = deed.keys(within);
                    if self.draft.written(&keys).is_some_and(|node| node.origin.span.is_some()) {
                        warnings.push(warning(format!("{} {cause}", self.located(&keys)), remedy));
                    }
                }
            }
        }
        warnings
    }
}

/// The path within a deed of a key that will not do what it seems to, with the reason and the remedy.
type Idleness = (&'static [&'static str], &'static str, &'static str);

fn takes_the_turn(action: &Action) -> bool {
    !action.free && action.at == Occasion::Turn
}

fn idle_keys(deed: &Deed) -> Vec<Idleness> {
    let attack = deed.attack;
    let is_set = |formula: &Formula| formula.expr.constant() != Some(0);
    let is_unrolled = !(attack.is_rolled() && deed.is_at_foes());
    let is_at_self = deed.action.is_some_and(|action| action.side == Side::Own);
    let is_at_several = !matches!(&attack.targets, Targets::Count(count) if count.expr.constant() == Some(1));
    let has_bare_type = |damage: &Option<Formula>, r#type: &Option<String>| damage.is_none() && r#type.is_some();
    let unrolled = ("has no effect where no attack roll is made", "Remove it");
    let alone = ("has no effect on an action with `side = \"self\"`", "Remove it, or set `side = \"allies\"`");
    let bare = ("has no effect without a `damage` beside it", "Add one");
    let healing = ("heals the foes, since `side` is \"foes\"", "Set `side` to \"allies\" or \"self\"");
    let unresisted = ("has no effect, since an action on allies or on oneself always lands", "Remove it");
    let untimely = ("has no effect on an action that is no part of a turn", "Remove it");
    let keys: [(&[&str], bool, _); 12] = [
        (&["free"], deed.action.is_some_and(|action| action.free && action.at != Occasion::Turn), untimely),
        (&["worse"], !deed.is_at_foes() && attack.strike.worse.is_some(), unresisted),
        (&["save"], !deed.is_at_foes() && attack.strike.save.is_some() && !attack.strike.save_ends, unresisted),
        (&["bonus"], is_unrolled && is_set(&attack.bonus), unrolled),
        (&["advantage"], is_unrolled && is_set(&attack.edge.advantage), unrolled),
        (&["disadvantage"], is_unrolled && is_set(&attack.edge.disadvantage), unrolled),
        (&["critical"], is_unrolled && attack.edge.critical != 20, unrolled),
        (&["target"], is_at_self && attack.target.is_some(), alone),
        (&["targets"], is_at_self && is_at_several, alone),
        (&["type"], has_bare_type(&attack.damage, &attack.strike.r#type), bare),
        (
            &["on_hit", "type"],
            attack.on_hit.as_ref().is_some_and(|it| has_bare_type(&it.damage, &it.strike.r#type)),
            bare,
        ),
        (&["heal"], deed.is_at_foes() && deed.action.is_some_and(|action| action.heal.is_some()), healing),
    ];
    keys.into_iter()
        .filter(|(_, is_idle, _)| *is_idle)
        .map(|(keys, _, (cause, remedy))| (keys, cause, remedy))
        .collect()
}

/// What one creature can ever see in its turn.
struct Outlook<'a> {
    scenario: &'a Scenario,
    fighter: &'a Fighter<'a>,
    /// The conditions that something gives.
    given: &'a [String],
}

impl Outlook<'_> {
    /// Why not, and the remedy. `always_taken` is an earlier action that leaves no turn to others.
    fn never_fires(&self, action: &Action, always_taken: Option<&String>) -> Option<(String, &'static str)> {
        let is_nil = |amount: &Formula| self.bounds(amount, None).high <= 0;
        let (cause, remedy) = if action.uses.iter().flat_map(|uses| uses.limits()).any(|(_, count)| count == 0) {
            ("its `uses` is 0".to_owned(), "Raise that, or remove it for no limit")
        } else if self.fighter.is_member && self.scenario.encounters.is_empty() {
            ("there are no encounters".to_owned(), "Add one. Outside a fight, use a house rule")
        } else if is_nil(&action.attack.count) {
            ("its `count` is 0".to_owned(), "Raise that")
        } else if matches!(&action.attack.targets, Targets::Count(count) if is_nil(count)) {
            ("its `targets` is 0".to_owned(), "Raise that")
        } else if action.at != Occasion::Fall && !self.can_hold(&action.when) {
            (
                "its `when` never holds in this scenario's fights".to_owned(),
                "Change the `when`, or set `enabled = false`",
            )
        } else {
            let earlier = always_taken.filter(|_| takes_the_turn(action))?;
            (format!("`{earlier}` comes first and is always taken"), "Give that one a `when`, `uses` or `recharge`")
        };
        Some((cause, remedy))
    }

    fn is_always_taken(&self, action: &Action) -> bool {
        let always_holds = self.bounds(&action.when, None).truth() == Range::exactly(1);
        let is_unlimited = action.uses.is_none() && action.recharge.is_none() && action.attack.against.is_none();
        always_holds && takes_the_turn(action) && is_unlimited
    }

    fn finds_no_bearer(&self, deed: &Deed) -> Option<Idleness> {
        let name = deed.attack.against.as_ref()?;
        let is_own = self.fighter.deeds().iter().any(|deed| deed.conditions().contains(&name.as_str()));
        let (cause, remedy) = if !self.given.contains(name) {
            ("never finds a target, since nothing gives that condition", "Name it as the `condition` of an attack")
        } else if self.scenario.conditions[name].grip && !is_own {
            ("never finds a target, since that is another creature's grip", "Give it this one, or remove its `grip`")
        } else {
            return None;
        };
        Some((&["against"], cause, remedy))
    }

    /// Bounds alone cannot see through `foes > 3 and foes < 2`, so each value of these two names is tried.
    fn can_hold(&self, when: &Formula) -> bool {
        let mut counts = [Name::Foes, Name::Round].into_iter().filter(|name| when.expr.names().contains(name));
        self.bounds(when, None) != Range::exactly(0)
            && counts.all(|name| {
                let Some(Range { low, high }) = self.range_of(&name) else { return true };
                (low..=high).any(|value| self.bounds(when, Some((&name, value))) != Range::exactly(0))
            })
    }

    fn bounds(&self, formula: &Formula, fixed: Option<(&Name, i32)>) -> Range {
        self.scenario.bounds_given(formula, true, &|name| match fixed {
            Some((fixed, value)) if fixed == name => Some(Range::exactly(value)),
            _ => self.range_of(name),
        })
    }

    /// None where no more is known here than in any fight.
    fn range_of(&self, name: &Name) -> Option<Range> {
        let (scenario, fighter) = (self.scenario, self.fighter);
        let most = |formula: &Formula| scenario.bounds(formula, false).high.max(0);
        let encounters = || {
            scenario.encounters.iter().filter(|(_, met)| fighter.is_member || met.monsters.contains_key(fighter.name))
        };
        let up_to = |high: i32| Range::new(1, high.clamp(1, name.range().high));
        Some(match name {
            Name::Round => up_to(scenario.fight.max_rounds),
            Name::Foes => {
                let sizes = encounters().map(|(_, met)| met.monsters.values().map(most).fold(0, i32::saturating_add));
                up_to(sizes.max()?)
            }
            Name::WeakestFoe | Name::StrongestFoe => up_to(scenario.monsters.values().map(|it| most(&it.hp)).max()?),
            Name::Blood | Name::MaxBlood if !fighter.is_member => up_to(most(&scenario.monsters[fighter.name].hp)),
            Name::Encounter(wanted) if encounters().all(|(name, _)| name != wanted) => Range::exactly(0),
            Name::Has(condition) if !self.given.contains(condition) => Range::exactly(0),
            Name::Counter(counter) => {
                let of_actions = fighter.creature.actions.values().map(|action| &action.counters);
                let all = scenario.effects().map(|(_, effects)| &effects.counters).chain(of_actions);
                let changes = all.filter_map(|counters| counters.get(counter)).map(Formula::range).collect_vec();
                let (start, any) = (scenario.counters[counter].range(), name.range());
                let low = if changes.iter().any(|change| change.low < 0) { any.low } else { start.low };
                let high = if changes.iter().any(|change| change.high > 0) { any.high } else { start.high };
                Range::new(low.min(high), high.max(low))
            }
            _ => return None,
        })
    }
}
