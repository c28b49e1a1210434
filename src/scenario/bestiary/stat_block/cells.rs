//! Deeds and turns from the cells of attacks, bonuses and damage, paired as the old books mean them.

use itertools::Itertools;
use serde_json::Value;

use super::features::{BONUS_KEYS, is_prose};
use super::pairing::{self, Swing};
use super::vitals::Vitals;
use crate::dials::limits::ATTACKS;
use crate::scenario::bestiary::amount::Amount;
use crate::scenario::bestiary::attack::{Attack, Damage, Roll, Strike};
use crate::scenario::bestiary::condition::{self, Condition};
use crate::scenario::bestiary::deed::{Deed, Step, Turn};
use crate::scenario::bestiary::grammar::attack_list::{self, Listed};
use crate::scenario::bestiary::grammar::damage::{self, Choices, MOST_LETTERS};
use crate::scenario::bestiary::grammar::effects::{self, DEATH};
use crate::scenario::bestiary::grammar::text::{found, has_word, is_akin, mentions, plain, sentences, words};
use crate::scenario::bestiary::grammar::{cell, dice, hit_dice};
use crate::scenario::bestiary::note::{Note, excerpt};
use crate::scenario::bestiary::record::{Record, member, text_of};
use crate::scenario::bestiary::synonyms::{Field, Part};

/// What a first-level character of the old games needs to save, near enough.
const OLD_SCHOOL_DC: i32 = 13;

#[derive(Default)]
pub struct Routine {
    pub deeds: Vec<Deed>,
    pub turns: Vec<Turn>,
    pub usual: Turn,
    pub notes: Vec<Note>,
}

/// The cells of one numbered attack.
struct Cells<'a> {
    record: &'a Record,
    vitals: &'a Vitals,
    lore: &'a str,
    number: u8,
}

pub fn read(record: &Record, vitals: &Vitals, lore: &str, has_actions: bool) -> Result<Routine, String> {
    let mut routine = Routine::default();
    let mut turns = vec![Turn::default()];
    for number in record.attack_numbers() {
        let cells = Cells { record, vitals, lore, number };
        if has_actions
            && !record.has(Field::Attack(number, Part::Damage))
            && cells.text(Part::Routine).is_none()
            && !cells.has_dice()
        {
            continue;
        }
        let ways = cells.turns(&mut routine.deeds)?;
        let join = |(first, second): (&Turn, &Turn)| Turn {
            steps: [first.steps.clone(), second.steps.clone()].concat(),
            notes: [first.notes.clone(), second.notes.clone()].concat(),
        };
        turns = turns.iter().cartesian_product(&ways).take(100).map(join).collect();
    }
    if routine.deeds.len() > ATTACKS as usize {
        return Err(format!("it is past the limit of {ATTACKS} attacks"));
    }
    if Turn::best(&turns, &routine.deeds, Deed::plain_worth).is_none() {
        routine.notes.extend(turns.iter_mut().flat_map(|turn| turn.notes.drain(..)));
    }
    routine.turns = turns.into_iter().filter(|turn| !turn.steps.is_empty()).collect();
    Ok(routine)
}

/// An action that is no more than `Bite +4 (1d6)`.
pub fn terse(text: &str) -> Option<Attack> {
    let routines = attack_list::routines(Some(text).filter(|text| text.len() < 200)?).ok()?;
    let item = routines.iter().flatten().flatten().exactly_one().ok()?;
    let parts = item.blows.first()?.first().filter(|blow| !blow.parts.is_empty())?.parts.clone();
    let attack = Attack::new(Some(Roll::ToHit { bonus: *item.bonuses.iter().exactly_one().ok()? }), parts);
    Some(Attack { ranged: item.is_ranged, count: item.count.clone().unwrap_or(attack.count.clone()), ..attack })
}

