//! What `full` plays, and what `basic` says that it loses.

use super::*;

pub(super) const NIP: &str =
    "Nip. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) piercing damage";

pub(super) fn beast(traits: &str, actions: &str) -> Readings {
    readings(&sheet(&format!("Name,HP,AC,Traits,Actions\nBeast,20,12,\"{traits}\",\"{actions}\"")), "beast")
}

#[test]
fn a_rider_follows_the_hit() {
    let save = "The target must succeed on a DC 11 Constitution saving throw or";
    let again = "It can repeat the saving throw at the end of each of its turns.";
    for (rider, expected) in [
        (
            ", and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage on a failed \
             save, or half as much damage on a successful one.",
            "on_hit = { save = 'fort', dc = 11, half = true, damage = '2d6', type = 'poison' }",
        ),
        (
            &format!(". {save} be paralyzed for 1 minute. {again}"),
            "on_hit = { save = 'fort', dc = 11, half = false, condition = 'paralyzed', rounds = 10, save_ends = true }",
        ),
        (
            ". If the target is a creature, it must succeed on a DC 12 Strength saving throw or be knocked prone.",
            "on_hit = { save = 'fort', dc = 12, half = false, condition = 'prone', rounds = 1 }",
        ),
        (
            ", and the target is grappled (escape DC 13). Until this grapple ends, the target is restrained.",
            "on_hit = { save = 'fort', dc = 13, half = false, condition = 'restrained', save_ends = true }",
        ),
        (", and the target is grappled (escape DC 13).", ""),
        (
            ", and the target has the Poisoned condition until the end of its next turn.",
            "condition = 'poisoned'\nrounds = 1",
        ),
        (
            ". Wisdom Saving Throw: DC 9. Failure: The target has the Frightened condition for 3 rounds.",
            "on_hit = { save = 'will', dc = 9, half = false, condition = 'frightened', rounds = 3 }",
        ),
        (" plus 2 (1d4) cold damage.", "extra = [{ damage = '1d4', type = 'cold' }]"),
    ] {
        let beast = beast("", &format!("{NIP}{rider}"));
        let expected = format!("bonus = 4\ndamage = '1d4+2'\ntype = 'piercing'\ncount = 1\n{expected}");
        assert_eq!(beast.full.usual_table()["attacks"][0], expected.parse::<toml::Table>().unwrap().into(), "{rider}");
        assert!(beast.is_whole(), "{:?}", beast.full.notes);
    }
    let venom = beast("", &format!("{NIP}. {save} take 7 (2d6) poison damage."));
    assert_eq!(round(&venom.basic), "1 x +4 for 1d4+2");
    assert_notes(&venom.basic, Bearing::Lost, "Nip (then fort DC 11 for 2d6 poison)");
}

#[test]
fn a_condition_that_is_not_built_in_comes_with_its_monster() {
    let rider = "The target must succeed on a DC 11 Constitution saving throw or become poisoned. While poisoned, it \
                 takes 3 (1d6) poison damage at the start of each of its turns.";
    let conditions = beast("", &format!("{NIP}. {rider}")).full.conditions();
    assert_eq!(
        conditions,
        "poisoned_1d6 = { disadvantage = true, ongoing = '1d6', ongoing_type = 'poison', counts_as = ['poisoned'] }"
            .parse()
            .unwrap()
    );
}

#[test]
fn what_the_dials_cannot_say_is_listed_in_its_own_words() {
    let drain = beast("", &format!("{NIP}. The target's Strength score is reduced by 1d4."));
    assert_eq!(round(&drain.basic), "1 x +4 for 1d4+2");
    assert_notes(&drain.full, Bearing::Lost, "strength score is reduced by 1d4");
    let bursts = beast("Burst. When it dies, each creature near it takes 7 (2d6) acid damage.", NIP);
    assert_eq!(bursts.full.noted(Bearing::Lost), ["Burst (trait)"]);
    let casts = beast("Spellcasting. It has +4 to hit with spell attacks. Keen Nose. It can smell rain.", NIP);
    assert_eq!((casts.is_whole(), casts.full.noted(Bearing::Aside).len()), (true, 2));
}

