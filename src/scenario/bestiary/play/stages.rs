//! Actions that change what comes after them.

use itertools::Itertools;

use super::changes::{add_action, giving, settle};
use crate::scenario::bestiary::attack::{Action, Attack, Targets, Usage};
use crate::scenario::bestiary::deed::Deed;
use crate::scenario::bestiary::grammar::prose;
use crate::scenario::bestiary::grammar::text::plain;
use crate::scenario::bestiary::monster::Monster;
use crate::scenario::bestiary::note::Note;

/// Plays an action that is different at each use, as in `First Roar. … Second Roar. …`, and says whether this was one.
pub fn add_in_stages(deed: &Deed, is_in_turn: bool, monster: &mut Monster) -> bool {
    let headings = ["first", "second", "third", "fourth"].map(|nth| format!("{nth} {}. ", plain(&deed.name)));
    let starts = headings.iter().map_while(|heading| deed.text.find(heading)).collect_vec();
    let has_a_use_each = deed.usage == Some(Usage::Uses { fight: starts.len() as i32 });
    // Free actions are all taken at once, and so would not wait their turn.
    if starts.len() < 2 || !starts.is_sorted() || !has_a_use_each || is_in_turn || deed.is_free {
        return false;
    }
    let spans = starts.into_iter().chain([deed.text.len()]).tuple_windows();
    let stages = spans.map(|(start, end)| prose::deed(&deed.name, deed.text[start..end].trim())).collect_vec();
    let Some(attacks) = stages.iter().map(|stage| stage.attack.clone()).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let is_area = deed.attack.as_ref().is_some_and(|attack| attack.targets == Some(Targets::Area));
    for attack in attacks {
        let attack = if is_area { Attack { targets: Some(Targets::Area), ranged: true, ..attack } } else { attack };
        add_action(monster, &deed.name, Action::new(attack, Some(Usage::ONCE), false));
    }
    let notes = stages.iter().flat_map(|stage| stage.notes.iter().chain(&stage.full_notes));
    monster.notes.extend(notes.map(|note| note.of(&deed.name)));
    true
}

/// Plays an action by which it grows, and says whether this was one. `routine` has the deed of each of its attacks.
pub fn add_growth(deed: &Deed, routine: &[&Deed], monster: &mut Monster) -> bool {
    let grows = deed.attack.is_none() && deed.text.contains("while enlarged") && deed.text.contains("for 1 minute");
    if !grows || deed.usage.is_none() || routine.iter().all(|deed| deed.enlarged.is_none()) {
        return false;
    }
    for (at, blow) in routine.iter().enumerate() {
        if let (Some(main), Some(enlarged)) = (&mut monster.attacks[at].strike.damage, &blow.enlarged) {
            main.damage = main.damage.unless("has.enlarged", enlarged);
            settle(monster, &blow.name, &["while enlarged"]);
        }
    }
    let mut growth = giving("enlarged", None);
    growth.strike.rounds = Some(10);
    add_action(monster, &deed.name, Action { side: Some("self"), ..Action::new(growth, deed.usage, deed.is_free) });
    monster
        .notes
        .push(Note::assumed("actions", "taken as a fight opens, and it changes only its damage").of(&deed.name));
    true
}
