use super::case::{Case, duel, plain, struck_by};

/// Four d10 members kill four kobolds of 5 hit points, after the slinger has felled one of them and so dealt 8.
fn skirmish() -> Case {
    plain()
        .with(
            "pools.enabled = true; fight = { initiative = 'monsters', recover_chance = 1 }
         party.a = { count = 4, hit_die = 10, max_blood = 8, attack = 100, attacks = 8, damage = 9 }
         encounters.fray = { on_days = [1], monsters = { kobold = 3, slinger = 1 } }
         monsters.kobold = { hp = 5, hit_dice = 2, armor_class = 12, type = 'reptile', attacks = [] }
         monsters.slinger = { hp = 5, hit_dice = 3, armor_class = 12, type = 'reptile', family = 'kobold' }",
        )
        .with("monsters.slinger.attacks = [{ save = 'will', dc = 99, damage = 50, half = true }]")
}

/// The duel, where it takes a 16 to hit.
fn veteran(ranks: &str) -> Case {
    duel().with(format!("pools.enabled = true; monsters.orc.armor_class = 16; party.a.pools = {{ {ranks} }}"))
}

/// No fight: a house rule adds to the orc pool.
fn lessons(points: i32) -> Case {
    let peace = duel().with("pools.enabled = true; encounters.fray = { on_days = [], weight = 1 }");
    peace.at_first_dawn(&format!("tally.orc = {points}"))
}

/// A rank is gained only above the limit, so two limits pin the general tally down.
#[track_caller]
fn assert_tally(case: &Case, tally: i32) {
    case.with(format!("pools.general_limit = {}", tally - 1)).is("pool.general", 1);
    case.with(format!("pools.general_limit = {tally}")).is("pool.general", 0);
}

#[test]
fn one_fight_with_four_kobolds_gives_a_tally_of_70_and_rank_4() {
    assert_tally(skirmish().is("pool.kobold", 4).reads("pool.kobold", 4).reads("general_pool", 0), 70);
    skirmish().with("days = 2; encounters.fray.on_days = [1, 2]").is("pool.kobold", 5).reads("general_pool", 1);
}

#[test]
fn the_dead_still_share_and_still_count() {
    assert_tally(skirmish().with("fight.recover_chance = 0").is("survival", 0.75), 70);
}

#[test]
fn pools_grow_after_a_flight_too() {
    assert_tally(
        &skirmish().with(
            "party.a.speed = 20; tactics.flee_when = true; monsters.kobold.speed = 1; monsters.slinger.speed = 1",
        ),
        20,
    );
}

#[test]
fn sdc_counts_and_spent_blood_does_not() {
    assert_tally(&skirmish().with("body.enabled = true"), 35 * 10 / 4);
    let spender = skirmish().with("tint.enabled = true; tactics.spend_blood = 'is_damage'; party.a.damage = 4");
    assert_tally(spender.is("blood_spent", 1), 70);
}

#[test]
fn each_pool_is_rounded_once() {
    assert_tally(&skirmish().with("party.a.count = 3"), 93);
    // Apart, the kinds come to 15 / 4 and 13 / 4.
    assert_tally(&skirmish().with("pools = { taxonomy = 'name', multiplier = 'none' }"), 7);
}

#[test]
fn the_multiplier_is_the_hit_die_half_of_it_one_or_a_formula() {
    assert_tally(&skirmish().without("party.a.hit_die").with("pools.multiplier = 'full'"), 56);
    assert_tally(&skirmish().with("pools.multiplier = 'half'"), 35);
    assert_tally(&skirmish().with("pools.multiplier = 'none'"), 7);
    assert_tally(&skirmish().with("pools.multiplier = 'int - 7'"), 21);
}

#[test]
fn the_basis_is_damage_hit_dice_or_hits() {
    assert_tally(&skirmish().with("pools.basis = 'hp'"), 70);
    // The first limit is now 2 hit dice: 22 passes 2, 4, 8 and 16.
    assert_tally(skirmish().with("pools.basis = 'hd'").is("pool.kobold", 4), 9 * 10 / 4);
    // Four hits make 10; the slinger's is a fifth, for 12, unless the save is made.
    let hits = skirmish().with("pools = { basis = 'hits', general_limit = 11 }");
    hits.averages("pool.general", 0.95).is("pool.kobold", 3);
    assert_tally(&hits.with("monsters.slinger.attacks = []; party.a.damage = 3"), 20);
}

