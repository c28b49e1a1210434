//! What a random scenario chooses from for the dials of rich fights.

use super::options::{CHANCE, Options, SWITCH};

const TYPE: &[&str] = &["'fire'", "'piercing'", "'poison'"];
const TYPES: &[&str] = &["['fire']", "['piercing', 'poison']", "['ordinary']", "['weapon', 'fire']"];
const AIM: &[&str] = &["'first'", "'random'", "'weakest'", "'strongest'"];
const TRUTH: &[&str] =
    &["true", "'foes > 1'", "'2 * blood < max_blood'", "'has.hexed or d2 == 1'", "'party_surprised or foes_surprised'"];
const SURPRISE: &[&str] = &["{ party = 0.4 }", "{ monsters = '50%' }", "{ party = 0.3, monsters = 0.6 }"];
const STAYS_UP: &[&str] = &[
    "{ uses = { fight = 1 } }",
    "{ uses = { expedition = 2 } }",
    "{ when = 'damage <= 4', uses = { day = 2 } }",
    "{ when = 'not is_critical and d6 > 3', unless = ['fire', 'ordinary'] }",
    "{ when = 'not is_critical and d6 > 3' }",
];
const DAMAGE: &[&str] = &["2", "'1d6'", "'2d4 - 3'", "'1d4 + round'"];

pub const HARM: Options = &[("damage", DAMAGE)];
pub const TYPED: Options = &[("type", TYPE)];
pub const SAVE: Options = &[("save", &["'fort'", "'reflex'", "'will'"]), ("dc", &["9", "13", "'10 + d4'"])];
pub const HALF: Options = &[("half", &["true"])];
pub const SAVE_ENDS: Options = &[("save_ends", &["true"])];
pub const WORSE: Options = &[(
    "worse",
    &[
        "{ condition = 'stunned', rounds = 1 }",
        "{ by = 2, condition = 'hexed' }",
        "{ by = 3, condition = 'asleep', rounds = '1d3' }",
    ],
)];
pub const AGAINST: Options = &[("against", &["'hexed'", "'hexed'", "'prone'", "'poisoned'"])];
pub const AT_A_KILL: Options = &[("at", &["'kill'"])];
pub const AT_A_FALL: Options = &[("at", &["'fall'"])];
pub const ROUNDS: Options = &[("rounds", &["1", "2", "'1d3'"])];
pub const BONUS: Options = &[("bonus", &["2", "5", "'1 + foes'"])];
pub const ALWAYS_HITS: Options = &[("always_hits", &["true"])];

pub const AFFLICTION: Options = &[(
    "condition",
    &[
        "'hexed'",
        "'hexed'",
        "'poisoned'",
        "'frightened'",
        "'prone'",
        "'restrained'",
        "'stunned'",
        "'paralyzed'",
        "'asleep'",
        "'blessed'",
        "'sickened'",
        "'exhausted'",
        "'nauseated'",
    ],
)];

pub const EDGE: Options = &[("advantage", TRUTH), ("disadvantage", TRUTH), ("critical", &["17", "19"])];

pub const ATTACK: Options = &[
    ("count", &["2", "'1d3 - 1'"]),
    ("extra", &["[{ damage = '1d4 - 2' }]", "[{ damage = '1d6', type = 'fire' }, { damage = 1, type = 'poison' }]"]),
    ("target", AIM),
    ("targets", &["2", "'all'", "'1d3'"]),
    ("ranged", &["true"]),
];

pub const ACTION: Options = &[
    ("when", &["'round == 1'", "'foes >= 2'", "'weakest_foe < 5 or strongest_foe > 15'", "'not encounter.coven'"]),
    ("uses", &["{ fight = 1 }", "{ day = 2 }", "{ expedition = 3 }"]),
    ("recharge", CHANCE),
    ("free", SWITCH),
];

pub const HELP: Options = &[("side", &["'allies'", "'allies'", "'self'"])];
pub const LAST_HELP: Options = &[("side", &["'allies'"])];
pub const HEAL: Options = &[("heal", &["3", "'2d4'"])];
pub const COUNTERS: Options = &[("counters", &["{ slots = -1 }"])];

pub const CREATURE: Options = &[
    ("resist", TYPES),
    ("vulnerable", TYPES),
    ("immune", &["['fire']", "['poison', 'poisoned']", "['asleep', 'hexed', 'sickened']"]),
    ("save_advantage", &["['poison', 'poisoned']", "['fire', 'hexed', 'stunned', 'paralyzed']"]),
    ("regenerate", &["1", "'1d4'"]),
    ("regenerate_unless", TYPES),
    ("rank", &["'back'"]),
    ("absorb", &["['fire']", "['poison', 'piercing']"]),
    ("stays_up", STAYS_UP),
];

pub const MEMBER: Options = &[("damage_type", TYPE), ("magic_weapon", SWITCH)];
pub const TACTICS: Options = &[("target", AIM)];

pub const MONSTER: Options = &[
    ("not_modelled", &["['Keen smell']"]),
    ("assumed", &["['It bites twice', 'It never flees']"]),
    ("fort", &["3", "'-2'"]),
    ("reflex", &["2", "'d4'"]),
    ("will", &["-1", "'blood / 5'"]),
    ("morale", &["4", "7", "10"]),
    ("target", AIM),
];

pub const ENCOUNTER: Options = &[("hostile", &["'2d6 <= 8'", "'foes > 1'"]), ("surprise", SURPRISE)];

pub const FIGHT: Options = &[
    ("initiative", &["'party'", "'monsters'", "'each_round'", "'individual'"]),
    ("surprise", SURPRISE),
    ("leave_fallen", SWITCH),
    ("stat_blocks", &["'full'"]),
    ("area_targets", &["3", "'all'"]),
];

pub const GRIP: Options = &[("grip", &["true"])];

pub const CONDITION: Options = &[
    ("acts", SWITCH),
    ("attack", &["-2", "'1d4'"]),
    ("saves", &["2", "'-1d4'"]),
    ("armor_class", &["-3", "'1d4'"]),
    ("advantage", TRUTH),
    ("disadvantage", TRUTH),
    ("exposed", TRUTH),
    ("guarded", TRUTH),
    ("helpless", SWITCH),
    ("ongoing", &["1", "'1d4 - 2'"]),
    ("ongoing_type", TYPE),
    ("wakes", SWITCH),
    ("heals", SWITCH),
    ("counts_as", &["['poisoned']", "['fire', 'asleep']"]),
];
