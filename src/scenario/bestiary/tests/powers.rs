//! Powers that turn on a fall, a grip, surprise or a badly failed save.

use super::full::{NIP, beast};
use super::*;

/// It plays whole, where `basic` says that something is left out.
#[track_caller]
fn whole(traits: &str, actions: &str) -> Monster {
    let beast = beast(traits, actions);
    assert!(beast.is_whole() && !beast.basic.notes.is_empty(), "{:#?}", beast.full.notes);
    beast.full
}

#[track_caller]
fn is_lost(traits: &str, actions: &str) {
    assert!(!beast(traits, actions).is_whole());
}

fn actions(monster: &Monster) -> Vec<String> {
    monster.actions.iter().map(|(name, action)| format!("{name}: {}", action.words())).collect()
}

#[test]
fn it_stays_up_against_a_light_blow_or_on_a_save() {
    let stubborn = "If a blow would fell it and it takes 6 damage or less, it goes to 1 hit point instead.";
    let expected = "stays_up = { when = 'damage <= 6', uses.fight = 2 }";
    assert_has(&whole(&format!("Mulish (2/Day). {stubborn}"), NIP), expected);
    is_lost(&format!("Mulish. {stubborn}"), NIP);
    let restless = "Restless. When felled it rolls a Constitution saving throw (DC 8 plus the damage dealt), unless \
                    fire, acid or a critical hit did it. If it passes, it goes to 1 hit point instead.";
    let expected = "stays_up = { when = 'not is_critical and d20 + 0 >= 8 + damage', unless = ['fire', 'acid'] }";
    assert_has(&whole(restless, NIP), expected);
}

#[test]
fn it_absorbs_only_what_heals_it_in_full() {
    let drinks = "Icy. If it is subjected to cold damage, it regains hit points equal to the cold damage.";
    assert_has(&whole(drinks, NIP), "absorb = ['cold']");
    is_lost(&drinks.replace("equal to", "equal to half"), NIP);
}

#[test]
fn it_acts_at_its_fall_and_at_a_kill() {
    let pops = "Pop. If the beast dies, it explodes into spores. Each creature within 5 feet must succeed on a DC 12 \
                Constitution saving throw or take 7 (2d6) poison damage.";
    let popper = whole(pops, NIP);
    assert_eq!(actions(&popper), ["pop: at a fall: fort DC 12 for 2d6 poison, in an area"]);
    assert!(!popper.actions["pop"].attack.ranged);
    assert!(whole(&pops.replace("5 feet", "30 feet"), NIP).actions["pop"].attack.ranged);
    let frenzy = "Frenzy. If it reduces a creature to 0 hit points, it may at once make a nip attack.";
    assert_eq!(actions(&whole(frenzy, NIP)), ["frenzy: at a kill: +4 for 1d4+2 piercing"]);
    is_lost(&frenzy.replace("nip", "kick"), NIP);
}

#[test]
fn it_makes_the_most_of_surprise() {
    let traits = "Lurker. It has advantage on attack rolls against a creature it has surprised. \
                  Pounce. If it surprises a creature and hits it, the blow deals an extra 4 (1d8) damage.";
    let expected =
        "1 x +4 for 1d4+2 piercing plus if(party_surprised, 1d8, 0) piercing, with advantage if party_surprised";
    assert_eq!(round(&whole(traits, NIP)), expected);
}

#[test]
fn a_badly_failed_save_and_a_festering_wound_are_riders() {
    let venom =
        format!("{NIP}. The target must succeed on a DC 11 Constitution saving throw or be poisoned for 2 rounds.");
    let worse = |more: &str| whole("", &format!("{venom} {more}")).attacks[0].on_hit.clone().unwrap().worse.unwrap();
    let stunned = worse("If that save fails by 4 or more, it is also stunned for the same duration.");
    assert_eq!((stunned.by, stunned.condition.base, stunned.rounds), (4, "stunned", Some(2)));
    let faints = "If that save fails by 5 or more, it falls unconscious.";
    assert_eq!(worse(faints).condition.base, "unconscious");
    assert_eq!(worse(&format!("{faints} It wakes up if it takes damage.")).condition.base, "asleep");
    is_lost("", &format!("{venom} If that save fails by 5 or more, it takes 7 (2d6) poison damage."));

    let festering = whole("", &format!("{venom} While so poisoned, it can't regain hit points."));
    assert_eq!(
        festering.conditions(),
        "poisoned_unhealing = { disadvantage = true, heals = false, counts_as = ['poisoned'] }".parse().unwrap()
    );
    is_lost("", &format!("{venom} It can't regain hit points, and its hit point maximum is halved."));
}

