//! One entry of `attacks`, the deed of an action, or an `on_hit`.

use super::compiler::Site;
use super::formula::{Formula, Use};
use crate::dials::{self, Aim, Name, Occasion, OnHit, Save, Side, Strike, Worse, limits};
use crate::formula::{Expr, Op};

pub struct Attack {
    pub manner: Manner,
    /// Its manner is `Manner::plain`, with its creature's usual aim.
    pub is_plain: bool,
    /// It is aimed at a foe, and its manner is `simple` or, for an `on_hit`, that of a `simple_rider`.
    pub is_simple: bool,
    /// `None` if it is always `most`.
    pub count: Option<Formula>,
    /// The most that `count` can be.
    pub most: i32,
    pub side: Side,
    pub aim: Aim,
    pub targets: Targets,
    /// The place among the scenario's conditions of the one that its target must have.
    pub against: Option<usize>,
    /// Its side may have nobody for it to aim at, though the fight goes on.
    pub may_find_none: bool,
    pub ranged: bool,
    /// A back rank may be out of its reach.
    pub minds_ranks: bool,
    /// Added to the attack roll or, with a save, that save's DC.
    pub bonus_or_dc: Formula,
    /// Its own `advantage` and `disadvantage`.
    pub edge: [Formula; 2],
    pub heal: Option<Formula>,
    /// It is 0 if there is none.
    pub damage: Part,
    /// With the weapon's size, without and with a critical.
    pub mean_damage: [Formula; 2],
    pub extras: Vec<Part>,
    pub gift: Option<Gift>,
    /// What a save that fails by so much gives as well.
    pub worse: Option<(i32, Gift)>,
    pub on_hit: Option<Box<Attack>>,
    /// If it has a save: the types of damage and the conditions that failing it brings, by all their names.
    pub stakes: Vec<String>,
}

/// Which steps an attack goes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Manner {
    pub reach: Reach,
    pub landing: Landing,
    /// The lowest natural roll that is a critical.
    pub critical: i16,
    pub half: bool,
    /// It can land on several creatures at once: it is an area, or an area's `on_hit`.
    pub is_crowded: bool,
    pub has_edge: bool,
    pub heals: bool,
    pub has_damage: bool,
    pub has_extras: bool,
    /// It gives a condition, or has an `on_hit`.
    pub has_sequel: bool,
}

/// How its targets are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// One of all the foes who stand: the first, or any.
    First,
    Random,
    /// One of them, by `aim` and ranks.
    Chosen,
    /// One of its own side.
    Ally,
    /// Several, to be struck all at once.
    Area,
    /// In the same way, to be struck one after another.
    Volley,
    /// It is an `on_hit`, and follows whom its attack struck.
    Rider,
}

pub enum Targets {
    One,
    Count(Formula),
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landing {
    Roll,
    Save(Save),
    Always,
}

/// Damage of one type.
pub struct Part {
    pub formula: Formula,
    pub type_name: Option<String>,
    /// The names by which defenses know it.
    pub types: Vec<usize>,
}

/// A condition that is given.
pub struct Gift {
    /// Its place among the scenario's conditions.
    pub condition: usize,
    pub rounds: Option<Formula>,
    pub save_ends: Option<Save>,
}

/// What a creature brings to each of its attacks.
#[derive(Clone, Copy)]
pub(super) struct Arms<'a> {
    pub site: Site<'a>,
    pub aim: Aim,
    pub weapon_size: Option<&'a Expr<Name>>,
    pub is_magic: bool,
    /// Some of its foes may be in the back rank.
    pub meets_ranks: bool,
}

impl Manner {
    /// One attack roll against one foe, for one roll of damage.
    pub const fn plain(reach: Reach) -> Manner {
        Manner {
            reach,
            landing: Landing::Roll,
            critical: 20,
            half: false,
            is_crowded: false,
            has_edge: false,
            heals: false,
            has_damage: true,
            has_extras: false,
            has_sequel: false,
        }
    }

    /// The nearest manner with one attack roll against one foe, for one roll of damage. Anything may follow that.
    #[inline(always)]
    pub fn simple(self) -> Manner {
        let reach = match self.reach {
            Reach::Random => Reach::Random,
            _ => Reach::Chosen,
        };
        Manner { critical: self.critical, has_edge: self.has_edge, has_sequel: self.has_sequel, ..Manner::plain(reach) }
    }

    /// The nearest manner of an `on_hit` that follows a blow at one foe.
    #[inline(always)]
    pub fn simple_rider(self) -> Manner {
        let landing = if self.landing == Landing::Roll { Landing::Always } else { self.landing };
        let Manner { half, has_damage, has_sequel, .. } = self;
        Manner { landing, half, has_damage, has_sequel, ..Manner::plain(Reach::Rider) }
    }

    /// Its target, its d20 and its damage come from one hand.
    #[inline(always)]
    pub fn shares_a_hand(self) -> bool {
        let is_saved = matches!(self.landing, Landing::Save(_));
        self.landing == Landing::Roll
            || matches!(self.reach, Reach::First | Reach::Random)
            || (is_saved && !self.is_crowded)
    }

