//! Spending Blood on rolls.

use super::case::{Case, duel, struck_by};
use super::tint::tinted;

/// A STR check that takes a 14.
fn lift() -> Case {
    tinted().tested("str", 14)
}

fn tinted_duel() -> Case {
    duel().with("tint = { enabled = true, night = 0, breaths = 0 }")
}

#[test]
fn by_default_a_gap_of_three_is_closed_down_to_half_blood() {
    lift().with("tint.spend = 'after'").passes(0.5).averages("blood_spent", 0.3).averages("blood.red", 19.7);
    lift().hurt(8).passes(0.45).averages("blood_spent", 0.15);
    lift().hurt(10).passes(0.35).is("blood_spent", 0);
}

/// The engine does not ask a tactic about gaps that it can never close, and must not mistake which those are.
#[test]
fn a_tactic_is_asked_about_every_gap_that_it_can_close() {
    for (closes, dc, faces) in [
        ("gap == 7", 14, 8),
        ("gap < 5", 14, 11),
        ("gap <= 1 or gap >= 12", 14, 10),
        ("not gap > 2", 14, 9),
        ("gap > 18 and gap <= 25", 40, 6),
    ] {
        let tactic = format!("party.a.max_blood = 100; tactics.spend_blood = 'if({closes}, gap, 0)'");
        tinted().with(tactic).tested("str", dc).passes(f64::from(faces) / 20.0);
    }
}

#[test]
fn each_ability_feeds_on_its_own_color() {
    let feeds = [("str", "red"), ("cha", "red"), ("con", "green"), ("wis", "green"), ("dex", "blue"), ("int", "black")];
    let saves = [("fort", "green"), ("reflex", "blue"), ("will", "green")];
    for (check, food) in feeds.into_iter().chain(saves) {
        for color in ["red", "green", "blue", "black", "white"] {
            let member = tinted().with(format!("party.a.tint.{color} = 1")).tested(check, 14);
            if color == food {
                member.passes(0.5)
            } else {
                member.is("blood_spent", 0)
            };
        }
    }
}

#[test]
fn what_feeds_an_ability_can_be_changed() {
    let changed =
        "tint.feeds = { str = 'white', dex = 'red', con = 'blue', int = 'green', wis = 'black', cha = 'blue' }";
    let feeds =
        [("str", "white"), ("dex", "red"), ("con", "blue"), ("int", "green"), ("wis", "black"), ("cha", "blue")];
    for (ability, color) in feeds {
        tinted().with(changed).with(format!("party.a.tint.{color} = 1")).tested(ability, 14).passes(0.5);
    }
}

#[test]
fn it_is_paid_in_full_or_not_at_all_and_never_with_the_last_point() {
    lift().with("party.a.tint = { red = 1, white = 9 }").passes(0.45).averages("blood_spent", 0.15);
    lift().with("party.a.max_blood = 3; tactics.spend_blood = 'gap'").passes(0.45).is("survival", 1);
}

#[test]
fn the_tactic_names_the_amount_whether_or_not_it_helps() {
    lift().with("tactics.spend_blood = 2").passes(0.45).averages("blood_spent", 0.65 * 2.0);
    lift().with("party.a.tactics.spend_blood = -2").passes(0.35).is("blood", 20);
}

#[test]
fn nothing_is_spent_after_a_natural_one_that_fails_by_rule() {
    let green = tinted().with("party.a.tint.green = 1");
    green.tested("will", 3).passes(0.95).averages("blood_spent", 0.05);
    green.tested("wis", 3).reads("counter.made", 1).averages("blood_spent", 0.15);
    green.tested("will", 22).passes(0.1).averages("blood_spent", 0.15);
}

#[test]
fn spent_blood_passes_sdc_by() {
    lift().with("body = { enabled = true, sdc_per_night = 0 }").reads("sdc", 7).loses(0.3);
}

#[test]
fn blood_goes_to_attacks_damage_saves_foraging_and_cooking() {
    tinted_duel().wins(0.65);
    tinted_duel().with("party.a = { attack = 100, damage = 3 }; monsters.orc.hp = 5").wins(0.95).loses(1.9);
    let blast = struck_by("{ save = 'reflex', dc = 11, damage = 10 }").with("party.a.tint.blue = 1");
    blast.with("tint = { enabled = true, night = 0, breaths = 0 }").loses(0.35 * 10.0 + 0.3);
    let forager = tinted().with("party.a.tint.green = 1; land = { forage.nuts = 1, forage_tries = 1 }");
    forager.averages("food_found", 0.6);
    let cook = tinted().with("meals = { enabled = true, ruin_margin = 1 }; supplies.food.deer = 1");
    let cook = cook.with("party.a.tint.black = 1");
    cook.averages("meals.cooked", 0.7);
    cook.with("tactics.take_ten = true; party.a.cooking = -2").is("meals.cooked", 1).is("blood_spent", 2);
}

#[test]
fn the_tactic_can_tell_one_kind_of_roll_from_another() {
    let tactic = "tactics.spend_blood = 'is_attack + 2 * is_damage + 4 * is_save + 8 * is_check'";
    let before = format!("tint.spend = 'before'; {tactic}");
    tinted().with(&before).tested("str", 5).is("blood_spent", 8);
    tinted().with(&before).with("party.a.tint.blue = 1").tested("reflex", 5).is("blood_spent", 4);
    tinted_duel().with(&before).averages("blood_spent", 1.0 + 0.55 * 2.0);
}

#[test]
fn spending_before_goes_by_the_gap_of_an_average_roll() {
    let before = tinted().with("tint.spend = 'before'");
    before.tested("str", 13).is("blood_spent", 3).passes(0.55);
    before.tested("str", 14).is("blood_spent", 0).passes(0.35);
    before.with("tactics.spend_blood = 'gap + 1'").tested("str", 4).is("blood_spent", 1);
    before.with("party.a.tint.green = 1").tested("will", 12).is("blood_spent", 2).passes(0.55);
}

#[test]
fn average_damage_includes_critical_and_size_dice() {
    let before = tinted_duel().with(
        "tint.spend = 'before'; tactics.spend_blood = 'if(is_damage, gap, 0)'
         party.a = { attack = 100, damage = '1d7' }; monsters.orc.hp = 10",
    );
    before.averages("blood_spent", 0.95 * 6.0).wins(0.95 * 4.0 / 7.0);
    before.with("fight.critical = true").averages("blood_spent", 0.9 * 6.0 + 0.05 * 2.0);
    before.with("body.enabled = true; party.a = { size = 14, damage = '1d6' }").averages("blood_spent", 0.95 * 3.0);
}
