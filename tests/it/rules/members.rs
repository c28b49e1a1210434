use super::case::{case, duel, plain, struck_by};

#[test]
fn a_blank_sheet_is_an_average_person() {
    let blank = case("days = 1; supplies.food.nuts = 3; [party.a]");
    blank.reads("str + dex + con + int + wis + cha", 60).reads("speed", 12).reads("size", 10).reads("sdc", 7);
    blank.reads_about("max_blood", 10.5).reads_daily("fed and blood == max_blood", &[1, 1]);
}

#[test]
fn modifiers_round_down() {
    let member = plain().with("party.a = { str = 16, dex = 9, con = 7, int = 11, wis = 12, cha = 3 }");
    for (name, modifier) in [("str", 3), ("dex", -1), ("con", -2), ("int", 0), ("wis", 1), ("cha", -4)] {
        member.reads(&format!("{name}_mod"), modifier);
        member.with(format!("party.a.attack_ability = '{name}'")).reads("attack_mod", modifier);
        member.tested(name, 11).passes(0.5 + 0.05 * f64::from(modifier));
    }
}

#[test]
fn scores_speed_and_blood_are_rolled_once() {
    let member = plain().with("days = 2; party.a = { str = '4d6kh3', speed = '2d6', max_blood = '1d20' }");
    member.reads_about("str", 15869.0 / 1296.0).reads_about("speed", 7.0).reads_about("max_blood", 10.5);
    member.noting("dawn", "str + speed + max_blood").reads("counter.seen == 2 * (str + speed + max_blood)", 1);
}

#[test]
fn other_sheet_values_are_read_at_each_use() {
    let two_blows = struck_by("{ bonus = 0, damage = 1, count = 2 }");
    two_blows.with("party.a.armor_class = '100 * (d2 - 1)'").reads_about("blood == 99", 0.5);
    two_blows.with("party.a.armor_class = 'if(blood < 100, 100, 0)'").loses(0.95 * 1.05 + 0.05 * 0.95);
    duel().with("party.a.attack = 'str_mod'").at_first_dawn("str = 4").wins(0.6);
}

#[test]
fn speed_may_be_given_in_feet() {
    plain().with("party.a.speed = '40 ft'").reads("speed", 16);
}

#[test]
fn hp_is_another_name_for_max_blood_which_is_at_least_one() {
    plain().without("party.a.max_blood").with("party.a.hp = 17").reads("max_blood", 17);
    plain().with("party.a.max_blood = '1d4 - 10'").reads("max_blood", 1);
}

#[test]
fn copies_roll_for_themselves_and_share_a_name() {
    let twins = plain().with("party.a = { count = 2, max_blood = '1d2' }; fight.recover_chance = 0");
    twins.reads("alive", 2).hurt(1).averages("survival.a", 0.5).averages("wipe", 0.25);
}

#[test]
fn maximum_blood_follows_the_con_modifier() {
    plain().at_first_dawn("con = -3").reads("max_blood", 98).reads("blood", 98);
    plain().at_first_dawn("con = 4").reads("max_blood", 102).reads("blood", 100);
    plain().with("party.a.max_blood = 2").at_first_dawn("con = -8").reads("max_blood", 1).reads("blood", 1);
    plain()
        .with("body = { enabled = true, sdc_per_night = 0 }")
        .at_first_dawn("con = -4")
        .reads("sdc", 7)
        .is("blood", 98);
}

#[test]
fn scores_stop_at_zero_and_con_zero_kills() {
    plain().at_first_dawn("cha = -30").reads("cha", 0).reads("cha_mod", -5);
    plain().at_first_dawn("con = -9").is("survival", 1);
    plain().with("fight.recover_chance = 1").at_first_dawn("con = -10").is("death.house_rule", 1);
}

#[test]
fn damage_takes_temporary_hp_then_sdc_then_blood() {
    let padded = plain().with(
        "body.enabled = true; meals = { enabled = true, simple = true, values = [{ dc = 0, chance = 1 }] }
         supplies.food.deer = 3",
    );
    for (damage, temp_hp, sdc, blood) in [(0, 1, 7, 100), (1, 0, 7, 100), (5, 0, 3, 100), (10, 0, 0, 98)] {
        let hit = padded.with(format!("house_rules.blow = {{ at = 'night', damage = {damage} }}"));
        hit.reads("temp_hp", temp_hp).reads("sdc", sdc).reads("blood", blood);
    }
}

#[test]
fn without_str_or_dex_a_member_does_nothing() {
    let busy = duel().with("land = { forage.nuts = 1, forage_dc = 0 }; supplies.food.deer = 3").tested("cha", 0);
    busy.is("food_found", 3).reads("counter.made", 1).is("meals.cooked", 1).wins(0.5);
    for effect in ["str = -10", "dex = -10"] {
        let limp = busy.at_first_dawn(effect);
        limp.is("food_found", 0).reads("counter.made", 0).is("meals.cooked", 0).is("fight_win", 0);
        limp.reads("standing", 1).reads("meals_eaten", 3);
    }
}

#[test]
fn saves_come_from_con_dex_and_wis_unless_the_sheet_says() {
    let member = plain().with("party.a = { con = 12, dex = 14, wis = 16 }");
    let trained = member.with("party.a = { fort = -1, reflex = -2, will = -3 }");
    for (save, step) in [("fort", 0.05), ("reflex", 0.1), ("will", 0.15)] {
        member.tested(save, 11).passes(0.5 + step);
        trained.tested(save, 11).passes(0.5 - step);
    }
}

#[test]
fn a_member_may_have_tactics_of_their_own_but_not_the_partys() {
    let pair = plain().with("supplies.food.nuts = 20; tactics.meals = 2; party.b.tactics.meals = 5");
    pair.reads_for("a", "meals_eaten", 2).reads_for("b", "meals_eaten", 5);
    for tactic in ["rest_when", "forage_when", "flee_when"] {
        plain().with(format!("party.a.tactics.{tactic} = true")).is_refused_for(tactic);
    }
}

#[test]
fn members_eat_drink_and_strike_in_the_order_written() {
    let pair = duel().without("party.a").with("[party.zed]; [party.abe]");
    pair.with("supplies.food.nuts = 3").reads_for("zed", "meals_eaten", 2).reads_for("abe", "meals_eaten", 1);
    let dry = pair.with("body.enabled = true; land.water_chance = 0; supplies.water = 1");
    dry.reads_for("zed", "thirsty_days", 0).reads_for("abe", "thirsty_days", 1);
    // Abe gets a turn only if Zed misses.
    pair.noting("round", "1").reads_for("zed", "counter.seen", 1).reads_about("counter.seen", 0.75);
}
