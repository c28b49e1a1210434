//! The damage that a condition deals as its bearer's turn starts.

use super::course::Fight;
use super::damage::{after_defenses, taken};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::Part;
use crate::state::{Event, Play, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// `at` is the condition's place among its `bearings`. What a monster loses counts for the member who gave it.
    #[step]
    pub(super) fn suffer(&mut self, mask: Mask<S>, who: Who, (at, part): (usize, &Part), fight: &mut Fight<S>) {
        let rolled = self.value_with(mask, &part.formula, &mut Hand::empty(), None);
        note!(
            self,
            mask,
            Event::Ongoing {
                who: self.name(who),
                condition: self.condition_name(who, at),
                roll: self.rolled(&part.formula, rolled.first()),
            }
        );
        let damage = self.endure(mask, who, part, rolled);
        let before = self[who.blood()];
        self.wound(mask, who, who, damage, fight);
        if let (Who::Monster(_), Some(hold)) = (who, &who.tracker().bearings[at].hold) {
            for member in fight.members {
                let theirs = mask & self[hold.giver].equals(member.index as i32);
                self.credit_blow(member, (before - self[who.blood()]).only(theirs), theirs & !self.stands(who));
            }
        }
    }

    /// It meets the bearer's defenses as a blow would. Gives what is left of it.
    fn endure(&mut self, mask: Mask<S>, who: Who, part: &Part, rolled: Lanes<S>) -> Lanes<S> {
        let defense = who.creature().defenses.against(&part.types);
        let damage = after_defenses(rolled, Mask::none(), defense).narrow();
        note!(self, mask & Mask::when(defense.is_immune || defense.resists || defense.is_vulnerable), {
            let parts = vec![taken(part, defense, [rolled.first(), damage.first()])];
            Event::Takes { who: self.name(who), halved: false, parts }
        });
        if let Some(scorched) = who.tracker().scorched.filter(|_| defense.stops_regeneration) {
            self[scorched] |= mask & damage.positive();
        }
        if defense.absorbs {
            self.absorb(mask & rolled.positive(), who, rolled);
        }
        self.stay_up([mask & Mask::when(!defense.fells), Mask::none()], who, damage)
    }
}
