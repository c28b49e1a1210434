//! What a stat block's monster can do in a round, before a setting chooses among it.

use super::amount::Amount;
use super::attack::{Attack, Roll, Strike, Targets, Usage};
use super::note::Note;

/// One of a stat block's attacks or actions.
#[derive(Clone, Debug, Default)]
pub struct Deed {
    pub name: String,
    /// Its plain text.
    pub text: String,
    /// All of it that the dials can say, for one swing.
    pub attack: Option<Attack>,
    /// A swarm's main damage, at half its hit points or fewer.
    pub weakened: Option<Amount>,
    /// Its main damage while it is enlarged.
    pub enlarged: Option<Amount>,
    /// What a second failed save against its `on_hit` brings for good.
    pub second: Option<&'static str>,
    pub usage: Option<Usage>,
    /// Whether it is one of several that share their uses, as a dragon's breaths do.
    pub shares_usage: bool,
    /// Whether it comes from cells, which have no prose.
    pub is_from_cells: bool,
    /// Whether it is a bonus action.
    pub is_free: bool,
    /// Whether its target must be prone, grappled, willing or the like.
    pub needs_an_opening: bool,
    pub notes: Vec<Note>,
    /// Notes that hold only where more than its damage is played.
    pub full_notes: Vec<Note>,
}

/// One way to spend a round.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    pub steps: Vec<Step>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Its place among the deeds.
    pub deed: usize,
    pub count: Amount,
    /// Whether it is made only if the one before it hits.
    pub follows_a_hit: bool,
}

impl Deed {
    pub fn has_attack_roll(&self) -> bool {
        self.attack.as_ref().is_some_and(|attack| matches!(attack.strike.roll, Some(Roll::ToHit { .. })))
    }

    pub fn is_ranged(&self) -> bool {
        self.has_attack_roll() && self.attack.as_ref().is_some_and(|attack| attack.ranged)
    }

    /// Its mean damage on a hit, if it has any and can be used every round.
    pub fn plain_worth(&self) -> Option<f64> {
        Some(self.attack.as_ref().filter(|_| self.is_at_will())?.damage()?.mean())
    }

    pub fn is_at_will(&self) -> bool {
        self.usage.is_none() && !self.is_free
    }

    /// The damage that it may be expected to deal an ordinary party, with a rough price on conditions.
    pub fn worth(&self) -> Option<f64> {
        let attack = self.attack.as_ref()?;
        let chance = |strike: &Strike| match strike.roll {
            Some(Roll::ToHit { bonus }) => (f64::from(bonus) + 7.0).clamp(1.0, 19.0) / 20.0,
            Some(Roll::Save { half: true, .. }) => 0.75,
            Some(Roll::Save { .. }) => 0.5,
            _ => 1.0,
        };
        let harm = |strike: &Strike| {
            strike
                .damage
                .iter()
                .map(|it| it.damage.mean())
                .chain(strike.condition.iter().map(|it| it.worth()))
                .chain(strike.worse.iter().map(|it| it.condition.worth() / 2.0))
                .sum::<f64>()
        };
        let extra: f64 = attack.extra.iter().map(|part| part.damage.mean()).sum();
        let rider = attack.on_hit.as_ref().map_or(0.0, |on_hit| chance(on_hit) * harm(on_hit));
        let targets = match attack.targets {
            Some(Targets::Count(count)) => count,
            Some(_) => 2,
            None => 1,
        };
        Some(f64::from(targets) * attack.count.mean() * chance(&attack.strike) * (harm(&attack.strike) + extra + rider))
    }
}

impl Step {
    pub fn new(deed: usize, count: i32) -> Step {
        Step { deed, count: Amount::number(count), follows_a_hit: false }
    }
}

impl Turn {
    pub fn of(steps: Vec<Step>) -> Turn {
        Turn { steps, notes: Vec::new() }
    }

    /// Fights have no positions, so a turn that works on anyone comes first, then melee, then the most worth.
    pub fn best<'a>(turns: &'a [Turn], deeds: &[Deed], worth: fn(&Deed) -> Option<f64>) -> Option<&'a Turn> {
        let worths: Vec<_> = deeds.iter().map(|deed| worth(deed).filter(|_| deed.is_at_will())).collect();
        let merit = |turn: &Turn| {
            let played = || turn.steps.iter().filter(|step| worths[step.deed].is_some());
            let any = |holds: fn(&Deed) -> bool| played().any(|step| holds(&deeds[step.deed]));
            let total =
                played().filter_map(|step| Some(step.count.mean() * worths[step.deed]?)).reduce(|a, b| a + b)?;
            let is_melee = any(Deed::has_attack_roll) && !any(Deed::is_ranged);
            Some((!any(|deed| deed.needs_an_opening), is_melee, (total * 1000.0) as i64))
        };
        turns.iter().rev().filter_map(|turn| Some((merit(turn)?, turn))).max_by_key(|it| it.0).map(|(_, turn)| turn)
    }

    /// The best of these turns, or else the best single deed.
    pub fn choose(turns: &[Turn], deeds: &[Deed], worth: fn(&Deed) -> Option<f64>) -> Turn {
        let singles: Vec<_> = (0..deeds.len()).map(|deed| Turn::of(vec![Step::new(deed, 1)])).collect();
        Turn::best(turns, deeds, worth).or_else(|| Turn::best(&singles, deeds, worth)).cloned().unwrap_or_default()
    }

    pub fn has(&self, deed: usize) -> bool {
        self.steps.iter().any(|step| step.deed == deed)
    }

    /// Adds to the count of a deed that it has already.
    pub fn add(&mut self, step: Step) {
        let same = self.steps.iter_mut().find(|own| own.deed == step.deed && own.follows_a_hit == step.follows_a_hit);
        match same {
            Some(own) => own.count = Amount::total([&own.count, &step.count].into_iter()).unwrap_or(step.count),
            None => self.steps.push(step),
        }
    }
}
