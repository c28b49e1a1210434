//! Actions, areas and riders, and what they do to each target.

use itertools::Itertools;

use super::memory::{Deed, Roll};
use super::narrator::Narrator;
use super::words::{rolled, so_many, term, typed};
use crate::dials::Occasion;
use crate::state::{Rolled, Taken};

impl<'a> Narrator<'a> {
    /// A line that begins something new in a round.
    pub(super) fn step(&mut self, text: String) {
        self.forget_deed();
        self.page.line(self.depth, text);
    }

    /// Blood spent ahead and the dice of advantage belong to what comes next.
    pub(super) fn forget_deed(&mut self) {
        (self.deed, self.in_effects) = (Deed::default(), false);
        self.roll = Roll { ahead: self.roll.ahead.take(), edge: self.roll.edge, ..Roll::default() };
    }

    pub(super) fn acts(&mut self, who: &'a str, action: &str, at: Option<&str>) {
        let occasion = match at.and_then(Occasion::named) {
            Some(Occasion::Kill) => ", having felled a foe,",
            Some(Occasion::Fall) => ", as it falls,",
            _ => "",
        };
        self.step(format!("{who}{occasion} uses {action}"));
        (self.deed.announced_by, self.action_line) = (Some(who), Some(self.page.current));
    }

    pub(super) fn aims(&mut self, who: &str, targets: &[String]) {
        if self.deed.announced_by == Some(who) {
            self.page.add(" on");
        } else {
            self.step(format!("{who} aims at"));
        }
        for (at, target) in targets.iter().enumerate() {
            match at {
                0 => self.page.then("", target),
                _ if at + 1 == targets.len() => self.page.then("", format!("and {target}")),
                _ => self.page.then(",", target),
            }
        }
        let area = if targets.len() > 1 { targets.len() } else { 0 };
        self.deed = Deed { area, saves_due: area, ..Deed::default() };
    }

    pub(super) fn rider(&mut self) {
        self.deed = Deed { area: self.deed.area, saves_due: self.deed.area.max(1), is_rider: true, ..Deed::default() };
        self.roll = Roll::default();
    }

    /// The saves against an area or a rider are set in under it.
    pub(super) fn introduce_save(&mut self, who: &str, save: &str, foe: &str) {
        if self.deed.saves_due > 0 {
            (self.deed.saves_due, self.deed.is_rider) = (self.deed.saves_due - 1, false);
            self.page.line(self.depth + 1, format!("{who}, {} save:", term(save)));
        } else {
            self.step(format!("{foe} forces a {} save on {who}:", term(save)));
        }
    }

    /// An `extra` is rolled ahead of the main damage, and told after it.
    pub(super) fn extra(&mut self, roll: &Rolled, type_name: Option<&str>) {
        let floor = if roll.total < 0 { ", raised to 0" } else { "" };
        self.deed.extras.push(typed(rolled(roll) + floor, type_name));
    }

    /// One roll for a whole area has a line of its own.
    pub(super) fn introduce_damage(&mut self, text: &str, is_critical: bool) {
        let label = match (is_critical, self.deed.is_rider) {
            (true, _) => "Critical damage",
            (_, true) => "Further damage",
            _ => "Damage",
        };
        if self.deed.area > 0 {
            self.page.line(self.depth + 1, format!("{label} {text}"));
        } else {
            self.page.then(".", format!("{label} {text}"));
        }
        self.deed.saves_due = 0;
        for extra in std::mem::take(&mut self.deed.extras) {
            self.page.then(",", format!("and {extra}"));
        }
    }

    pub(super) fn takes(&mut self, who: &str, halved: bool, parts: &[Taken]) {
        if !self.deed.extras.is_empty() {
            let first = self.deed.extras.remove(0);
            self.introduce_damage(&first, false);
        }
        self.settle_damage();
        let sum = parts.iter().map(|part| part.dealt).sum();
        let mut text = parts.iter().map(|part| part_taken(part, halved)).join(" + ");
        if parts.len() > 1 {
            text += &format!(" = {sum}");
        }
        self.befalls(format!("{who} takes {text}"));
        self.roll.taken = Some(sum);
    }

    pub(super) fn afflicts(
        &mut self,
        who: &'a str,
        condition: &'a str,
        rounds: Option<i32>,
        save: Option<(&str, i32)>,
    ) {
        let rounds = rounds.map(|rounds| format!(" for {}", so_many(rounds, "turn")));
        let save = save.map(|(save, dc)| format!(" until a {} save of DC {dc}", term(save)));
        self.befalls(format!("{who} is {condition}{}", rounds.into_iter().chain(save).join(" or")));
        self.condition_told = Some((who, condition, true));
    }

    /// What happens to one target: on the line of the deed or, if that has several, on one of its own.
    pub(super) fn befalls(&mut self, text: String) {
        self.deed.saves_due = 0;
        if self.deed.area > 0 && !self.in_effects {
            self.page.line(self.depth + 1, text);
        } else {
            self.page.then(";", text);
        }
    }
}

/// `2 fire (9, saved for half, resisted)`
fn part_taken(part: &Taken, halved: bool) -> String {
    let dealt = typed(part.dealt.to_string(), part.type_name.as_deref());
    let reasons = [(halved, "saved for half"), (part.resists, "resisted"), (part.vulnerable, "doubled")];
    match reasons.iter().filter(|(holds, _)| *holds).map(|(_, reason)| reason).join(", ") {
        _ if part.immune => format!("{dealt} (immune)"),
        reasons if reasons.is_empty() => dealt,
        reasons => format!("{dealt} ({}, {reasons})", part.rolled),
    }
}
