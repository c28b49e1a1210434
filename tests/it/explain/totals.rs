//! A run's metrics, worked out from its stories alone.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{events, number, word};
use crate::support::percentile;

/// Each metric's numerator and denominator, and each outcome's values.
#[derive(Default)]
pub struct Totals(BTreeMap<String, (f64, f64)>, BTreeMap<String, Vec<f64>>);

impl Totals {
    /// `None` for a mean over nobody.
    pub fn value(&self, metric: &str) -> Option<f64> {
        if let Some((outcome, percent)) = percentile(metric) {
            let mut values = self.1.get(outcome)?.clone();
            values.sort_by(f64::total_cmp);
            return Some(values[(values.len() * percent).div_ceil(100) - 1]);
        }
        if metric.starts_with("fights.") || metric.starts_with("wipe.") {
            return Some(self.0.get(metric).map_or(0.0, |(times, _)| *times) / self.0["wipe"].1);
        }
        if metric.starts_with("death.fight.") {
            return Some(self.0.get(metric).map_or(0.0, |(dead, _)| *dead) / self.0["survival"].1);
        }
        self.0.get(metric).filter(|(_, among)| *among > 0.0).map(|(sum, among)| sum / among)
    }

    fn add(&mut self, metric: &str, amount: f64, among: f64) {
        let (sum, count) = self.0.entry(metric.into()).or_default();
        (*sum, *count) = (*sum + amount, *count + among);
    }

    fn outcome(&mut self, name: &str, value: f64) {
        self.add(name, value, 1.0);
        self.1.entry(name.into()).or_default().push(value);
    }

    fn share(&mut self, metric: &str, holds: bool) {
        self.add(metric, f64::from(holds), 1.0);
    }

    /// `pools` are the names of the run's `pool.` metrics.
    pub fn count(&mut self, story: &Value, pools: &[&str]) {
        let members = events(story, "day_ends").last().unwrap()["members"].as_array().unwrap();
        let heads = members.len() as f64;
        let sum = |kind, of: &dyn Fn(&Value) -> f64| events(story, kind).map(of).sum::<f64>();
        let count = |kind, field: &str, value: &str| sum(kind, &|event| f64::from(event[field] == value));

        let alive = members.iter().filter(|member| member["alive"] == true).count() as f64;
        let arrival = events(story, "arrives").next().map(|event| number(story, "days") - number(event, "day"));
        self.add("survival", alive, heads);
        self.share("wipe", alive == 0.0);
        self.share("all_survive", alive == heads);
        self.share("arrival", arrival.is_some());
        let living =
            |event: &Value| event["members"].as_array().unwrap().iter().filter(|it| it["alive"] == true).count();
        let nights = events(story, "day_ends").skip(1).map(living).sum::<usize>() as f64;
        self.add("days_survived", nights + alive * arrival.unwrap_or(0.0), heads);
        for cause in ["fight", "trial", "starvation", "thirst", "cannibalized", "house_rule"] {
            self.add(&format!("death.{cause}"), count("dies", "cause", cause), heads);
        }
        members.iter().for_each(|member| self.count_member(story, member, pools));

        self.outcome("deaths", heads - alive);
        events(story, "dies").take(1).for_each(|death| self.outcome("first_death", number(death, "day")));
        self.outcome("days_played", events(story, "day_begins").count() as f64);
        self.outcome("miles", sum("marches", &|event| number(event, "miles")));
        self.outcome("fights", events(story, "fight").count() as f64);
        for (fight, end) in events(story, "fight").zip(events(story, "fight_ends")) {
            self.share("fight_win", end["outcome"] == "won");
            self.share(&format!("fight_win.{}", word(fight, "encounter")), end["outcome"] == "won");
            self.add("fight_rounds", number(end, "rounds"), 1.0);
            self.add(&format!("fights.{}", word(fight, "encounter")), 1.0, 0.0);
        }

        self.add("fights_avoided", sum("reaction", &|event| f64::from(event["hostile"] == false)), 1.0);

        let (mut encounter, mut is_rout, mut in_fight, mut dead) = ("", false, false, 0.0);
        for event in story["events"].as_array().unwrap() {
            match word(event, "event") {
                "fight" => (encounter, in_fight) = (word(event, "encounter"), true),
                "hurt" if in_fight => {
                    let lost = ["temp_hp", "sdc", "blood"].map(|part| number(event, part)).iter().sum();
                    self.add(&format!("member.{}.damage_taken", key(word(event, "member"))), lost, 0.0);
                }
                "morale" => is_rout |= event["left"] != 0,
                "fight_ends" => {
                    in_fight = false;
                    self.share("fight_rout", std::mem::take(&mut is_rout));
                }
                "dies" => {
                    dead += 1.0;
                    if event["cause"] == "fight" {
                        self.add(&format!("death.fight.{encounter}"), 1.0, 0.0);
                        self.add(&format!("wipe.{encounter}"), f64::from(dead == heads), 0.0);
                    }
                }
                _ => {}
            }
        }

        let healing = |by: &str| sum("heals", &|event| f64::from(event["by"] == by) * number(event, "regained"));
        let [sickened, exhausted] = days_afflicted(story);
        let points_lost = |event: &Value| number(event, "points") * event["abilities"].as_array().unwrap().len() as f64;
        for (metric, amount) in [
            ("healing.meals", sum("digests", &|event| f64::from(event["healed"] == true))),
            ("healing.breath", healing("breath")),
            ("healing.night", healing("night")),
            ("healing.house_rule", healing("effect")),
            ("healing.fight", healing("action") + healing("regeneration") + healing("absorption")),
            ("blood_spent", sum("spends_blood", &|event| number(event, "points"))),
            ("pool_spent", sum("spends_points", &|it| f64::from(!it["pool"].is_null()) * number(it, "points"))),
            ("days.unfed", sum("unfed", &|_| 1.0)),
            ("days.hungry", sum("reckons", &|event| f64::from(event["hungry"] == true))),
            ("days.thirsty", sum("reckons", &|event| f64::from(event["thirsty"] == true))),
            ("days.sickened", sickened),
            ("days.exhausted", exhausted),
            ("ability_loss", sum("weakens", &points_lost)),
        ] {
            self.add(metric, amount, heads);
        }
        for (metric, amount) in [
            ("food_cost", sum("eats_supplies", &|it| number(it, "rations") * number(it, "copper_each")) / 100.0),
            ("gear_cost", sum("sets_out", &|event| number(event, "gear_copper")) / 100.0),
            ("food_found", sum("finds", &|event| number(event, "rations"))),
            ("food_spoiled", sum("spoils", &|event| number(event, "rations"))),
        ] {
            self.add(metric, amount, 1.0);
        }
        let meals = events(story, "meal").count() as f64;
        self.add("meals.cooked", count("meal", "cooking", "cooked"), meals);
        self.add("meals.ruined", count("meal", "cooking", "ruined"), meals);
        self.add("meals.bonus", sum("meal_bonus", &|event| f64::from(!event["bonus"].is_null())), meals);
    }

