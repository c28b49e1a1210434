use super::case::{Case, duel, plain, struck_by};

/// Members `a`, `b` and `c`, with 90, 40 and 60 Blood left, each 10 short.
fn trio() -> Case {
    plain().with("party.b.max_blood = 50; party.c.max_blood = 70").hurt(10)
}

/// A fight of three rounds that nobody can win.
fn standoff() -> Case {
    duel().with("monsters.orc.hp = 1000; fight.max_rounds = 3")
}

#[test]
fn a_rule_fires_for_each_living_member_for_whom_it_holds() {
    let tonic = trio().with("house_rules.tonic = { at = 'night', heal = 3 }");
    tonic.is("healing.house_rule", 3).reads("party_blood", 199);
    tonic.with("house_rules.tonic.when = 'blood < 70'").reads("party_blood", 196).reads_for("a", "blood", 90);
    tonic.with("house_rules.tonic.when = 'd4 == 1'").reads_about("party_blood == 193", 27.0 / 64.0);
    tonic.with("house_rules.tonic.enabled = false").reads("party_blood", 190);
    tonic.with("house_rules.opening.damage = 50; fight.recover_chance = 0").is("healing.house_rule", 2);
}

#[test]
fn after_meal_fires_once_as_camp_ends_and_night_after_the_rest() {
    let diner = plain().with("meals.enabled = true; supplies.food.nuts = 9; tactics.meals = 4");
    diner.noting("after_meal", "10 * meals_eaten + sickened").reads("counter.seen", 41);
    plain().noting("after_meal", "1").reads("counter.seen", 1);
    plain().with("fight.natural_healing = 4").hurt(10).noting("night", "blood").reads("counter.seen", 94);
}

#[test]
fn dawn_fires_before_the_party_picks_its_work() {
    plain().with("tactics.rest_when = 'party_blood < 100'").hurt(1).is("miles", 0);
}

#[test]
fn who_names_the_members_and_their_copies() {
    let tonic = trio().with("party.c.count = 2; house_rules.tonic = { at = 'night', heal = 3, who = ['a', 'c'] }");
    tonic.reads_for("a", "blood", 93).reads_for("b", "blood", 40).reads_for("c", "blood", 63);
}

#[test]
fn uses_are_counted_by_member_and_by_day() {
    let twice = standoff().with("party.a.count = 2; encounters.fray.on_days = [1, 2]").noting("round", "1");
    twice
        .reads_daily("counter.seen", &[0, 3, 6])
        .with("house_rules.note.uses = 2")
        .reads_daily("counter.seen", &[0, 2, 4]);
    twice.with("house_rules.note = { uses = 1, when = 'round > 1' }").reads("counter.seen", 1);
    let two_fights = twice.with("encounters.again = { on_days = [1], monsters.orc = 1 }; house_rules.note.uses = 4");
    two_fights.reads("counter.seen", 4);
}

#[test]
fn the_target_is_oneself_the_weakest_or_everyone() {
    let healer = trio().with("party.a.wis = 14; house_rules.cure = { at = 'night', who = ['a'], heal = 'wis_mod' }");
    for (target, [a, b, c]) in [("self", [92, 40, 60]), ("weakest", [90, 42, 60]), ("all", [92, 42, 62])] {
        let cured = healer.with(format!("house_rules.cure.target = '{target}'"));
        cured.reads_for("a", "blood", a).reads_for("b", "blood", b).reads_for("c", "blood", c);
    }
    trio().with("house_rules.chant = { at = 'night', target = 'all', heal = 1 }").reads("party_blood", 199);
}

#[test]
fn the_weakest_is_found_afresh_and_is_never_the_dead() {
    let aid = trio().with("house_rules.aid = { at = 'night', target = 'weakest', heal = 5 }; party.c.max_blood = 52");
    aid.reads_for("b", "blood", 50).reads_for("c", "blood", 47);
    aid.with("party.b.max_blood = 5; fight.recover_chance = 0").is("survival.b", 0).reads_for("c", "blood", 52);
}

