//! Answers that take more than one dial.

use itertools::Itertools;

use super::resolved::Scenario;
use crate::dials::{Color, Formula, Member, Module, Monster, Name, Taxonomy, fold};
use crate::formula::{Expr, Op, Range};

/// The name of the pool that serves against every monster.
pub const GENERAL: &str = "general";

/// The built-in kits, from the least.
const KITS: [&str; 4] = ["none", "basic", "large", "kitchen"];

impl Scenario {
    pub fn is_on(&self, module: Module) -> bool {
        match module {
            Module::Tint => self.tint.enabled,
            Module::Meals => self.meals.enabled,
            Module::Pools => self.pools.enabled,
            Module::Body => self.body.enabled,
        }
    }

    /// What the players call what a wound takes.
    pub fn blood_word(&self) -> &'static str {
        if self.tint.enabled { "Blood" } else { "hit points" }
    }

    /// Members, copies included.
    pub fn headcount(&self) -> i32 {
        self.party.values().map(|member| member.count.cast_signed()).sum()
    }

    /// Bounds that a formula is sure to keep in this scenario, during a fight or outside one.
    pub(super) fn bounds(&self, formula: &Formula, in_fight: bool) -> Range {
        self.bounds_given(formula, in_fight, &|_| None)
    }

    /// The same, where more is `known` of some names.
    pub(super) fn bounds_given(
        &self,
        formula: &Formula,
        in_fight: bool,
        known: &dyn Fn(&Name) -> Option<Range>,
    ) -> Range {
        let usual = |name: &Name| match name {
            Name::Day => Range::new(0, self.days.into()),
            Name::Alive | Name::Standing => Range::new(0, self.headcount()),
            Name::Round | Name::Foes | Name::WeakestFoe | Name::StrongestFoe if !in_fight => Range::exactly(0),
            Name::PartySurprised | Name::FoesSurprised if !in_fight => Range::exactly(0),
            Name::Round => Range::new(0, self.fight.max_rounds),
            _ => name.range(),
        };
        bounds(&formula.expr, &|name| known(name).unwrap_or_else(|| usual(name)))
    }

    /// A member's ranking of all the colors, from the most wanted.
    pub fn colors_of(&self, member: &Member) -> [Color; 5] {
        let attack_color = self.tint.feeds.color(member.attack_ability);
        let mut colors = Color::ALL;
        colors.sort_by_key(|color| {
            member.tactics.colors.iter().chain([attack_color]).take_while(|c| *c != color).count()
        });
        colors
    }

    /// Every food, in the order in which a member eats them.
    pub fn menu_of<'a>(&'a self, member: &'a Member) -> Vec<&'a str> {
        let usual = self.foods.iter().sorted_by_key(|(name, food)| (std::cmp::Reverse(food.spoil_chance), *name));
        member.tactics.menu.iter().chain(usual.map(|(name, _)| name)).map(String::as_str).unique().collect()
    }

    /// Whether the party's kit is at least `tint.special_gear`. A designer's own kit is ranked by its bonus.
    pub fn has_special_gear(&self) -> bool {
        let (carried, needed) = (&self.supplies.kit, &self.tint.special_gear);
        match [carried, needed].map(|kit| KITS.iter().position(|built_in| built_in == kit)) {
            [Some(carried), Some(needed)] => carried >= needed,
            _ => self.kits[carried].bonus >= self.kits[needed].bonus,
        }
    }

    /// The kind, under `pools.taxonomy`, of the monster with this key in `monsters`.
    pub fn kind_of<'a>(&'a self, monster: &'a str) -> &'a str {
        match self.pools.taxonomy {
            Taxonomy::Name => monster,
            Taxonomy::Family => &self.monsters[monster].family,
            Taxonomy::Type => &self.monsters[monster].r#type,
        }
    }

    /// Every kind that has a pool: those that the encounters use, and any other that the scenario names as a pool.
    pub fn kinds(&self) -> Vec<&str> {
        self.monsters.keys().map(|monster| self.kind_of(monster)).unique().collect()
    }

    /// Where in [`Scenario::kinds`] a name from `pools`, `tally` or `pool.KIND` points; `None` is the general pool.
    pub fn pool_index(&self, name: &str) -> Option<usize> {
        let kinds = self.kinds();
        let name = Some(fold(name)).filter(|name| name != GENERAL)?;
        kinds.iter().position(|kind| fold(kind) == name).or_else(|| {
            let monster = self.monsters.keys().find(|monster| fold(monster) == name)?;
            kinds.iter().position(|kind| *kind == self.kind_of(monster))
        })
    }

    /// A member's starting rank in a pool; the greatest, where several of their `pools` name it.
    pub fn starting_rank(&self, member: &Member, pool: Option<usize>) -> i32 {
        member.pools.iter().filter(|(name, _)| self.pool_index(name) == pool).map(|(_, rank)| *rank).max().unwrap_or(0)
    }

    /// The monsters that set a kind's first limit: those that the encounters use, or else all. Never empty.
    pub fn monsters_of_kind(&self, kind: &str) -> Vec<&Monster> {
        let all = self.monsters.iter().filter(|(name, _)| self.kind_of(name) == kind);
        let is_met = |name: &String| self.encounters.values().any(|encounter| encounter.monsters.contains_key(name));
        all.max_set_by_key(|(name, _)| is_met(name)).into_iter().map(|(_, monster)| monster).collect()
    }
}

/// As [`Expr::range`], and it also sees that two values which cannot meet are never equal.
fn bounds(expr: &Expr<Name>, of_name: &impl Fn(&Name) -> Range) -> Range {
    let Expr::Binary(op, parts) = expr else { return expr.range(of_name) };
    let [a, b] = parts.each_ref().map(|part| bounds(part, of_name));
    match op {
        Op::Eq | Op::Ne if a.high < b.low || b.high < a.low => Range::exactly((*op == Op::Ne).into()),
        _ => op.range(a, b),
    }
}
