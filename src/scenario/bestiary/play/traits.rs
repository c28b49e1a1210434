//! The traits and reactions that the dials can say, each known by its wording.

use itertools::Itertools;
use winnow::Parser;
use winnow::combinator::{alt, opt, preceded, terminated};

use super::changes::{add_action, giving, rolled};
use super::{bearing, falls, grips, openings, resolve};
use crate::scenario::bestiary::amount::Amount;
use crate::scenario::bestiary::attack::{Action, Attack, Damage, Roll, Targets, Usage};
use crate::scenario::bestiary::deed::Deed;
use crate::scenario::bestiary::grammar::text::{find, found, mentions, plain, sentences, signed, whole, words};
use crate::scenario::bestiary::grammar::{defenses, effects, prose};
use crate::scenario::bestiary::monster::Monster;
use crate::scenario::bestiary::note::{Bearing, Note, excerpt};
use crate::scenario::bestiary::stat_block::{Feature, StatBlock};
use crate::scenario::bestiary::synonyms::{Defense, Sort};

/// Plays a feature if it is of one kind, and gives what is then to be said of it.
type Reader = fn(&Feature, &mut Monster) -> Option<Vec<Note>>;

const READERS: [Reader; 17] = [
    regenerate,
    advantage,
    stance,
    tireless_parry,
    once_a_turn,
    openings::surprise_damage,
    falls::shrugs_off_a_light_blow,
    falls::saves_to_stay_up,
    falls::absorption,
    falls::burst,
    confusion,
    aura,
    burning_aura,
    thorns,
    resolve::save_advantage,
    resolve::steadfast,
    defense,
];
const ON_EVERY_TURN: &str = "one reaction on every turn";
const UNTIL_HIT: &str = "from each of its turns until it is hit";
const HAS_ALLIES: &str = "foes > 1";

pub fn add_all(block: &StatBlock, monster: &mut Monster) {
    let stuck = grips::add_stickiness(block, monster);
    // A trait that bears on a reaction comes after it.
    for feature in block.features.iter().sorted_by_key(|feature| feature.text.contains(ON_EVERY_TURN)) {
        let left_out = bearing::of_feature(feature);
        let may_play = matches!(feature.sort, Sort::Trait | Sort::Reaction);
        let read = READERS.iter().filter(|_| may_play).find_map(|read| read(feature, monster));
        match read.or_else(|| falls::rampage(feature, &block.deeds, monster)) {
            Some(notes) => monster.notes.extend(notes.iter().map(|note| note.of(name_of(feature)))),
            None if stuck.contains(&feature.name.as_str()) => {}
            // Its attack has this rider already.
            None if block.is_old_school && is_a_played_rider(feature, monster) => {}
            None => monster.notes.push(left_out),
        }
    }
    if let Some((points, unless)) =
        regeneration(&block.lore).filter(|_| monster.defenses.regenerate.is_none() && block.is_old_school)
    {
        (monster.defenses.regenerate, monster.defenses.regenerate_unless) = (Some(points), unless);
        monster
            .notes
            .push(Note::assumed("regenerate", format!("it regenerates {points} a round, from its description")));
    }
}

fn name_of(feature: &Feature) -> &str {
    if feature.name.is_empty() { &feature.label } else { &feature.name }
}

fn is_a_played_rider(feature: &Feature, monster: &Monster) -> bool {
    ["poison", "paralysis", "petrification"].contains(&plain(&feature.name).as_str())
        && monster.attacks.iter().any(|it| it.on_hit.is_some())
}

