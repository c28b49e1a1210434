//! The party's food and water: finding, losing and spoiling.

use crate::dice::{Odds, Purpose};
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, simd};
use crate::plan::Food;
use crate::state::{Event, Play, Source, note};

impl<S: Isa> Play<'_, S> {
    #[inline(always)]
    pub(super) fn pack_supplies(&mut self) {
        let (supplies, party) = (&self.plan.dials.supplies, self.party);
        (self[party.water], self[party.fuel]) = (Wide::all(supplies.water.0), Wide::all(supplies.fuel.0));
        for food in &self.plan.kitchen.foods {
            self[food.stock] = Wide::all(food.start);
            if let Some(supply) = &food.supply {
                self[supply.left] = Wide::all(food.start);
            }
        }
    }

    /// Adds a food's `yield`, so many times.
    #[simd]
    pub(super) fn harvest(&mut self, mask: Mask<S>, food: usize, times: Lanes<S>, source: Source) {
        let food = &self.plan.kitchen.foods[food];
        self.find(mask, food, times.wide().scaled(food.harvest), source);
    }

    #[inline(always)]
    pub(super) fn find(&mut self, mask: Mask<S>, food: &Food, amount: Wide<S>, source: Source) {
        let amount = amount.only(mask);
        note!(self, amount.positive(), Event::Finds { food: food.name.clone(), hundredths: amount.first(), source });
        self.count(food.stock, amount);
        self.count(self.party.food_found, amount);
    }

    /// Takes away food that is not eaten. What was found goes before the starting supplies.
    #[inline(always)]
    pub(super) fn lose_food(&mut self, food: &Food, amount: Wide<S>) {
        self[food.stock] = self[food.stock].less(amount);
        if let Some(supply) = &food.supply {
            self[supply.left] = self[supply.left].min(self[food.stock]);
        }
    }

    /// A source leaves the skins full.
    #[inline(always)]
    pub(super) fn fill_skins(&mut self, mask: Mask<S>) {
        let water = self.party.water;
        self[water] = self[water].max(Wide::all(self.plan.dials.supplies.water.0).only(mask));
    }

    /// Each food's whole stock spoils with its own chance.
    #[simd]
    pub(super) fn spoil(&mut self, mask: Mask<S>) {
        self.roll_for(Purpose::Spoil);
        for food in self.plan.kitchen.foods.iter().filter(|food| food.spoils != Odds::NEVER) {
            // Even an empty stock rolls, so that what else is in the pantry does not move a food's luck.
            let lost = self[food.stock].only(self.dice.chance(mask, food.spoils));
            note!(self, lost.positive(), Event::Spoils { food: food.name.clone(), hundredths: lost.first() });
            self.lose_food(food, lost);
            self.count(self.party.food_spoiled, lost);
        }
    }
}
