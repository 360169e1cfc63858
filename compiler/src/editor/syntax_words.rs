//! The words that belong to the form of statements, and so have no declaration in the engine.

pub(super) type Words = &'static [(&'static str, &'static str)];

pub(super) const STATEMENTS: Words = &[
    ("title \"Name\" [extends \"Other\"] { … }", "Names the title, and holds settings. Each title has one."),
    ("use NAMES", "Takes libraries: those that come with railspec by name, and any file by its path in quotes."),
    ("pattern NAME { … }", "Fields that the blocks of rows can take with `like`."),
    ("rules { … }", "Holds settings."),
    ("map pointy|flat { … }", "The hexes, areas and borders of the map."),
    ("market", "Heads the rows of share prices. A letter after a price is its zone, and `-` is a gap."),
    ("cell row ROW column COLUMN PRICE", "Changes one cell of the market."),
    ("catalogue \"18xx-maker\"", "Takes tiles that have only a count from that catalogue, before the standard ones."),
    ("when CONDITION { … }", "Changes that apply only with some options, scenario or number of players."),
    ("remove KIND NAMES", "Takes rows out of the game."),
    ("replace KIND NAME { … }", "Describes a row afresh, from the defaults. `replace map` does so for the whole map."),
    ("example \"Name\" { … }", "A worked example, which `railspec test` plays under the rules."),
    ("claim \"Statement\" { … }", "Something that a source says, which `railspec test` checks."),
    ("erratum \"Statement\" { … }", "A claim that is known to be wrong in its source, with both readings."),
    ("waive CODE \"why\"", "Waives a warning, where the printed game really is so."),
    ("railspec 1", "The version of the language."),
];

pub(super) const ROW: Words = &[
    ("like PATTERNS", "Takes those fields of some patterns that this block does not give."),
    ("after ID", "Puts this row after another."),
    ("waive CODE \"why\"", "Waives a warning, where the printed game really is so."),
];

pub(super) const POWER: Words = &[("power NAME { … }", "An action that belongs to this private.")];

pub(super) const FACE: Words = &[
    ("city [\"Name\"] [VALUE] [slots N] [to SIDES]", "A stop with slots for stations."),
    ("town [\"Name\"] [VALUE] [to SIDES]", "A stop without slots."),
    ("offboard [\"Name\"] [VALUE] [to SIDES]", "A stop at which a route can only begin or end."),
    ("track SIDE SIDE", "Plain track between two sides."),
    ("junction SIDES", "Track from each side to every other."),
    ("link STOP STOP", "Track between two stops, counted from 1."),
    ("stub SIDES", "Track that leads nowhere."),
    ("gauge narrow|dual [SIDES]", "The gauge of the track at some sides, or of all of it."),
    ("lanes NUMBER [SIDES]", "Several lanes across some sides, or across all that have track."),
    ("terminal SIDES", "Track by which a route can begin or end at its stop, but not go through."),
];

pub(super) const STOP: Words = &[
    ("to SIDES", "The sides that its track leads to."),
    ("slots NUMBER", "How many stations it holds."),
    ("for TRAIN VALUE", "What it pays to one kind of train."),
];

pub(super) const MAP: Words = &[
    ("area \"Name\" { offboard VALUE; HEX to SIDES }", "One off-board place of several hexes."),
    ("letters rows|columns", "What the letter of a hex's id stands for."),
];

pub(super) const EFFECTS: Words = &[
    ("when TEST { … }", "Effects that happen only if the test holds."),
    ("otherwise { … }", "Effects that happen if the test before does not hold, or if the question is passed."),
    ("each NAME in LIST { … }", "Effects for each member of a list, in order."),
    ("shuffle NAME in LIST { … }", "The same, in random order."),
    ("pick NAME in LIST { … }", "The same, for one member at random."),
];

/// Those that only 18xx has.
pub(super) const COURSE: Words = &[
    ("let NAME VALUE", "Names a value for the rest of the block. `becomes` can change it."),
    ("call PROCEDURE(VALUES)", "Does the effects of a procedure."),
    ("repeat until TEST { … }", "Effects that ask somebody, again and again."),
    (
        "ask WHO \"Question\" for ANSWERS { … }",
        "Waits for one of some actions or moves. With `otherwise` it can be passed.",
    ),
    ("say \"Text\"", "Writes a line in the log. A formula in braces gives its value."),
];

pub(super) const SCRIPT: Words = &[
    ("players NAMES", "Who plays, in the order of their seats."),
    ("options OPTIONS", "The options that are on."),
    ("seed NUMBER", "The seed of all chance."),
    ("show FORMULAS", "The columns of the ledger."),
    ("given { … }", "The position to start from, in place of the deal."),
    ("step \"Name\" { … }", "Moves that share a line of the ledger."),
    ("expect TESTS", "What must hold now."),
    ("until TEST", "Everybody passes until this holds."),
    ("refuse MOVE because RULE", "The move must be refused, for that reason."),
    ("accept MOVE", "The move must be legal. It is not made."),
    ("aside { … }", "A what-if: the game goes on without it."),
    ("source \"Where\"", "Where a claim or an erratum is from."),
    ("says TEST", "What the source of an erratum says."),
    ("instead TEST", "What holds in its place."),
    ("because \"Why\"", "How the source of an erratum is wrong."),
];

pub(super) const FORMULA: Words = &[
    ("if TEST then VALUE else VALUE", "One of two values."),
    (
        "by KEY (CASE: VALUE, …)",
        "A value for each case. By a phase or colour, the latest that has been reached counts.",
    ),
    ("not TEST", "The opposite."),
    ("and", "Whether both hold."),
    ("or", "Whether either holds."),
    ("where TEST", "The members of a list for which the test holds. Each is `it`."),
    ("it", "Each member of the list in question."),
    ("unlimited", "More than any number."),
    ("none", "Nothing, or an empty list."),
];

pub(super) const FLAG: Words = &[("yes", "It holds."), ("no", "It does not hold.")];
