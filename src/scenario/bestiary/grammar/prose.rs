//! An action in the fifth edition's prose, of 2014 or of 2024.

use winnow::Parser;
use winnow::ascii::alpha1;
use winnow::combinator::{alt, delimited, opt, preceded, terminated};

use super::effects::{self, DEATH, Effects};
use super::text::{brackets, count_word, find, found, has_word, mentions, opens_with, plain, signed, whole};
use crate::scenario::bestiary::amount::Amount;
use crate::scenario::bestiary::attack::{Attack, Damage, Roll, Strike, Targets, Usage};
use crate::scenario::bestiary::condition::Condition;
use crate::scenario::bestiary::deed::Deed;
use crate::scenario::bestiary::note::{Note, excerpt};

#[rustfmt::skip]
const OPENINGS: &[&str] = &[
    "one prone", "willing", "is grappled", "creature grappled", "creatures grappled", "creature charmed", "is charmed",
    "frightened creature", "has the prone", "has the grappled", "has the incapacitated", "it is grappling", "sleeping",
    "has 0 hit points",
];
#[rustfmt::skip]
const AREAS: &[&str] = &[
    "each creature", "each enemy", "each target", "each humanoid", "each non-", "each of those", "each other creature",
    "every creature", "every humanoid", "all creatures", "any creature", "any humanoid", "creatures in",
    "a creature starts", "a creature that can see",
];
/// How a text says that a target is hurt, and the nearest that a formula comes to it.
pub const HURT: &str = "doesn't have all its hit points";
pub const ANY_IS_HURT: &str = "party_blood < party_max_blood";
const CURSE_ENDS: &str = "the curse ends with the fight";
/// Other damage that depends on these is a matter of choice, movement or spells.
const CHOICES: &[&str] = &["hand", "range", " form", "shillelagh", "moved", "choice", "melee"];

/// The limit in a name such as `Fire Breath (Recharge 5-6)` or `Roar (3/Day)`.
pub fn usage(text: &str) -> Option<Usage> {
    let text = plain(text);
    let recharge = found(&text, preceded(("recharge", opt('s'), ' ', opt("on a ")), whole));
    let daily = found(&text, terminated(whole, alt(("/day", " per day", "/ day", "/rest", "/short", "/long", "/enc"))));
    let after_rest = text.contains("recharge").then_some(1);
    let uses = || daily.or(after_rest).map(|fight| Usage::Uses { fight: fight.min(1000) });
    recharge.filter(|least| (1..=6).contains(least)).map(Usage::Recharge).or_else(uses)
}

/// `text` is plain.
pub fn deed(name: &str, text: &str) -> Deed {
    let mut deed = Deed { name: name.into(), text: text.into(), ..Deed::default() };
    let bonus = alt((preceded(alt(("attack: ", "attack roll: ", "attack ")), signed), terminated(signed, " to hit")));
    let first_save = find(text, effects::save);
    match find(text, bonus).filter(|(before, ..)| first_save.as_ref().is_none_or(|it| it.0.len() > before.len())) {
        Some((before, bonus, after)) => deed.read_attack_roll(before, bonus, after),
        None => first_save.into_iter().for_each(|(before, _, after)| deed.read_save(before, after)),
    }
    let strikes = deed.attack.iter().flat_map(|attack| [&attack.strike].into_iter().chain(&attack.on_hit));
    if strikes.filter_map(|strike| strike.damage.as_ref()).any(|part| part.damage == Amount::number(DEATH)) {
        deed.full_notes.push(Note::assumed("attacks", format!("death is played as {DEATH} damage")));
    }
    deed.attack = deed.attack.filter(|it| !it.strike.is_idle() || it.on_hit.is_some());
    deed
}

impl Strike {
    fn is_idle(&self) -> bool {
        self.damage.is_none() && self.condition.is_none()
    }
}

