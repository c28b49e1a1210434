//! Whom an attack is aimed at. Each creature of that side is marked `aimed` in the lanes that chose it.

use super::course::Fight;
use crate::dials::{self, Aim, Rank};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{PARTY, Reach, Targets};
use crate::rules::blow::Deed;
use crate::state::{Event, Play, Side, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// Gives the lanes in which it has a target.
    pub(super) fn aim(&mut self, mask: Mask<S>, deed: Deed, hand: &mut Hand<S>, fight: &Fight<S>) -> Mask<S> {
        let side = deed.side;
        match deed.manner.reach {
            Reach::First => self.aim_at_first(mask, side, |play, target| play.stands(target)),
            Reach::Random => {
                let passed_over = self.dice.below(mask, hand, self.strength(side, fight), fight.room_in(side));
                self.aim_past(mask, passed_over, side, |play, target| play.stands(target));
            }
            Reach::Chosen => {
                let front = self.front_rank(deed);
                let (sheltered, open) = (front.positive(), self.strength(side, fight).replace(front.positive(), front));
                self.pick(mask, deed, open, hand, fight, |play, target| play.is_within_reach(target, sheltered));
            }
            Reach::Ally => self.choose_ally(mask, deed, fight),
            Reach::Area => return self.choose_targets(mask, deed, fight),
            Reach::Volley | Reach::Rider => {}
        }
        mask
    }

    #[rare]
    fn choose_ally(&mut self, mask: Mask<S>, deed: Deed, fight: &Fight<S>) {
        let open = self.open_targets(mask, deed);
        self.pick(mask, deed, open, &mut Hand::empty(), fight, |play, target| play[target.open()]);
    }

    /// All are chosen before any is struck, and each at most once. Gives the lanes that found one.
    #[step]
    pub(super) fn choose_targets(&mut self, mask: Mask<S>, deed: Deed, fight: &Fight<S>) -> Mask<S> {
        let (Deed { attack, side, .. }, open) = (deed, self.open_targets(mask, deed));
        let wanted = match &attack.targets {
            Targets::One => open.min(1),
            Targets::Count(count) => open.min(self.value(mask, count)),
            Targets::All => open,
        };
        // Those who take all there are, or the first few, need not pick them one by one.
        let mut in_order = wanted.only(wanted.equals(open) | Mask::when(attack.aim == Aim::First));
        let to_pick = wanted - in_order;
        for target in side {
            self[target.chosen()] = self[target.open()] & in_order.positive();
            in_order = in_order.down(self[target.chosen()]);
        }
        let hand = &mut Hand::empty();
        for picked in 0..to_pick.most() {
            self.pick(to_pick.above(picked), deed, open - picked, hand, fight, |play, target| play[target.open()]);
            for target in side {
                let aimed = self[target.aimed()];
                self[target.chosen()] |= aimed;
                self[target.open()] ^= aimed;
            }
        }
        for target in side {
            self[target.aimed()] = self[target.chosen()];
        }
        wanted.positive()
    }

    /// One of those who are open to it, of whom there are so many.
    fn pick(
        &mut self,
        mask: Mask<S>,
        deed: Deed,
        open: Lanes<S>,
        hand: &mut Hand<S>,
        fight: &Fight<S>,
        is_open: impl Fn(&Self, Who) -> Mask<S>,
    ) {
        match deed.attack.aim {
            Aim::First => self.aim_at_first(mask, deed.side, is_open),
            Aim::Random => {
                let passed_over = self.dice.below(mask, hand, open, fight.room_in(deed.side));
                self.aim_past(mask, passed_over, deed.side, is_open);
            }
            aim => self.aim_by_hit_points(mask, aim == Aim::Weakest, deed.side, is_open),
        }
    }

    /// While any of a front rank stands, it shelters the back from all but `ranged` attacks. Counts those who do.
    fn front_rank(&self, Deed { attack, side, .. }: Deed) -> Lanes<S> {
        let mut front = Lanes::zero();
        if attack.minds_ranks {
            for target in side.filter(|target| target.creature().rank == Rank::Front) {
                front = front.up(self.stands(target));
            }
        }
        front
    }

    fn is_within_reach(&self, target: Who, sheltered: Mask<S>) -> Mask<S> {
        if target.creature().rank == Rank::Front { self.stands(target) } else { self.stands(target) & !sheltered }
    }

    /// Marks who can be chosen, and counts them. Healing reaches a member who has fallen.
    pub(super) fn open_targets(&mut self, mask: Mask<S>, deed: Deed) -> Lanes<S> {
        let Deed { attacker, attack, side, .. } = deed;
        let (sheltered, mut count) = (self.front_rank(deed).positive(), Lanes::zero());
        for target in side {
            let open = match target {
                _ if attack.side == dials::Side::Own && !target.is(attacker) => Mask::none(),
                Who::Member(member) if attack.side == dials::Side::Allies && attack.heal.is_some() => {
                    self[member.alive()]
                }
                _ => self.is_within_reach(target, sheltered),
            };
            self[target.open()] = mask & open;
            count = count.up(mask & open);
        }
        let Some(condition) = attack.against else { return count };
        self.keep_bearers_open(attacker, condition, side)
    }

    /// A grip counts only for whoever gave it.
    #[rare]
    fn keep_bearers_open(&mut self, attacker: Who, condition: usize, side: Side) -> Lanes<S> {
        let mut count = Lanes::zero();
        for target in side {
            let bears = match target.tracker().find(condition) {
                Some(at) if self.plan.dials.conditions[condition].grip => self.is_gripped(target, at, attacker),
                Some(at) => self.has_any(target, &[at]),
                None => Mask::none(),
            };
            self[target.open()] &= bears;
            count = count.up(self[target.open()]);
        }
        count
    }

    /// The next target of a volley. Gives the lanes that still have one.
    pub(super) fn aim_at_next(&mut self, mask: Mask<S>, side: Side) -> Mask<S> {
        self.aim_at_first(mask, side, |play, target| play[target.chosen()]);
        let mut found = Mask::none();
        for target in side {
            let aimed = self[target.aimed()];
            self[target.chosen()] ^= aimed;
            found |= aimed;
        }
        found
    }

    fn aim_at_first(&mut self, mut looking: Mask<S>, side: Side, is_open: impl Fn(&Self, Who) -> Mask<S>) {
        for target in side {
            let found = looking & is_open(self, target);
            self[target.aimed()] = found;

            looking ^= found;
        }
    }

    /// Passes over so many of those who are open to it.
    fn aim_past(&mut self, mask: Mask<S>, passed_over: Lanes<S>, side: Side, is_open: impl Fn(&Self, Who) -> Mask<S>) {
        let mut to_pass = passed_over.replace(!mask, -1);
        for target in side {
            let open = is_open(self, target);
            self[target.aimed()] = open & to_pass.equals(0);

            to_pass = to_pass.down(open);
        }
    }

    /// Ties go to the earliest.
    fn aim_by_hit_points(
        &mut self,
        mask: Mask<S>,
        is_weakest: bool,
        side: Side,
        is_open: impl Fn(&Self, Who) -> Mask<S>,
    ) {
        // The strongest is the weakest, with every bit turned over.
        let (turn, mut least) = (Lanes::splat(i16::from(is_weakest) - 1), Lanes::splat(i16::MAX));
        for target in side {
            least = least.replace(is_open(self, target), least.min(self[target.blood()].differences(turn)));
        }
        let best = least.differences(turn);
        self.aim_at_first(mask, side, |play, target| is_open(play, target) & play[target.blood()].equals(best));
    }

    /// From now on, members' rolls draw on their pools for the kind of the attacker, or else of the first target.
    pub(super) fn face(&mut self, Deed { attacker, side, .. }: Deed, fight: &Fight<S>) {
        if self.plan.points.basis.is_none() {
            return;
        }
        let of = |kind: usize| Lanes::splat(kind as i16);
        self[PARTY.foe_kind()] = match (attacker, side, fight.encounter.kinds()) {
            (Who::Monster(monster), ..) => of(monster.group.kind),
            (_, Side::Party(_), _) => Lanes::zero(),
            (.., [kind]) => of(*kind),
            (_, Side::Monsters(monsters), _) => {
                let mut kind = Lanes::zero();
                for monster in monsters.iter().rev() {
                    kind = kind.replace(self[monster.slot.aimed], of(monster.group.kind));
                }
                kind
            }
        };
    }

    /// For the journal: the target in the lane that it watches.
    pub(super) fn watched_target<'f>(&self, mut side: Side<'f>) -> Option<Who<'f>> {
        if S::IS_WATCHED { side.find(|target| self.is_watched(self[target.aimed()])) } else { None }
    }

    pub(super) fn note_targets(&mut self, mask: Mask<S>, Deed { attacker, side, .. }: Deed) {
        note!(self, mask, {
            let targets = side.filter(|target| self[target.aimed()].first()).map(|target| self.name(target));
            Event::Aims { who: self.name(attacker), targets: targets.collect() }
        });
    }
}
