//! The columns that hold a party's state. Each is a place, which `Play` reads and writes as `self[member.blood()]`.
//!
//! A `lasting` column goes wherever its expedition does. A `passing` one is written before it is read, within one
//! fight or one evening.

use crate::dials::limits;
use crate::lanes::{Broad, Far, Flag, Layout, Narrow, Row, block};

pub const PARTY: PartyColumns = PartyColumns::FIRST;

block! {
    pub struct PartyColumns {
        lasting {
            /// The lane holds an expedition; the last vector of a range may have some that do not.
            in_use: Flag,
            arrived: Flag,
            water: Broad,
            fuel: Broad,
            miles: Broad,
            /// The purse.
            copper: Broad,
            /// It was underway at dawn.
            set_out_today: Flag,
            resting: Flag,
            foraging: Flag,
            at_source: Flag,
            watches: Narrow,

            // Running counts, for the metrics.
            rounds: Broad,
            healed_by_meals: Broad,
            healed_by_breath: Broad,
            healed_by_night: Broad,
            healed_by_effects: Broad,
            healed_in_fights: Broad,
            fights_avoided: Broad,
            routs: Broad,
            blood_spent: Broad,
            pool_spent: Broad,
            food_found: Broad,
            food_spoiled: Broad,
            meals: Broad,
            meals_cooked: Broad,
            meals_ruined: Broad,
            meals_with_bonus: Broad,
            ability_loss: Broad,
            copper_spent: Broad,
            /// The dead who have been put down to a region.
            buried: Narrow,
            mileposts_passed: Narrow,
            days_played: Narrow,
            /// Evenings with everyone alive, the setting out included. That is also the day of the first death.
            whole_days: Narrow,
            starting_blood: Broad,
            least_blood: Broad,
            /// One more than the place of the encounter in which the last member died.
            wiped_by: Narrow,
            probe_fought: Flag,
            probe_won: Flag,
        }
        passing {
            // Set for a formula just before it is read.
            day: Narrow,
            alive: Narrow,
            standing: Narrow,
            party_blood: Broad,
            party_max_blood: Broad,
            party_str: Narrow,
            slowest: Narrow,
            rations: Broad,
            whole_water: Broad,
            daily_need: Broad,
            load: Broad,
            miles_left: Broad,
            gold: Broad,
            gap: Narrow,
            weakest_foe: Narrow,
            strongest_foe: Narrow,
            /// Of the blow that would fell a creature that `stays_up`.
            damage: Narrow,
            is_critical: Flag,

            // Set for the metrics just before they are read.
            /// The living who count, where some are hirelings.
            living: Narrow,
            deaths: Narrow,
            closest_call: Narrow,
            rations_left: Broad,

            // In a fight. Elsewhere they are 0.
            foes: Narrow,
            round: Narrow,
            /// The pool for the kind of monster that a member's roll is against.
            foe_kind: Narrow,
            /// 1 if the party alone is surprised, and 2 if the monsters are. It is read only in round 1.
            surprised: Narrow,
            /// One more than the encounter's place. It stays for the aftermath.
            encounter: Narrow,
            // In a fight's aftermath. Elsewhere they are 0.
            won: Narrow,
            fled: Narrow,
            slain: Narrow,
            /// The `extra` damage of the blow in hand.
            extras: Row<{ limits::EXTRAS as usize }>,
        }
    }
}

block! {
    pub struct MemberColumns {
        lasting {
            alive: Flag,
            blood: Narrow,
            max_blood: Narrow,
            colors: Row<5>,
            temp_hp: Narrow,
            sdc: Narrow,
            /// One more than the `Cause` of death; 0 while alive.
            fate: Narrow,
            /// Meal bonuses in force, as `bonus_bit`s.
            bonuses: Narrow,

            // What the sheet is worked out from.
            /// As rolled, with size and lasting effects.
            base_scores: Row<6>,
            base_speed: Narrow,
            /// Maximum Blood less the CON modifier.
            base_blood: Narrow,
            /// Points lost to hunger, starvation and thirst.
            losses: Row<6>,
            con_damage: Narrow,
            /// The mix of conditions that effects have given.
            afflictions: Narrow,
            in_coma: Flag,
            stopped: Flag,

            // The sheet, refreshed whenever one of those or a condition changes.
            /// The mix of conditions.
            conditions: Narrow,
            scores: Row<6>,
            modifiers: Row<6>,
            speed: Narrow,
            max_sdc: Narrow,
            /// What conditions add to d20 rolls, and to weapon damage.
            roll_penalty: Narrow,
            damage_penalty: Narrow,
            /// Able, as long as standing.
            fit: Flag,
            fatigued: Flag,
            exhausted: Flag,
            sickened: Flag,
            nauseated: Flag,
            obese: Flag,

            fed: Flag,
            meals_eaten: Narrow,
            raw_meals: Narrow,
            unfed_days: Narrow,
            hungry_days: Narrow,
            starving_days: Narrow,
            thirsty_days: Narrow,
            /// Fat, or a robot's own fuel.
            reserve: Broad,

            // For the metrics.
            nights: Narrow,
            days_unfed: Narrow,
            days_thirsty: Narrow,
            days_sickened: Narrow,
            days_exhausted: Narrow,
        }
        passing {
            fat_days: Broad,

            /// The attack in hand is aimed at them, and they have saved against it.
            aimed: Flag,
            saved: Flag,
            /// While several targets are picked: they can still be, or they have been.
            open: Flag,
            chosen: Flag,
            /// Temporary HP, SDC and Blood together, as they braced for a pack's blows.
            braced: Narrow,

            // Tonight's camp.
            is_cook: Flag,
            wants: Narrow,
            meals_tonight: Narrow,
            raw_tonight: Narrow,
            bonuses_tonight: Narrow,
            fasting: Flag,
            thirsty: Flag,
            /// Alive as the reckoning began.
            reckoned: Flag,
            sheet_is_stale: Flag,
        }
    }
}

/// The starting supplies of one food.
pub struct Supply {
    /// How much of the stock is still these.
    pub left: Far<Broad>,
    pub eaten: Far<Broad>,
}

/// What a member has eaten after fights since the last camp.
#[derive(Clone, Copy)]
pub struct Snacks {
    pub meals: Far<Narrow>,
    pub eaten: Far<Broad>,
}

#[derive(Clone, Copy)]
pub struct Pool {
    pub tally: Far<Broad>,
    pub rank: Far<Narrow>,
    /// Left to spend in this fight.
    pub points: Far<Narrow>,
}

impl Supply {
    pub(super) fn allot(layout: &mut Layout) -> Supply {
        Supply { left: layout.lasting(), eaten: layout.lasting() }
    }
}

impl Pool {
    pub(super) fn allot(layout: &mut Layout) -> Pool {
        Pool { tally: layout.lasting(), rank: layout.lasting(), points: layout.passing() }
    }
}