impl Deed {
    fn read_attack_roll(&mut self, before: &str, bonus: i32, after: &str) {
        let (aim, hit) = after.split_once("hit:").unwrap_or_else(|| {
            let damage = find(after, effects::damage).map(|(before, ..)| before.len());
            after.split_at(damage.into_iter().chain(after.find(". the target")).min().unwrap_or(after.len()))
        });
        self.needs_an_opening = mentions(aim.rsplit(')').next().unwrap_or(aim), OPENINGS);
        let (parts, rest) = self.read_hit(hit.trim_start_matches([' ', '.']));
        let mut attack = Attack::new(Some(Roll::ToHit { bonus }), parts);
        attack.ranged = has_word(before, &["ranged"]) && !has_word(before, &["melee"]);
        if let Some((_, when)) = aim.split_once("with advantage if") {
            let when = when.split(')').next().unwrap_or(when);
            attack.advantage = when.contains(HURT).then_some(ANY_IS_HURT);
            self.full_notes.push(match attack.advantage {
                Some(_) => Note::assumed("attacks", "it has advantage once any member is hurt"),
                None => Note::lost("attacks", excerpt(&format!("advantage if{when}"))),
            });
        }
        self.follow_up(&mut attack, effects::read(rest));
        self.attack = Some(attack);
    }