impl Cells<'_> {
    fn field(&self, part: Part) -> Field {
        Field::Attack(self.number, part)
    }

    fn text(&self, part: Part) -> Option<String> {
        let value = self.record.value(self.field(part)).filter(|value| !is_prose(value))?;
        Some(plain(&from_parameters(value).or_else(|| from_objects(value)).unwrap_or_else(|| text_of(value))))
    }

    fn has_dice(&self) -> bool {
        let is_dice = |text: String| dice::from_dice(&text).is_some() && text.contains('(');
        [Part::Count, Part::Either].into_iter().filter_map(|part| self.text(part)).any(is_dice)
    }

    fn get<T>(&self, part: Part, read: impl FnOnce(&str) -> Result<T, String>) -> Result<Option<T>, String> {
        let read = |text: String| match text.len() {
            ..=MOST_LETTERS => read(&text),
            _ => Err(format!("this is past the limit of {MOST_LETTERS} letters")),
        };
        self.text(part)
            .map(read)
            .transpose()
            .map_err(|cause| format!("{}: {cause}", self.record.quoted(self.field(part))))
    }

    /// Whether the column `Attack` holds a bonus. Beside a THAC0, a bare number there counts attacks.
    fn is_either_a_bonus(&self) -> bool {
        self.text(Part::Either).is_some_and(|text| {
            let is_a_count =
                self.vitals.is_old_school && text.parse::<u8>().is_ok() && self.text(Part::Count).is_none();
            cell::bonuses(&text).is_ok() && !is_a_count
        })
    }

    fn lists(&self) -> Result<Vec<Choices<Listed>>, String> {
        let counted = self.get(Part::Count, |text| match (dice::amount(text), cell::yes_or_no(text)) {
            (Ok(count), _) => {
                Ok(vec![vec![vec![Listed { count: Some(count), text: text.into(), ..Listed::default() }]]])
            }
            (_, Ok(true)) => Err("write how many attacks it makes".into()),
            (_, Ok(false)) => Ok(Vec::new()),
            _ => attack_list::routines(text),
        })?;
        let named = match self.get(Part::Routine, attack_list::routines)? {
            None if !self.is_either_a_bonus() => self.get(Part::Either, attack_list::routines)?,
            routine => routine,
        };
        let mut named = named.unwrap_or_default();
        let Some(counted) = counted.filter(|counted| !counted.is_empty()) else { return Ok(named) };
        let count = counted.iter().flatten().flatten().exactly_one().ok().filter(|it| it.name.is_empty());
        let is_one_name = named.iter().flatten().count() == 1
            && named.iter().flatten().flatten().all(|it| it.count.is_none() && it.bonuses.len() < 2);
        let says_more = named.iter().flatten().flatten().any(|it| it.count.is_some() || !it.blows.is_empty());
        match count {
            Some(counted) if is_one_name => {
                named.iter_mut().flatten().flatten().for_each(|it| it.count.clone_from(&counted.count))
            }
            _ if says_more => {}
            _ => return Ok(counted),
        }
        Ok(named)
    }

    fn turns(&self, deeds: &mut Vec<Deed>) -> Result<Vec<Turn>, String> {
        let lists = self.lists()?.into_iter().pad_using(1, |_| Vec::new()).collect_vec();
        let bonus_part =
            if self.text(Part::Bonus).is_none() && self.is_either_a_bonus() { Part::Either } else { Part::Bonus };
        // One column may give the bonus of every numbered attack.
        let has_own = [bonus_part, Part::Save].into_iter().any(|part| self.record.has_key(self.field(part)));
        let first = Cells { number: 1, ..*self };
        let bonuses = (if has_own { self } else { &first }).get(bonus_part, cell::bonuses)?.unwrap_or_default();
        let blows = self.get(Part::Damage, |text| damage::blows(text, pairing::total(&lists[0])))?.unwrap_or_default();
        let mut turns = Vec::new();
        for list in &lists {
            let (swings, notes) = pairing::pair(list, &blows, &bonuses).map_err(|cause| {
                format!(
                    "{} and {}: {cause}",
                    self.record.quoted(self.field(Part::Count)),
                    self.record.quoted(self.field(Part::Damage))
                )
            })?;
            let mut turn = Turn { steps: Vec::new(), notes };
            for swing in swings.into_iter().filter(|swing| swing.count != Amount::number(0)) {
                let deed = self.deed(&swing, &mut turn.notes)?;
                turn.steps.push(Step { deed: deeds.len(), count: swing.count, follows_a_hit: false });
                deeds.push(deed);
            }
            turns.push(turn);
        }
        Ok(turns)
    }

    fn deed(&self, swing: &Swing, notes: &mut Vec<Note>) -> Result<Deed, String> {
        let (item, blow) = (&swing.item, &swing.blow);
        let label = if blow.riders.is_empty() { blow.label.join(" ") } else { String::new() };
        let name = [item.name.clone(), label.clone(), "attack".into()].into_iter().find(|name| !name.is_empty());
        let mut deed = Deed {
            name: excerpt(&name.unwrap_or_default()),
            text: blow.text.clone(),
            is_from_cells: true,
            ..Deed::default()
        };
        deed.notes.extend(item.doubts.iter().chain(&blow.doubts).map(|doubt| Note::assumed("attacks", doubt)));
        let is_named = |word: &String| {
            item.name.is_empty()
                && blow.label.len() < 3
                && !has_word(&blow.text, &["per", "each", "times", "x"])
                && !label.contains(char::is_numeric)
                || words(&item.name).any(|own| is_akin(own, word))
        };
        let unexplained = (!label.is_empty() && !blow.label.iter().any(is_named)).then_some(label);
        let mut attack = Attack::new(None, blow.parts.clone());
        attack.ranged = item.is_ranged;
        for rider in blow.riders.iter().chain(&item.riders).chain(&unexplained).unique() {
            self.add_rider(rider, &mut attack, &mut deed);
        }
        if attack.strike.damage.is_none()
            && item.is_special()
            && let Some(gaze) = attack.on_hit.take()
        {
            deed.attack = Some(Attack { strike: gaze, ranged: true, ..attack });
        } else if attack.strike.damage.is_some() || attack.on_hit.is_some() {
            attack.strike.roll = Some(self.roll(swing, notes)?);
            deed.attack = Some(attack);
        } else if deed.notes.is_empty() && (blow.text != "0" || !item.name.is_empty()) {
            deed.notes.push(Note::lost("attacks", "no damage is given"));
        }
        Ok(deed)
    }

    fn add_rider(&self, rider: &str, attack: &mut Attack, deed: &mut Deed) {
        if found(rider, effects::save).is_some() && attack.on_hit.is_none() {
            deed.follow_up(attack, effects::read(&rider.replace(" or ", " or be ")));
            if attack.on_hit.is_some() {
                return;
            }
        }
        // The old games name a rider in the cell, and say in the text that a save decides it.
        let told = |phrases: &[&str]| sentences(self.lore).any(|it| it.contains("sav") && mentions(it, phrases));
        let roll = Some(Roll::Save { save: "fort", dc: OLD_SCHOOL_DC, half: false });
        let base = words(rider).find_map(condition::named).filter(|name| ["paralyzed", "petrified"].contains(name));
        let is_deadly = has_word(rider, &["poison"]) && (told(&["or die"]) || rider.contains("or die"));
        if self.vitals.is_old_school && attack.on_hit.is_none() && (base.is_some() || is_deadly) {
            let damage = is_deadly.then(|| Damage { damage: Amount::number(DEATH), kind: Some("poison") });
            let condition = base.map(Condition::new);
            attack.on_hit = Some(Strike { roll, damage, condition, ..Strike::default() });
            let death = if is_deadly { format!(", and death is {DEATH} damage") } else { String::new() };
            deed.full_notes
                .push(Note::assumed("attacks", format!("the save against {rider} is DC {OLD_SCHOOL_DC}{death}")));
        } else {
            deed.notes.push(Note::lost("attacks", excerpt(rider)));
        }
    }

    fn roll(&self, swing: &Swing, notes: &mut Vec<Note>) -> Result<Roll, String> {
        let save = self.get(Part::Save, cell::save);
        match (swing.bonus, &save) {
            (None, Ok(Some(save))) => {
                let dc = self.get(Part::Dc, cell::number)?.ok_or_else(|| self.record.quoted(self.field(Part::Dc)))?;
                return Ok(Roll::Save { save, dc, half: self.get(Part::Half, cell::yes_or_no)?.unwrap_or(false) });
            }
            (Some(_), Ok(Some(_))) if self.text(Part::Dc).is_some() => {
                return Err("its attack has both a bonus and a save, so either could decide it; leave one empty".into());
            }
            (None, Err(cause)) if self.text(Part::Dc).is_some() => return Err(cause.clone()),
            (_, Ok(None)) => {}
            _ => notes.push(Note::assumed(
                "attacks",
                format!("{}, which is not a save against its attack", self.record.quoted(self.field(Part::Save))),
            )),
        }
        let hit_dice = self.vitals.hit_dice.as_ref();
        let of_thac0 = || self.record.get(Field::Thac0, cell::thac0);
        if let Some(bonus) =
            swing.bonus.map_or_else(of_thac0, |bonus| Ok(Some(bonus)))?.or(hit_dice.and_then(|it| it.bonus))
        {
            return Ok(Roll::ToHit { bonus });
        }
        if swing.item.name == "swarm" && !swing.item.blows.is_empty() && !self.vitals.is_old_school {
            return Ok(Roll::ALWAYS);
        }
        let body = &self.vitals.body;
        let (count, source) = match hit_dice.map(|dice| dice.count).or(body.hit_dice) {
            Some(count) => (count, "its hit dice"),
            None => {
                (body.mean_hp().saturating_add(2).saturating_mul(2) / 9, "the hit dice that its hit points suggest")
            }
        };
        let bonus = hit_dice::attack_bonus(count);
        notes.push(Note::assumed("attacks", format!("an attack bonus of {bonus:+}, from {source}")));
        Ok(Roll::ToHit { bonus })
    }
}

