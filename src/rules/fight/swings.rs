//! The swings of an attack. The rule for each is `attack`, which is compiled here once for each use that is common.

use super::course::{Fight, side_of};
use crate::dials;
use crate::lanes::{Isa, Mask, Number, on_lanes};
use crate::plan::{Attack, Field, Manner, Member, Reach};
use crate::rules::blow::Deed;
use crate::state::{Monster, Play, Side, Who};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// It is made `count` times, for as long as a foe stands.
    pub(super) fn make_attack<'f>(
        &mut self,
        mask: Mask<S>,
        who: Who<'f>,
        attack: &'f Attack,
        fight: &mut Fight<'f, S>,
    ) {
        let count = attack.count.as_ref().map(|count| self.value(mask, count));
        for swing in 0..attack.most {
            let swinging = mask & self.strength(fight.foes_of(who), fight).positive();
            let swinging = count.map_or(swinging, |count| swinging & count.above(swing));
            if !swinging.any() {
                break;
            }
            match attack.manner.reach {
                Reach::Volley => self.volley(swinging, who, attack, fight),
                _ => self.swing(swinging, who, attack, fight),
            }
        }
    }

    /// Each target gets an attack roll and damage of its own.
    #[rare]
    fn volley<'f>(&mut self, mask: Mask<S>, who: Who<'f>, attack: &'f Attack, fight: &mut Fight<'f, S>) {
        let foes = fight.foes_of(who);
        let chosen = self.choose_targets(mask, deed(who, attack, foes, fight), fight);
        let mut swinging = self.aim_at_next(chosen, foes);
        while swinging.any() {
            self.swing(swinging, who, attack, fight);
            swinging = self.aim_at_next(swinging, foes);
        }
    }

    /// The lanes in which an attack has someone to aim at.
    #[rare]
    pub(super) fn finds_a_target<'f>(
        &mut self,
        mask: Mask<S>,
        who: Who<'f>,
        attack: &'f Attack,
        fight: &Fight<'f, S>,
    ) -> Mask<S> {
        let side = if attack.side == dials::Side::Foes { fight.foes_of(who) } else { fight.allies_of(who) };
        self.open_targets(mask, deed(who, attack, side, fight)).positive()
    }

    pub(super) fn swing<'f>(&mut self, mask: Mask<S>, who: Who<'f>, attack: &'f Attack, fight: &mut Fight<'f, S>) {
        let is_plain = !S::IS_WATCHED && attack.is_plain && fight.is_plain[side_of(who)];
        let is_simple = !S::IS_WATCHED && attack.is_simple && fight.is_simple[side_of(who)];
        match who {
            Who::Member(member) if is_plain => self.plainly_at_monsters(mask, member, attack, fight),
            Who::Monster(monster) if is_plain => self.plainly_at_party(mask, &monster, attack, fight),
            Who::Monster(monster) if is_simple => match attack.manner.reach {
                Reach::Rider => self.simply_on_hit(mask, &monster, attack, fight),
                _ => self.simply_at_party(mask, &monster, attack, fight),
            },
            _ if attack.side != dials::Side::Foes => self.at_allies(mask, who, attack, fight),
            Who::Member(member) => self.at_monsters(mask, member, attack, fight),
            Who::Monster(monster) => self.at_party(mask, &monster, attack, fight),
        }
    }

    #[step]
    fn plainly_at_monsters<'f>(&mut self, mask: Mask<S>, by: &'f Member, attack: &'f Attack, fight: &mut Fight<'f, S>) {
        let deed = deed(Who::Member(by), attack, Side::Monsters(fight.monsters), fight);
        self.attack(mask, Deed { manner: Manner::plain(Reach::OF_MEMBERS), field: Field::PLAIN, ..deed }, fight);
    }

    #[step]
    fn plainly_at_party<'f>(&mut self, mask: Mask<S>, by: &Monster<'f>, attack: &'f Attack, fight: &mut Fight<'f, S>) {
        let deed = deed(Who::Monster(*by), attack, Side::Party(fight.members), fight);
        self.attack(mask, Deed { manner: Manner::plain(Reach::OF_MONSTERS), field: Field::PLAIN, ..deed }, fight);
    }

    #[step]
    fn simply_at_party<'f>(&mut self, mask: Mask<S>, by: &Monster<'f>, attack: &'f Attack, fight: &mut Fight<'f, S>) {
        let deed = deed(Who::Monster(*by), attack, Side::Party(fight.members), fight);
        self.attack(mask, Deed { manner: deed.manner.simple(), field: deed.field.simple(), ..deed }, fight);
    }

    #[step]
    fn simply_on_hit<'f>(&mut self, mask: Mask<S>, by: &Monster<'f>, attack: &'f Attack, fight: &mut Fight<'f, S>) {
        let deed = deed(Who::Monster(*by), attack, Side::Party(fight.members), fight);
        self.attack(mask, Deed { manner: deed.manner.simple_rider(), field: Field::PLAIN, ..deed }, fight);
    }

    #[step]
    fn at_monsters<'f>(&mut self, mask: Mask<S>, by: &'f Member, attack: &'f Attack, fight: &mut Fight<'f, S>) {
        self.attack(mask, deed(Who::Member(by), attack, Side::Monsters(fight.monsters), fight), fight);
    }

    #[step]
    fn at_party<'f>(&mut self, mask: Mask<S>, by: &Monster<'f>, attack: &'f Attack, fight: &mut Fight<'f, S>) {
        self.attack(mask, deed(Who::Monster(*by), attack, Side::Party(fight.members), fight), fight);
    }

    /// One who has fallen by their own deed does not repeat it.
    #[rare]
    fn at_allies<'f>(&mut self, mask: Mask<S>, by: Who<'f>, attack: &'f Attack, fight: &mut Fight<'f, S>) {
        let mask = mask & (self.stands(by) | Mask::when(attack.manner.reach == Reach::Rider || fight.is_falling));
        let deed = deed(by, attack, fight.allies_of(by), fight);
        self.attack(mask, Deed { field: Field { adjusts_damage: true, ..deed.field }, ..deed }, fight);
    }
}

#[on_lanes]
fn deed<'f, S: Isa>(attacker: Who<'f>, attack: &'f Attack, side: Side<'f>, fight: &Fight<S>) -> Deed<'f> {
    Deed { attacker, attack, side, manner: attack.manner, field: fight.encounter.fields[side_of(attacker)] }
}