#[test]
fn an_action_may_need_a_condition() {
    let stare = "Stare. It picks one frightened creature, which must succeed on a DC 10 Wisdom saving throw or take \
                 10 (3d6) psychic damage.";
    let expected = "stare: will DC 10 for 3d6 psychic, only on one who is frightened";
    assert_eq!(actions(&whole("", &format!("{NIP}. {stare}"))), [expected]);
}

#[test]
fn it_keeps_at_the_one_that_it_holds() {
    let jaws = whole(
        "",
        &format!(
            "{NIP}, and the target is grappled (escape DC 12). It then nips only the grappled creature, and has advantage."
        ),
    );
    assert_eq!(round(&jaws), "1 x +4 for 1d4+2 piercing and grappled by it");
    let held = "nip_held: +4 for 1d4+2 piercing, only on one who is grappled by it, with advantage if true";
    assert_eq!((actions(&jaws), jaws.conditions()), (vec![held.into()], "grappled.grip = true".parse().unwrap()));

    let coils = whole(
        "",
        &format!(
            "Multiattack. It makes two attacks: one with its nip and one with its coil. {NIP}. \
             Coil. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 3 (1d6) bludgeoning damage, and the \
             target is grappled (escape DC 12). Meanwhile the target is restrained, and the coil can automatically hit \
             it but is no use against other targets."
        ),
    );
    assert_eq!(round(&coils), "1 x +5 for 1d6 bludgeoning, then fort DC 12 for restrained by it until it saves");
    let held = "coil_held: no roll for 1d6 bludgeoning, only on one who is restrained by it";
    assert_eq!(actions(&coils), [held, "nip: free: +4 for 1d4+2 piercing"]);
}

#[test]
fn it_hangs_on_to_feed_or_to_strike() {
    let attaches = format!("{NIP}, and it attaches to the target.");
    let feeds = "From then on it doesn't attack. Its host loses 3 (1d6) hit points at the start of each of its turns. \
                 It drops off when it drains 10 hit points.";
    let leech = whole("", &format!("{attaches} {feeds}"));
    assert_eq!(round(&leech), "1 x +4 for 1d4+2 piercing and clutched by it for 4 rounds");
    assert_eq!(actions(&leech), ["nip_held: no roll for 1d6, only on one who is clutched by it"]);
    let clings = format!("{attaches} While attached, it has advantage against its host.");
    assert_eq!(whole("", &clings).actions["nip_held"].attack.advantage, Some("true"));
    is_lost("", &format!("{clings} Its host takes half of all its wounds."));
}

#[test]
fn a_sticky_attack_comes_before_the_usual_one() {
    let traits = "Tar. Its hide adheres to anything, which is then grappled (escape DC 12). \
                  Wrestler. It gets advantage on attack rolls against any creature grappled by it.";
    let slap = "Slap. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 2 (1d4) bludgeoning damage. The \
                target is then subjected to its Tar.";
    let sticky = whole(traits, &format!("{NIP}. {slap}"));
    assert_eq!(round(&sticky), "1 x +4 for 1d4 bludgeoning and grappled by it");
    assert_eq!(sticky.actions["attack_held"].attack.strike, beast("", NIP).full.attacks[0].strike);
    is_lost(traits, NIP);
}

#[test]
fn a_second_failed_save_after_a_hit_takes_effect_in_its_next_turn() {
    let stiffens = "The target must succeed on a DC 11 Constitution saving throw or be restrained. It has to repeat \
                    the save as its next turn ends. On a failure, it is petrified.";
    let stoner = whole("", &format!("{NIP}. {stiffens}"));
    assert_eq!(round(&stoner), "1 x +4 for 1d4+2 piercing, then fort DC 11 for restrained by it until it saves");
    assert_eq!(
        actions(&stoner),
        ["nip_held: free: no roll for petrified, to all, only on one who is restrained by it"]
    );
}

#[test]
fn a_note_says_where_a_condition_is_not_what_its_name_promises() {
    let stiffens = "The target must succeed on a DC 11 Constitution saving throw or be restrained. It has to repeat \
                    the save as its next turn ends. On a failure, it is petrified.";
    let stoner = whole("", &format!("{NIP}. {stiffens}"));
    assert!(stoner.notes.iter().any(|note| note.text.contains("recovers as the fight ends")), "{:#?}", stoner.notes);
    assert_eq!(stoner.conditions()["restrained_grip_by_stone"]["counts_as"], vec!["petrified"].into());
    assert_eq!(stoner.conditions()["petrified"].get("counts_as"), None);
    is_lost("", &format!("{NIP}. Murk (1/Day). Magical darkness extends ten feet around it."));
}