pub fn add_defense(monster: &mut Monster, defense: Defense, list: &str) {
    let (names, rest) = defenses::read(list);
    let own = &mut monster.defenses;
    let held = [&mut own.vulnerable, &mut own.resist, &mut own.immune]
        .into_iter()
        .nth(defense as usize)
        .expect("there are three");
    *held = defenses::with_weapon(held.iter().copied().chain(names).unique().collect());
    let bearing =
        |item: &str| if mentions(item, &["spell", "stoneskin", "hold"]) { Bearing::Aside } else { Bearing::Lost };
    let note = |item| Note { bearing: bearing(item), key: defense.key(), text: defense.against(&excerpt(item)) };
    monster.notes.extend(rest.into_iter().map(note));
    if list.contains("nonmagic") && list.contains("slashing") && !list.contains("bludgeoning") {
        monster.notes.push(Note::assumed(
            defense.key(),
            format!("{} holds against every ordinary weapon", defense.against(list)),
        ));
    }
}

/// The hit points that a text says are regained each round, and the types of damage that stop it.
pub fn regeneration(text: &str) -> Option<(i32, Vec<&'static str>)> {
    let verb = alt(("regains ", "regain ", "regenerates ", "regenerate ", "heals ", "heal ", "recovers "));
    let each_round =
        ["start of its turn", "start of each of its turns", "each round", "per round", "a round", "/round"];
    let (_, points, after) =
        find(text, preceded(verb, terminated(whole, (opt(' '), alt(("hit point", "hp", "point"))))))
            .filter(|(.., after)| mentions(sentences(after).next().unwrap_or_default(), &each_round))
            .or_else(|| {
                find(text, preceded(alt(("regeneration ", "fast healing ")), whole)).filter(|it| it.0.is_empty())
            })?;
    let stoppers = sentences(after).take(5).enumerate();
    let stoppers =
        stoppers.filter(|(at, it)| *at == 0 || mentions(it, &["doesn't function", "regenerat"])).map(|it| it.1);
    Some((points.min(1000), stoppers.flat_map(words).filter_map(defenses::damage_type).unique().collect()))
}

fn regenerate(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let named = format!("{} {}", plain(&feature.name), feature.text);
    let (points, unless) = regeneration(&feature.text).or_else(|| regeneration(&named))?;
    let is_unstoppable = unless.is_empty() && feature.name.is_empty() && !feature.text.contains("fast");
    (monster.defenses.regenerate, monster.defenses.regenerate_unless) = (Some(points), unless);
    let rises = mentions(&feature.text, &["dies only if", "is not dead", "only be killed"]);
    let notes = [
        rises.then(|| Note::assumed("regenerate", "once it falls it is finished off, and does not rise")),
        is_unstoppable.then(|| Note::assumed("regenerate_unless", "no type of damage stops it")),
    ];
    Some(notes.into_iter().flatten().collect())
}

fn advantage(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let text = &feature.text;
    let is_of_attacks = text.contains("advantage on") && text.contains("attack roll");
    let (when, doubt) = if plain(&feature.name) == "pack tactics"
        || text == "pack tactics"
        || (is_of_attacks && text.contains("allies is within"))
    {
        (HAS_ALLIES, None)
    } else if is_of_attacks && text.contains(prose::HURT) {
        (prose::ANY_IS_HURT, Some("it has advantage once any member is hurt"))
    } else if is_of_attacks && text.contains("creature it has surprised") {
        (openings::SURPRISED, None)
    } else if is_of_attacks && mentions(text, &["while bloodied", "it is bloodied"]) {
        ("blood * 2 <= max_blood", None)
    } else {
        return None;
    };
    if rolled(monster).any(|attack| attack.advantage.is_some()) {
        return None;
    }
    rolled(monster).for_each(|attack| attack.advantage = Some(when));
    Some(doubt.map(|doubt| Note::assumed("attacks", doubt)).into_iter().collect())
}

