//! A fight, a line for each attack, and its aftermath.

use indexmap::IndexMap;
use itertools::Itertools;

use super::narrator::Narrator;
use super::words::{ending_word, is_plain, rolled, so_many};
use crate::report::figures::listed;
use crate::state::{Dismay, Event, Outcome, Rolled};

impl Narrator<'_> {
    pub(super) fn round(&mut self, round: i32) {
        self.forget_deed();
        self.depth = 3;
        self.page.heading(2, format!("Round {round}"));
    }

    pub(super) fn steps_up(&mut self, monster: &str, hp: &Rolled) {
        let dice = if is_plain(hp) && hp.total > 0 { String::new() } else { format!(" ({})", rolled(hp)) };
        self.page.line(self.depth, format!("{monster} steps up with {} hp{dice}", hp.total.max(1)));
    }

    pub(super) fn stays_up(&mut self, who: &str, damage: i32, roll: &Rolled, success: bool) {
        self.lands(damage);
        let faces = roll.dice.iter().map(|die| die.face).join(" ");
        let dice = if faces.is_empty() { faces } else { format!(" [{faces}]") };
        let why = if roll.formula == "true" { String::new() } else { format!(" ({}){dice}", roll.formula) };
        self.page.then(";", format!("{who} {} up{why}", if success { "stays" } else { "fails to stay" }));
    }

    pub(super) fn wounds(&mut self, monster: &str, damage: i32, hp: i32) {
        match (self.lands(damage), hp) {
            (true, 0) => self.page.then(",", "and falls"),
            (false, 0) => self.page.then(":", format!("{monster} falls")),
            _ => self.page.then(":", format!("{hp} hp left")),
        }
    }

    pub(super) fn hurt(&mut self, member: &str, damage: i32, lost: [i32; 3], blood_left: i32) {
        let (mark, member) = if self.lands(damage) { (",", "and") } else { (":", member) };
        let layers =
            lost.into_iter().zip(["temporary HP", "SDC", self.scenario.blood_word()]).filter(|(points, _)| *points > 0);
        let losses = listed(layers.map(|(points, layer)| {
            format!("{points} {}", layer.strip_suffix('s').filter(|_| points == 1).unwrap_or(layer))
        }));
        let clause = match (lost[2], blood_left) {
            _ if losses.is_empty() => format!("{member} loses nothing"),
            (0, _) => format!("{member} loses {losses}"),
            (_, 0) => format!("{member} loses {losses} and falls"),
            _ => format!("{member} loses {losses}, down to {blood_left}"),
        };
        self.page.then(mark, clause);
    }

    pub(super) fn bleeds(&mut self, colors: &IndexMap<&str, i32>) {
        self.page.then("", format!("({})", colors.iter().map(|(color, lost)| format!("-{lost} {color}")).join(", ")));
    }

    pub(super) fn flees(&mut self, slowest: i32, fastest: i32, unnoticed: bool) {
        if unnoticed {
            return self.page.line(self.depth, "The party slips away while the monsters are surprised");
        }
        let upshot = if slowest > fastest { "it gets clean away" } else { "the monsters get one last turn" };
        self.page.line(self.depth, format!("The party flees at speed {slowest} against {fastest}: {upshot}"));
    }

    pub(super) fn morale(&mut self, monster: &str, after: Dismay, [one, other]: [i32; 2], [morale, left]: [i32; 2]) {
        let occasion = match after {
            Dismay::FirstFallen => "after the first loss",
            Dismay::HalfFallen => "with half their side fallen",
            Dismay::Wounded => "badly wounded",
        };
        let upshot = match left {
            0 if one + other <= morale => "it holds".into(),
            0 => "it breaks, but none can move".into(),
            1 => "it breaks, and 1 runs away".into(),
            _ => format!("it breaks, and {left} run away"),
        };
        self.step(format!("Morale of {monster}, {occasion}:"));
        self.page.then("", format!("2d6 [{one} {other}] = {} vs {morale}", one + other));
        self.page.then(";", upshot);
    }

    pub(super) fn fight_ends(&mut self, outcome: Outcome, rounds: i32) {
        let word = ending_word(outcome);
        self.forget_deed();
        (self.depth, self.action_line, self.condition_told) = (2, None, None);
        self.page.line(2, format!("{word} after {}", so_many(rounds, "round")));
    }

    pub(super) fn recovers(&mut self, member: &str, success: bool) {
        let upshot = match (success, self.scenario.tint.enabled) {
            (true, true) => "gets up with 1 white Blood",
            (true, false) => "gets up with 1 hit point",
            (false, _) => "does not get up",
        };
        self.about(member, format!("rolls to recover, and {upshot}"));
    }

    pub(super) fn earns(&mut self, [earned, multiplier, shared_by]: [i32; 3], later: &[Event]) {
        let moves = matches!(later.first(), Some(Event::PoolChanges { .. }));
        let share = if shared_by > 1 { format!(" ÷ {shared_by}") } else { String::new() };
        self.earned = moves.then(|| format!("{earned} × {multiplier}{share}"));
    }

    pub(super) fn pool_changes(&mut self, who: &str, pool: Option<&str>, [by, tally]: [i32; 2], ranks: [i32; 2]) {
        let rank = match ranks {
            [before, now] if before == now => String::new(),
            [_, now] => format!(", now rank {now}"),
        };
        let pool = pool.unwrap_or("own");
        match self.earned.take() {
            Some(sum) => {
                self.page.under(2, &format!("Pools of {who}:"), ";", format!("{pool} {by:+} ({sum}) to {tally}{rank}"));
            }
            None => self.page.then(";", format!("{who}'s {pool} pool {by:+} to {tally}{rank}")),
        }
    }
}
