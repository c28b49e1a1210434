//! What prose says follows a hit: a save, more damage, a condition and how long it lasts.

use itertools::Itertools;
use winnow::Parser;
use winnow::ascii::alpha1;
use winnow::combinator::{alt, delimited, opt, preceded, terminated};

use super::defenses::damage_type;
use super::text::{Parsed, count_word, find, found, has_word, mentions, opens_with, sentences, whole, words};
use super::{cell, dice};
use crate::scenario::bestiary::amount::Amount;
use crate::scenario::bestiary::attack::{Damage, Roll, Strike, Worse};
use crate::scenario::bestiary::condition::{self, Condition};
use crate::scenario::bestiary::note::{Bearing, Note, excerpt};

/// The damage that stands for death outright.
pub const DEATH: i32 = 1000;

const NO_HEALING: &str = "can't regain hit points";

/// Sentences about movement, a choice, or what comes after the fight.
#[rustfmt::skip]
const BESIDE_THE_FIGHT: &[&str] = &[
    "straight toward", "thrown", "instead of dealing damage", "reduced to 0 hit points", "reduces the target to 0",
    "every 24 hours", "every 10 minutes", "after 1 minute, the", " rises", "small or smaller", "is a flammable object",
    "underwater", "also ages", "disease is cured,", "unoccupied space", "is killed", "the cursed target drops",
    "its reflection", "returns to the",
];
/// Sentences that only say how something ends.
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "dies if", "lasts until", "lasts for", "last for", "effect ends", "an action to", "its action to", "as an action",
    "webbing", "succeeds automatically", "each of which can", "following effect", "regurgitate", "destroyed",
    "wakes up", "if the curse reduces", "as a result of", "effect lasts", "can be removed", "also closes", "no longer",
];
#[rustfmt::skip]
const SUCCESSES: &[&str] = &[
    "success", "on a success", "if the saving throw is successful", "if a creature's saving throw is",
    "if a target's saving throw is", "a target that succeeds", "if the target successfully", "if the save succeeds",
];
/// What the dials cannot say.
#[rustfmt::skip]
const UNSAYABLE: &[&str] = &[
    "hit point maximum", "can't regain", "score is reduced", "score decreases", "penalty", "regains hit points",
    "increases by", "more than one attack", "possessed", "subtracts", "has advantage", "automatically hit",
    "subjected to its", "is under the", "obeys", "next attack roll made against",
];
/// A leading `if` with one of these depends on more than what sort of creature the target is.
const CIRCUMSTANCES: &[&str] = &["grappled", "hit points", "advantage", "wearing", "prone", "bloodied", "killed"];
const VERBS: [&str; 14] = [
    "be",
    "is",
    "are",
    "become",
    "becomes",
    "becoming",
    "fall",
    "falls",
    "knocked",
    "also",
    "magically",
    "and",
    "or",
    "instantly",
];

#[derive(Default)]
pub struct Effects {
    /// What needs no save.
    pub direct: Outcome,
    /// The first save, and what failing it brings.
    pub failed: Option<(Roll, Outcome)>,
    /// What failing it by so much brings.
    worse: Option<(i32, Outcome)>,
    /// What a second failure in a row brings.
    pub second: Option<&'static str>,
    /// Whether a later save ends that.
    pub second_ends: bool,
    /// The DC of a check to break free.
    pub escape: Option<i32>,
    /// It gives a curse, which no condition of a fight can carry past its end.
    pub outlasts_the_fight: bool,
    pub notes: Vec<Note>,
}

#[derive(Default)]
pub struct Outcome {
    pub damage: Vec<Damage>,
    conditions: Vec<&'static str>,
    ongoing: Option<Damage>,
    rounds: Option<i32>,
    save_ends: bool,
    festers: bool,
}

/// `7 (2d6) fire damage`, `1 piercing damage` or `2d6 fire`.
pub fn damage(input: &mut &str) -> Parsed<Damage> {
    let bracketed = || delimited(('(', opt(' ')), dice::sum, (opt(' '), ')'));
    let dice =
        alt((preceded((whole, opt(' ')), bracketed()), terminated(dice::sum, opt((" (", whole, ')'))), bracketed()));
    let damage = dice.verify_map(|dice: &str| dice::amount(&dice.replace(' ', "")).ok()).parse_next(input)?;
    let next = input.split(' ').skip(1).take(4).map(|word| word.trim_end_matches(['.', ',', ';', ')'])).collect_vec();
    let next = if input.starts_with(' ') { next } else { Vec::new() };
    let is_quality = |word: &&&str| damage_type(word).is_some() || ["or", "magical", "points", "of"].contains(word);
    let qualities = next.iter().take_while(is_quality).count();
    let kind = next[..qualities].iter().find_map(|word| damage_type(word));
    let is_bare = damage.formula.has_dice() && next.first().is_none_or(|word| ["plus", "hit"].contains(word));
    let taken = match next.iter().take(qualities + 2).position(|word| *word == "damage") {
        Some(at) if at == qualities || damage.formula.has_dice() => at + 1,
        _ if kind.is_some() => 1,
        _ if is_bare => 0,
        _ => return Err(winnow::error::EmptyError),
    };
    *input = &input[next[..taken].iter().map(|word| word.len() + 1).sum::<usize>().min(input.len())..];
    Ok(Damage { damage, kind })
}