#[test]
fn the_party_is_a_target_only_once() {
    let find = trio().with("house_rules.find = { at = 'night', rations = 2, water = 1 }");
    find.reads("rations", 6).reads("water", 3);
    let once = find.with("house_rules.find.target = 'party'");
    once.reads("rations", 2).reads("water", 1).with("house_rules.find.when = 'blood == 60'").reads("rations", 2);
    once.with("house_rules.find.when = 'blood == 1'").reads("rations", 0);
}

#[test]
fn a_round_rule_needs_an_able_member_and_may_take_the_turn() {
    standoff().at_first_dawn("str = -10").noting("round", "1").reads("counter.seen", 0);
    let prayer = duel().noting("round", "1");
    prayer.wins(0.5).with("house_rules.note.takes_turn = true").is("fight_win", 0);
    prayer.with("house_rules.note = { takes_turn = true, when = 'd2 == 1' }").wins(0.25);
    let again = "house_rules.second = { at = 'round', takes_turn = true, counters.seen = 10 }";
    prayer.with(again).reads("counter.seen", 11).with("house_rules.note.takes_turn = true").reads("counter.seen", 1);
}

#[test]
fn a_healer_can_raise_the_fallen_while_slots_last() {
    // The orc fells one of two each round, and the other heals them.
    let healers = struck_by("{ save = 'will', dc = 11, damage = 2, half = true }").with(
        "party.a = { count = 2, max_blood = 1 }; fight = { initiative = 'monsters', max_rounds = 3 }; counters.slots = 3
         [house_rules.cure]; at = 'round'; when = 'standing < alive and counter.slots > 0'
         target = 'weakest'; heal = 1",
    );
    healers.is("survival", 1).is("healing.house_rule", 1.5).with("counters.slots = 0").is("wipe", 1);
}

#[test]
fn a_healers_counters_are_the_healers_own() {
    let cure = trio().with(
        "counters.slots = 2; [house_rules.cure]; at = 'night'; who = ['a']; when = 'counter.slots > 0'
         target = 'weakest'; heal = 1; counters.slots = -1",
    );
    cure.with("days = 5").reads_for("b", "blood", 42).reads_for("a", "counter.slots", 0).reads_for(
        "b",
        "counter.slots",
        2,
    );
}

#[test]
fn a_counter_starts_from_a_formula() {
    plain().with("party.a.wis = 16; counters.slots = '1 + wis_mod'").reads("counter.slots", 4);
}

#[test]
fn healing_has_a_color_and_never_recolors_or_harms() {
    let pale = plain().with("tint = { enabled = true, night = 0 }; house_rules.cure = { at = 'night', heal = 5 }");
    pale.is("blood.white", 0).hurt(3).is("blood.white", 3).is("healing.house_rule", 3);
    pale.with("house_rules.cure.color = 'blue'").hurt(9).is("blood.blue", 5);
    pale.with("house_rules.cure.heal = -5").hurt(9).is("blood", 91);
    plain().with("house_rules.hex = { at = 'night', damage = -5 }").hurt(9).is("blood", 91);
}

#[test]
fn effects_apply_in_a_fixed_order() {
    // The healing is wasted, because it comes before the damage; CON falls last, and takes Blood no lower.
    plain().at_first_dawn("con = -4, damage = 5, heal = 5").is("blood", 95);
    // Each formula sees what the effects ahead of it have done.
    let student = plain().with("pools.enabled = true; counters.marks = 0");
    student.at_first_dawn("str = 2, counters.marks = 'str'").reads("counter.marks", 12);
    student.at_first_dawn("counters.marks = 101, tally.general = 'counter.marks'").is("pool.general", 1);
    student.at_first_dawn("counters.marks = 'sickened', condition = 'sickened'").reads("counter.marks", 0);
}