/// A condition that it gives itself.
fn stance(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let text = &feature.text;
    let parry = found(text, terminated(preceded("adds ", alt((signed, whole))), " to its ac against"));
    let (attack, usage, doubt) = if let Some(bonus) = parry {
        let doubt = format!("{bonus:+} to armor class {UNTIL_HIT}");
        (giving("parrying", Some(("armor_class", Amount::number(bonus.clamp(0, 100))))), None, Some(doubt))
    } else if text.contains("can gain advantage on all melee") && text.contains("against it have advantage") {
        (giving("reckless", None), Some(Usage::ONCE), Some("it always does so".into()))
    } else if text.trim_end_matches('.').ends_with(" is invisible") || text.ends_with("has the invisible condition.") {
        (giving("invisible", None), Some(Usage::ONCE), Some("it is so from its first turn".into()))
    } else {
        return None;
    };
    add_action(monster, &feature.name, Action { side: Some("self"), ..Action::new(attack, usage, true) });
    Some(doubt.map(|doubt| Note::assumed("actions", doubt)).into_iter().collect())
}

/// With a reaction in every turn, its parry is not used up by the first to hit it.
fn tireless_parry(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let stances = monster.actions.values_mut().filter_map(|action| action.attack.strike.condition.as_mut());
    let parry = { stances }.find(|it| it.base == "parrying" && feature.text.contains(ON_EVERY_TURN))?;
    parry.base = "warding";
    monster.notes.retain(|note| !note.text.contains(UNTIL_HIT));
    Some(vec![Note::assumed("actions", "its parry adds to its armor class against every attack, from its first turn")])
}

/// A sneak attack.
fn once_a_turn(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let (_, extra, _) = find(&feature.text, preceded("an extra ", effects::damage))?;
    let first = monster.attacks.first_mut().filter(|_| feature.text.contains("of an ally"))?;
    let others = first.count.formula.constant()? - 1;
    let rest = Attack { count: Amount::number(others), ..first.clone() };
    first.count = Amount::number(1);
    first.extra.push(Damage { damage: Amount::number(0).unless(HAS_ALLIES, &extra.damage), ..extra });
    monster.attacks.splice(1..1, (others > 0).then_some(rest));
    Some(vec![Note::assumed("attacks", "it comes with its first attack, while it has an ally")])
}

/// A babble that leaves it to a die what those nearby do.
fn confusion(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let (cause, _) = feature.text.split_once("to determine what it does")?;
    let (save, dc) = found(cause, effects::save).filter(|_| cause.contains("starts its turn"))?;
    let mut attack = Attack { targets: Some(Targets::Area), ranged: true, ..giving("incapacitated", None) };
    (attack.strike.roll, attack.strike.rounds) = (Some(Roll::Save { save, dc, half: false }), Some(1));
    add_action(monster, &feature.name, Action::new(attack, None, true));
    Some(vec![Note::assumed(
        "actions",
        "it works in the monster's turn, and one who fails loses a turn and strikes nobody",
    )])
}

/// A stench or a gaze, which catches whoever starts a turn nearby.
fn aura(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    sentences(&feature.text).take(2).find(|it| it.contains("starts its turn"))?;
    let text = feature.text.split(". a creature that isn't surprised").next()?.split(". unless surprised").next()?;
    let deed = prose::deed(&feature.name, text);
    let mut attack = deed.attack.clone().filter(|_| !deed.has_attack_roll() && !text.contains("underwater"))?;
    // It comes back each turn until one save is made.
    if deed.usage.is_some() && attack.strike.condition.is_some() && attack.strike.rounds == Some(1) {
        (attack.strike.rounds, attack.strike.save_ends) = (None, true);
    }
    add_action(
        monster,
        &feature.name,
        Action::new(Attack { targets: Some(Targets::Area), ..attack }, deed.usage, true),
    );
    let doubt = Note::assumed("actions", "it works in the monster's turn, and nobody avoids it");
    let easier = text.contains("with disadvantage if").then(|| Note::assumed("actions", "no save has disadvantage"));
    Some([doubt].into_iter().chain(easier).chain(deed.notes).chain(deed.full_notes).collect())
}

fn burning_aura(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let first = sentences(&feature.text).next()?;
    let is_aura = mentions(first, &["at the start of each", "at the end of each"]) && first.contains("each creature");
    let part = found(first, preceded("takes ", effects::damage)).filter(|_| is_aura && !first.contains("sav"))?;
    let attack = Attack { targets: Some(Targets::Area), ..Attack::new(Some(Roll::ALWAYS), vec![part]) };
    add_action(monster, &feature.name, Action::new(attack, None, true));
    Some(thorns(feature, monster).unwrap_or_default())
}

