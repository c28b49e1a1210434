//! A game master with a pencil: follows a story's events, keeps the books, and checks each sum. In a fight it knows
//! from the scenario's text what must come next, and takes only the dice from the story.

mod attacks;
mod blows;
mod books;
mod creatures;
mod falls;
mod rolls;
mod rounds;
mod sheets;
mod turns;

use serde_json::Value;

use self::books::Books;
use self::creatures::Creature;
use self::rolls::{Rolls, has_true_dice};
pub use self::sheets::{Rules, with_open_dice};
use super::{number, word};

/// These follow from the event before them, and are read along with it.
const CONSEQUENCES: [&str; 10] = [
    "bleeds",
    "condition",
    "max_blood",
    "dies",
    "steps_up",
    "changes",
    "changes_food",
    "changes_water",
    "finds",
    "pool_changes",
];

struct Referee<'a> {
    rules: &'a Rules,
    story: &'a Value,
    events: &'a [Value],
    /// How many of `events` have been read.
    read: usize,
    rolls: Rolls,
    books: Books,
    /// The members, and then the monsters of the fight at hand.
    creatures: Vec<Creature<'a>>,
    /// Rolled ahead of that fight.
    hit_points: Vec<&'a Value>,
    encounter: &'a str,
    round: i64,
    is_one_side_surprised: bool,
}

pub fn check(story: &Value, rules: &Rules) {
    let mut referee = Referee {
        rules,
        story,
        events: story["events"].as_array().unwrap(),
        read: 0,
        rolls: Rolls::default(),
        books: Books::default(),
        creatures: Vec::new(),
        hit_points: Vec::new(),
        encounter: "",
        round: 0,
        is_one_side_surprised: false,
    };
    while referee.read < referee.events.len() {
        let event = referee.read_one();
        match word(event, "event") {
            "hit_points" => referee.hit_points.push(event),
            "reaction" => {
                referee.rules_that(referee.is_next("fight") || event["hostile"] == false, "hostile monsters fight");
                referee.hit_points.retain(|_| event["hostile"] == true);
            }
            "fight" => referee.fight(event),
            _ => {}
        }
    }
}

#[track_caller]
fn whole(object: &Value, field: &str) -> i64 {
    number(object, field) as i64
}

impl<'a> Referee<'a> {
    #[track_caller]
    fn rules_that(&self, holds: bool, rule: &str) {
        let around = &self.events[self.read.saturating_sub(12)..self.events.len().min(self.read + 2)];
        let (scenario, expedition) = (&self.story["scenario"], &self.story["expedition"]);
        let lines = || around.iter().map(Value::to_string).collect::<Vec<_>>().join("\n");
        assert!(holds, "{scenario} expedition {expedition} breaks the rule that {rule}:\n{}", lines());
    }

    /// New damage that a point has bought.
    fn is_reroll(&self, at: usize) -> bool {
        self.events[at]["event"] == "damage" && self.events[at + 1]["event"] == "rerolls"
    }

    fn read_one(&mut self) -> &'a Value {
        let (event, is_reroll) = (&self.events[self.read], self.is_reroll(self.read));
        self.read += 1;
        let adds_up = self.rolls.follows(event, is_reroll, self.rules.dial("tint", "spend") == "before")
            & self.books.follows_blood(event)
            & self.books.follows_food(event);
        self.rules_that(adds_up && has_true_dice(event), "sums add up");
        self.mark_sheets(event);
        event
    }

    /// The events to come, but for what is spent on rolls.
    fn coming(&self) -> impl Iterator<Item = (usize, &'a Value)> {
        let is_spending = |event| ["spends_blood", "spends_points", "rerolls"].contains(&word(event, "event"));
        let rest = self.events.iter().enumerate().skip(self.read);
        rest.filter(move |(at, event)| !is_spending(event) && !self.is_reroll(*at))
    }

    fn peek(&self) -> &'a Value {
        self.coming().next().unwrap().1
    }

    fn is_next(&self, kind: &str) -> bool {
        self.peek()["event"] == kind
    }

    /// Reads the next event, which must be of this kind, and its consequences.
    #[track_caller]
    fn take(&mut self, kind: &str) -> &'a Value {
        let (at, event) = self.coming().next().unwrap();
        self.rules_that(event["event"] == kind, &format!("`{kind}` comes next"));
        while self.read <= at {
            self.read_one();
        }
        self.read_consequences();
        event
    }

    /// Reads what is spent on the roll at hand.
    fn read_spending(&mut self) {
        let (next, _) = self.coming().next().unwrap();
        while self.read < next {
            self.read_one();
        }
    }

    fn read_consequences(&mut self) {
        while CONSEQUENCES.contains(&word(&self.events[self.read], "event")) {
            self.read_one();
        }
    }

    /// The same, for an event about this creature.
    #[track_caller]
    fn take_for(&mut self, kind: &str, who: usize) -> &'a Value {
        let (event, name) = (self.take(kind), &self.creatures[who].name);
        let is_named = ["who", "member", "monster"].iter().any(|field| event[field] == *name);
        self.rules_that(is_named, &format!("this `{kind}` is {name}'s"));
        event
    }
}