/// A list such as `[{ "name": "claw", "count": 2, "damage": "1d4" }]` in words. With no counts, it offers a choice.
fn from_objects(value: &Value) -> Option<String> {
    let items = value.as_array().filter(|items| items.iter().all(Value::is_object))?;
    let count = |item| member(item, &["count", "number", "num", "times", "quantity"]).map(text_of);
    let attack = |item| {
        let bonus = member(item, BONUS_KEYS).and_then(|bonus| cell::number(&text_of(bonus)).ok());
        let damage = member(item, &["damage", "dmg", "damage_dice"]).map(|damage| format!("({})", text_of(damage)));
        [count(item), member(item, &["name", "type"]).map(text_of), bonus.map(|it| format!("{it:+}")), damage]
            .into_iter()
            .flatten()
            .join(" ")
    };
    Some(items.iter().map(attack).join(if items.iter().any(|item| count(item).is_some()) { " and " } else { " or " }))
}

/// A list such as `[["bite", 4, 2, 6, 6]]` in words. Each attack has a name, a bonus, a modifier and the sides of
/// each die. The text need not be sound JSON.
fn from_parameters(value: &Value) -> Option<String> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let attack = |attack: &str| {
        let (name, figures) = attack.trim_matches([',', ' ', '[']).split_once(',')?;
        let figures: Vec<i32> = figures.split(',').map(dice::plain_number).collect::<Option<_>>()?;
        let [bonus, modifier, sides @ ..] = figures.as_slice() else { return None };
        let dice = sides.iter().dedup_with_count().map(|(count, sides)| format!("{count}d{sides}")).join("+");
        let modifier = if *modifier == 0 && !dice.is_empty() { String::new() } else { format!("{modifier:+}") };
        Some(format!("{} {bonus:+} ({})", words(name).join(" "), format!("{dice}{modifier}").trim_start_matches('+')))
    };
    let attacks = text.strip_prefix("[[")?.split(']').filter(|attack| attack.contains(char::is_alphanumeric));
    Some(attacks.map(attack).collect::<Option<Vec<_>>>()?.join(" and "))
}
