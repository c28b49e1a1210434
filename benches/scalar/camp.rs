//! The foods, and the evening's meals.

use super::blood::Color::{self, Black, Blue, Green, Red};
use super::dice::Dice;
use super::expedition::Expedition;
use super::member::{INT, NEED, REFLEX_BONUS, TEMP_HP_BONUS};

pub struct Food {
    colors: [Color; 6],
    pub rations: i32,
    pub spoil_chance: f64,
    dc: i32,
    bonus_chance: f64,
}

const fn meat(rations: i32, colors: [Color; 6]) -> Food {
    Food { colors, rations, spoil_chance: 0.3, dc: 10, bonus_chance: 0.1 }
}

const fn plant(rations: i32, colors: [Color; 6]) -> Food {
    Food { colors, rations, spoil_chance: 0.1, dc: 5, bonus_chance: 0.05 }
}

pub const BIRDS: usize = 0;
pub const DEER: usize = 1;
pub const FISH: usize = 2;
pub const WOLF_MEAT: usize = 3;
pub const FRUITS: usize = 4;
pub const MUSHROOMS: usize = 5;
pub const TUBERS: usize = 6;
pub const TRAIL_RATIONS: usize = 7;

/// In menu order.
pub const FOODS: [Food; 8] = [
    meat(1, [Blue, Black, Black, Black, Black, Black]),
    meat(5, [Blue, Red, Red, Green, Green, Green]),
    meat(1, [Blue; 6]),
    meat(3, [Red, Red, Red, Red, Green, Green]),
    plant(2, [Blue, Blue, Blue, Blue, Red, Green]),
    plant(1, [Blue, Blue, Black, Red, Green, Green]),
    plant(2, [Green; 6]),
    Food { spoil_chance: 0.0, ..plant(1, [Blue, Blue, Blue, Green, Green, Green]) },
];

const KIT_BONUS: i32 = 1;

fn meal_bonus(dice: &mut Dice) -> u8 {
    loop {
        return match dice.d(20) {
            1..=5 => TEMP_HP_BONUS,
            6..=9 => 0,
            10..=12 => REFLEX_BONUS,
            13 | 14 => continue,
            ability => 1 << (ability - 15),
        };
    }
}

impl Expedition {
    /// Serves the sittings, and returns how many meals each member ate.
    pub fn serve_meals(&mut self, dice: &mut Dice) -> [i32; 4] {
        let able = (0..self.party.len()).filter(|&index| self.party[index].able());
        let cook = able.min_by_key(|&index| -(self.party[index].sheet.cooking + self.party[index].modifier(INT)));
        let plenty = self.rations() > 2 * NEED * self.alive();
        let wanted = self.party.each_ref().map(|member| {
            if !member.alive() || (member.in_coma && cook.is_none()) {
                0
            } else if member.sheet.overeats && plenty {
                5
            } else {
                3
            }
        });
        let (mut eaten, mut bonuses) = ([0; 4], [0; 4]);
        let mut food = 0;
        'sittings: for sitting in 0..5 {
            for eater in (0..self.party.len()).filter(|&eater| sitting < wanted[eater]) {
                while self.pantry[food] == 0 {
                    food += 1;
                    if food == FOODS.len() {
                        break 'sittings;
                    }
                }
                eaten[eater] += 1;
                bonuses[eater] |= self.serve(food, eater, cook, dice);
            }
        }
        for (index, member) in self.party.iter_mut().enumerate().filter(|(_, member)| member.alive()) {
            member.bonuses = bonuses[index];
            member.temp_hp = i32::from(bonuses[index] & TEMP_HP_BONUS != 0);
            member.sickened = eaten[index] > 3;
            member.counts.sickened_days += i32::from(member.sickened);
        }
        eaten
    }

    /// One meal. Returns its bonus, if any.
    fn serve(&mut self, index: usize, eater: usize, cook: Option<usize>, dice: &mut Dice) -> u8 {
        let food = &FOODS[index];
        self.pantry[index] -= 1;
        self.log.meals += 1;
        let (mut points, mut bonus) = (1, 0);
        if let Some(cook) = cook.filter(|_| index != TRAIL_RATIONS) {
            let cook = &mut self.party[cook];
            let gap = food.dc - (dice.d(20) + cook.sheet.cooking + KIT_BONUS + cook.d20_modifier(INT, 0));
            if cook.closes(gap, INT) && dice.chance(food.bonus_chance) {
                bonus = meal_bonus(dice);
                self.log.bonus_meals += 1;
            }
            if gap < 5 {
                points = dice.d(4);
                self.log.cooked_meals += 1;
            } else {
                self.log.ruined_meals += 1;
            }
        }
        let eater = &mut self.party[eater];
        for _ in 0..points {
            eater.counts.healed_by_meals += eater.blood.digest(food.colors[dice.pick(6)]);
        }
        bonus
    }
}
