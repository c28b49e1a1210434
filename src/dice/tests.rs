use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::xoshiro::Xoshiro;
use super::*;
use crate::lanes::tests::on_every_isa;
use crate::lanes::{Bits, Isa, Lanes, Mask, Number, WIDTH, Words};

fn word<S: Isa>(bits: Bits<S>, lane: usize) -> u32 {
    let (high, low) = bits.split();
    u32::from(high.lane(lane) as u16) << 16 | u32::from(low.lane(lane) as u16)
}

fn assert_even(counts: &[u32]) {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    let chi2 = counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum();
    let p = ChiSquared::new(counts.len() as f64 - 1.0).unwrap().cdf(chi2);
    assert!((0.0005..0.9995).contains(&p), "chi-squared {chi2} over {} cells", counts.len());
}

#[test]
fn matches_the_published_sequence() {
    fn test<S: Isa>() {
        let mut stream = Xoshiro([[1, 2, 3, 4].map(Words::<S>::all); 2]);
        let words = [(); 5].map(|()| word(stream.next(Mask::every()), 7));
        assert_eq!(words, [641, 1_573_767, 3_222_811_527, 3_517_856_514, 836_907_274]);
    }
    on_every_isa!(test);
}

#[test]
fn each_lane_matches_rand_xoshiro_and_waits_while_masked_off() {
    fn test<S: Isa>() {
        let mut stream = Xoshiro([[Words::all(0); 4]; 2]);
        Key::<S>::new(9, 1000..).start(&mut stream, 3, Purpose::Camp);
        let mut plain: [_; WIDTH] = std::array::from_fn(|lane| {
            Xoshiro128PlusPlus::from_seed(bytemuck::cast(
                [0, 1, 2, 3].map(|at| word(Bits(stream.0.map(|half| half[at])), lane).to_le_bytes()),
            ))
        });
        for step in 0..500 {
            let mask = Lanes::from_fn(|lane| ((lane * 7 + step) % 3) as i16).positive();
            let words = stream.next(mask);
            for lane in mask.lanes() {
                assert_eq!(word(words, lane), plain[lane].next_u32());
            }
        }
    }
    on_every_isa!(test);
}

#[test]
fn dice_that_share_a_word_are_its_digits() {
    fn test<S: Isa>() {
        let key = Key::<S>::new(1, 0..);
        let mut roller = Roller::new(&key, 1, Purpose::Camp);
        let mut twin = Roller::new(&key, 1, Purpose::Camp);
        for _ in 0..300 {
            let (words, mut hand) = (twin.word(Mask::every()), Hand::empty());
            let [a, b, c] = [20, 6, 34].map(|sides| roller.die(Mask::every(), &mut hand, sides) - 1);
            for lane in 0..WIDTH {
                let digits = (a.lane(lane) * 6 + b.lane(lane)) * 34 + c.lane(lane);
                assert_eq!(digits as u64, (u64::from(word(words, lane)) * 4080) >> 32);
            }
        }
    }
    on_every_isa!(test);
}

#[test]
fn neighboring_seeds_expeditions_days_and_purposes_are_unrelated() {
    fn test<S: Isa>() {
        let first_d20 = |seed, first: u64, day, purpose| {
            Roller::new(&Key::<S>::new(seed, first..), day, purpose).die(Mask::every(), &mut Hand::empty(), 20) - 1
        };
        let camp = Purpose::Camp;
        for (seed, shift, day, purpose) in [
            (2, 0, 1, camp),
            (2, 1, 1, camp),
            (0, 1, 1, camp),
            (1, 1, 1, camp),
            (1, 0, 2, camp),
            (1, 0, 1, Purpose::Body),
        ] {
            let mut pairs = [0; 400];
            for first in (0..64_000).step_by(WIDTH) {
                let (a, b) = (first_d20(1, first, 1, camp), first_d20(seed, first + shift, day, purpose));
                (0..WIDTH).for_each(|lane| pairs[(a.lane(lane) * 20 + b.lane(lane)) as usize] += 1);
            }
            assert_even(&pairs);
        }
    }
    on_every_isa!(test);
}

#[test]
fn chances_and_draws_come_up_as_often_as_their_odds() {
    fn test<S: Isa>() {
        let key = Key::<S>::new(4, 0..);
        let mut roller = Roller::new(&key, 1, Purpose::Water);
        let running = [1, 2, 3, 4].map(|part| Odds::of(part, 5));
        let mut counts = [0; 10];
        for _ in 0..2000 {
            let cell = (roller.draw(Mask::every(), &running) * 2).up(roller.chance(Mask::every(), Odds::of(1, 2)));
            (0..WIDTH).for_each(|lane| counts[cell.lane(lane) as usize] += 1);
            assert!(!roller.chance(Mask::every(), Odds::NEVER).any());
            assert!(!(!roller.chance(Mask::every(), Odds::of(7, 7))).any());
        }
        assert_even(&counts);
    }
    on_every_isa!(test);
}

#[test]
fn four_d6_at_once_are_four_d6_in_a_row() {
    fn test<S: Isa>() {
        let key = Key::<S>::new(6, 0..);
        let [mut roller, mut twin] = [(); 2].map(|()| Roller::new(&key, 1, Purpose::Camp));
        for _ in 0..300 {
            let mut hand = Hand::empty();
            for face in roller.four_d6(Mask::every()) {
                assert!(!(!twin.die(Mask::every(), &mut hand, 6).equals(face.unsigned() + 1)).any());
            }
        }
    }
    on_every_isa!(test);
}

#[test]
fn a_table_of_chances_is_right_on_a_die_and_on_words() {
    fn test<S: Isa>() {
        let key = Key::<S>::new(7, 0..);
        for chances in [[0, 50, 400, 1000], [0, 51, 333, 1000]] {
            let (table, mut roller) = (OddsTable::new(&chances, 1000), Roller::new(&key, 1, Purpose::Camp));
            let (rows, mut counts) = (Lanes::from_fn(|lane| lane as i16 % 4), [0.0; 4]);
            for _ in 0..20_000 {
                table
                    .roll(Mask::every(), rows, &mut roller, &mut Hand::empty())
                    .lanes()
                    .for_each(|lane| counts[lane % 4] += 1.0);
            }
            for (count, chance) in counts.into_iter().zip(chances.map(|chance| f64::from(chance) / 1000.0)) {
                assert!((count - 160_000.0 * chance).abs() <= 4.0 * (160_000.0 * chance * (1.0 - chance)).sqrt());
            }
        }
    }
    on_every_isa!(test);
}
