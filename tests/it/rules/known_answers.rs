//! Whole scenarios whose results can be worked out exactly.

use super::case::{Case, case};

fn hermit() -> Case {
    case("days = 21; [party.hermit]")
}

/// Everyone lives to day 15, and then these shares do.
fn dying_off(shares: &[f64]) -> Vec<f64> {
    [&[1.0; 16], shares].concat()
}

/// The chance that the hero of the duel below wins from here, on the hero's turn, by recursion over hit points.
fn duel_odds(memo: &mut [[[Option<f64>; 4]; 16]; 11], hero: usize, bandit: usize, points: usize) -> f64 {
    if let Some(odds) = memo[hero][bandit][points] {
        return odds;
    }
    // Either side's attack is answered by the other's. Only a miss by both, with no point to spend, changes nothing.
    let wounded = |bandit: usize, points: usize, memo: &mut _| -> f64 {
        (3..=8).filter(|&blow| blow < hero).map(|blow| 0.55 / 6.0 * duel_odds(memo, hero - blow, bandit, points)).sum()
    };
    let mut odds = 0.0;
    for spent in 0..=points {
        let hit = 0.5_f64.powi(spent as i32 + 1);
        for blow in 3..=10 {
            odds += hit / 8.0
                * if blow >= bandit {
                    1.0
                } else {
                    wounded(bandit - blow, points - spent, memo)
                        + 0.45 * duel_odds(memo, hero, bandit - blow, points - spent)
                };
        }
    }
    let miss = 0.5_f64.powi(points as i32 + 1);
    odds += miss * wounded(bandit, 0, memo);
    odds = if points == 0 { odds / (1.0 - miss * 0.45) } else { odds + miss * 0.45 * duel_odds(memo, hero, bandit, 0) };
    memo[hero][bandit][points] = Some(odds);
    odds
}

#[test]
fn a_duel_with_and_without_a_pool() {
    let duel = case(
        "days = 1; tint.enabled = false; meals.enabled = false; body.enabled = false
         fight = { initiative = 'party', critical = false, recover_chance = 0 }
         party.hero = { max_blood = 10, armor_class = 14, attack = 4, damage = '1d8 + 2' }
         monsters.bandit = { hp = 15, armor_class = 15, attacks = [{ bonus = 4, damage = '1d6 + 2' }] }
         encounters.road = { on_days = [1], monsters.bandit = 1 }",
    );
    for (rank, odds) in [(0, 0.396883), (3, 0.688057)] {
        assert!((duel_odds(&mut Default::default(), 10, 15, rank) - odds).abs() < 1e-6);
        duel.with(format!("party.hero.pools.bandit = {rank}")).averages("survival", odds);
    }
}

#[test]
fn with_nothing_to_eat_an_average_person_dies_on_day_twelve() {
    hermit()
        .goes("survival", &[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0])
        .is("days_survived", 11)
        .is("death.starvation", 1);
}

#[test]
fn by_the_body_alone_starvation_takes_up_to_twenty_days() {
    // CON is 3, 2, 2, 1 on days 15 to 18, for saves of 36%, 34%, 34% and 32%. It reaches 0 on day 20.
    let survival = dying_off(&[0.36, 0.1224, 0.041616, 0.013317, 0.0]);
    hermit().with("meals.enabled = false").follows("survival", &survival).is("death.starvation", 1);
}

#[test]
fn thirst_takes_two_saves_a_day_at_con_five() {
    let dry = hermit().with("meals.enabled = false; supplies.food.nuts = 100; land.water_chance = 0");
    dry.follows("survival", &dying_off(&[0.16, 0.0256, 0.004096])).is("death.starvation", 0);
}

#[test]
fn one_cooked_ration_of_deer_on_white_blood() {
    let hunter = case(
        "days = 1; meals.enabled = false; body.enabled = false; tactics.meals = 1; supplies.food.deer = 5
         party.hunter = { max_blood = 20, tint.white = 1 }",
    );
    hunter.averages("blood.red", 5.0 / 6.0).averages("blood.green", 1.25).averages("blood.blue", 5.0 / 12.0);
    hunter.is("blood", 20);
}

#[test]
fn six_meals_a_day_are_obesity_on_day_fourteen() {
    let glutton = case("days = 15; tactics.meals = 6; supplies.food.trail_rations = 100; [party.glutton]");
    glutton.goes("obese", &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1]).is("food_cost", 13.5);
}