#[test]
fn immunity_stops_a_condition_only_if_all_its_harm_depends_on_that() {
    let given = |rider: &str| {
        beast("", &format!("{NIP}. The target must succeed on a DC 11 Constitution saving throw or {rider}.")).full
    };
    let numbing = given("be poisoned for 1 minute. Until this poison ends, the target is paralyzed").conditions();
    assert_eq!(numbing["paralyzed_by_poison"]["counts_as"], vec!["paralyzed", "poisoned"].into());
    let fainting = given("be poisoned. If the saving throw fails by 5 or more, the target is also unconscious");
    assert_eq!(fainting.conditions()["unconscious_by_poison"]["counts_as"], vec!["asleep", "poisoned"].into());
    let digesting = given("be restrained. It takes 7 (2d6) acid damage at the start of each of its turns");
    let row = &digesting.conditions()["restrained_2d6_acid"];
    assert_eq!((row.get("counts_as"), row["ongoing_type"].as_str()), (None, Some("acid")));
    assert_notes(&digesting, Bearing::Assumed, "immunity to restrained does not stop restrained_2d6_acid");
}

#[test]
fn advantage_on_saves_is_against_what_the_trait_names() {
    let hardy = |perils: &str| format!("Hardy. It has advantage on {perils}.");
    assert_has(
        &whole(&hardy("saving throws against being stunned or knocked prone"), NIP),
        "save_advantage = ['stunned', 'prone']",
    );
    assert_has(&whole(&hardy("saves against poison and spells"), NIP), "save_advantage = ['poison', 'poisoned']");
    let wakeful = whole(&hardy("saves against charm, and magic can't put it to sleep"), NIP);
    assert_has(&wakeful, "save_advantage = ['charmed']\nimmune = ['asleep']");
    assert!(whole(&hardy("saving throws against spells"), NIP).defenses.save_advantage.is_empty());
    is_lost(&hardy("saving throws against fear while it holds its banner"), NIP);
    for perils in ["being shoved", "all conditions except prone", "charm, but is vulnerable to fire", "fear of dragons"]
    {
        is_lost(&hardy(&format!("saving throws against {perils}")), NIP);
    }
    for subject in ["Creatures have", "The beast's rider has", "In dim light, the beast has"] {
        is_lost(&format!("Hardy. {subject} advantage on saving throws against poison."), NIP);
    }
    assert_has(&whole("Loyal. It can't be frightened while an ally is near.", NIP), "immune = ['frightened']");
}

#[test]
fn some_actions_change_what_follows() {
    let swells = "Swell (1/Day). It doubles in size for 1 minute, and hits for more damage while enlarged.";
    let toad = whole("", &format!("{NIP}, or 7 (2d4 + 2) piercing damage while enlarged. {swells}"));
    assert_eq!(round(&toad), "1 x +4 for if(has.enlarged, 2d4+2, 1d4+2) piercing");
    assert_eq!(actions(&toad), ["swell: once a fight, on self: enlarged for 10 rounds"]);

    let bays = "Each creature that hears it is shaken. First Bay. Each creature must succeed on a DC 12 Wisdom saving \
                throw or be frightened. Second Bay. Each creature must succeed on a DC 13 Constitution saving throw or \
                take 7 (2d6) thunder damage.";
    let hound = format!(
        r#"{{ "name": "Hound", "hp": 9, "ac": 9, "actions": [{{ "name": "Bay (2/Day)", "desc": "{bays}" }}] }}"#
    );
    let expected = [
        "bay: once a fight: will DC 12 for frightened, in an area",
        "bay_2: once a fight: fort DC 13 for 2d6 thunder, in an area",
    ];
    assert_eq!(actions(&readings(&database(&hound), "hound").full), expected);
}

#[test]
fn auras_and_reactions_have_stand_ins() {
    let drone = "Drone. Whoever starts its turn nearby makes a DC 9 Wisdom saving throw, and on a failure rolls a d6 to \
                 determine what it does.";
    let expected = "drone: free: will DC 9 for incapacitated for a round, in an area";
    assert_eq!(actions(&whole(drone, NIP)), [expected]);
    let embers = "Embers. Whoever hits it with a melee attack takes 2 (1d4) fire damage. When it enters a creature's \
                  space on a turn, that creature takes 3 (1d6) fire damage.";
    assert_eq!(actions(&whole(embers, NIP))[1], "embers_2: free: no roll for 1d6 fire");
    let fencer = "Quick. It gets one reaction on every turn. Block. It adds 3 to its AC against a blow.";
    assert_eq!(whole(fencer, NIP).conditions(), "warding_3.armor_class = '3'".parse().unwrap());
}

#[test]
fn a_weakness_to_magic_weapons_holds_where_no_others_get_through() {
    let weakness = "slashing from magic weapons wielded by good creatures";
    let list = sheet(&format!(
        "Name,HP,AC,Damage,Vulnerabilities,Immunities\nA,9,9,1,{weakness},nonmagical weapons\nB,9,9,1,{weakness},"
    ));
    assert_has(&readings(&list, "a").full, "vulnerable = ['slashing']");
    assert_eq!([readings(&list, "a").is_whole(), readings(&list, "b").is_whole()], [true, false]);
}