/// `DC 13 Constitution saving throw`, `Constitution Saving Throw: DC 13` or `Fort DC 13`.
pub fn save(input: &mut &str) -> Parsed<(&'static str, i32)> {
    let ability = || alpha1.verify_map(|word: &str| cell::save(word).ok());
    let throw = || alt((" saving throw", " save"));
    let dc = || preceded(("dc", opt(' ')), whole);
    let dc_first = (dc(), ' ', ability(), opt((" or ", ability())), throw()).map(|(dc, _, save, ..)| (save, dc));
    let dc_last = (ability(), opt(throw()), alt((": ", " (", ", ", " ")), dc()).map(|(save, _, _, dc)| (save, dc));
    alt((dc_first, dc_last)).parse_next(input)
}

pub fn read(text: &str) -> Effects {
    let escape = alt((preceded("escape dc ", whole), delimited("dc ", whole, alt((" strength check", " strength (")))));
    let mut effects = Effects { escape: found(text, escape), ..Effects::default() };
    let half = mentions(text, &["half as much", "half damage", "only half", "takes half", "for half"]);
    let (mut is_repeated, mut is_over) = (false, false);
    for sentence in sentences(text).map(|it| it.trim_start_matches("and ").trim_start_matches("failure: ")) {
        let shown = || excerpt(sentence);
        if opens_with(sentence, SUCCESSES) {
            continue;
        }
        let stops_healing =
            sentence.contains(NO_HEALING) && !mentions(sentence, &["after 1 minute", "unless", "except"]);
        if stops_healing && !is_over {
            effects.stop_healing(sentence);
        }
        if mentions(sentence, BESIDE_THE_FIGHT) {
            let rest = sentence.split_once(", and ").filter(|it| stops_healing && it.0.contains(NO_HEALING));
            effects.notes.push(Note::aside("attacks", excerpt(rest.map_or(sentence, |it| it.1))));
            continue;
        }
        if !is_over && effects.read_worse(sentence) {
            continue;
        }
        let unplayed = if stops_healing { sentence.replace(NO_HEALING, "") } else { sentence.into() };
        let (now, later) = sentence.split_once("repeat").unwrap_or((sentence, ""));
        let is_second = is_repeated && opens_with(sentence, &["on a fail", "second fail", "if it fails"]);
        if is_second || (!later.is_empty() && sentence.contains("next turn") && !sentence.contains("each of its turns"))
        {
            effects.second_ends |= is_second && sentence.contains("each of its turns");
            effects.second = effects.second.or(condition::worst(&conditions(if is_second { sentence } else { later })));
            is_repeated = true;
        }
        let new_save = find(now, save);
        let is_ending = mentions(sentence, ENDINGS);
        if is_second || is_over {
            continue;
        }
        if has_word(sentence, &["attaches"]) || (new_save.is_some() && effects.failed.is_some() && !is_ending) {
            effects.notes.push(Note::lost("attacks", shown()));
            is_over = true;
            continue;
        }
        let Some(clause) = unconditional(now) else {
            let matters =
                mentions(sentence, UNSAYABLE) || mentions(sentence, &["damage", "sav", "die", "attack", "drops to 0"]);
            let note = if matters || !conditions(now.split_once(", ").map_or("", |it| it.1)).is_empty() {
                Note::lost
            } else {
                Note::aside
            };
            effects.notes.extend((!is_ending && later.is_empty()).then(|| note("attacks", shown())));
            continue;
        };
        let is_read = match (new_save.filter(|_| effects.failed.is_none()), &mut effects.failed) {
            (Some((before, (save, dc), after)), failed) => {
                effects.direct.read(unconditional(before).unwrap_or_default());
                let (_, outcome) = failed.insert((Roll::Save { save, dc, half }, Outcome::default()));
                outcome.read(after) || !has_word(after, &["or"])
            }
            (None, Some((_, outcome))) => outcome.read(clause),
            (None, None) => effects.direct.read(clause),
        };
        if let Some((_, outcome)) = &mut effects.failed {
            outcome.save_ends |= !later.is_empty() && sentence.contains("each of its turns");
            outcome.rounds = outcome.rounds.or(is_repeated.then_some(1));
        }
        let is_unread = !is_read && !stops_healing && !is_ending && later.is_empty();
        let matters = || {
            has_word(sentence, &["damage", "save", "attack"]) && !sentence.contains("can't")
                || sentence.ends_with("it dies")
        };
        if (mentions(&unplayed, UNSAYABLE) && (is_read || !is_ending)) || (is_unread && matters()) {
            effects.notes.push(Note::lost("attacks", shown()));
        } else if is_unread {
            effects.notes.push(Note::aside("attacks", shown()));
        }
    }
    // What only leads up to a condition that is played is not left out.
    let outcomes = || [&effects.direct].into_iter().chain(effects.failed.iter().map(|(_, outcome)| outcome));
    if outcomes().any(|outcome| !outcome.conditions.is_empty() || outcome.ongoing.is_some()) {
        let leads_up = |note: &Note| {
            has_word(&note.text, &["grappled", "swallowed", "ignites"]) || note.text.contains(" be cursed")
        };
        effects.notes.retain(|note| note.bearing == Bearing::Lost || !leads_up(note));
    }
    let mut asides = 0;
    effects.notes.retain(|note| {
        asides += usize::from(note.bearing == Bearing::Aside);
        note.bearing != Bearing::Aside || asides == 1
    });
    effects
}

