//! The engine's contract: no result depends on how expeditions are grouped.

use super::luggage::{Errand, Luggages};
use super::*;
use crate::lanes::InstructionSet;
use crate::scenario::{Draft, Scenario};

#[path = "../../tests/it/random_scenario.rs"]
mod random_scenario;

fn example() -> Scenario {
    Draft::example().resolve().unwrap()
}

/// The example, then scenarios that mix every feature: so many with plain fights, half as many with rich ones, and a
/// quarter as many in a world that changes.
fn scenarios(count: u64) -> impl Iterator<Item = Scenario> {
    let read = |text: String| {
        Draft::from_text("random", &text).and_then(|draft| draft.resolve()).unwrap_or_else(|error| panic!("{error}"))
    };
    let rich = (0..count / 2).map(|seed| random_scenario::random_scenario_with(seed, true));
    let rich = rich.chain((0..count / 4).map(random_scenario::random_world));
    [example()].into_iter().chain((0..count).map(random_scenario::random_scenario).chain(rich).map(read))
}

fn pair(base: &Game, variant: &Game, expeditions: std::ops::Range<u64>) -> Paired {
    Driver::default().play_paired(base, variant, expeditions, Detail::FULL).unwrap()
}

fn assert_same(game: &Game, a: &Tallies, b: &Tallies) {
    let mut metrics = game.metrics().iter().enumerate();
    let differing = metrics.find(|(at, _)| a.metrics[*at] != b.metrics[*at] || a.curves[*at] != b.curves[*at]);
    assert!(a == b, "{:?} differs in\n{}", differing.map(|(_, metric)| &metric.name), game.plan.dials.to_toml());
}

#[test]
fn a_game_need_not_be_played_twice_to_be_paired_with_itself() {
    for scenario in scenarios(8) {
        let game = Game::new(&scenario);
        assert!(Paired::alike(&game.play(5..300, Detail::FULL), game.metrics()) == pair(&game, &game, 5..300));
    }
}

#[test]
fn parts_merge_into_the_whole() {
    let game = Game::new(&example());
    let whole = game.play(0..2500, Detail::FULL);
    for cut in [1, 31, 33, 1000, 2499] {
        let mut parts = game.play(cut..2500, Detail::FULL);
        parts.merge(&game.play(0..cut, Detail::FULL));
        assert_same(&game, &whole, &parts);
    }
    assert_eq!(whole.runs, 2500);
}

#[test]
fn an_expedition_played_alone_is_the_same_as_among_others() {
    for scenario in scenarios(300) {
        let game = Game::new(&scenario);
        let mut alone = game.no_tallies(Detail::FULL);
        (0..70).for_each(|index| alone.merge(&game.play(index..index + 1, Detail::FULL)));
        assert_same(&game, &game.play(0..70, Detail::FULL), &alone);
    }
}

#[test]
fn neither_instruction_set_nor_batch_size_nor_packing_matters() {
    for scenario in scenarios(300) {
        let usual = Game::new(&scenario);
        let expected = usual.play(0..150, Detail::FULL);
        for (instruction_set, batch_size) in
            [(InstructionSet::OLDEST, 64), (InstructionSet::baseline(), 96), (InstructionSet::best(), 32)]
        {
            let mut other = Game::new(&scenario);
            (other.instruction_set, other.batch_size) = (instruction_set, batch_size);
            other.luggages = Luggages::heavy(&other.plan);
            assert_same(&usual, &expected, &other.play(0..150, Detail::FULL));
        }
    }
}

