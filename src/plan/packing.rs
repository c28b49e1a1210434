//! Which columns travel to a fight and back. Copying them is much of a fight's cost, so the lists are short.

use super::{Derived, Encounter, Formula, Member, Plan};
use crate::dials::{Ability, Moment};
use crate::lanes::Column;

macro_rules! list {
    ($($column:expr),*) => { [$(Column::from($column)),*] };
}

pub(super) fn choose_columns(plan: &mut Plan) {
    for at in 0..plan.encounters.len() {
        let (brings, changes) = short_lists(plan, &plan.encounters[at])
            .unwrap_or_else(|| (plan.layout.columns().collect(), plan.layout.columns().collect()));
        plan.encounters[at].brings = brings.into_iter().collect();
        plan.encounters[at].changes = changes.into_iter().collect();
    }
}

/// `None` where a house rule or a formula may reach further, so that everything must travel.
fn short_lists(plan: &Plan, encounter: &Encounter) -> Option<(Vec<Column>, Vec<Column>)> {
    let formulas = formulas(plan, encounter);
    let has_house_rule = plan.house_rules.iter().any(|rule| matches!(rule.at, Moment::Round | Moment::AfterFight));
    if has_house_rule || formulas.iter().flat_map(|formula| &formula.needs).any(|need| *need > Derived::Slowest) {
        return None;
    }
    let party = &plan.party;
    let mut changes = list![
        party.rounds,
        party.blood_spent,
        party.pool_spent,
        party.healed_by_breath,
        encounter.fought,
        encounter.won
    ]
    .to_vec();
    for group in &encounter.groups {
        changes.extend(group.meat.iter().flat_map(|meat| list![plan.kitchen.foods[*meat].stock, party.food_found]));
        changes.extend(group.pool.iter().flat_map(|pool| list![pool.columns.tally, pool.columns.rank]));
    }
    changes.extend(plan.members.iter().flat_map(|member| changed_in(plan, encounter, member)));

    let mut brings = changes.clone();
    brings.extend(formulas.iter().flat_map(|formula| &formula.reads));
    for member in &plan.members {
        let initiative = member.modifiers[Ability::Dex as usize];
        brings.extend(list![member.max_blood, member.bonuses, member.roll_penalty, member.damage_penalty]);
        brings.extend(list![initiative, member.fit, member.speed, member.exhausted]);
    }
    Some((brings, changes))
}

fn changed_in(plan: &Plan, encounter: &Encounter, member: &Member) -> Vec<Column> {
    let mut columns = list![member.alive, member.fate, member.blood, member.temp_hp, member.sdc].to_vec();
    if plan.dials.tint.enabled {
        columns.extend(member.colors.map(Column::from));
    }
    if plan.dials.pools.enabled {
        columns.extend(encounter.pools.iter().flat_map(|at| list![member.pools[*at].tally, member.pools[*at].rank]));
    }
    columns
}

/// Every formula that a fight and its aftermath can read.
fn formulas<'a>(plan: &'a Plan, encounter: &'a Encounter) -> Vec<&'a Formula> {
    let mut formulas = vec![&plan.land.flee_when];
    for group in &encounter.groups {
        formulas.extend([&group.count, &group.armor_class, &group.initiative]);
        formulas.extend(group.attacks.iter().flat_map(|attack| attack.formulas()));
        formulas.extend(group.pool.iter().map(|pool| &pool.multiplier));
    }
    let saves = encounter.groups.iter().flat_map(|group| &group.attacks).filter_map(|attack| attack.save);
    for member in &plan.members {
        formulas.extend([&member.armor_class, &member.multiplier, &member.breaths, &member.breath]);
        formulas.extend(member.attacks.iter().flat_map(|attack| attack.formulas()));
        formulas.extend(member.spend_blood.iter().chain(&member.spend_pool));
        formulas.extend(saves.clone().map(|save| &member.saves[save as usize]));
    }
    formulas
}
