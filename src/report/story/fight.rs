//! A fight, a line for each attack, and its aftermath.

use indexmap::IndexMap;
use itertools::Itertools;

use super::narrator::Narrator;
use super::words::{is_plain, rolled, so_many};
use crate::report::figures::listed;
use crate::state::{Event, Outcome, Rolled};

impl Narrator<'_> {
    pub(super) fn muster(&mut self, encounter: &str, monster: &str, roll: &Rolled, later: &[Event]) {
        self.musters.push(format!("{monster} {}", rolled(roll)));
        let goes_on = matches!(
            later.first(),
            Some(Event::Musters { encounter: next, .. } | Event::Fight { encounter: next, .. }) if next == encounter
        );
        if !goes_on {
            let counts = self.musters.drain(..).join("; ");
            self.scene(format!("The encounter ({encounter}) comes to nothing: {counts}"));
        }
    }

    pub(super) fn fight(&mut self, encounter: &str, monsters: &IndexMap<String, i32>) {
        let foes = listed(monsters.iter().map(|(monster, count)| format!("{count} × {monster}")));
        self.section(format!("Fight: {encounter} ({foes})"));
        for count in self.musters.drain(..) {
            self.page.under(2, "Numbers:", ";", count);
        }
    }

    pub(super) fn initiative(&mut self, rolls: Option<[(i32, i32); 2]>, party_first: bool) {
        for (side, (die, bonus)) in ["party", "monsters"].into_iter().zip(rolls.into_iter().flatten()) {
            self.page.under(2, "Initiative:", ",", format!("{side} d20 [{die}] {bonus:+} = {}", die + bonus));
        }
        self.page.under(
            2,
            "Initiative:",
            ";",
            if party_first { "the party is first" } else { "the monsters are first" },
        );
    }

    pub(super) fn round(&mut self, round: i32) {
        (self.depth, self.in_effects) = (3, false);
        self.page.heading(2, format!("Round {round}"));
    }

    pub(super) fn steps_up(&mut self, monster: &str, hp: &Rolled) {
        let dice = if is_plain(hp) && hp.total > 0 { String::new() } else { format!(" ({})", rolled(hp)) };
        self.page.line(self.depth, format!("{monster} steps up with {} hp{dice}", hp.total.max(1)));
    }

    pub(super) fn wounds(&mut self, monster: &str, damage: i32, hp: i32) {
        self.lands(damage);
        self.page.then(":", if hp == 0 { format!("{monster} falls") } else { format!("{hp} hp left") });
    }

    pub(super) fn hurt(&mut self, member: &str, damage: i32, lost: [i32; 3], blood_left: i32) {
        self.lands(damage);
        let layers = lost.into_iter().zip(["temporary HP", "SDC", "Blood"]).filter(|(points, _)| *points > 0);
        let losses = listed(layers.map(|(points, layer)| format!("{points} {layer}")));
        let clause = match (lost[2], blood_left) {
            _ if losses.is_empty() => format!("{member} loses nothing"),
            (0, _) => format!("{member} loses {losses}"),
            (_, 0) => format!("{member} loses {losses} and falls"),
            _ => format!("{member} loses {losses}, down to {blood_left}"),
        };
        self.page.then(":", clause);
    }

    pub(super) fn bleeds(&mut self, colors: &IndexMap<&str, i32>) {
        self.page.then("", format!("({})", colors.iter().map(|(color, lost)| format!("-{lost} {color}")).join(", ")));
    }

    pub(super) fn flees(&mut self, slowest: i32, fastest: i32) {
        let upshot = if slowest > fastest { "it gets clean away" } else { "the monsters get one last turn" };
        self.page.line(self.depth, format!("The party flees at speed {slowest} against {fastest}: {upshot}"));
    }

    pub(super) fn fight_ends(&mut self, outcome: Outcome, rounds: i32) {
        let word = match outcome {
            Outcome::Won => "Won",
            Outcome::Lost => "Lost",
            Outcome::Fled => "Fled",
            Outcome::Stalemate => "A stalemate",
        };
        (self.depth, self.in_effects) = (2, false);
        self.page.line(2, format!("{word} after {}", so_many(rounds, "round")));
    }

    pub(super) fn recovers(&mut self, member: &str, success: bool) {
        let upshot = match (success, self.scenario.tint.enabled) {
            (true, true) => "gets up with 1 white Blood",
            (true, false) => "gets up with 1 Blood",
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
