use std::path::Path;

use itertools::Itertools;

use super::{Bestiary, Monster, canonical, from_text, read};

const SHEET: &str = include_str!("../../../tests/fixtures/bestiary/marsh.csv");
const DATABASE: &str = include_str!("../../../tests/fixtures/bestiary/marsh.json");

fn sheet(text: &str) -> Bestiary {
    from_text(Path::new("m.csv"), text).unwrap()
}

fn database(text: &str) -> Bestiary {
    from_text(Path::new("m.json"), text).unwrap()
}

fn monster(bestiary: &Bestiary, name: &str) -> Monster {
    bestiary.find(name).unwrap().1.monster.clone().unwrap()
}

fn fault(bestiary: &Bestiary, name: &str) -> String {
    bestiary.find(name).unwrap().1.monster.clone().unwrap_err().to_string()
}

fn all(bestiary: &Bestiary) -> Vec<(String, Monster)> {
    bestiary.entries.keys().map(|name| (name.clone(), monster(bestiary, name))).collect()
}

/// Holds these keys of the monster's table, and all that it leaves out.
#[track_caller]
fn assert_reads(bestiary: &Bestiary, name: &str, expected: &str, ignored: &[&str]) {
    let monster = monster(bestiary, name);
    for (key, value) in expected.parse::<toml::Table>().unwrap() {
        assert_eq!(monster.table().get(&key), Some(&value), "{name}.{key}");
    }
    assert_eq!(monster.ignored, ignored);
}