impl Effects {
    fn stop_healing(&mut self, sentence: &str) {
        let outcome = self.failed.as_mut().map_or(&mut self.direct, |(_, outcome)| outcome);
        outcome.festers = true;
        if has_word(sentence, &["cursed"]) {
            outcome.conditions.push("cursed");
            self.outlasts_the_fight = true;
        }
    }

    /// Says whether a sentence is about a save that fails by some margin. In 2024 the next may go on about that.
    fn read_worse(&mut self, sentence: &str) -> bool {
        let margin = find(sentence, delimited("by ", whole, " or more")).filter(|it| it.0.contains("fail"));
        let clause = match (margin, &self.worse) {
            (Some((_, _, after)), None) if self.failed.is_some() => after,
            (None, Some(_)) if sentence.starts_with("while") => sentence,
            _ => return false,
        };
        let clause = clause.replace("instead ", "");
        if conditions(&clause).is_empty() || mentions(&clause, UNSAYABLE) {
            return false;
        }
        let (_, worse) = self.worse.get_or_insert((margin.map_or(1, |it| it.1.clamp(1, 100)), Outcome::default()));
        worse.read(&clause);
        if clause.contains("same duration") {
            worse.rounds = self.failed.as_ref().and_then(|(_, outcome)| outcome.rounds);
        }
        true
    }

    /// The first save, with all that failing it brings. `text` is the whole of what was read.
    pub fn save(&self, text: &str) -> Option<Strike> {
        let (roll, outcome) = self.failed.as_ref()?;
        let worse = self.worse.as_ref().and_then(|(by, worse)| {
            let base = match condition::worst(&worse.conditions)? {
                "asleep" if !mentions(text, &["takes damage", "takes any damage"]) => "unconscious",
                other => other,
            };
            Some(Worse { by: *by, condition: outcome.giving(base), rounds: worse.rounds })
        });
        Some(Strike { worse, ..outcome.strike(Some(*roll)) })
    }
}

/// A sentence less any leading `if` that holds for an ordinary member; `None` if it has another.
fn unconditional(sentence: &str) -> Option<&str> {
    let Some(condition) = sentence.strip_prefix("if ").or_else(|| sentence.strip_prefix("whenever ")) else {
        return Some(sentence);
    };
    let (condition, rest) = condition.split_once(", ").unwrap_or((condition, ""));
    let is_of_target = opens_with(condition, &["the target is", "it is", "the creature is", "the target can see"]);
    let is_of_nearness = mentions(condition, &["starts its turn", "enters a creature's space"]);
    ((is_of_target && !mentions(condition, CIRCUMSTANCES)) || is_of_nearness).then_some(rest)
}

