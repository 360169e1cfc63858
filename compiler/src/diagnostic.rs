//! Problems as data, and how they are shown.

use std::borrow::Cow;
use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report};
use railspec_dsl::Span;
use railspec_engine::model::Kind;

use crate::help::Help;
use crate::limits;
use crate::lower::RowKey;
use crate::source::{Place, Sources};
use crate::text::{visible, visible_lines};

/// A report does not quote a line that is longer than this.
const MAX_SHOWN_LINE: usize = 2000;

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
    /// A step or extra turn is part of no turn.
    Unused "unused",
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

/// One problem, with its place and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// What is wrong. The wording may change in any release.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// The names that the help offers in place of what is written.
    pub(crate) suggestions: Vec<String>,
    /// The kinds of row that an unknown name could have stood for.
    pub(crate) sought: Vec<Kind>,
    /// The numbers of players that have it, unless all do.
    pub(crate) players: Vec<usize>,
    /// The place itself, and then any other that it disagrees with.
    pub(crate) labels: Vec<(Span, String)>,
    /// The row that it is about, in whose block it can be waived.
    pub(crate) about: RowKey,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, span: Span, message: impl Into<String>, help: impl Into<Help>) -> Self {
        let Help { text: help, suggestions } = help.into();
        Diagnostic {
            code,
            message: message.into(),
            help,
            suggestions,
            sought: Vec::new(),
            players: Vec::new(),
            labels: vec![(span, String::new())],
            about: None,
        }
    }

    /// Words the main place, and adds another.
    pub(crate) fn against(mut self, here: &str, other: Span, there: &str) -> Self {
        self.beside(here, other, there);
        self
    }

    /// As [`Self::against`], for a problem that has been reported already.
    pub(crate) fn beside(&mut self, here: &str, other: Span, there: &str) {
        self.labels[0].1 = here.into();
        self.labels.push((other, there.into()));
    }

    pub(crate) fn duplicate(what: &str, span: Span, first: Span) -> Self {
        let help = "take one out; to change a value for a variant, put the change in an `option` or a `when`";
        Diagnostic::new(Code::Duplicate, span, format!("{what} is given twice"), help).against(
            "again here",
            first,
            "first here",
        )
    }

    pub(crate) fn span(&self) -> Span {
        self.labels[0].0
    }

    /// Where it is.
    pub fn place(&self) -> Place {
        Place(self.span())
    }

    /// The report for people, with the lines that it is about.
    pub fn render(&self, sources: &Sources, color: bool) -> String {
        let theme = if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme).with_width(110).with_break_words(false);
        let (mut text, severity) = (String::new(), self.code.severity());
        let (message, help) = (visible(&self.message), visible_lines(&self.help));
        if self.labels.iter().any(|&(span, _)| sources.line(span).lines().any(|line| line.len() > MAX_SHOWN_LINE)) {
            let (at, code) = (visible(self.place().position(sources)), self.code.word());
            return format!("{severity}[{code}]: {message}\n  at {at}\n  help: {help}\n");
        }
        for (place, labels) in self.labels.chunk_by(|a, b| a.0.file == b.0.file).enumerate() {
            let file = sources.file(labels[0].0.file);
            let labels = labels.iter().enumerate().map(|(index, (span, label))| {
                let label = Some(visible(label)).filter(|label| !label.is_empty());
                let new = if index == 0 { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
                new(label, quoted(&file.text[..span.start]).len()..quoted(&file.text[..span.end]).len())
            });
            let report = match place {
                0 => MietteDiagnostic::new(&message)
                    .with_code(format!("{severity}[{}]", self.code.word()))
                    .with_severity(if self.code.is_warning() {
                        miette::Severity::Warning
                    } else {
                        miette::Severity::Error
                    })
                    .with_help(&help),
                _ => MietteDiagnostic::new("the other place").with_severity(miette::Severity::Advice),
            };
            let report = Report::new(report.with_labels(labels))
                .with_source_code(NamedSource::new(visible(&file.name), quoted(&file.text).into_owned()));
            if handler.render_report(&mut text, report.as_ref()).is_err() {
                text += &message;
            }
        }
        text
    }
}

/// A file's text as a report quotes it, with plain line ends and nothing that a terminal would obey.
fn quoted(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b'\t' | b'\n' | b' '..=b'~')) {
        return text.into();
    }
    visible_lines(text.replace("\r\n", "\n").replace('\r', "\n")).into()
}

/// `a, b and c`
pub(crate) fn list<S: AsRef<str>>(items: &[S], last_joint: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// ` (with 2 or 3 players and `rich`)`, or nothing for what holds in every variant.
pub(crate) fn in_variants(players: &[usize], options: &[&str]) -> String {
    let counts: Vec<_> = players.iter().map(usize::to_string).collect();
    let players = (!counts.is_empty()).then(|| format!("{} players", list(&counts, "or")));
    let with: Vec<_> = players.into_iter().chain(options.iter().map(|option| format!("`{option}`"))).collect();
    if with.is_empty() { String::new() } else { format!(" (with {})", list(&with, "and")) }
}

/// Sorts problems by place, and cuts short what nobody would read. Errors are kept before warnings.
pub(crate) fn put_in_order(problems: &mut Vec<Diagnostic>, is_cut_short: bool) {
    let is_cut_short = is_cut_short || problems.len() > limits::PROBLEMS;
    problems.sort_by_key(|problem| (problem.code.is_warning(), problem.span()));
    problems.truncate(limits::PROBLEMS);
    problems.sort_by_key(Diagnostic::span);
    for text in problems.iter_mut().flat_map(|problem| [&mut problem.message, &mut problem.help]) {
        if let Some((end, _)) = text.char_indices().nth(limits::WORDING) {
            text.replace_range(end.., "…");
        }
    }
    if let Some(last) = problems.last_mut().filter(|_| is_cut_short) {
        let most = limits::PROBLEMS;
        last.help +=
            &format!("\nthis title has too many problems: a check lists {most}; put these right, and check it again");
    }
}