#[test]
fn limited_actions_and_areas_are_played() {
    let actions = format!(
        "Multiattack. The beast can use its Howl. It then makes two nip attacks. {NIP}. \
         Howl. Each creature within 60 feet must succeed on a DC 12 Wisdom saving throw or become frightened for 1 minute. \
         If a creature's saving throw is successful, it is immune for the next 24 hours. \
         Breaths (Recharge 5-6). It uses one of the following.\n\
         Drowse. Each creature in a cone must succeed on a DC 13 Constitution saving throw or fall unconscious for 1 minute.\n\
         Cinders. Each creature in a cone must make a DC 13 Dexterity saving throw, taking 14 (4d6) fire damage on a \
         failed save, or half as much damage on a successful one."
    );
    let beast = beast("", &actions);
    let expected = r#"
        [actions.cinders]
        recharge = "33.3333%"
        save = "reflex"
        dc = 13
        half = true
        damage = "4d6"
        type = "fire"
        count = 1
        targets = 2
        ranged = true
        [actions.howl]
        uses = { fight = 1 }
        free = true
        save = "will"
        dc = 12
        half = false
        condition = "frightened"
        rounds = 10
        count = 1
        targets = 2
        ranged = true"#;
    assert_has(&beast.full, expected);
    assert_eq!(round(&beast.full), "2 x +4 for 1d4+2 piercing");
    assert_notes(&beast.full, Bearing::Aside, "Drowse");
    assert_notes(&beast.basic, Bearing::Lost, "Cinders (recharge 5-6: reflex DC 13 for 4d6 fire or half, in an area)");
    assert!(beast.basic.actions.is_empty());
}

#[test]
fn traits_are_known_by_their_wording() {
    let mends = "Knit. It regains 5 hit points at the start of its turn. If it takes acid or fire damage, this trait \
                 doesn't function on its next turn.";
    assert_has(&beast(mends, NIP).full, "regenerate = 5\nregenerate_unless = ['acid', 'fire']");
    assert_notes(&beast(mends, NIP).basic, Bearing::Lost, "Knit (trait), 5 a round");
    let listed = beast("Scent, fast healing 3, immunity to fire, cold, and sleep, damage reduction 5/magic", NIP).full;
    assert_has(&listed, "regenerate = 3\nimmune = ['fire', 'cold', 'asleep']");
    assert_eq!(listed.noted(Bearing::Lost), ["traits: damage reduction 5/magic"]);
    assert_eq!(beast("Pack Tactics. As usual.", NIP).full.attacks[0].advantage, Some("foes > 1"));
    let swarm =
        beast("", &format!("{NIP}, or 1 (1d2) piercing damage if the swarm has half of its hit points or fewer."));
    assert_eq!(round(&swarm.full), "1 x +4 for if(blood * 2 <= max_blood, 1d2, 1d4+2) piercing");
}

#[test]
fn defenses_against_weapons_hold_against_a_member_s_plain_damage() {
    let list = sheet(
        "Name,HP,AC,Damage,Resistances\n\
        A,9,9,1,\"cold; bludgeoning, piercing, and slashing from nonmagical attacks\"\n\
        B,9,9,1,\"Bludgeoning, Piercing, Slashing\"\nC,9,9,1,\"fire, piercing from holy spears\"",
    );
    assert_has(&readings(&list, "a").full, "resist = ['cold', 'ordinary']");
    assert_has(&readings(&list, "b").full, "resist = ['bludgeoning', 'piercing', 'slashing', 'weapon']");
    assert_has(&readings(&list, "c").full, "resist = ['fire']");
    assert_notes(&readings(&list, "c").full, Bearing::Lost, "resistance to piercing from holy spears");
    assert_eq!(monster(&list, "a").usual_table().get("resist"), None);
}

#[test]
fn an_old_school_monster_has_its_morale_saves_and_riders() {
    let list =
        sheet("Name,HD,AC,Attacks,Damage,Save As,Morale\nCrawler,4*,14 (s),2 feelers,1d4 + paralysis,Fighter: 4,9 (7)");
    let crawler = readings(&list, "crawler");
    assert_has(&crawler.full, "morale = 9\nfort = 2\nimmune = ['ordinary']");
    assert_eq!(round(&crawler.full), "2 x +4 for 1d4, then fort DC 13 for paralyzed");
    assert_notes(&crawler.full, Bearing::Assumed, "the save against paralysis is DC 13");
    assert_notes(&crawler.basic, Bearing::Lost, "morale 9");
}