#[test]
fn the_short_cuts_of_a_rich_fight_change_nothing() {
    let rich = Draft::from_text("rich", include_str!("../../benches/scalar/rich_fight.toml")).unwrap();
    let rich = rich.resolve().unwrap().with(["days=4", "encounters.crypt.on_days=[1, 2, 4]"]).unwrap();
    for changes in [
        &[][..],
        &["meals.enabled=true", "body.enabled=true", "supplies.food.tubers=40", "supplies.water=20"],
        &["tint.enabled=true", "tactics.spend_blood='if(is_attack and gap < 3, gap, 0)'"],
        &["pools.enabled=true", "pools.basis=hd", "tactics.spend_pool=is_attack"],
        &["party.fighter.resist=['poison']", "monsters.ghoul.attacks.0.extra=[{ damage = '1d4', type = 'poison' }]"],
        &["monsters.spider.attacks=[{ save = 'reflex', dc = 12, damage = '1d6', half = true, targets = 2 }]"],
        &["encounters.crypt.monsters.spider=1d6", "monsters.ghoul.attacks.0.advantage='foes > 2'"],
    ] {
        let game = Game::new(&rich.with(changes).unwrap());
        let crypt = &game.plan.encounters[0];
        assert!(crypt.groups.iter().all(|it| it.blows_add_up && it.is_faceless), "{changes:?}");
        assert_eq!(crypt.has_bare_saves, [true; 2], "{changes:?}");
        let quick = game.play(0..600, Detail::FULL);
        let plain = game.on(InstructionSet::OLDEST);
        assert_same(&plain, &quick, &plain.play(0..600, Detail::FULL));
    }
}

#[test]
fn a_house_rule_adds_to_a_fights_luggage_only_what_its_condition_reads() {
    let cells = |changes: &[&str]| {
        let game = Game::new(&example().with(changes).unwrap());
        game.luggages.of(&game.plan, Errand::Meet(0, 0)).cells_moved()
    };
    let rule = |when: &str| format!("house_rules.rally = {{ at = 'round', when = '{when}', str = 1, water = 1 }}");
    assert_eq!(cells(&[&rule("round > 40")]), cells(&[]));
    assert_eq!(cells(&[&rule("unfed_days > 40")]), cells(&[]) + 4);
}

#[test]
fn a_base_is_played_once_for_any_number_of_variants() {
    let (base, driver) = (Game::new(&example()), Driver::default());
    let changes = ["days=12", "land.encounter_chance=0.5", "days=45"];
    let game = |change: &&str| Ok::<_, Cancelled>(Game::new(&example().with([*change]).unwrap()));
    let (tallies, all) = driver.play_variants(&base, &changes, game, 0..9000, Detail::FULL).unwrap();
    assert_eq!(driver.progress().0, 4 * 9000);
    assert_same(&base, &tallies, &base.play(0..9000, Detail::FULL));
    for (change, paired) in changes.iter().zip(all) {
        let variant = game(change).unwrap();
        assert_same(&variant, &paired.variant, &variant.play(0..9000, Detail::FULL));
        let mut in_parts = pair(&base, &variant, 0..777);
        in_parts.merge(&pair(&base, &variant, 777..9000));
        assert!(paired == in_parts, "{change}");
    }
}

#[test]
fn threads_do_not_matter() {
    let game = Game::new(&example());
    for threads in [1, 2, 7] {
        let (pool, driver) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), Driver::default());
        let spread = pool.install(|| driver.play(&game, 5..9004, Detail::FULL)).unwrap();
        assert_same(&game, &game.play(5..9004, Detail::FULL), &spread);
        assert_eq!(driver.progress().0, 8999);
    }
}

#[test]
fn leaving_out_curves_and_power_changes_nothing_else() {
    for scenario in scenarios(60) {
        let game = Game::new(&scenario);
        let (full, bare) = (game.play(0..99, Detail::FULL), game.play(0..99, Detail { curves: false, power: false }));
        for (at, metric) in game.metrics().iter().enumerate().filter(|(_, metric)| metric.name != "power") {
            assert_eq!(full.metrics[at], bare.metrics[at], "{}", metric.name);
        }
    }
}

#[test]
fn a_plan_paired_with_itself_differs_by_nothing() {
    for scenario in scenarios(20) {
        let game = Game::new(&scenario);
        let paired = pair(&game, &game, 0..333);
        assert_same(&game, &paired.variant, &game.play(0..333, Detail::FULL));
        assert_eq!((paired.shared.len(), paired.saved.count, paired.doomed.count), (game.metrics().len(), 0, 0));
        for pair in paired.shared.iter().flat_map(|shared| paired.curve(shared).into_iter().chain([paired.end(shared)]))
        {
            let (own, cross) = (pair.base, pair.cross);
            assert_eq!(
                (pair.variant, [cross.nn, cross.nd, cross.dn, cross.dd]),
                (own, [own.nn, own.nd, own.nd, own.dd])
            );
        }
    }
}