#[test]
fn individual_totals_are_ones_own_and_undivided() {
    let hero = skirmish().with("party.a.count = 1; party.b.attacks = 0; monsters.slinger.attacks = []");
    hero.with("pools = { totals = 'averaged', general_limit = 79 }").is("pool.general", 1);
    let own = hero.with("pools.totals = 'individual'");
    own.with("pools.general_limit = 99").is("member.a.pool.general", 2).is("member.b.pool.general", 0);
    own.with("pools.general_limit = 100").is("member.a.pool.general", 1);
    let victim = skirmish().with("pools.totals = 'individual'; party.a.attacks = 0; fight.max_rounds = 1");
    victim.with("pools.general_limit = 79").is("pool.general", 0.25);
    victim.with("pools.general_limit = 80").is("pool.general", 0);
}

#[test]
fn limits_double_stay_even_or_follow_experience() {
    let seventy = skirmish().with("pools.general_limit = 10");
    seventy.with("pools.limits = 'doubling'").is("pool.general", 3);
    seventy.with("pools.limits = 'fixed'").is("pool.general", 6).is("pool.kobold", 13);
    let xp = seventy.with("pools.limits = 'xp'");
    xp.is("pool.general", 2).is("pool.kobold", 3);
    xp.with("pools.xp = [2, 3, 4, 13, 14]").is("pool.general", 4).is("pool.kobold", 5);
}

#[test]
fn a_kinds_first_limit_is_its_mean_hit_points() {
    for (change, limit) in [
        ("monsters.orc.hp = '2d6'; pools.first_limit = 'average'", 7),
        ("monsters.orc.hp = '1d8'", 4),
        ("monsters.orc.hp = '2d6 + 1'; pools.first_limit = 'maximum'", 13),
        ("monsters.orc.hp = '1d4 - 9'", 1),
        ("monsters.orc.hit_dice = 6; pools.basis = 'hits'", 6),
    ] {
        lessons(limit).with(change).is("pool.orc", 0);
        lessons(limit + 1).with(change).is("pool.orc", 1);
    }
}

#[test]
fn a_shared_pool_takes_the_least_limit_among_those_met() {
    let whelp = "monsters.orc.hp = 20; monsters.whelp = { hp = 4, armor_class = 9, attacks = [], family = 'orc' }";
    lessons(9).with(whelp).is("pool.orc", 0).with("encounters.fray.monsters.whelp = 1").is("pool.orc", 2);
}

#[test]
fn a_starting_rank_is_one_above_its_limit() {
    for (points, rank) in [(-1, 2), (0, 3), (19, 3), (20, 4)] {
        lessons(points).with("monsters.orc.hp = 5; party.a.pools.orc = 3").is("pool.orc", rank);
    }
    lessons(-1).with("monsters.orc.hp = 5; party.a.pools.orc = 3; pools.limits = 'fixed'").goes("pool.orc", &[3, 2]);
    skirmish().with("party.a.pools = { slinger = 9, general = 2 }").is("pool.kobold", 9).is("pool.general", 2);
}

#[test]
fn taxonomy_decides_which_monsters_share_a_pool() {
    let names = |case: &Case| {
        let results = case.run(1);
        ["kobold", "slinger", "reptile"].map(|kind| results.metric(&format!("pool.{kind}")).map(|rank| rank.value))
    };
    assert_eq!(names(&skirmish().with("pools.taxonomy = 'family'")), [Some(4.0), None, None]);
    assert_eq!(names(&skirmish().with("pools.taxonomy = 'name'")), [Some(3.0), Some(3.0), None]);
    assert_eq!(names(&skirmish().with("pools.taxonomy = 'type'")), [None, None, Some(4.0)]);
    let untyped = skirmish().without("monsters.kobold.type").without("monsters.slinger.type");
    assert_eq!(names(&untyped.with("pools.taxonomy = 'type'")), [Some(4.0), None, None]);
}

#[test]
fn a_huge_tally_never_turns_negative() {
    let titan = duel().with(
        "days = 400; pools.enabled = true; body.enabled = true; land.encounter_chance = 1; encounters.fray.weight = 1
         party.a = { size = 20, power_source = 'solar', attack = 100, attacks = 9, damage = 300 }; land.sun_chance = 1
         monsters.orc.hp = 30000; pools.multiplier = 1000",
    );
    // 400 days come to 12 billion, and 2^31 is already past the 25th limit.
    let ranks: Vec<_> = titan.run(8).curve("pool.general").unwrap().iter().map(|rank| rank.unwrap().value).collect();
    assert!(ranks.is_sorted() && ranks[400] >= 24.0, "{ranks:?}");
}

#[test]
fn each_point_is_a_reroll_while_the_roll_falls_short() {
    let two_rerolls = 1.0 - 0.75_f64.powi(3);
    veteran("orc = 2").with("pools.modifier = 'reroll'").wins(two_rerolls).averages("pool_spent", 0.75 + 0.5625);
    veteran("orc = 1, general = 1").wins(two_rerolls);
    let again = "days = 2; encounters.fray.on_days = [1, 2]; pools.multiplier = 0";
    veteran("general = 2").with(again).wins(two_rerolls);
    veteran("orc = 1").with("party.a.attack = 100").wins(1.0 - 0.05 * 0.05);
}