#[test]
fn a_name_is_found_however_it_is_spelled() {
    for name in ["Giant Rat", "giant-rat", " GIANT_RAT "] {
        assert_eq!(canonical(name), "giant_rat");
    }
    assert_eq!(canonical("Will-o'-Wisp"), "will_o_wisp");
    assert_eq!(canonical("FE\u{301}E’s cat"), "fées_cat");
    let titled = database(r#"{"index": "eel-2", "name": "Eel, Second Form", "hit_points": 3, "armor_class": 9}"#);
    assert_eq!(titled.find("eel, second form").unwrap().0, "eel_2");
    assert!(titled.find("eel").is_none());
}

#[test]
fn a_stat_block_becomes_a_monster() {
    let expected = r#"
        hp = "3d8+3"
        armor_class = 14
        attacks = [{ bonus = 4, damage = "1d6+2 + 1d4", count = 1 }]
        hit_dice = 3
        hit_die = 8
        initiative = 2
        speed = 12
        size = 10
        type = "humanoid""#;
    let ignored = [
        "Blowpipe (unused action)",
        "Gaff (all but its basic damage to one target)",
        "Trample (unused action)",
        "Mud Walker (trait)",
        "Duck (reaction)",
        "resistance to poison",
        "armor class 17 from a spell",
    ];
    assert_reads(&database(DATABASE), "Reed Raider", expected, &ignored);
}

#[test]
fn a_multiattack_takes_its_best_option_that_works_every_round() {
    let expected = r#"
        attacks = [{ bonus = 8, damage = "2d10+5", count = 1 }, { bonus = 8, damage = "1d10+5", count = 2 }]
        initiative = -1
        speed = 24
        size = 19"#;
    let ignored = [
        "Hex (part of its multiattack)",
        "Bite (all but its basic damage to one target)",
        "Marsh Gas (recharge 5-6)",
        "Wallow (legendary action)",
    ];
    assert_reads(&database(DATABASE), "fen-drake-old", expected, &ignored);
}

#[test]
fn odd_counts_saves_and_harmless_monsters_are_read() {
    let marsh = database(DATABASE);
    let eels = r#"
        attacks = [{ bonus = 2, damage = 1, count = 7 }, { bonus = 2, damage = "1d2", count = "1d4" }]
        speed = 16
        type = "beast""#;
    assert_reads(&marsh, "knot_of_eels", eels, &["Number of Mouths (taken as 7 for Nip)", "Tangled (trait)"]);
    let candle = r#"attacks = [{ save = "reflex", dc = 12, half = true, damage = "2d6", count = 1 }]"#;
    let ignored = ["Beckon (unused action)", "Flare (all but its basic damage to one target)"];
    assert_reads(&marsh, "corpse_candle", candle, &ignored);
    assert_reads(&marsh, "sundew", "attacks = []\nspeed = 0\ninitiative = -5", &[]);
}

#[test]
fn a_bad_stat_block_is_located_and_spoils_no_other() {
    let marsh = database(&DATABASE.replace("\"dexterity\": 15", "\"dexterity\": \"quick\"").replace("4d4", "4d"));
    assert!(fault(&marsh, "reed_raider").starts_with("m.json:11: cannot read `reed_raider`: invalid type: string"));
    assert!(fault(&marsh, "corpse_candle").contains("`hit_points_roll` is `4d`"));
    assert_eq!(marsh.entries.values().filter(|entry| entry.monster.is_ok()).count(), 3);
}

#[test]
fn a_sheet_reads_stat_block_notation() {
    let marsh = sheet(SHEET);
    let rat = r#"
        hp = "2d6"
        armor_class = 12
        attacks = [{ bonus = 4, damage = "1d4 + 2", count = 1 }]
        hit_dice = 2
        hit_die = 6
        speed = 12
        size = 8
        family = "rat"
        type = "beast""#;
    assert_reads(&marsh, "bog rat", rat, &[]);
    assert_reads(&marsh, "bog rat king", "armor_class = 14\nspeed = 12", &["traits: Calls the swarm"]);
    assert_reads(&marsh, "FÉE PÂLE", "hp = 9\nspeed = 20", &[]);
    assert_reads(&marsh, "puffball", "attacks = []", &[]);
    assert_eq!(marsh.unread_columns, ["Page"]);
}

#[test]
fn a_sheet_may_have_saves_and_several_attacks() {
    let text = "Monster;HP;Armour Class;Attack;To Hit;Dmg;Save 2;DC 2;Half 2;Damage 2;HD;DEX;Speed (ft);Size;Hero\n\
                Toad;11,0;10;Tongue;'−1;3 (1d6) acid damage plus 2;Con;DC 13;yes;2D4;3d10;14;20;0,5;x";
    let expected = r#"
        hp = 11
        attacks = [
            { bonus = -1, damage = "1d6 + 2", count = 1 },
            { save = "fort", dc = 13, half = true, damage = "2d4", count = 1 },
        ]
        hit_dice = 3
        hit_die = 10
        initiative = 2
        speed = 8
        size = 0.5
        hero = true"#;
    assert_reads(&sheet(text), "toad", expected, &[]);
}

#[test]
fn an_attack_is_dropped_only_when_it_does_nothing() {
    let marsh = sheet("name,hp,ac,bonus,damage,attacks,size\nA,1,9,0,0,1,M\nB,1,9,2,1d4,0\nC,1,9,,,2\nD,1,9,0,1,2E+00");
    assert_reads(&marsh, "a", "attacks = []\nsize = 10", &[]);
    assert_reads(&marsh, "b", "attacks = []", &[]);
    assert!(fault(&marsh, "c").contains("needs an `Attack Bonus`"));
    assert_reads(&marsh, "d", "attacks = [{ bonus = 0, damage = 1, count = 2 }]", &[]);
}

#[test]
fn a_doubtful_reading_is_noted() {
    let text = "name,hp,ac,damage,speed\nNewt,11 (2d8),10,,30";
    let ignored = [
        "11 hit points (not the average of 2d8, which is rolled)",
        "speed 30 as feet (a bare number is points; write `30 ft` for feet)",
    ];
    assert_reads(&sheet(text), "newt", "hp = '2d8'\nspeed = 30", &ignored);
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let separated = |separator: &str| {
        let quoted_and_not = SHEET.split('"').enumerate();
        quoted_and_not.map(|(at, part)| if at % 2 == 0 { part.replace(',', separator) } else { part.into() }).join("\"")
    };
    let folder = tempfile::tempdir().unwrap();
    let saved = [
        separated(";").into_bytes(),
        separated(" ,").replace(" ,\"", ",\"").into_bytes(),
        format!("\u{feff}{}", separated("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}sep=;\r\nName, HP and more;;\r\n;;\r\n{}", separated(";").replace('\n', "\r\n;;\r\n")).into(),
        SHEET.replace('\n', "\r\r").into(),
        SHEET.replace("Hit Points", "HIT_POINTS").replace("Bog Rat", "BOG RAT").replace('é', "e\u{301}").into(),
        SHEET.repeat(2).into(),
    ];
    for (index, bytes) in saved.into_iter().enumerate() {
        let path = folder.path().join("marsh.csv");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(all(&read(&path).unwrap()), all(&sheet(SHEET)), "variant {index}");
    }
}

#[test]
fn a_bad_row_is_named_and_spoils_no_other() {
    for (row, cause) in [
        ("Imp,lots,12,4,1d4", "`HP` is `lots`"),
        ("Imp,,12,4,1d4", "`HP` is empty"),
        ("Imp,\"1,200\",12,4,1d4", "`HP` is `1,200`"),
        ("Imp,1.000,12,4,1d4", "`HP` is `1.000`"),
        ("Imp,5,12,4,2-8", "`2d4` for 2 to 8"),
        ("Imp,5,12,4,1d4/1d4/1d8", "`/` is ambiguous"),
        ("Imp,5,12,+6/+1,1d4", "`Bonus` is `+6/+1`"),
        ("Imp,5,12,4,1d6!", "exploding"),
        ("Imp,5,12,,1d4", "needs an `Attack Bonus`"),
        ("Imp,5,12,4,", "`Damage` is empty"),
        ("Imp,5,12,4,1,5", "more cells than the header"),
    ] {
        for newline in ["\n", "\r\n", "\r"] {
            let marsh = sheet(&["Title", "Name,HP,AC,Bonus,Damage", "", row, "Rat,1,10,0,1", ",2,3"].join(newline));
            let fault = fault(&marsh, "imp");
            assert!(fault.starts_with("m.csv:4: cannot read `imp`: ") && fault.contains(cause), "{fault}");
            assert_eq!(monster(&marsh, "rat").armor_class, 10);
            assert_eq!(marsh.nameless[0].line, Some(6));
        }
    }
    let twins = sheet("name,hp,ac,damage\nImp,1,10,\nIMP,2,10,");
    assert_eq!(fault(&twins, "imp"), "m.csv:3: cannot read `imp`: line 2 has the same name; rename one");
}

#[test]
fn a_file_that_is_no_bestiary_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (file, bytes, cause) in [
        ("a.csv", &b""[..], "no row of headers"),
        ("a.csv", b"Name,HP,Damage\n", ":1: the row of headers has no column for `AC`"),
        ("a.csv", b"Name,HP,AC,Damage,damage\n", "`Damage` and `damage` mean the same"),
        ("a.csv", b"Name,HP,AC,Damage\nF\xe9e,1,1,", "CSV UTF-8"),
        ("a.json", b"[\n{\"name\": }]", ":2: this is not valid JSON"),
        ("a.json", b"{\"count\": 3}", "not a list of monsters"),
        ("a.json", b"[1, null, [], \"x\"]", "not a list of monsters"),
    ] {
        let path = folder.path().join(file);
        std::fs::write(&path, bytes).unwrap();
        let error = read(&path).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let huge = folder.path().join("huge.csv");
    std::fs::File::create(&huge).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(read(&huge).unwrap_err().cause.contains("64 MB"));
    assert!(read(&folder.path().join("absent.csv")).unwrap_err().cause.contains("cannot read"));
}
