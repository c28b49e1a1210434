//! What a spreadsheet's headers mean.

use super::canonical;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Field {
    Name,
    Hp,
    ArmorClass,
    HitDice,
    HitDie,
    Initiative,
    Dexterity,
    Speed,
    SpeedInFeet,
    Size,
    Family,
    Type,
    Hero,
    Pool,
    Meat,
    /// Part of the attack with this number, from 1.
    Attack(u8, Part),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Bonus,
    Damage,
    Count,
    Save,
    Dc,
    Half,
}

/// Spellings have their spaces and punctuation taken out. Where a sheet has two for one field, the earlier is read.
const FIELDS: &[(Field, &[&str])] = &[
    (Field::Name, &["name", "monstername", "creaturename", "monster", "creature"]),
    (Field::Hp, &["hitpointsroll", "hproll", "hp", "hitpoints", "health", "maxhp", "averagehp", "avghp", "blood"]),
    (Field::ArmorClass, &["armorclass", "armourclass", "ac", "armor", "armour"]),
    (Field::HitDice, &["hitdice", "hd"]),
    (Field::HitDie, &["hitdie"]),
    (Field::Initiative, &["initiative", "initiativebonus", "init", "initbonus", "dexmod"]),
    (Field::Dexterity, &["dexterity", "dex"]),
    (Field::Speed, &["speed", "spd", "movement", "move"]),
    (Field::SpeedInFeet, &["speedft", "speedfeet", "speedinfeet"]),
    (Field::Size, &["size"]),
    (Field::Family, &["family"]),
    (Field::Type, &["type", "creaturetype", "monstertype"]),
    (Field::Hero, &["hero"]),
    (Field::Pool, &["pool"]),
    (Field::Meat, &["meat"]),
];

const PARTS: &[(Part, &[&str])] = &[
    (
        Part::Bonus,
        &[
            "attackbonus",
            "tohit",
            "tohitbonus",
            "hitbonus",
            "atkbonus",
            "attackmod",
            "attackmodifier",
            "bonus",
            "ab",
            "atk",
            "attack",
        ],
    ),
    (Part::Damage, &["damagedice", "damageroll", "damage", "dmg", "attackdamage"]),
    (
        Part::Count,
        &[
            "numberofattacks",
            "noofattacks",
            "numattacks",
            "attacksperround",
            "attackcount",
            "attacks",
            "ofattacks",
            "multiattack",
        ],
    ),
    (Part::Save, &["save", "savetype"]),
    (Part::Dc, &["savedc", "dc"]),
    (Part::Half, &["half", "halfonsave", "saveforhalf"]),
];

/// Headers with a word that starts so describe rules that the simulator does not play.
const UNMODELLED: [&str; 12] = [
    "trait",
    "special",
    "abilities",
    "spell",
    "resist",
    "immun",
    "vulnerab",
    "action",
    "legendary",
    "recharge",
    "feature",
    "reaction",
];

/// The field that a header names, and how far down the list of its spellings.
pub(super) fn field(header: &str) -> Option<(Field, usize)> {
    let squeezed = |text: &str| canonical(text).replace('_', "");
    spelled(&squeezed(header)).or_else(|| spelled(&squeezed(header.split('(').next()?)))
}

fn spelled(header: &str) -> Option<(Field, usize)> {
    fn look_up<T: Copy>(table: &[(T, &[&str])], header: &str) -> Option<(T, usize)> {
        table.iter().find_map(|(meaning, names)| Some((*meaning, names.iter().position(|name| *name == header)?)))
    }
    look_up(FIELDS, header).or_else(|| {
        let (digits, letters): (String, String) = header.chars().partition(char::is_ascii_digit);
        let attack = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        look_up(PARTS, &letters).map(|(part, rank)| (Field::Attack(attack, part), rank))
    })
}

pub(super) fn is_unmodelled(header: &str) -> bool {
    canonical(header).split('_').any(|word| UNMODELLED.iter().any(|stem| word.starts_with(stem)))
}
