//! The columns that keep track of one creature's conditions and actions.

use super::columns::MemberColumns;
use super::conditions::{ruled_bit, ruled_flag};
use crate::dials::{self, Occasion, Save, Side, Span, Strike};
use crate::lanes::{Far, Flag, Layout, Narrow};
use crate::scenario::Scenario;

/// What a condition can make of its bearer as a target.
pub mod mark {
    pub const EXPOSED: i32 = 1;
    pub const GUARDED: i32 = 2;
    pub const HELPLESS: i32 = 4;
}

#[derive(Clone)]
pub struct Tracker {
    /// Each condition that it can have.
    pub bearings: Vec<Bearing>,
    /// Those that bear on every attack roll against it, with the bits of `mark` that say how.
    pub marks: Vec<(Far<Flag>, i16)>,
    /// One for each of its actions, and last one for its `stays_up`.
    pub actions: Vec<Readiness>,
    /// If some type of damage stops its regeneration: it has taken that since its last turn started.
    pub scorched: Option<Far<Flag>>,
    /// If something may follow its fall: it stood when that was last seen to.
    pub stood: Option<Far<Flag>>,
    /// If it has an action at a kill: how many foes stood as its turn began.
    pub faced: Option<Far<Narrow>>,
    /// If a save of its may be against something `worse`: by how much the last one failed.
    pub fell_short: Option<Far<Narrow>>,
}

#[derive(Clone)]
pub struct Bearing {
    /// Its place among the scenario's conditions.
    pub condition: usize,
    /// For whatever reason.
    pub has: Far<Flag>,
    /// If an attack or an action can give it.
    pub hold: Option<Hold>,
    /// If a trial or a house rule can give it, and it is not one of a member's `afflictions`.
    pub affliction: Option<Far<Flag>>,
}

/// A condition that was given in this fight.
#[derive(Clone)]
pub struct Hold {
    pub held: Far<Flag>,
    /// Turns that it still lasts, or 0 for no limit.
    pub rounds: Far<Narrow>,
    /// Each save that can end it, with where it does.
    pub saves: Vec<(Save, Far<Flag>)>,
    pub dc: Far<Narrow>,
    /// The members' pool for the kind of monster that gave it.
    pub kind: Far<Narrow>,
    /// On a monster, or for a grip: the `badge` of whoever gave it.
    pub giver: Far<Narrow>,
    pub is_grip: bool,
    /// The bearer's saves to end it have advantage.
    pub has_advantage: bool,
}

#[derive(Clone)]
pub struct Readiness {
    /// Where `uses` limits them: how many there have been, out of how many, and over what span.
    pub uses: Option<(Far<Narrow>, i32, Span)>,
    /// Where it must `recharge`: it has not yet.
    pub spent: Option<Far<Flag>>,
}

/// Each attack and action of a creature, with the side that it is aimed at.
pub(super) fn deeds<'a>(
    attacks: &'a [dials::Attack],
    creature: &'a dials::Creature,
) -> impl Iterator<Item = (&'a dials::Attack, Side)> + Clone {
    let actions = creature.actions.values().map(|action| (&action.attack, action.side));
    attacks.iter().map(|attack| (attack, Side::Foes)).chain(actions)
}

/// The parts of these deeds that give a condition to foes or, if not `at_foes`, to the creature's own side.
pub(super) fn gifts<'a>(deeds: impl Iterator<Item = (&'a dials::Attack, Side)>, at_foes: bool) -> Vec<Strike> {
    let aimed = deeds.filter(|(_, side)| (*side == Side::Foes) == at_foes);
    aimed.flat_map(|(attack, _)| attack.strikes()).filter(|it| it.conditions().next().is_some()).cloned().collect()
}