/// The conditions that a clause gives: `be knocked prone`, `has the Blinded and Restrained conditions`.
fn conditions(clause: &str) -> Vec<&'static str> {
    const ASIDES: [&str; 8] = ["while", "until", "unless", "if", "instead", "against", "isn't", "no"];
    let mut given = Vec::new();
    let mut follows_a_verb = false;
    let main = clause.split([',', ';']).flat_map(|part| {
        // A save `against disease or become poisoned` goes on after its aside.
        part.split_inclusive(" or ").flat_map(|part| words(part).take_while(|word| !ASIDES.contains(word)))
    });
    for (first, before, word) in ["", ""].into_iter().chain(main).tuple_windows() {
        let name = condition::named(word).filter(|name| word.ends_with("ed") || *name == word || word == "unconscious");
        follows_a_verb = (VERBS.contains(&before) && first != "that")
            || (first, before) == ("has", "the")
            || (follows_a_verb && condition::named(before).is_some());
        given.extend(name.filter(|_| follows_a_verb));
    }
    let is_hindered =
        clause.split_once("disadvantage on").is_some_and(|(_, on)| mentions(on, &["attack roll", "d20 test"]));
    given.extend(is_hindered.then_some("hindered"));
    given
}

fn rounds(clause: &str) -> Option<i32> {
    let count = alt((whole, alpha1.verify_map(count_word)));
    let span = ("for ", count, ' ', alt(("minute".value(10), "round".value(1))));
    let stated = found(clause, span).map(|(_, count, _, rounds)| (count * rounds).clamp(1, 1000));
    stated.or(mentions(clause, &["next turn"]).then_some(1))
}

impl Outcome {
    /// Whether the clause gave anything.
    fn read(&mut self, clause: &str) -> bool {
        let mut amounts = Vec::new();
        let others = ["hit point maximum", "increases by", "decreases by", "reduced by", "subtracts", "regains"];
        let mut rest = &clause[..others.iter().filter_map(|other| clause.find(other)).min().unwrap_or(clause.len())];
        while let Some((before, part, after)) = find(rest, damage)
            && amounts.len() < 8
        {
            let is_choice = !amounts.is_empty() && before.trim_end().ends_with("or");
            amounts.extend((!is_choice).then_some(part));
            rest = after;
        }
        let given = conditions(clause);
        let is_death =
            clause.contains("or drop to 0") || words(clause).tuple_windows().any(|pair| matches!(pair, ("or", "die")));
        amounts.extend(is_death.then(|| Damage { damage: Amount::number(DEATH), kind: None }));
        let burns = clause.contains("starts burning").then(|| Amount::parse("1d4").ok()).flatten();
        let is_read = !amounts.is_empty() || !given.is_empty() || burns.is_some();
        if mentions(clause, &["start of each", "end of each"]) {
            self.ongoing = self.ongoing.take().or(amounts.pop());
        }
        self.ongoing = self.ongoing.take().or(burns.map(|damage| Damage { damage, kind: Some("fire") }));
        if self.damage.is_empty() {
            self.damage = amounts;
        }
        let gives_one = !given.is_empty();
        self.conditions.extend(given);
        self.rounds = self.rounds.or_else(|| rounds(clause).filter(|_| gives_one || clause.contains("effect lasts")));
        is_read
    }

    /// A condition that comes with a poison is that poison's doing.
    fn giving(&self, base: &'static str) -> Condition {
        let cause = Some("poisoned").filter(|poisoned| base != *poisoned && self.conditions.contains(poisoned));
        Condition { cause, ..Condition::new(base) }
    }

    /// With all its damage as one part.
    pub fn strike(&self, roll: Option<Roll>) -> Strike {
        let total = Amount::total(self.damage.iter().map(|part| &part.damage));
        let unnamed = self.ongoing.as_ref().map(|it| if it.kind == Some("fire") { "burning" } else { "wounded" });
        let more = self.ongoing.as_ref().map(|ongoing| ("ongoing", ongoing.damage.clone()));
        let base = condition::worst(&self.conditions).or(unnamed).or(self.festers.then_some("wounded"));
        let kind = self.ongoing.as_ref().and_then(|ongoing| ongoing.kind);
        let condition = base.map(|base| Condition { more, kind, festers: self.festers, ..self.giving(base) });
        // Its bearer gets up in its next turn.
        let rounds = if condition.as_ref().is_some_and(|it| it.base == "prone") { Some(1) } else { self.rounds };
        let roll = match roll {
            Some(Roll::Save { save, dc, half }) => Some(Roll::Save { save, dc, half: half && total.is_some() }),
            other => other,
        };
        Strike {
            roll,
            damage: total.map(|damage| Damage { damage, kind: self.damage[0].kind }),
            rounds: rounds.filter(|_| condition.is_some()),
            save_ends: self.save_ends && condition.is_some(),
            condition,
            worse: None,
        }
    }
}