#[test]
fn points_last_the_whole_fight_and_a_kinds_own_go_first() {
    let two_kinds = veteran("orc = 1, general = 1").with(
        "party.a.attacks = 2; monsters.orc.armor_class = 11; encounters.fray.monsters.imp = 1
         monsters.imp = { hp = 1, armor_class = 11, attacks = [] }",
    );
    // The general point is left for the imp unless the orc took three rolls.
    two_kinds.wins(0.75 * 0.75 + 0.125 * 0.5);
    two_kinds.with("party.a.pools.general = 0").wins(0.75 * 0.5);
}

#[test]
fn points_go_to_saves_in_a_fight_and_to_nothing_outside_one() {
    let blasted = struck_by("{ save = 'will', dc = 11, damage = 4 }").with("pools.enabled = true");
    blasted.with("party.a.pools.orc = 1").loses(1.0);
    plain().with("pools.enabled = true; party.a.pools.general = 3").tested("will", 11).passes(0.5).is("pool_spent", 0);
}

#[test]
fn the_tactic_chooses_the_rolls_and_is_asked_before_each_reroll() {
    let hitter = veteran("orc = 1").with("party.a = { attack = -100, damage = '1d6' }; monsters.orc.hp = 6");
    let hitter = hitter.with("monsters.orc.armor_class = -200");
    hitter.wins((1.0 - 0.05 * 0.05) / 6.0);
    hitter.with("tactics.spend_pool = 'is_damage'").wins(0.95 * 11.0 / 36.0);
    hitter.with("party.a.tactics.spend_pool = false").is("pool_spent", 0);
    // A first reroll follows a 1 to 10, and a second only if it is no better than that.
    veteran("orc = 2").with("tactics.spend_pool = 'gap > 5'").averages("pool_spent", 0.5 + 0.25);
}

#[test]
fn a_reroll_keeps_the_better_result() {
    let hitter = veteran("orc = 1").with(
        "party.a = { attack = 100, damage = '1d6' }; monsters.orc.hp = 100; tactics.spend_pool = 'is_damage'
         pools = { multiplier = 'none', general_limit = 3 }",
    );
    hitter.averages("pool.general", 0.95 * 0.75);
    // Blood then closes a gap of 3 on the better of two dice.
    veteran("orc = 1").with("tint.enabled = true").wins(1.0 - 0.6 * 0.6);
}

#[test]
fn a_rerolled_twenty_is_a_critical_hit() {
    let lucky = veteran("orc = 1").with("party.a = { attack = -100, damage = '1d1' }; monsters.orc.hp = 2");
    lucky.with("fight.critical = true").wins(1.0 - 0.95 * 0.95);
}

#[test]
fn a_ratio_buys_several_rerolls_and_the_spare_ones_are_lost() {
    let thrifty = veteran("orc = 1").with("pools.ratio = 3");
    thrifty.wins(1.0 - 0.75_f64.powi(4)).averages("pool_spent", 0.75);
    let two = thrifty.with("monsters.orc.armor_class = 11; party.a.attacks = 2; encounters.fray.monsters.orc = 2");
    two.wins(0.5 * 15.0 / 16.0 + 0.5 * 7.0 / 8.0 * 0.5);
}

#[test]
fn a_cost_is_paid_whole_from_either_pool() {
    veteran("orc = 2").with("pools.cost = 3").is("pool_spent", 0).wins(0.25);
    veteran("orc = 2, general = 2").with("pools.cost = 3").averages("pool_spent", 2.25).wins(0.4375);
    veteran("orc = 2").with("pools.cost = 0").is_refused_for("cost");
}

#[test]
fn the_spend_limit_counts_points_on_one_roll() {
    veteran("orc = 3").with("pools.spend_limit = 'unlimited'").wins(1.0 - 0.75_f64.powi(4));
    veteran("orc = 3")
        .with("pools.spend_limit = 1")
        .wins(0.4375)
        .with("party.a.attacks = 2")
        .wins(1.0 - 0.5625 * 0.5625);
    veteran("orc = 6").with("pools = { spend_limit = 3, cost = 2 }").wins(0.4375);
}

#[test]
fn bonus_points_are_spent_only_when_they_close_the_gap() {
    let bonus = veteran("orc = 1, general = 1").with("pools.modifier = 'bonus'");
    bonus.wins(0.35).averages("pool_spent", 0.15);
    bonus.with("pools.ratio = 3").wins(0.55).averages("pool_spent", (3.0 + 6.0) / 20.0);
    bonus.with("pools.cost = 2").wins(0.3).averages("pool_spent", 0.1);
    bonus.with("pools.spend_limit = 1").wins(0.3);
    bonus.with("monsters.orc.armor_class = 3").wins(0.95).averages("pool_spent", 0.05);
    bonus.with("tactics.spend_pool = 'gap == 2'").wins(0.3).averages("pool_spent", 0.1);
    bonus.with("tint.enabled = true").wins(0.4).averages("pool_spent", 0.15).averages("blood_spent", 0.15);
    let heavy = "party.a = { attack = 100, damage = 3 }; monsters.orc.hp = 5; tactics.spend_pool = true";
    bonus.with(heavy).wins(0.95).averages("pool_spent", 1.9);
}

