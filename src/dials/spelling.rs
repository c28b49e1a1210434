//! Which spellings count as the same name.

use unicode_normalization::UnicodeNormalization;

/// Other spellings of our own words, and the word that each stands for.
const ALIASES: [(&str, &str); 19] = [
    ("colour", "color"),
    ("colours", "colors"),
    ("breath_colour", "breath_color"),
    ("night_colour", "night_color"),
    ("armour_class", "armor_class"),
    ("ac", "armor_class"),
    ("tubbers", "tubers"),
    ("nutts", "nuts"),
    ("leafs", "leaves"),
    ("mushroom", "mushrooms"),
    ("gasolene", "gasoline"),
    ("fortitude", "fort"),
    ("strength", "str"),
    ("dexterity", "dex"),
    ("constitution", "con"),
    ("intelligence", "int"),
    ("wisdom", "wis"),
    ("charisma", "cha"),
    ("hit_points", "hp"),
];

/// A name without regard to letter case, outer spaces, the encoding of accents, or what parts its words.
pub fn fold(name: &str) -> String {
    if name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.')) {
        return name.to_owned();
    }
    let lower: String = name.to_lowercase().nfc().collect();
    let parts: Vec<String> =
        lower.split('.').map(|part| part.split_whitespace().collect::<Vec<_>>().join("_")).collect();
    parts.join(".").replace('-', "_")
}

/// A key, choice or food in the manual's spelling.
pub fn fold_word(word: &str) -> String {
    let folded = fold(word);
    ALIASES.iter().find(|(alias, _)| *alias == folded).map_or(folded, |(_, word)| (*word).to_owned())
}

/// The other spellings of one of our words.
pub(super) fn aliases(word: &str) -> impl Iterator<Item = &'static str> {
    ALIASES.into_iter().filter(move |(_, ours)| *ours == word).map(|(alias, _)| alias)
}