    /// The damage that every hit deals, and the text after it.
    fn read_hit<'a>(&mut self, hit: &'a str) -> (Vec<Damage>, &'a str) {
        let mut rest = hit.trim_start_matches("the target takes ");
        let Ok(first) = effects::damage(&mut rest) else { return (Vec::new(), hit) };
        let mut parts = vec![first];
        let marks = [". ", ", and ", " and the ", " and must", " and is ", "saving throw"];
        let end = marks.iter().filter_map(|mark| rest.find(mark)).min().unwrap_or(rest.len());
        let (mut clause, rest) = rest.split_at(end);
        while let Some((before, part, after)) = find(clause, effects::damage) {
            let next = find(after, effects::damage).map_or(after, |(between, ..)| between);
            let terms = next.trim_end_matches([' ', '.']).trim_end_matches("plus").trim_end_matches("or");
            let terms = terms.trim_matches([' ', ',', '-']);
            let is_added = ["plus", "and", "+"].iter().any(|word| before.trim_end().ends_with(word));
            let shown = format!("{} {} {terms}", if is_added { "plus" } else { "or" }, part.damage.text);
            if is_added && !opens_with(terms, &["if", "when", "while", "against", "on a", "to "]) && parts.len() < 8 {
                parts.push(part);
            } else if mentions(terms, &["half of its hit points", "half its hit points", "swarm is bloodied"]) {
                self.weakened = Some(part.damage);
            } else if mentions(terms, CHOICES) {
                self.notes.push(Note::aside("attacks", excerpt(&shown)));
            } else {
                self.enlarged =
                    self.enlarged.take().or((terms == "while enlarged" && !is_added).then_some(part.damage));
                self.notes.push(Note::lost("attacks", excerpt(&shown)));
            }
            clause = after;
        }
        // Whatever else the sentence says has no figure, and may yet be a condition.
        let unread = hit.len() - rest.len() - clause.len();
        (parts, if opens_with(clause.trim(), &["and ", "plus "]) { &hit[unread..] } else { rest })
    }

    /// Gives an attack roll what follows its hit.
    pub fn follow_up(&mut self, attack: &mut Attack, effects: Effects) {
        let direct = effects.direct.strike(None);
        attack.on_hit = effects.save(&self.text).filter(|it| !it.is_idle());
        self.second = effects.second.filter(|_| !effects.second_ends);
        self.full_notes.extend(effects.outlasts_the_fight.then(|| Note::assumed("attacks", CURSE_ENDS)));
        attack.extra.extend(effects.direct.damage);
        match effects.escape.filter(|_| direct.condition.is_some() && direct.rounds.is_none()) {
            Some(dc) if attack.on_hit.is_none() => {
                let roll = Some(Roll::Save { save: "fort", dc, half: false });
                attack.on_hit = Some(Strike { roll, damage: None, save_ends: true, ..direct });
                self.full_notes.push(Note::assumed("attacks", "a save, at once and each turn, stands for the escape"));
            }
            Some(_) => {
                (attack.strike.condition, attack.strike.rounds) = (direct.condition, Some(1));
                self.full_notes.push(Note::assumed("attacks", "the target escapes after a round"));
            }
            None => (attack.strike.condition, attack.strike.rounds) = (direct.condition, direct.rounds),
        }
        if attack.conditions().any(|it| it.more.is_some()) && self.text.contains("an action to") {
            self.full_notes.push(Note::assumed("attacks", "nobody spends a turn to end it"));
        }
        self.notes.extend(effects.notes);
        self.notes.extend(effects.second.map(|name| Note::lost("attacks", format!("{name} on a second failed save"))));
    }

    fn read_save(&mut self, before: &str, after: &str) {
        let start = before.rfind(". ").map_or(0, |at| at + 2);
        let text = self.text.clone();
        let effects = effects::read(&text[start..]);
        // In 2024 the targets follow the DC.
        let aim =
            format!("{before} {}", after.split(". ").next().filter(|it| it.starts_with(", ")).unwrap_or_default());
        let aim = brackets(&aim).0.replace("no creature grappled", "");
        self.needs_an_opening = mentions(&aim, OPENINGS);
        self.notes.extend(effects.notes.iter().cloned());
        self.full_notes.extend(effects.outlasts_the_fight.then(|| Note::assumed("attacks", CURSE_ENDS)));
        let (Some(strike), Some((roll, outcome))) = (effects.save(&text), &effects.failed) else { return };
        let mut attack = Attack::new(Some(*roll), outcome.damage.clone());
        attack.strike = Strike { damage: attack.strike.damage, ..strike };
        // One that is engulfed is held before any save, and then saves against the crushing.
        let held = effects.direct.strike(None).condition.filter(|_| text.contains("engulfed target"));
        if let (Some(held), Some(crushed)) = (&held, &mut attack.strike.condition) {
            crushed.base = held.base;
        }
        if (effects.escape.is_some() || held.is_some())
            && attack.strike.condition.is_some()
            && attack.strike.rounds.is_none()
        {
            attack.strike.save_ends = true;
            self.full_notes.push(Note::assumed("attacks", "a save each turn stands for the escape"));
        }
        if let Some(base) = effects.second {
            if let Some(first) = attack.strike.condition.as_mut().filter(|_| base == "petrified") {
                first.cause = Some(base);
            }
            let condition = Some(Condition::new(base));
            attack.on_hit = Some(Strike {
                roll: attack.strike.roll,
                condition,
                save_ends: effects.second_ends,
                ..Strike::default()
            });
            self.full_notes.push(Note::assumed("attacks", "the second save is made at once"));
        }
        let count = alt((whole, alpha1.verify_map(count_word)));
        let several =
            found(&aim, delimited(alt(("up to ", "creates ")), count, alt((" creatures", " targets", " bolts"))));
        let area = mentions(&aim, AREAS).then_some(Targets::Area);
        attack.targets = several.map(|count| Targets::Count(count.min(100))).or(area);
        let reach = found(&aim, preceded("within ", whole));
        attack.ranged = attack.targets.is_some() || reach.is_some_and(|feet| feet > 10);
        // One success protects a target from it for good, so it is worth one use on a crowd.
        match area {
            _ if !(text.contains("immune") && text.contains("24 hours")) => {}
            Some(_) => self.usage = Some(Usage::ONCE),
            None if attack.strike.worse.is_some() => {
                self.full_notes.push(Note::assumed("attacks", "one who has saved is not immune afterward"));
            }
            None => {}
        }
        self.attack = Some(attack);
    }
}
