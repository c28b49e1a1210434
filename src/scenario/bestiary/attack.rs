//! A monster's attacks and actions, with the keys that a scenario gives them.

use std::ops::Not;

use itertools::Itertools;
use serde::Serialize;

use super::amount::Amount;
use super::condition::Condition;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Attack {
    #[serde(flatten)]
    pub strike: Strike,
    pub count: Amount,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extra: Vec<Damage>,
    pub advantage: Option<&'static str>,
    pub against: Option<Condition>,
    pub targets: Option<Targets>,
    #[serde(skip_serializing_if = "Not::not")]
    pub ranged: bool,
    pub on_hit: Option<Strike>,
}

/// What an attack and its `on_hit` have in common.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Strike {
    #[serde(flatten)]
    pub roll: Option<Roll>,
    #[serde(flatten)]
    pub damage: Option<Damage>,
    pub condition: Option<Condition>,
    pub rounds: Option<i32>,
    #[serde(skip_serializing_if = "Not::not")]
    pub save_ends: bool,
    pub worse: Option<Worse>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Worse {
    pub by: i32,
    pub condition: Condition,
    pub rounds: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Roll {
    ToHit { bonus: i32 },
    Save { save: &'static str, dc: i32, half: bool },
    Never { always_hits: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Damage {
    pub damage: Amount,
    #[serde(rename = "type")]
    pub kind: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Targets {
    /// As many as `fight.area_targets` says, which takes this word's place in a scenario.
    Area,
    All,
    #[serde(untagged)]
    Count(i32),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Action {
    pub at: Option<&'static str>,
    pub when: Option<&'static str>,
    #[serde(flatten)]
    pub usage: Option<Usage>,
    #[serde(skip_serializing_if = "Not::not")]
    pub free: bool,
    pub side: Option<&'static str>,
    pub heal: Option<Amount>,
    #[serde(flatten)]
    pub attack: Attack,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Usage {
    /// On this roll of a d6 or more.
    #[serde(serialize_with = "chance")]
    Recharge(i32),
    Uses {
        fight: i32,
    },
}

fn chance<S: serde::Serializer>(least: &i32, serializer: S) -> Result<S::Ok, S::Error> {
    let percent = format!("{:.4}", f64::from(7 - least) * 100.0 / 6.0);
    serializer.serialize_str(&format!("{}%", percent.trim_end_matches('0').trim_end_matches('.')))
}

impl Roll {
    pub(super) const ALWAYS: Roll = Roll::Never { always_hits: true };
}

impl Attack {
    /// One swing, with the first of the parts as its main damage.
    pub(super) fn new(roll: Option<Roll>, parts: Vec<Damage>) -> Attack {
        let mut parts = parts.into_iter();
        Attack {
            strike: Strike { roll, damage: parts.next(), ..Strike::default() },
            count: Amount::number(1),
            extra: parts.collect(),
            advantage: None,
            against: None,
            targets: None,
            ranged: false,
            on_hit: None,
        }
    }

    /// All that a hit is sure to deal.
    pub(super) fn damage(&self) -> Option<Amount> {
        Amount::total(self.strike.damage.iter().chain(&self.extra).map(|part| &part.damage))
    }

    /// Its roll and its damage alone, if it has any.
    pub(super) fn plain(&self) -> Option<Attack> {
        let damage = Damage { damage: self.damage()?, kind: None };
        Some(Attack { count: self.count.clone(), ..Attack::new(self.strike.roll, vec![damage]) })
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let strikes = [&self.strike].into_iter().chain(&self.on_hit);
        strikes.flat_map(|strike| strike.condition.iter().chain(strike.worse.iter().map(|worse| &worse.condition)))
    }

    /// One swing in words: `+4 for 1d6+2 piercing, then fort DC 11 for 2d8 poison or half`.
    pub fn swing(&self) -> String {
        [self.strike.words(&self.extra)].into_iter().chain(self.beyond_one_strike()).join(", ")
    }

    /// What it does besides its plain damage to one target.
    pub(super) fn beyond_damage(&self) -> Vec<String> {
        self.strike.condition_in_words().into_iter().chain(self.beyond_one_strike()).collect()
    }

    fn beyond_one_strike(&self) -> impl Iterator<Item = String> {
        let targets = self.targets.map(|targets| match targets {
            Targets::Area => "in an area".into(),
            Targets::All => "to all".into(),
            Targets::Count(count) => format!("to {count} targets"),
        });
        let advantage = self.advantage.map(|when| format!("with advantage if {when}"));
        let on_hit = self.on_hit.as_ref().map(|on_hit| format!("then {}", on_hit.words(&[])));
        let against = self.against.as_ref().map(|condition| format!("only on one who is {}", condition.words()));
        [targets, against, advantage, on_hit].into_iter().flatten()
    }
}

impl Strike {
    fn words(&self, extra: &[Damage]) -> String {
        let typed = |part: &Damage| [part.damage.compact().as_str()].into_iter().chain(part.kind).join(" ");
        let mut damage = self.damage.iter().chain(extra).map(typed).join(" plus ");
        if let Some(Roll::Save { half: true, .. }) = self.roll {
            damage += " or half";
        }
        let effect = (!damage.is_empty()).then_some(damage).into_iter().chain(self.condition_in_words()).join(" and ");
        match self.roll {
            Some(Roll::ToHit { bonus }) if effect.is_empty() => format!("{bonus:+}"),
            Some(Roll::ToHit { bonus }) => format!("{bonus:+} for {effect}"),
            Some(Roll::Save { save, dc, .. }) => format!("{save} DC {dc} for {effect}"),
            Some(Roll::Never { .. }) => format!("no roll for {effect}"),
            None => effect,
        }
    }

    fn condition_in_words(&self) -> Option<String> {
        let condition = self.condition.as_ref()?;
        let worse = self.worse.as_ref().map(|it| format!(" ({} if it fails by {})", it.condition.words(), it.by));
        let lasts = match (self.save_ends, self.rounds) {
            (true, _) => " until it saves".into(),
            (false, Some(1)) => " for a round".into(),
            (false, Some(rounds)) => format!(" for {rounds} rounds"),
            (false, None) => String::new(),
        };
        Some(format!("{}{lasts}{}", condition.words(), worse.unwrap_or_default()))
    }
}

impl Action {
    pub(super) fn new(attack: Attack, usage: Option<Usage>, free: bool) -> Action {
        Action { at: None, when: None, usage, free, side: None, heal: None, attack }
    }

    /// `recharge 5-6: reflex DC 17 for 16d6 fire or half, in an area`.
    pub fn words(&self) -> String {
        let terms = [
            self.at.map(|at| format!("at a {at}")),
            self.free.then(|| "free".into()),
            self.usage.map(Usage::words),
            self.when.map(|when| format!("if {when}")),
            self.side.map(|side| format!("on {side}")),
        ];
        let does = self.heal.as_ref().map_or_else(|| self.attack.swing(), |heal| format!("heals {}", heal.text));
        let terms = terms.into_iter().flatten().join(", ");
        if terms.is_empty() { does } else { format!("{terms}: {does}") }
    }
}

impl Usage {
    pub(super) const ONCE: Usage = Usage::Uses { fight: 1 };

    pub(super) fn words(self) -> String {
        match self {
            Usage::Recharge(6) => "recharge 6".into(),
            Usage::Recharge(least) => format!("recharge {least}-6"),
            Usage::Uses { fight: 1 } => "once a fight".into(),
            Usage::Uses { fight } => format!("{fight} times a fight"),
        }
    }
}