/// Damage to whoever hits it in melee.
fn thorns(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let (_, after) = feature.text.split_once("hits it with a melee attack")?;
    let part = found(sentences(after).next()?, preceded("takes ", effects::damage))?;
    let action = Action::new(Attack::new(Some(Roll::ALWAYS), vec![part]), None, true);
    add_action(monster, &feature.name, Action { when: Some("blood < max_blood"), ..action });
    let more = sentences(after).skip(1).find(|it| mentions(it, &["damage", "penalty"]));
    let more = more.map(|it| overrun(&feature.name, it, monster).unwrap_or_else(|| Note::lost("", excerpt(it))));
    Some(
        [Note::assumed("actions", "once it is hurt, one member takes this each round")]
            .into_iter()
            .chain(more)
            .collect(),
    )
}

/// Damage to one into whose space it moves.
fn overrun(name: &str, sentence: &str, monster: &mut Monster) -> Option<Note> {
    let (_, harm) = sentence.split_once("enters a creature's space on a turn, ")?;
    let strike = effects::read(harm).direct.strike(Some(Roll::ALWAYS));
    strike.damage.as_ref()?;
    add_action(monster, name, Action::new(Attack { strike, ..Attack::new(None, Vec::new()) }, None, true));
    Some(Note::assumed("actions", "it enters one member's space in each turn, and nobody spends a turn to end that"))
}

/// `immunity to fire and cold`, or `It can be harmed only by magical weapons.`
fn defense(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let text = feature.text.trim_end_matches('.');
    let needs_magic = mentions(text, &["only be hit", "only be harmed", "harmed only", "hit only", "only harmed"])
        && text.contains("magic")
        || text.contains("cannot be harmed by non-magical weapons");
    if needs_magic {
        add_defense(monster, Defense::Immunity, "nonmagical weapons");
        return Some(sentences(text).skip(1).map(|more| Note::lost("", excerpt(more))).take(1).collect());
    }
    let immunity = alt(("immunity to ", "immune to ", "completely immune to ")).value(Defense::Immunity);
    let mut list = text;
    let parsed: Result<_, winnow::error::EmptyError> =
        alt((immunity, "vulnerability to ".value(Defense::Vulnerability))).parse_next(&mut list);
    let defense = parsed.ok().filter(|_| !list.contains(". ") && !defenses::read(list).0.is_empty())?;
    add_defense(monster, defense, list);
    Some(
        (defense == Defense::Vulnerability)
            .then(|| Note::assumed("vulnerable", "it takes double"))
            .into_iter()
            .collect(),
    )
}

/// Plays an action that heals or heartens its allies, and says whether this was one.
pub fn add_help(deed: &Deed, monster: &mut Monster) -> bool {
    let heal =
        found(&deed.text, preceded("regains ", effects::damage)).filter(|_| deed.text.contains("touches another"));
    let (action, doubt) = match (heal, deed.usage) {
        (Some(heal), Some(_)) => {
            let action = Action::new(Attack::new(None, Vec::new()), deed.usage, deed.is_free);
            let when = Some("foes > 1 and weakest_foe * 2 < strongest_foe");
            (
                Action { when, heal: Some(heal.damage), ..action },
                "used once an ally has under half the hit points of the best",
            )
        }
        (None, Some(_)) if deed.text.contains("add a d4 to its roll") => {
            let attack = Attack { targets: Some(Targets::All), ..giving("blessed", None) };
            (
                Action { when: Some(HAS_ALLIES), ..Action::new(attack, deed.usage, deed.is_free) },
                "used at once if it has allies",
            )
        }
        _ => return false,
    };
    add_action(monster, &deed.name, Action { side: Some("allies"), ..action });
    monster.notes.push(Note::assumed("actions", doubt).of(&deed.name));
    true
}
