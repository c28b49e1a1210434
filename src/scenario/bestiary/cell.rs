//! Values as stat blocks write them: `7 (2d6)`, `15 (leather armor)`, `+4 to hit`, `30 ft., fly 60 ft.`

use itertools::Itertools;

use super::canonical;
use super::monster::{Amount, Size};

/// Gargantuan stops short of 20, where mega-damage starts.
const SIZES: [(&str, i32); 6] =
    [("tiny", 5), ("small", 8), ("medium", 10), ("large", 14), ("huge", 17), ("gargantuan", 19)];

const DAMAGE_TYPES: [&str; 13] = [
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
];

/// `7`, `2d6`, `7 (2d6)` or `2d6 (7)`. Dice win over the average beside them.
pub(super) fn amount(text: &str) -> Result<Amount, String> {
    let text = match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
        Some((average, dice)) if plain_number(average).is_some() => dice,
        Some((dice, average)) if plain_number(average).is_some() && Amount::parse(dice).is_ok() => dice,
        _ => text,
    };
    if let Some(number) = plain_number(text) {
        return Ok(Amount::number(number));
    }
    // Older books write ranges as `2-8` and claw, claw, bite as `1d4/1d4/1d8`. As arithmetic, both would be wrong.
    let amount = Amount::parse(text)?;
    if !amount.formula.has_dice() {
        Err("write one whole number, or dice such as `2d4` for 2 to 8".into())
    } else if text.contains('/') {
        Err("`/` is ambiguous; write `÷` to divide, and give a second attack its own columns, such as `Damage 2`"
            .into())
    } else {
        Ok(amount)
    }
}

/// The average in `7 (2d6)`.
pub(super) fn stated_average(text: &str) -> Option<i32> {
    let (before, inside) = text.strip_suffix(')')?.split_once('(')?;
    plain_number(before).or_else(|| plain_number(inside).filter(|_| Amount::parse(before).is_ok()))
}

/// An amount, or several joined by `plus`, less words such as `slashing damage`.
pub(super) fn damage(text: &str) -> Result<Amount, String> {
    let lower = text.to_lowercase();
    let words = lower.trim_end_matches('.').split_whitespace();
    let figures = words.filter(|word| *word != "damage" && !DAMAGE_TYPES.contains(word)).join(" ");
    let parts: Vec<_> = figures.split(" plus ").map(amount).try_collect()?;
    Amount::parse(&parts.iter().map(|part| &part.text).join(" + "))
}

/// `4`, `+4`, `+4 to hit`, `DC 12` or `15 (leather armor)`.
pub(super) fn number(text: &str) -> Result<i32, String> {
    let lower = text.to_lowercase();
    let figure = lower.split('(').next().unwrap_or_default().trim_start_matches("dc").trim_end_matches("to hit");
    plain_number(figure).ok_or_else(|| "write one whole number".into())
}

/// A whole number, which a spreadsheet may have shown as `4.0`, `4,00` or `4E+00`.
fn plain_number(text: &str) -> Option<i32> {
    let text = text.trim().replace(['−', '–'], "-").replace(',', ".");
    let number: f64 = text.parse().ok()?;
    // `1,000` is a thousand in one country and 1 in the next.
    let is_doubtful = text.ends_with(".000");
    (f64::from(number as i32) == number && !is_doubtful).then_some(number as i32)
}

pub(super) fn yes_or_no(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "x" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ => Err("write `yes` or `no`".into()),
    }
}

/// One of the three saves, by its own name or an ability's.
pub(super) fn save(text: &str) -> Result<&'static str, String> {
    match canonical(text).as_str() {
        "fort" | "fortitude" | "con" | "constitution" | "str" | "strength" => Ok("fort"),
        "reflex" | "ref" | "dex" | "dexterity" => Ok("reflex"),
        "will" | "wis" | "wisdom" | "int" | "intelligence" | "cha" | "charisma" => Ok("will"),
        _ => Err("write `fort`, `reflex`, `will` or an ability".into()),
    }
}

pub(super) fn size(text: &str) -> Result<Size, String> {
    let is_named = |name: &str| [name, &name[..1]].iter().any(|spelling| spelling.eq_ignore_ascii_case(text));
    let named = SIZES.into_iter().find(|(name, _)| is_named(name)).map(|(_, size)| size);
    match named.or_else(|| plain_number(text)) {
        Some(size @ 0..=25) => Ok(Size::Whole(size)),
        _ if ["0.5", "0,5", "0.50", "0,50"].contains(&text) => Ok(Size::Fraction(0.5)),
        _ => Err("write a size from 0 to 25, or a word from `Tiny` to `Gargantuan`".into()),
    }
}

/// A creature's type, less any detail: `humanoid (goblinoid)` is a humanoid, and a swarm of beasts a beast.
pub(super) fn creature_type(text: &str) -> String {
    let name = canonical(text.split('(').next().unwrap_or_default());
    match name.strip_prefix("swarm_of_").and_then(|members| members.rsplit('_').next()) {
        Some(members) => members.trim_end_matches('s').into(),
        None => name,
    }
}

/// Points of speed from a list in feet, such as `30 ft., fly 60 ft.`: the faster of walking and flying,
/// or for a creature that does neither, its best.
pub(super) fn speed_from_feet(text: &str) -> Result<i32, String> {
    let (mut overland, mut best) = (0, 0);
    for way in text.to_lowercase().split([',', ';']).map(canonical) {
        let is_overland = !["swim", "climb", "burrow"].iter().any(|other| way.contains(other));
        let fillers = ["walk", "fly", "swim", "climb", "burrow", "hover", "feet", "ft", "_"];
        let figure = fillers.into_iter().fold(way, |way, filler| way.replace(filler, " "));
        let feet = figure.trim().parse::<u16>().map_err(|_| "write points such as `12`, or feet such as `30 ft`")?;
        best = best.max(feet);
        overland = overland.max(if is_overland { feet } else { 0 });
    }
    Ok(i32::from(if overland > 0 { overland } else { best }) * 2 / 5)
}

pub(super) fn modifier(score: i32) -> i32 {
    score.div_euclid(2) - 5
}