#[test]
fn stocks_stop_at_zero_and_water_may_overfill() {
    let stores = plain().with("tactics.meals = 0; land.water_chance = 0; supplies = { water = 4, food.nuts = 5 }");
    stores.at_first_dawn("rations = -9, water = -9").reads("rations", 5).reads("water", 0);
    stores.at_first_dawn("rations = -9, food = 'nuts', water = 9").reads("rations", 0).reads("water", 13);
    stores.with("supplies.food.trail_rations = 4").at_first_dawn("rations = -3").reads("rations", 6);
    stores.with("house_rules.gift = { at = 'night', rations = 2, food = 'deer', water = 1 }").reads("rations", 7);
}

#[test]
fn changes_to_abilities_and_speed_last() {
    let changed = plain().with(
        "days = 3
         house_rules.boon = { at = 'dawn', str = 1, dex = 2, con = 3, int = -1, wis = -2, cha = -3, speed = 4 }",
    );
    for (name, value) in [("str", 13), ("dex", 16), ("con", 19), ("int", 7), ("wis", 4), ("cha", 1), ("speed", 24)] {
        changed.reads(name, value);
    }
}

#[test]
fn ranks_follow_a_tally_up_and_down() {
    let fading = plain().with("pools.enabled = true; party.a.pools.general = 2");
    let fading = fading.with("house_rules.fade = { at = 'night', tally.general = 'if(day < 5, -60, 101)' }");
    // From 201 it stops at 0 on day 4.
    fading.goes("pool.general", &[2, 1, 0, 0, 0, 1, 2]);
}

#[test]
fn a_condition_lasts_until_the_next_camp_ends() {
    let ill = plain().with("meals.enabled = true; supplies.food.nuts = 9");
    ill.at_first_dawn("condition = 'sickened'").reads("sickened", 0).tested("cha", 11).passes(0.4);
    let at_night = ill.with("house_rules.flu = { at = 'night', when = 'day == 1', condition = 'sickened' }");
    for condition in ["sickened", "nauseated", "fatigued", "exhausted"] {
        at_night.with(format!("house_rules.flu.condition = '{condition}'")).reads_daily(condition, &[0, 1, 0]);
    }
    at_night.with("house_rules.flu.condition = 'exhausted'").reads_daily("str", &[10, 4, 10]);
    at_night.with("house_rules.flu.at = 'after_meal'").reads_daily("sickened", &[0, 1, 0]);
}

#[test]
fn a_trial_has_all_the_same_effects() {
    let effects = "{ heal = 4, color = 'blue', damage = 1, rations = 2, food = 'nuts', water = 3, \
                   str = 1, dex = 2, con = 1, int = 4, wis = 5, cha = 6, speed = 7, \
                   counters.marks = 8, tally.general = 101, condition = 'nauseated' }";
    let ready = plain().with(
        "tint = { enabled = true, night = 0 }; pools.enabled = true; counters.marks = 0; tactics.meals = 0
         party.a.count = 2; land.water_chance = 0; trials.shrine.check = 'cha'",
    );
    for (outcome, dc) in [("success", 0), ("failure", 99)] {
        let visited = ready.hurt(9).with(format!("trials.shrine = {{ dc = {dc}, {outcome} = {effects} }}"));
        visited.is("blood", 94).reads("rations", 4).reads("water", 6).reads("counter.marks", 8).is("pool.general", 1);
        visited.reads("str == 11 and dex == 12 and con == 11 and int == 14 and wis == 15 and cha == 16", 1);
        // The point of damage takes the Blue just healed, and the nauseated march at half of 19.
        visited.is("blood.blue", 3).reads("speed", 19).is("miles", 18);
    }
}

#[test]
fn a_death_belongs_to_the_trial_or_rule_that_caused_it() {
    let mortal = plain().with("fight.recover_chance = 0");
    mortal.hurt(100).is("death.house_rule", 1);
    mortal.with("trials.plague = { check = 'con', dc = 99, failure.con = -10 }").is("death.trial", 1);
    standoff().with("house_rules.curse = { at = 'round', con = -10 }").is("death.house_rule", 1).is("fight_rounds", 1);
}
