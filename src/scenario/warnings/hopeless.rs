//! Fights that the party cannot win, however the dice fall.

use itertools::Itertools;

use super::reach::Reach;
use super::warning::{Warning, warning};
use crate::dials::{Chance, Formula, Initiative, Member, Modifier, Monster, limits};
use crate::scenario::creatures::{Deed, Fighter};
use crate::scenario::resolved::Scenario;

/// What a member's best turn does to one monster. It errs on the high side, so that a warning is never wrong.
struct Assault<'a> {
    scenario: &'a Scenario,
    reach: &'a Reach,
    member: &'a Member,
    monster: &'a Monster,
}

impl Scenario {
    pub(super) fn hopeless_fights(&self) -> Vec<Warning> {
        let (fighters, reach) = (self.fighters(), Reach::of(self));
        let members = fighters.iter().filter(|fighter| fighter.is_member).collect_vec();
        let mut warnings = Vec::new();
        for (name, monster) in &self.monsters {
            let Some((cause, remedy)) = self.invincibility(monster, &members, &reach) else { continue };
            // It may leave when a companion falls, or when it is worn down to half.
            let may_leave = monster.morale.is_some_and(|morale| morale < 12);
            let has_it = |count: &Formula| self.bounds(count, false).high > 0;
            let encounters = self.encounters.iter().filter(|(_, met)| met.monsters.get(name).is_some_and(has_it));
            for (encounter, _) in encounters.filter(|(_, met)| !(may_leave && met.monsters.len() > 1)) {
                let place = self.located(&["encounters", encounter, "monsters", name]);
                warnings.push(warning(format!("the party can never win against {place}: {cause}"), remedy));
            }
        }
        warnings
    }

    fn invincibility(&self, monster: &Monster, members: &[&Fighter], reach: &Reach) -> Option<(&str, &'static str)> {
        let (mut round, mut stops_regeneration, mut fells) = (0, false, false);
        let stays_up = monster.creature.stays_up.as_ref();
        for fighter in members {
            let assault = Assault { scenario: self, reach, member: &self.party[fighter.name], monster };
            let deeds = fighter.deeds().into_iter().filter(Deed::is_at_foes).collect_vec();
            round += i64::from(assault.member.count) * deeds.iter().map(|deed| assault.most(deed)).sum::<i64>();
            let mut given = deeds.iter().flat_map(Deed::conditions);
            let ongoing = given.clone().filter_map(|name| self.conditions[name].ongoing_type.as_deref());
            let types = deeds.iter().flat_map(Deed::damage).flat_map(|(_, types)| types).chain(ongoing).collect_vec();
            stops_regeneration |= lists(&monster.creature.regenerate_unless, &types);
            stops_regeneration |= given.any(|name| !self.conditions[name].heals);
            fells |= stays_up.is_some_and(|it| lists(&it.unless, &types));
        }
        let regained = i64::from(self.bounds(&monster.creature.regenerate, true).low);
        let mut surprises = self.encounters.values().map(|met| met.surprise.as_ref().unwrap_or(&self.fight.surprise));
        let may_surprise = surprises.any(|surprise| surprise.monsters != Chance::NEVER);
        let turns_running = 1 + i64::from(may_surprise) + i64::from(self.fight.initiative == Initiative::EachRound);
        // One that may leave need lose only half of its hit points.
        let needed = i64::from(monster.hp.range().low) / if monster.morale.is_some() { 2 } else { 1 };
        let never_falls = stays_up.is_some_and(|it| it.uses.is_none() && it.when.constant().is_some_and(|it| it != 0));
        if round == 0 {
            Some((
                "no member can hurt it",
                "Give a member an attack that gets through, unless the party is meant to flee",
            ))
        } else if never_falls && !fells && monster.morale.is_none() {
            Some(("it always stays up", "Give its `stays_up` a `when`, or `uses`"))
        } else if regained >= round && needed > turns_running * round && !stops_regeneration {
            let remedy = "Lower its `regenerate`, or give a member damage of a type in its `regenerate_unless`";
            Some(("it regenerates faster than the party's best blows can wound it", remedy))
        } else {
            None
        }
    }
}

fn lists(defense: &[String], names: &[&str]) -> bool {
    defense.iter().any(|listed| names.contains(&listed.as_str()))
}

impl Assault<'_> {
    fn most(&self, deed: &Deed) -> i64 {
        let (creature, body) = (&self.monster.creature, &self.scenario.body);
        let gets_through = |types: &[&str]| !lists(&creature.immune, types) && !lists(&creature.absorb, types);
        let defended = |dealt: i64, types: &[&str]| {
            let dealt = if lists(&creature.resist, types) { dealt / 2 } else { dealt };
            dealt * i64::from(gets_through(types)) * if lists(&creature.vulnerable, types) { 2 } else { 1 }
        };
        let parts = deed.damage().into_iter();
        let blow: i64 = parts
            .map(|(damage, types)| {
                let critical = Formula { expr: damage.expr.doubled(), ..damage.clone() };
                let best =
                    if self.scenario.fight.critical && deed.attack.is_rolled() { self.high(&critical) } else { 0 };
                defended(self.high(damage).max(best).max(1) + self.additions(), &types)
            })
            .sum();
        let scaled = match [self.member.size, self.monster.size]
            .map(|size| body.enabled && size.whole() >= body.mega_damage_from)
        {
            [true, false] => blow * i64::from(body.mega_damage),
            [false, true] => blow / i64::from(body.mega_damage),
            _ => blow,
        };
        let given = deed.conditions().into_iter().filter(|name| !self.scenario.is_listed(name, &creature.immune));
        let given = given.map(|name| &self.scenario.conditions[name]);
        let ongoing: i64 =
            given.map(|it| defended(self.high(&it.ongoing), it.ongoing_type.as_deref().as_slice())).sum();
        (scaled + ongoing) * self.high(&deed.attack.count).min(limits::ATTACKS.into())
    }

    /// The most that a weapon's size, conditions and points spent can add to a blow.
    fn additions(&self) -> i64 {
        let (scenario, member) = (self.scenario, self.member);
        let is_giant = scenario.body.enabled && member.size.whole() >= scenario.body.giant_weapons_from;
        let size = if is_giant { self.high(&scenario.body.weapon_size_damage) } else { 0 };
        let conditions: i64 = scenario.conditions.values().map(|condition| i64::from(condition.damage.max(0))).sum();
        let blood = if scenario.tint.enabled { self.reach.blood.into() } else { 0 };
        let points =
            if scenario.pools.enabled && scenario.pools.modifier == Modifier::Bonus { limits::BLOOD } else { 0 };
        size + conditions + blood + i64::from(points)
    }

    fn high(&self, formula: &Formula) -> i64 {
        self.reach.range(formula, limits::BLOOD).high.clamp(0, limits::BLOOD).into()
    }
}