impl Tracker {
    /// `gifts` are the strikes that can reach the creature, and `member` its columns if it is one.
    pub(super) fn allot(
        scenario: &Scenario,
        creature: &dials::Creature,
        gifts: &[Strike],
        member: Option<MemberColumns>,
        layout: &mut Layout,
    ) -> Tracker {
        let (mut bearings, mut marks) = (Vec::new(), Vec::new());
        for (condition, (name, dials)) in scenario.conditions.iter().enumerate() {
            let is_open = !scenario.is_listed(name, &creature.immune);
            let is_named = |condition: &Option<String>| is_open && condition.as_ref() == Some(name);
            let is_given = is_open && gifts.iter().flat_map(Strike::conditions).any(|given| given == name);
            let gifts: Vec<&Strike> = gifts.iter().filter(|gift| is_named(&gift.condition)).collect();
            let has_advantage = scenario.is_listed(name, &creature.save_advantage);
            let hold = is_given.then(|| Hold::allot(&gifts, dials.grip, has_advantage, layout));
            let is_effect = member.is_some() && scenario.effects().any(|(_, effects)| is_named(&effects.condition));
            let affliction = (is_effect && ruled_bit(name) == 0).then(|| layout.lasting());
            let has = match (member.and_then(|member| ruled_flag(name, member)), &hold, affliction) {
                (Some(flag), ..) => flag.into(),
                (None, Some(_), Some(_)) => layout.lasting(),
                (None, Some(hold), None) => hold.held,
                (None, None, Some(affliction)) => affliction,
                (None, None, None) => continue,
            };
            bearings.push(Bearing { condition, has, hold, affliction });
            marks.extend(marks_of(dials).map(|bits| (has, bits)));
        }
        let readiness = |(uses, recharges): (&Option<dials::Uses>, bool)| Readiness {
            uses: uses.as_ref().and_then(|uses| uses.limits().next()).map(|(span, most)| match member {
                Some(_) if span != Span::Fight => (layout.lasting(), most, span),
                _ => (layout.passing(), most, Span::Fight),
            }),
            spent: recharges.then(|| layout.passing()),
        };
        let limits = creature.actions.values().map(|action| (&action.uses, action.recharge.is_some()));
        let actions = limits.chain(creature.stays_up.iter().map(|it| (&it.uses, false))).map(readiness).collect();
        let acts_at = |occasion| creature.actions.values().any(|action| action.at == occasion);
        let may_grip = scenario.conditions.values().any(|condition| condition.grip);
        Tracker {
            bearings,
            marks,
            actions,
            scorched: (!creature.regenerate_unless.is_empty()).then(|| layout.passing()),
            stood: (may_grip || acts_at(Occasion::Fall)).then(|| layout.passing()),
            faced: acts_at(Occasion::Kill).then(|| layout.passing()),
            fell_short: gifts.iter().any(|gift| gift.worse.is_some()).then(|| layout.passing()),
        }
    }

    /// A condition's place among its `bearings`, if it can have it.
    #[inline(always)]
    pub fn find(&self, condition: usize) -> Option<usize> {
        self.bearings.iter().position(|bearing| bearing.condition == condition)
    }
}

/// A key that is a formula is one of the creature's `burdens` instead.
fn marks_of(condition: &dials::Condition) -> Option<i16> {
    let is_always = |key: &dials::Formula| key.constant().is_some_and(|truth| truth != 0);
    let bits = (mark::EXPOSED * i32::from(is_always(&condition.exposed)))
        | (mark::GUARDED * i32::from(is_always(&condition.guarded)))
        | (mark::HELPLESS * i32::from(condition.helpless));
    (bits != 0).then_some(bits as i16)
}

impl Hold {
    fn allot(gifts: &[&Strike], is_grip: bool, has_advantage: bool, layout: &mut Layout) -> Hold {
        let can_end = |save: &Save| gifts.iter().any(|gift| gift.save_ends && gift.save == Some(*save));
        Hold {
            saves: Save::ALL.into_iter().filter(can_end).map(|save| (save, layout.passing())).collect(),
            held: layout.passing(),
            rounds: layout.passing(),
            dc: layout.passing(),
            kind: layout.passing(),
            giver: layout.passing(),
            is_grip,
            has_advantage,
        }
    }
}