#[test]
fn monsters_have_pools_only_if_the_dial_says() {
    let orc = struck_by("{ bonus = -1, damage = 1 }").with("pools.enabled = true; monsters.orc.pool = 1");
    orc.with("pools.monsters = 'none'; monsters.orc.hero = true").loses(0.5);
    orc.with("pools.monsters = 'heroes'").loses(0.5).with("monsters.orc.hero = true").loses(0.75);
    let all = orc.with("pools.monsters = 'all'");
    all.loses(0.75).is("pool_spent", 0);
    all.with("encounters.fray.monsters.orc = 2").loses(1.5);
    all.with("fight.max_rounds = 2").loses(0.75 + 0.5 * 0.75 + 0.5 * 0.5);
    all.with("pools.modifier = 'bonus'").loses(0.55);
    all.with("pools.enabled = false").loses(0.5);
}

#[test]
fn a_monster_pool_grows_even_when_they_all_die() {
    let feud = duel().with(
        "days = 2; encounters.fray.on_days = [1, 2]; fight.initiative = 'monsters'
         pools = { enabled = true, monsters = 'all' }; party.a = { attack = 100, attacks = 12, damage = 20 }
         monsters.orc = { hp = 20, attacks = [{ bonus = -1, damage = 1, count = 'day == 2' }] }",
    );
    // 20 damage on a d8 is 160, one rank; on a d4 it is 80, alone or shared by two.
    feud.loses(0.75);
    let small = feud.with("monsters.orc.hit_die = 4");
    small.loses(0.5).with("encounters.fray.monsters.orc = 2; pools.totals = 'individual'").loses(1.0);
    small.with("pools.general_limit = 79").loses(0.75);
}

#[test]
fn a_monster_keeps_one_pool_across_encounters() {
    let feud = duel().with(
        "days = 2; encounters.revenge = { on_days = [2], monsters.orc = 1 }; fight.initiative = 'monsters'
         pools = { enabled = true, monsters = 'all' }; party.a = { attack = 100, attacks = 12, damage = 20 }
         monsters.orc = { hp = 20, attacks = [{ bonus = -1, damage = 1, count = 'day == 2' }] }",
    );
    feud.loses(0.75);
    // A multiplier that reads a member's sheet cannot be a monster's, which falls back on its hit die.
    feud.with("pools.multiplier = 1").loses(0.5).with("pools.multiplier = 'int - 9'").loses(0.75);
}

#[test]
fn a_rank_that_changes_in_a_fight_is_not_points_spent() {
    let idle = veteran("general = 2").with("party.a.attacks = 0");
    for (change, rank) in [(1000, 4), (-1000, 0)] {
        let changed = idle.with(format!("house_rules.insight = {{ at = 'round', tally.general = {change} }}"));
        changed.is("pool.general", rank).is("pool_spent", 0);
    }
}

#[test]
fn to_a_monster_a_felled_member_is_one_hit_die() {
    let fell = "{ save = 'will', dc = 99, damage = 50, half = true, count = 'day == 1' }";
    let feud = struck_by(&format!("{fell}, {{ bonus = -1, damage = 1, count = 'day == 2' }}")).with(
        "days = 2; encounters.fray.on_days = [1, 2]; party.a = { count = 2, max_blood = 8 }
         fight = { recover_chance = 1, natural_healing = 'if(day == 1, 8, 0)' }
         pools = { enabled = true, monsters = 'all', basis = 'hd' }",
    );
    feud.with("pools.general_limit = 7").loses(0.75 / 2.0);
    feud.with("pools.general_limit = 8").loses(0.5 / 2.0);
}

#[test]
fn without_the_module_every_rank_is_zero() {
    veteran("orc = 3, general = 3").with("pools.enabled = false").wins(0.25).reads("pool.orc + general_pool", 0);
    skirmish().with("pools.enabled = false").reads("pool.kobold", 0);
}

#[test]
fn a_rank_that_stops_at_its_ceiling_is_warned_of() {
    let fixed = super::case::plain().with("pools = { enabled = true, limits = 'fixed', general_limit = 1 }");
    let warnings = |tally: i32| fixed.at_first_dawn(&format!("tally.general = {tally}")).run(1).warnings().concat();
    assert_eq!(warnings(1001), "");
    assert!(warnings(1002).contains("ceiling of 1,000"));
}
