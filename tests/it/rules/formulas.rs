use super::case::{duel, plain};

#[test]
fn arithmetic_is_the_same_on_numbers_and_on_names() {
    // `str` is 7 from the first dawn on, so the engine cannot fold it away.
    let member = plain().at_first_dawn("str = -3");
    for (formula, expected) in [
        ("X / 2", 3),
        ("-X / 2", -4),
        ("X / -2", -4),
        ("X / 0", 0),
        ("5 / (X - 7)", 0),
        ("2 + X * 3", 23),
        ("(2 + X) * 3", 27),
        ("X - 2 - 1", 4),
        ("min(X, 3) + max(X, 3)", 10),
        ("if(X > 6, 4, 5)", 4),
        ("not X == 2", 1),
        ("X == 7 or X == 1 and X == 2", 1),
        ("(X >= 7) + (X <= 7) + (X < 7) + (X != 7) + true + false", 3),
        ("X * 100000 / 1000", 700),
        ("X * 2000000000 == 2147483647", 1),
    ] {
        member.reads(&formula.replace('X', "7"), expected).reads(&formula.replace('X', "str"), expected);
    }
}

#[test]
fn dice_have_their_means_however_they_are_typed() {
    for (dice, mean) in [
        ("d20", 10.5),
        ("2D6", 7.0),
        ("d%", 50.5),
        ("2d6−1", 6.0),
        ("3d6×10", 105.0),
        ("4d6kh3", 15869.0 / 1296.0),
        ("2d20kh1", 553.0 / 40.0),
        ("3d20kh1", 1239.0 / 80.0),
        ("2d20kl1", 21.0 - 553.0 / 40.0),
        ("d6 == d6", 1.0 / 6.0),
    ] {
        plain().noting("night", dice).reads_about("counter.seen", mean);
    }
    plain().noting("night", "0d6").reads("counter.seen", 0);
}

#[test]
fn party_sums_count_only_the_living() {
    let party = plain().with(
        "party.a.str = 12; party.b = { max_blood = 30, str = 8 }; party.c = { max_blood = 5, speed = 2 }
         fight.recover_chance = 0",
    );
    let party = party.hurt(10);
    party.reads("alive", 2).reads("standing", 2).reads("party_blood", 110).reads("party_max_blood", 130);
    party.reads("party_str", 20).reads("slowest", 12).reads("daily_need", 6);
}

#[test]
fn foes_and_round_are_zero_outside_a_fight() {
    let fight = duel().with("party.a.attacks = 0; fight.max_rounds = 3; encounters.fray.monsters.orc = 4");
    fight.noting("round", "100 * foes + round").reads("counter.seen", 1206).reads("foes + round", 0);
    fight.noting("after_fight", "foes + round").reads("counter.seen", 0);
}

#[test]
fn a_name_is_refused_where_it_means_nothing() {
    plain().with("tactics.rest_when = 'blood < 3'").is_refused_for("blood");
    plain().with("party.a.armor_class = '10 + gap'").is_refused_for("gap");
    duel().with("monsters.orc.hp = 'day'").is_refused_for("day");
}

#[test]
fn a_chance_is_a_number_a_percentage_or_a_formula() {
    let road = duel().with("days = 4; encounters.fray = { on_days = [], weight = 1 }");
    road.with("land.encounter_chance = 0.35").averages("fights", 1.4);
    road.with("land.encounter_chance = '35%'").averages("fights", 1.4);
    road.with("land.encounter_chance.percent = '10 * day'").averages("fights", 1.0);
    road.with("land.encounter_chance.percent = 'if(day > 3, 250, -5)'").is("fights", 1);
}
