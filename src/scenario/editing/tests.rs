use itertools::Itertools;

use super::{Edit, Holder, Place};
use crate::dials::{Kind, Names, Setting};
use crate::scenario::gallery::GAMES;
use crate::scenario::{Draft, Scenario};

fn game(key: &str) -> Scenario {
    GAMES.iter().find(|game| game.key == key).unwrap().scenario().unwrap()
}

fn set(path: &str, value: &str) -> Edit {
    Edit::Set { path: path.into(), value: value.into() }
}

fn rename(path: &str, name: &str) -> Edit {
    Edit::Rename { path: path.into(), name: name.into() }
}

/// Also checks that the address and the exported file would each give the edited scenario.
#[track_caller]
fn edited(start: &Scenario, edits: &[Edit]) -> Scenario {
    let (now, _) = start.edited(start, edits, &[]).unwrap_or_else(|error| panic!("{edits:?}: {error}"));
    let (changes, now) = (now.changes_from(start, &[]).unwrap(), now.with_every_monster());
    assert!(start.with(&changes).unwrap().with_every_monster() == now, "{edits:?}: {changes:?}");
    assert_eq!(start.stray(&changes.iter().map(String::as_str).collect_vec()), None, "{edits:?}");
    assert!(
        Draft::from_text("", &now.to_tidy_toml()).unwrap().resolve().unwrap().with_every_monster() == now,
        "{edits:?}"
    );
    now
}

fn changes(start: &Scenario, edits: &[Edit]) -> Vec<String> {
    edited(start, edits).changes_from(start, &[]).unwrap()
}

fn refusal(start: &Scenario, edit: Edit) -> String {
    start.edited(start, &[edit], &[]).expect_err("it is refused").to_string()
}

/// One of each sort of table, list and entry: the first found.
fn sorts(scenario: &Scenario) -> Vec<Place<'_>> {
    fn all(place: Place<'_>) -> Vec<Place<'_>> {
        let inner = place.inside().into_iter().flat_map(all).collect_vec();
        [place].into_iter().chain(inner).collect()
    }
    let places = scenario.places().into_iter().flat_map(all);
    places.unique_by(|it| (it.keys[0].clone(), it.declaration.key, it.keys.len())).collect()
}

#[test]
fn a_new_entry_of_every_table_and_list_is_valid() {
    let bare = Draft::from_text("bare", "[party.hero]").unwrap().resolve().unwrap();
    let mut added = 0;
    for start in [game("three-lands"), game("troll-fen"), bare] {
        for table in sorts(&start) {
            let taken = table.inside().iter().map(|entry| entry.name().to_owned()).collect_vec();
            let name = match (table.form(), table.name()) {
                // It needs a save, and has a test of its own.
                (_, "worse") => continue,
                (_, "buy" | "sizes") => continue,
                (_, "counters") if table.keys[0] == "monsters" => continue,
                (Kind::Map(keys, ..), _) => match **keys {
                    Kind::Name(Names::New | Names::NewFood) => Some("newcomer".into()),
                    Kind::Name(Names::Metric) => Some("wipe".into()),
                    _ => match start.names_for(keys).into_iter().find(|name| !taken.contains(name)) {
                        None => continue,
                        name => name,
                    },
                },
                (Kind::List(item, _), _) if item.is_table() => None,
                (Kind::Section(_), _) if *table.setting == Setting::Unset => None,
                _ => continue,
            };
            assert!(edited(&start, &[Edit::Add { path: table.path(), name }]) != start, "{}", table.path());
            added += 1;
        }
    }
    assert!(added > 80, "{added}");
}

#[test]
fn something_worse_can_be_added_only_beside_a_save_and_goes_with_it() {
    let (start, bite) = (game("three-lands"), "monsters.wolf.attacks.0");
    let add = || Edit::Add { path: format!("{bite}.worse"), name: None };
    assert!(refusal(&start, add()).contains("`worse` needs a `save` beside it"));
    let with_save = edited(&start, &[set(&format!("{bite}.save"), "fort"), set(&format!("{bite}.dc"), "12")]);
    let with_worse = edited(&with_save, &[add()]);
    assert!(with_worse.monsters["wolf"].attacks[0].strike.worse.is_some());
    let without = edited(&with_worse, &[set(&format!("{bite}.save"), "")]);
    assert!(without.monsters["wolf"].attacks[0].strike.worse.is_none());
}

#[test]
fn a_renamed_entry_is_followed_by_all_that_names_it() {
    for key in ["kobold-country", "three-lands", "troll-fen", "healer", "five-levels"] {
        let start = game(key);
        let own = start.places().into_iter().flat_map(|table| table.inside()).filter(|it| start.is_written(&it.keys));
        let is_named = |entry: &Place| matches!(entry.holder, Holder::Map(Kind::Name(Names::New | Names::NewFood)));
        for entry in own.filter(is_named).filter(|it| !["foods", "conditions"].contains(&it.keys[0].as_str())) {
            let now = edited(&start, &[rename(&entry.path(), "fresh")]);
            assert!(now.place(&entry.path()).is_none());
            let (back, _) =
                now.edited(&start, &[rename(&format!("{}.fresh", entry.keys[0]), entry.name())], &[]).unwrap();
            assert!(back == start, "{key}: {}", entry.path());
        }
    }
}

