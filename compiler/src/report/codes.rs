//! The kinds of problem.

use std::fmt;

/// How grave a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// No correct title has it.
    Error,
    /// It is unusual, but the title may be right.
    Warning,
}

/// `error` or `warning`.
impl fmt::Display for Severity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

macro_rules! codes {
    ($($(#[doc = $doc:literal])* $code:ident $word:literal $($warning:ident)?,)*) => {
        /// The kinds of problem. Their words never change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $doc])* $code,)*
        }

        impl Code {
            /// Every code. A later release may have more.
            pub const ALL: &[Code] = &[$(Code::$code),*];

            /// What reports and waivers call it, such as `unknown-name`.
            pub fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }

            /// Whether a title that has it may still be right. Any other code is an error.
            pub(crate) fn is_warning(self) -> bool {
                [$(!stringify!($($warning)?).is_empty()),*][self as usize]
            }

            /// Whether it is an error or a warning.
            pub fn severity(self) -> Severity {
                if self.is_warning() { Severity::Warning } else { Severity::Error }
            }

            /// The code with this word.
            pub fn named(word: &str) -> Option<Code> {
                Code::ALL.iter().copied().find(|code| code.word() == word)
            }

            /// What it means, in a sentence.
            pub fn meaning(self) -> &'static str {
                [$(concat!($($doc),*)),*][self as usize].trim()
            }
        }
    };
}