#[test]
fn pairs_of_different_length_and_size_multiply_each_expeditions_own_values() {
    let variant = example().with(["days=12", "party.pim.count=3", "supplies.food.trail_rations=1"]).unwrap();
    let (base, variant) = (Game::new(&example()), Game::new(&variant));
    let paired = pair(&base, &variant, 0..80);
    let alone: Vec<_> = (0..80).map(|at| [&base, &variant].map(|game| game.play(at..at + 1, Detail::FULL))).collect();
    for shared in &paired.shared {
        let mut expected = crate::stats::PairedTally::default();
        for [a, b] in &alone {
            let [a, b] = [a.metrics[shared.base], b.metrics[shared.variant]].map(|one| (one.n as i32, one.d as i32));
            expected.add(a, b);
        }
        assert_eq!(paired.end(shared), expected, "{}", base.metrics()[shared.base].name);
    }
    let wiped = |tallies: &Tallies| tallies.notable.first_wipe.is_some();
    let saved: Vec<u64> = (0..).zip(&alone).filter(|(_, [a, b])| wiped(a) && !wiped(b)).map(|(at, _)| at).collect();
    assert_eq!((paired.saved.count, &paired.saved.first[..]), (saved.len() as u64, &saved[..5]));
}

#[test]
fn a_replay_ends_as_that_expedition_of_the_run_does() {
    use crate::state::Event;
    for scenario in scenarios(100) {
        let game = Game::new(&scenario);
        let blood = game.metrics().iter().position(|metric| metric.name == "blood").unwrap();
        let last_day = |index| {
            game.replay(index, super::EVERY_DAY, usize::MAX).events.into_iter().rev().find_map(|event| match event {
                Event::DayEnds { members, .. } => Some(members),
                _ => None,
            })
        };
        let living: Vec<_> = (0..10)
            .flat_map(|index| last_day(index).unwrap())
            .filter(|member| member.alive && !member.is_hireling)
            .collect();
        let tally = game.play(0..10, Detail::FULL).metrics[blood];
        assert_eq!(
            (tally.n, tally.d),
            (living.iter().map(|member| i128::from(member.blood)).sum(), living.len() as i128)
        );
    }
}

#[test]
fn watching_outcomes_changes_no_game_and_each_ending_is_that_of_the_expedition_alone() {
    for scenario in scenarios(60).filter(|scenario| !scenario.outcomes.is_empty()) {
        let (game, unwatched) = (Game::new(&scenario), Game::new(&scenario.with(["outcomes={}"]).unwrap()));
        let facts = Vec::from_iter((0..game.metrics().len()).filter(|at| game.metrics()[*at].is_of_one_game()));
        let ask = |endings: &Endings| Vec::from_iter(facts.iter().map(|at| endings.facts(*at)));
        let (tallies, batches) = Driver::default().play_asking(&game, 0..90, Detail::FULL, ask).unwrap();
        assert_eq!(game.digest(&tallies), unwatched.digest(&unwatched.play(0..90, Detail::FULL)));
        for index in (0..90).step_by(7) {
            let alone = game.play(index..index + 1, Detail::BARE);
            for (column, at) in facts.iter().enumerate() {
                let fact = batches.iter().flat_map(|batch| &batch[column]).nth(index as usize).unwrap();
                assert_eq!(*fact, (alone.metrics[*at].d > 0).then_some(alone.metrics[*at].n as i32));
            }
        }
    }
}

#[test]
fn a_cancelled_driver_plays_nothing_more() {
    let driver = Driver::default();
    driver.cancel();
    assert_eq!(driver.play(&Game::new(&example()), 0..1_000_000_000_000, Detail::FULL), Err(Cancelled));
}
