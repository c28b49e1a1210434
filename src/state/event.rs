//! What happened to one expedition, in order. Food, water and fuel are in hundredths here, and in rations or units
//! in JSON. That is a public format, which `docs/explain.md` lists: add to it, and rename nothing.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::details::*;
use crate::stats::in_units;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// The price of the kit and the stove.
    SetsOut {
        gear_copper: i32,
    },
    /// Something rolled as the expedition starts: a score, `speed` or `max_blood`.
    Starts {
        member: String,
        what: &'static str,
        roll: Rolled,
    },
    /// How things stand as a day ends. Day 0 is the start.
    DayEnds {
        #[serde(skip)]
        day: u16,
        members: Vec<Status>,
        #[serde(serialize_with = "units_by_name")]
        pantry: IndexMap<String, i32>,
        #[serde(serialize_with = "units")]
        water: i32,
        #[serde(serialize_with = "units")]
        fuel: i32,
        miles: i32,
        /// The purse, if the party can have one.
        #[serde(skip_serializing_if = "Option::is_none")]
        copper: Option<i32>,
        #[serde(skip_serializing_if = "IndexMap::is_empty")]
        counters: IndexMap<String, i32>,
    },
    DayBegins {
        #[serde(skip)]
        day: u16,
    },
    /// The day, or the expedition, begins in another region than the last did.
    Enters {
        region: String,
    },
    Decides {
        activity: Activity,
    },
    WaterSource,
    Forages {
        member: String,
        food: String,
    },
    Finds {
        food: String,
        #[serde(rename = "rations", serialize_with = "units")]
        hundredths: i32,
        source: Source,
    },
    Trial {
        name: String,
    },

    /// The two d20 of the attack roll or save that follows. It keeps the better with `advantage`, and otherwise the worse.
    Edge {
        advantage: bool,
        dice: [i32; 2],
    },
    /// A d20 as first rolled. Whatever is spent on it follows, and then a `Verdict`.
    D20 {
        who: String,
        test: &'static str,
        against: Option<String>,
        die: i32,
        modifiers: Vec<Modifier>,
        target: i32,
    },
    /// One `extra` of the blow whose `Damage` follows, before it is raised to 0.
    Extra {
        roll: Rolled,
        #[serde(rename = "type")]
        type_name: Option<String>,
    },
    /// A blow's damage as first rolled, before it is raised to 1. Whatever is spent on it follows, and then a `Hurt` or `Wounds`.
    Damage {
        who: String,
        roll: Rolled,
        critical: bool,
        modifiers: Vec<Modifier>,
        #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
        type_name: Option<String>,
    },
    /// What one target makes of a blow that has an area or an `extra`, or meets a defense. The parts add up to the
    /// damage of the `Hurt` or `Wounds` that follows, but for mega-damage.
    Takes {
        who: String,
        halved: bool,
        parts: Vec<Taken>,
    },
    /// `pool` is `None` for a monster's own; `bonus` is 0 where points buy rerolls.
    SpendsPoints {
        who: String,
        pool: Option<String>,
        points: i32,
        bonus: i32,
    },
    /// For damage, the new roll's `Damage` comes just before this.
    Rerolls {
        who: String,
        result: i32,
        kept: i32,
    },
    /// With `tint.spend = "before"` it comes ahead of the roll.
    SpendsBlood {
        member: String,
        color: &'static str,
        points: i32,
        blood: i32,
    },
    Verdict {
        who: String,
        total: i32,
        success: bool,
        natural: Option<i32>,
    },

    /// How many of a monster turn up, where dice decide it. If none of any do, no `Fight` follows.
    Musters {
        encounter: String,
        monster: String,
        roll: Rolled,
    },
    /// Where the rules can touch any monster, each rolls its hit points before the `Fight`, and none steps up.
    HitPoints {
        monster: String,
        hp: Rolled,
    },
    /// An encounter's `hostile`, if it has one. A `Fight` follows only if they are.
    Reaction {
        encounter: String,
        monsters: IndexMap<String, i32>,
        roll: Rolled,
        hostile: bool,
    },
    Fight {
        encounter: String,
        monsters: IndexMap<String, i32>,
    },
    /// Who is surprised, if anyone is. If both sides are, neither loses a turn.
    Surprise {
        party: bool,
        monsters: bool,
    },
    /// Individual initiative, from the first to act.
    Order {
        order: Vec<Place>,
    },
    /// Each side's die and bonus, unless the dial settles it.
    Initiative {
        #[serde(serialize_with = "by_side")]
        rolls: Option<[(i32, i32); 2]>,
        party_first: bool,
    },
    Round {
        round: i32,
    },
    /// The monster that the party attacks from now on.
    StepsUp {
        monster: String,
        hp: Rolled,
    },
    /// Damage from a condition as a turn starts. A `Hurt` or `Wounds` follows, after a `Takes` if it meets a defense.
    Ongoing {
        who: String,
        condition: String,
        roll: Rolled,
    },
    /// It does not regenerate this turn, because of the damage that it took.
    Scorched {
        who: String,
    },
    /// A monster regenerates, absorbs damage or is healed. For a member it is a `Heals`.
    Regains {
        monster: String,
        by: Healing,
        roll: Rolled,
        regained: i32,
        hp: i32,
    },
    Recharges {
        who: String,
        action: String,
        success: bool,
    },
    /// A standing creature loses its turn to these conditions.
    CannotAct {
        who: String,
        conditions: Vec<String>,
    },
    Acts {
        who: String,
        action: String,
        /// `kill` or `fall`, for an action that is no part of a turn.
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<&'static str>,
    },
    /// The targets of an area, or of a deed that needs no roll.
    Aims {
        who: String,
        targets: Vec<String>,
    },
    /// An attack's `on_hit` begins. Its saves, damage and condition follow.
    Rider {
        who: String,
    },
    /// An attack or an action gives a condition. `save` and `dc` are there if a save ends it.
    Afflicts {
        who: String,
        condition: String,
        rounds: Option<i32>,
        save: Option<&'static str>,
        dc: Option<i32>,
    },
    /// Its save fell short `by` enough for something `worse`. An `Afflicts` or a `Shrugs` follows.
    FailsBadly {
        who: String,
        by: i32,
    },
    /// It would have been given, but the creature is immune.
    Shrugs {
        who: String,
        condition: String,
    },
    /// The `D20` that follows is a save to end this condition.
    Struggles {
        who: String,
        condition: String,
    },
    /// One that was given in this fight ends. Those that last to the fight's end do so with no event.
    Lifts {
        who: String,
        condition: String,
        by: Relief,
        /// The member still has it, from a trial or a house rule.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        lingers: bool,
    },
    /// One name of monster tests its morale. `left` of them leave.
    Morale {
        monster: String,
        after: Dismay,
        dice: [i32; 2],
        morale: i32,
        left: i32,
    },
    /// This damage would fell it. On a success, the `Hurt` or `Wounds` that follows has only what leaves it 1.
    StaysUp {
        who: String,
        damage: i32,
        roll: Rolled,
        success: bool,
    },
    /// It would have regained hit points, but for these conditions.
    CannotHeal {
        who: String,
        conditions: Vec<String>,
    },
    /// A monster takes `damage`, after any halving and scaling.
    Wounds {
        monster: String,
        damage: i32,
        hp: i32,
    },
    /// A member takes `damage`, and loses it from these.
    Hurt {
        member: String,
        damage: i32,
        temp_hp: i32,
        sdc: i32,
        blood: i32,
        blood_left: i32,
    },
    /// Blood lost to damage or to a lower maximum, by color.
    Bleeds {
        member: String,
        colors: IndexMap<&'static str, i32>,
    },
    Flees {
        slowest: i32,
        fastest_monster: i32,
        /// The monsters are still surprised, and get no parting turn whatever their speed.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        unnoticed: bool,
    },
    FightEnds {
        outcome: Outcome,
        rounds: i32,
    },
    Recovers {
        member: String,
        success: bool,
    },
    /// What a fight adds to a tally is `earned` × `multiplier` ÷ `shared_by`. A `PoolChanges` follows if it moves.
    Earns {
        who: String,
        pool: Option<String>,
        earned: i32,
        multiplier: i32,
        shared_by: i32,
    },
    PoolChanges {
        who: String,
        pool: Option<String>,
        by: i32,
        tally: i32,
        rank: i32,
        rank_before: i32,
    },
    Heals {
        member: String,
        by: Healing,
        roll: Rolled,
        color: Option<&'static str>,
        regained: i32,
        blood: i32,
    },
    RegainsSdc {
        member: String,
        regained: i32,
        sdc: i32,
    },

    /// The member wants a bite after the fight. A `Served` follows if there is food.
    Snacks {
        member: String,
    },
    /// An encounter's `on_win` begins, and its effects follow.
    Reward {
        encounter: String,
    },
    Marches {
        miles: i32,
    },
    /// A stop. What is bought follows, and then its effects.
    Visits {
        stop: String,
    },
    Buys {
        food: String,
        wanted: Rolled,
        rations: i32,
        copper_each: i32,
    },
    Camp {
        has_heat: bool,
        cook: Option<String>,
    },
    /// A serving leaves the pantry. If it is cooked a check may follow; a `Meal` does if it is a whole portion.
    Served {
        member: String,
        #[serde(serialize_with = "units_by_name")]
        foods: IndexMap<String, i32>,
    },
    Meal {
        member: String,
        cooking: Cooking,
    },
    MealBonus {
        member: String,
        face: i32,
        bonus: Option<&'static str>,
    },
    MealPoints {
        member: String,
        roll: Rolled,
    },
    /// One point of a meal. `face` is `None` where special gear chose the color.
    Digests {
        member: String,
        face: Option<i32>,
        color: &'static str,
        healed: bool,
        replaced: Option<&'static str>,
    },
    /// Starting supplies eaten at this camp, with a ration's price.
    EatsSupplies {
        food: String,
        #[serde(rename = "rations", serialize_with = "units")]
        hundredths: i32,
        #[serde(rename = "copper_each")]
        copper: i32,
    },
    Fasts {
        member: String,
    },
    Drinks {
        member: String,
        #[serde(rename = "water", serialize_with = "units")]
        hundredths: i32,
        #[serde(serialize_with = "units")]
        need: i32,
        from_source: bool,
    },

    /// The day's food against the need. `fat` is what is stored afterward.
    Reckons {
        member: String,
        #[serde(serialize_with = "units")]
        eaten: i32,
        #[serde(serialize_with = "units")]
        need: i32,
        #[serde(serialize_with = "units")]
        fat: i32,
        hungry: bool,
        starving: bool,
        thirsty: bool,
    },
    Unfed {
        member: String,
        days: i32,
    },
    Weakens {
        member: String,
        by: Want,
        abilities: Vec<&'static str>,
        points: i32,
    },
    /// A point of an ability comes back with rest, or CON with food.
    Mends {
        member: String,
        ability: &'static str,
        points: i32,
    },
    ComaSave {
        member: String,
        die: i32,
        target: i32,
        success: bool,
    },
    /// The sun fills the batteries.
    Sunshine,
    Burns {
        member: String,
        #[serde(rename = "fuel", serialize_with = "units")]
        hundredths: i32,
        paid: bool,
        #[serde(serialize_with = "units")]
        left: i32,
    },
    /// One that meals, the body, a trial or a house rule gives, or `comatose` or `stopped`.
    Condition {
        member: String,
        condition: String,
        gained: bool,
    },
    MaxBlood {
        member: String,
        max_blood: i32,
    },

    HouseRule {
        name: String,
        at: &'static str,
        member: String,
    },
    /// Damage from a trial or a house rule. A `Hurt` follows.
    Harm {
        member: String,
        roll: Rolled,
    },
    /// An effect sets a counter, or adds to one of the party's, for which there is no `member`.
    Counts {
        member: Option<String>,
        counter: String,
        roll: Rolled,
        #[serde(rename = "set")]
        is_set: bool,
        value: i32,
    },
    /// An effect on a score, `speed`, `max_blood` or a member's counter. `by` is what really changed.
    Changes {
        member: String,
        what: String,
        roll: Rolled,
        by: i32,
    },
    /// An effect on the pantry. A gain is a `Finds` as well.
    ChangesFood {
        food: String,
        roll: Rolled,
        #[serde(rename = "by", serialize_with = "units")]
        hundredths: i32,
    },
    ChangesWater {
        roll: Rolled,
        #[serde(rename = "by", serialize_with = "units")]
        hundredths: i32,
    },
    ChangesGold {
        roll: Rolled,
        #[serde(rename = "by", serialize_with = "units")]
        copper: i32,
    },
    ChangesMiles {
        roll: Rolled,
        by: i32,
    },
    Spoils {
        food: String,
        #[serde(rename = "rations", serialize_with = "units")]
        hundredths: i32,
    },
    Dies {
        member: String,
        cause: Cause,
    },
    Arrives,
}

fn units<S: Serializer>(hundredths: &i32, serializer: S) -> Result<S::Ok, S::Error> {
    in_units(*hundredths).serialize(serializer)
}

fn units_by_name<S: Serializer>(amounts: &IndexMap<String, i32>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(amounts.iter().map(|(name, hundredths)| (name, in_units(*hundredths))))
}

fn by_side<S: Serializer>(rolls: &Option<[(i32, i32); 2]>, serializer: S) -> Result<S::Ok, S::Error> {
    let side = |(die, bonus)| IndexMap::from([("die", die), ("bonus", bonus)]);
    let sides = |[party, monsters]: [_; 2]| IndexMap::from([("party", side(party)), ("monsters", side(monsters))]);
    rolls.map(sides).serialize(serializer)
}