codes! {
    /// A file cannot be read, or its text is not Unicode.
    Unreadable "unreadable",
    /// A `.rail` file belongs to no title.
    NoTitle "no-title",
    /// The title that is extended cannot be found, or extends this one.
    BadExtends "bad-extends",
    /// The file is written for another version of the language.
    Version "version",
    /// The text does not follow the grammar.
    Syntax "syntax",
    /// A statement is made of known words, but not in the form that it needs.
    Malformed "malformed",
    /// A statement starts with a word that means nothing there.
    UnknownStatement "unknown-statement",
    /// A block or table names a field, column or setting that does not exist.
    UnknownField "unknown-field",
    /// A name stands for nothing, or for nothing that can be used there.
    UnknownName "unknown-name",
    /// A name could stand for two things.
    AmbiguousName "ambiguous-name",
    /// A name cannot be given to that thing.
    BadName "bad-name",
    /// Something is said twice.
    Duplicate "duplicate",
    /// A value is not of the type that its place needs.
    WrongType "wrong-type",
    /// A formula that may not come out whole is used where a whole number is needed.
    NotWhole "not-whole",
    /// A `by` or a two-way table does not cover every case.
    MissingCase "missing-case",
    /// A `define` needs itself.
    Circular "circular",
    /// A value or a count is outside what its place allows.
    OutOfRange "out-of-range",
    /// A required field or setting is not given.
    MissingField "missing-field",
    /// A title lacks one of the parts that every title needs.
    MissingSection "missing-section",
    /// Two options set one field differently, and the title does not say what holds under both.
    OptionClash "option-clash",
    /// Something in play depends on something that has been removed.
    Removed "removed",
    /// A step, extra turn, round or procedure is no part of the game.
    Unused "unused",
    /// Effects or rounds could go on for ever without asking anybody.
    Endless "endless",
    /// A company's home cannot hold its station.
    BadHome "bad-home",
    /// A `waive` has no reason, or names something that is not a warning.
    BadWaiver "bad-waiver",
    /// A company or zone is painted in a colour that has no such name.
    UnknownPaint "unknown-paint",
    /// Prices fall along a row of the market.
    MarketOrder "market-order",
    /// A train is a side of itself or of another side, or has a count of its own.
    BadSide "bad-side",
    /// Two minors have one private, or a private comes with a share of a minor.
    BadMinor "bad-minor",
    /// A train rusts or becomes obsolete before it can be bought, or rusts before it is obsolete.
    EarlyRust "early-rust",
    /// A trade-in takes the whole price off a train.
    TradeIn "trade-in",
    /// Nothing can start a phase.
    IdlePhase "idle-phase",
    /// No phase allows the colour of some tiles.
    UnplayableColor "unplayable-color",
    /// No hex can receive the tiles of a label.
    OrphanLabel "orphan-label",
    /// Printed track runs into a border that cannot be crossed.
    BlockedTrack "blocked-track",
    /// The hexes of one area pay different amounts.
    AreaValues "area-values",
    /// A deck runs out before the game ends.
    ShortDeck "short-deck",
    /// A deck never comes into play, or a phase lacks the cards for its turns.
    IdleDeck "idle-deck",
    /// A card is bid for or bought, and no resource is named for that.
    NoResource "no-resource",
    /// A card's fields do not fit the role of its deck.
    CardMisfit "card-misfit",
    /// No player can join the cities of a route card.
    UnjoinableRoute "unjoinable-route",
    /// The payment table lacks a place, or has one too many.
    PaymentTable "payment-table",
    /// A `waive` waives nothing.
    NeedlessWaiver "needless-waiver" warning,
    /// Two neighbours in a row of the market have the same price.
    MarketRepeat "market-repeat" warning,
    /// A step in the market suggests a lost or an extra cell.
    MarketStep "market-step" warning,
    /// A price is higher than the one over it.
    MarketColumn "market-column" warning,
    /// No price can move to a cell.
    MarketIsland "market-island" warning,
    /// A zone of the market is in separate pieces.
    SplitZone "split-zone" warning,
    /// A title says who may protect a price, and no step allows it.
    IdleProtection "idle-protection" warning,
    /// Cash, a certificate limit or a number of players is out of line with its neighbours.
    PlayerTable "player-table" warning,
    /// A scenario or option can never be played by some of those whom it is for.
    IdleVariant "idle-variant" warning,
    /// A train's reach is not what its name says.
    TrainReach "train-reach" warning,
    /// A train's price is out of line with its neighbours.
    TrainPrice "train-price" warning,
    /// Trains rust in an unusual order.
    RustOrder "rust-order" warning,
    /// A train never comes on sale, or only once it has been bought.
    UnsoldTrain "unsold-train" warning,
    /// A phase undoes the progress of the one before it.
    PhaseOrder "phase-order" warning,
    /// A company's stations get cheaper, or it alone has no free one.
    StationPrices "station-prices" warning,
    /// A company's destination is its home, or has no stop.
    OddDestination "odd-destination" warning,
    /// A private's price or income is out of all proportion.
    PrivatePrice "private-price" warning,
    /// A private has a debt, and the title has no draft.
    IdleDebt "idle-debt" warning,
    /// A tile has a standard number, but is not the standard tile.
    StandardTile "standard-tile" warning,
    /// A stop has no track, though it should.
    TracklessStop "trackless-stop" warning,
    /// Two stops of a yellow tile have track to the same side.
    SharedSide "shared-side" warning,
    /// Two tiles differ only in their numbers.
    TwinTiles "twin-tiles" warning,
    /// One tile pays differently from all the others of its sort.
    OddTile "odd-tile" warning,
    /// An upgrade pays less, or has fewer slots.
    PoorerUpgrade "poorer-upgrade" warning,
    /// A label's tiles skip a colour, or end before those of the other labels.
    LabelGap "label-gap" warning,
    /// No tile can go on an empty stop, or replace a yellow city.
    DeadEnd "dead-end" warning,
    /// A tile can be laid nowhere.
    UnplaceableTile "unplaceable-tile" warning,
    /// Printed track leaves the map, or meets a blank side that never changes.
    LooseTrack "loose-track" warning,
    /// Printed track meets track of another gauge, or with another number of lanes.
    TrackMismatch "track-mismatch" warning,
    /// The map has a hole, or a hex that touches no other.
    MapHole "map-hole" warning,
    /// Neighbouring off-board hexes look like one place, but count as two.
    SplitArea "split-area" warning,
    /// A name is on an empty hex, next to a city that has none.
    StrayName "stray-name" warning,
    /// A stop has no value for the first colour, or one for a colour that the title lacks.
    ValueColors "value-colors" warning,
    /// A terrain cost, a stop's value or a station's price has a digit too many or too few.
    OddAmount "odd-amount" warning,
    /// A power's tiles or station do not fit its hexes.
    PowerMisfit "power-misfit" warning,
    /// A rule asks about a terrain that no hex has.
    AbsentTerrain "absent-terrain" warning,
    /// A private's text and its rules speak of different hexes.
    TextHex "text-hex" warning,
    /// A private's text and its rules give different amounts.
    TextAmount "text-amount" warning,
    /// A private's text and its rules name different tiles or companies.
    TextPiece "text-piece" warning,
    /// A text uses another currency than the title.
    ForeignCurrency "foreign-currency" warning,
    /// A name looks misspelt, pasted or unfinished.
    DoubtfulName "doubtful-name" warning,
    /// A cell's zone is out of shape with those beside it.
    ZoneShape "zone-shape" warning,
    /// One row of the market is twice as far below the row over it as others are.
    LostRow "lost-row" warning,
    /// A price breaks a pattern that all the rest of the market keeps.
    OddPrice "odd-price" warning,
    /// A train is far more common than the one before it.
    TrainCount "train-count" warning,
    /// One charter lacks what all the others have, or has what belongs to another.
    OddCharter "odd-charter" warning,
    /// A tile's count is out of line with those of its like.
    TileCount "tile-count" warning,
    /// An off-board area lacks track on one open side, as no other does.
    LostSide "lost-side" warning,
    /// A named hex lacks the stop that its name calls for.
    LostStop "lost-stop" warning,
    /// A hex's colour does not fit what is printed on it.
    HexColor "hex-color" warning,
    /// The value of one off-board area falls.
    FallingValue "falling-value" warning,
    /// Nothing closes the privates.
    LastingPrivates "lasting-privates" warning,
    /// A private with a power, or a card with a formula, has no text, so a player would meet a formula.
    UntoldRule "untold-rule" warning,
    /// A condition or a trigger can never hold, always holds, or has a part that changes nothing.
    IdleCondition "idle-condition" warning,
    /// A state, define, marker or action of the title's own is never used, or never changed.
    IdleWord "idle-word" warning,
    /// Income falls along a track.
    IncomeOrder "income-order" warning,
    /// Two cards of a deck name the same cities, or have the same number.
    TwinCards "twin-cards" warning,
    /// A hex's power or symbols do not fit its site, or it touches no other.
    OddHex "odd-hex" warning,
    /// A game of this title cannot be set up.
    CannotStart "cannot-start",
    /// An example does not play out as it says.
    ExampleFailed "example-failed",
    /// The title does not bear out a claim, or an erratum.
    ClaimFailed "claim-failed",
}