#[test]
fn entries_are_copied_moved_and_removed() {
    let start = game("kobold-country");
    let names = |scenario: Scenario| scenario.party.keys().cloned().collect_vec();
    let [a, b, c, d] = names(start.clone()).try_into().unwrap();
    let path = || format!("party.{b}");
    let copied = edited(&start, &[Edit::Copy { path: path(), name: Some("twin".into()) }]);
    assert_eq!(copied.party["twin"], start.party[&b]);
    assert_eq!(names(copied), [&a, &b, "twin", &c, &d]);
    assert_eq!(names(edited(&start, &[Edit::Move { path: path(), is_up: true }])), [&*b, &a, &c, &d]);
    assert_eq!(names(edited(&start, &[Edit::Remove { path: path() }])), [a, c, d]);

    let attack = || "monsters.kobold.attacks.0".to_owned();
    let doubled = edited(&start, &[Edit::Copy { path: attack(), name: None }]);
    assert_eq!(doubled.monsters["kobold"].attacks.len(), 2);
    assert!(edited(&start, &[Edit::Remove { path: attack() }]).monsters["kobold"].attacks.is_empty());
    assert!(refusal(&start, Edit::Remove { path: "monsters.kobold".into() }).contains("still named in `encounters."));
}

#[test]
fn a_monster_in_no_encounter_is_edited_like_any_other() {
    let mut now = edited(&game("kobold-country"), &[Edit::Add { path: "monsters".into(), name: Some("ogre".into()) }]);
    for edit in [
        set("monsters.ogre.hp", "59"),
        Edit::Add { path: "monsters.ogre.attacks".into(), name: None },
        rename("monsters.ogre", "brute"),
        Edit::Move { path: "monsters.brute".into(), is_up: true },
    ] {
        now = edited(&now, &[edit]);
    }
    let (name, brute) = now.monsters.get_index(now.monsters.len() - 2).unwrap();
    assert_eq!((name.as_str(), brute.hp.text.as_str(), brute.attacks.len()), ("brute", "59", 2));
}

#[test]
fn a_name_that_is_taken_in_another_spelling_is_refused() {
    let start = game("kobold-country");
    let name = || Some("Pim".to_owned());
    for edit in [
        Edit::Add { path: "party".into(), name: name() },
        Edit::Copy { path: "party.brom".into(), name: name() },
        rename("party.brom", " PIM"),
    ] {
        assert!(refusal(&start, edit).contains("already one called `pim`"));
    }
}

#[test]
fn changes_come_back_in_one_spelling_and_are_undone_by_any() {
    let start = game("kobold-country");
    assert_eq!(changes(&start, &[set("Party.Pim.ac", "17")]), ["party.pim.armor_class=17"]);
    let now = edited(&start, &[set("party.pim.ac", "17")]);
    let (back, _) = now.edited(&start, &[Edit::Restore { path: "party.pim.armor_class".into() }], &[]).unwrap();
    assert_eq!(back.changes_from(&start, &[]).unwrap(), [""; 0]);
    assert_eq!(start.stray(&["days=3", "party.gone.str=3"]), Some(("party.gone.str=3", "party.gone".into())));
}

#[test]
fn a_box_takes_values_as_people_type_them() {
    let start = game("kobold-country");
    let same = |path: &str, typed: &str, value: &str| {
        assert!(edited(&start, &[set(path, typed)]) == start.with([format!("{path}={value}")]).unwrap(), "{typed}");
    };
    same("land.encounter_chance", "1/4", "0.25");
    same("land.encounter_chance", "1 in 4", "0.25");
    same("land.encounter_chance", "2 * day %", "{ percent = '2 * day' }");
    same("party.pim.resist", "fire, cold", "['fire', 'cold']");
    same("name", "12", "'12'");
    let attack = |key: &str| format!("monsters.kobold.attacks.0.{key}");
    let saved = edited(&start, &[set(&attack("save"), "reflex"), set(&attack("dc"), "12")]);
    assert!(!saved.monsters["kobold"].attacks[0].is_rolled());
}

#[test]
fn the_gallery_is_the_shipped_scenarios() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios");
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let stems = files.filter_map(|name| Some(name.strip_suffix(".toml")?.to_owned())).filter(|it| !it.contains('.'));
    let shipped = || GAMES.iter().filter(|game| !game.is_starter());
    assert_eq!(stems.sorted().collect_vec(), shipped().map(|game| game.key).sorted().collect_vec());
    for game in shipped() {
        let file = Scenario::load(Some(&folder.join(format!("{}.toml", game.key))), &[""; 0]).unwrap();
        assert!(game.scenario().unwrap() == file, "{}", game.key);
        assert!(file.to_tidy_toml().len() < file.to_toml().len() / 2, "{}", game.key);
    }
}