    fn count_member(&mut self, story: &Value, member: &Value, pools: &[&str]) {
        let key = key(word(member, "name"));
        self.add(&format!("member.{key}.damage_taken"), 0.0, 1.0);
        self.share(&format!("survival.{key}"), member["alive"] == true);
        if member["alive"] == false {
            return;
        }
        let reckoning = events(story, "reckons").filter(|event| event["member"] == member["name"]).last();
        let mut means = vec![
            ("blood".to_owned(), number(member, "blood")),
            ("obese".into(), f64::from(member["conditions"].as_array().unwrap().contains(&"obese".into()))),
            ("starving".into(), f64::from(reckoning.is_some_and(|event| event["starving"] == true))),
        ];
        let held = |group: &str, name: &str| member[group][name].as_f64().unwrap_or(0.0);
        means.extend(["red", "green", "blue", "black", "white"].map(|it| (format!("blood.{it}"), held("colors", it))));
        means.extend(pools.iter().map(|pool| (format!("pool.{pool}"), held("ranks", pool))));
        for (metric, amount) in means {
            self.add(&metric, amount, 1.0);
            self.add(&format!("member.{key}.{metric}"), amount, 1.0);
        }
    }
}

/// Copies are numbered after a space.
fn key(member: &str) -> &str {
    member.split(' ').next().unwrap()
}

/// Camps that members leave sickened, and reckonings that they end exhausted.
fn days_afflicted(story: &Value) -> [f64; 2] {
    let (mut held, mut days) = (BTreeSet::new(), [0.0; 2]);
    let (mut in_camp, mut before_night) = (false, false);
    for event in story["events"].as_array().unwrap() {
        let kind = word(event, "event");
        let having = |condition| held.iter().filter(|(_, it)| *it == condition).count() as f64;
        if in_camp && ["house_rule", "reckons", "unfed", "burns", "dies", "day_ends"].contains(&kind) {
            (in_camp, days[0]) = (false, days[0] + having("sickened"));
        }
        if before_night && (kind == "day_ends" || event["at"] == "night") {
            (before_night, days[1]) = (false, days[1] + having("exhausted"));
        }
        match kind {
            "camp" => (in_camp, before_night) = (true, true),
            "condition" if event["gained"] == true => {
                _ = held.insert((word(event, "member"), word(event, "condition")))
            }
            "condition" => _ = held.remove(&(word(event, "member"), word(event, "condition"))),
            "dies" => {
                // One who dies at the reckoning has ended it too.
                let at_reckoning = ["starvation", "thirst", "cannibalized"].contains(&word(event, "cause"));
                days[1] += f64::from(at_reckoning && held.contains(&(word(event, "member"), "exhausted")));
                held.retain(|(member, _)| event["member"] != *member);
            }
            _ => {}
        }
    }
    days
}