    /// Its damage is one roll, for one target.
    #[inline(always)]
    pub fn deals_its_roll(self) -> bool {
        !(self.is_crowded || self.has_extras)
    }
}

impl Reach {
    /// That of a member's plain attack, and that of a monster's.
    pub const OF_MEMBERS: Reach = Reach::First;
    pub const OF_MONSTERS: Reach = Reach::Random;
}

impl Attack {
    pub(super) fn new(arms: Arms, attack: &dials::Attack, action: Option<&dials::Action>) -> Attack {
        let (side, heal) = action.map_or((Side::Foes, None), |action| (action.side, action.heal.as_ref()));
        let (site, strike, edge) = (arms.site, &attack.strike, &attack.edge);
        let count = site.compile(&attack.count, Use::UpTo(limits::ATTACKS, "attacks in a turn"));
        let targets = match &attack.targets {
            _ if side == Side::Own => Targets::One,
            dials::Targets::All => Targets::All,
            dials::Targets::Count(count) if count.expr.constant() == Some(1) => Targets::One,
            dials::Targets::Count(count) => {
                Targets::Count(site.compile(count, Use::Between(0, limits::MONSTERS_IN_A_FIGHT)))
            }
        };
        let landing = match strike.save {
            _ if side != Side::Foes || attack.always_hits => Landing::Always,
            Some(save) => Landing::Save(save),
            None => Landing::Roll,
        };
        let aim = attack.target.unwrap_or(if side == Side::Foes { arms.aim } else { Aim::Weakest });
        let minds_ranks = side == Side::Foes && arms.meets_ranks && !attack.ranged;
        let against = attack.against.as_ref().and_then(|name| site.compiler.scenario.conditions.get_index_of(name));
        let is_last_gift = side != Side::Foes && action.is_some_and(|action| action.at == Occasion::Fall);
        let may_find_none = against.is_some() || is_last_gift;
        let reach = match (&targets, aim) {
            // Only these two allow for finding no target.
            _ if may_find_none && landing == Landing::Roll => Reach::Volley,
            _ if may_find_none => Reach::Area,
            (Targets::Count(_) | Targets::All, _) if landing == Landing::Roll => Reach::Volley,
            (Targets::Count(_) | Targets::All, _) => Reach::Area,
            _ if side != Side::Foes => Reach::Ally,
            _ if minds_ranks => Reach::Chosen,
            (_, Aim::First) => Reach::First,
            (_, Aim::Random) => Reach::Random,
            _ => Reach::Chosen,
        };
        let edge = [&edge.advantage, &edge.disadvantage].map(|formula| site.compile(formula, Use::Any));
        let mean = |damage: Expr<Name>| {
            let damage =
                arms.weapon_size.into_iter().fold(damage, |sum, size| Expr::binary(Op::Add, sum, size.clone()));
            site.compile_expr(&damage.average(), "", Use::Any)
        };
        let damage = attack.damage.as_ref().map_or(Expr::Number(0), |damage| damage.expr.clone());
        let is_crowded = reach == Reach::Area;
        let manner = Manner {
            reach,
            landing,
            critical: attack.edge.critical as i16,
            half: strike.half && landing != Landing::Always,
            is_crowded,
            has_edge: edge.iter().any(|edge| edge.program.constant() != Some(0)),
            heals: heal.is_some(),
            has_damage: attack.damage.is_some(),
            has_extras: !attack.extra.is_empty(),
            has_sequel: strike.conditions().next().is_some() || attack.on_hit.is_some(),
        };
        let extra = |it: &dials::Extra| Part::new(site, Some(&it.damage), &it.r#type, it.r#type.as_deref());
        Attack {
            manner,
            is_plain: manner
                == Manner::plain(if site.sheet.is_some() { Reach::OF_MEMBERS } else { Reach::OF_MONSTERS }),
            is_simple: side == Side::Foes && manner == manner.simple(),
            most: count.program.range.high,
            count: count.program.constant().is_none_or(|count| count > limits::ATTACKS).then_some(count),
            side,
            aim,
            targets,
            against,
            may_find_none,
            ranged: attack.ranged,
            minds_ranks,
            bonus_or_dc: site.compile(strike.dc.as_ref().unwrap_or(&attack.bonus), Use::BONUS),
            edge,
            heal: heal.map(|heal| site.compile(heal, Use::POINTS)),
            damage: Part::new(site, attack.damage.as_ref(), &strike.r#type, attack.damage_types(arms.is_magic)),
            mean_damage: [mean(damage.clone()), mean(damage.doubled())],
            extras: attack.extra.iter().map(extra).collect(),
            gift: Gift::new(site, strike),
            worse: Gift::worse(site, strike).filter(|_| landing != Landing::Always),
            on_hit: attack.on_hit.as_ref().map(|on_hit| Box::new(Attack::rider(site, on_hit, side, is_crowded))),
            stakes: match landing {
                Landing::Save(_) => {
                    let unsaved = attack.on_hit.iter().filter(|on_hit| on_hit.strike.save.is_none());
                    let later = unsaved.flat_map(|on_hit| stakes(site, &on_hit.strike, &on_hit.damage));
                    let extras = attack.extra.iter().filter_map(|extra| extra.r#type.clone());
                    stakes(site, strike, &attack.damage).into_iter().chain(extras).chain(later).collect()
                }
                _ => Vec::new(),
            },
        }
    }

    fn rider(site: Site, OnHit { damage, strike }: &OnHit, side: Side, is_crowded: bool) -> Attack {
        Attack {
            manner: Manner {
                landing: strike.save.map_or(Landing::Always, Landing::Save),
                half: strike.half,
                is_crowded,
                has_damage: damage.is_some(),
                has_sequel: strike.conditions().next().is_some(),
                ..Manner::plain(Reach::Rider)
            },
            is_plain: false,
            is_simple: side == Side::Foes && !is_crowded,
            count: None,
            most: 1,
            side,
            aim: Aim::First,
            targets: Targets::All,
            against: None,
            may_find_none: false,
            ranged: false,
            minds_ranks: false,
            bonus_or_dc: strike.dc.as_ref().map_or_else(|| site.constant(0), |dc| site.compile(dc, Use::BONUS)),
            edge: [0; 2].map(|never| site.constant(never)),
            heal: None,
            damage: Part::new(site, damage.as_ref(), &strike.r#type, strike.r#type.as_deref()),
            mean_damage: [0; 2].map(|mean| site.constant(mean)),
            extras: Vec::new(),
            gift: Gift::new(site, strike),
            worse: Gift::worse(site, strike),
            on_hit: None,
            stakes: stakes(site, strike, damage),
        }
    }

    /// It can touch only the first standing foe, and nothing of it outlasts that foe.
    pub(super) fn suits_a_queue(&self) -> bool {
        let is_at_first = self.aim == Aim::First && matches!(self.targets, Targets::One) && self.against.is_none();
        self.side != Side::Foes || (is_at_first && !self.manner.heals && !self.manner.has_sequel)
    }

    /// Those of its `on_hit` too.
    pub(super) fn gifts(&self) -> impl Iterator<Item = &Gift> {
        let strikes = [self].into_iter().chain(self.on_hit.as_deref());
        strikes.flat_map(|it| it.gift.iter().chain(it.worse.as_ref().map(|(_, gift)| gift)))
    }

    /// Nothing in it depends on how badly anyone is hurt.
    pub(super) fn ignores_wounds(&self) -> bool {
        let count = if let Targets::Count(count) = &self.targets { Some(count) } else { None };
        let parts = [&self.damage].into_iter().chain(&self.extras).map(|part| &part.formula);
        let mut formulas = (parts.chain([&self.bonus_or_dc]).chain(&self.count).chain(count).chain(&self.edge))
            .chain(self.gifts().flat_map(|gift| &gift.rounds));
        matches!(self.aim, Aim::First | Aim::Random)
            && !self.manner.heals
            && formulas.all(|formula| formula.ignores_wounds)
            && self.on_hit.as_deref().is_none_or(Attack::ignores_wounds)
    }

    /// It calls for a save, or more follows its damage.
    pub(super) fn has_riders(&self) -> bool {
        self.manner.has_sequel || matches!(self.manner.landing, Landing::Save(_))
    }
}

fn stakes(site: Site, strike: &Strike, damage: &Option<dials::Formula>) -> Vec<String> {
    let conditions = strike.conditions().flat_map(|name| site.compiler.scenario.names_of(name));
    damage.as_ref().and(strike.r#type.as_deref()).into_iter().chain(conditions).map(str::to_owned).collect()
}

impl Part {
    fn new<'n>(
        site: Site,
        damage: Option<&dials::Formula>,
        type_name: &Option<String>,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Part {
        Part {
            formula: damage.map_or_else(|| site.constant(0), |damage| site.compile(damage, Use::Damage)),
            type_name: type_name.clone(),
            types: site.compiler.damage_types.find(names),
        }
    }
}

impl Gift {
    fn new(site: Site, strike: &Strike) -> Option<Gift> {
        Some(Gift {
            condition: site.compiler.scenario.conditions.get_index_of(strike.condition.as_ref()?)?,
            rounds: strike.rounds.as_ref().map(|rounds| site.compile(rounds, Use::Between(1, limits::ROUNDS))),
            save_ends: strike.save.filter(|_| strike.save_ends),
        })
    }

    fn worse(site: Site, strike: &Strike) -> Option<(i32, Gift)> {
        let Worse { by, condition, rounds } = strike.worse.clone()?;
        let strike = Strike { condition: Some(condition), rounds, save_ends: false, ..strike.clone() };
        Some((by, Gift::new(site, &strike)?))
    }
}
