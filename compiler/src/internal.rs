//! What only the `railspec` command and the tests need. None of it is promised.

use railspec_engine::model::{Id, Kind, Title};
use railspec_engine::{Cell, EndingId, Family, OptionId, Refusal, Variant};

pub use crate::coverage::{Coverage, kind_word};
pub use crate::editor::{Document, Fix, Heading, Location, Meaning, Problem, Role, format, outline, rail_files};
pub use crate::examples::{Notation, Written};
pub use crate::explain::{BOOM_SAMPLE, Lesson, SAMPLE, manual};
use crate::help::suggest;
pub use crate::limits::TITLE_TEXT;
pub use crate::preview::{Preview, Scene};
pub use crate::reference::reference;
pub use crate::text::{TextError, decode, read_stream, read_text, visible, visible_lines};
use crate::{Checked, Compilation, Place, TitleSource, checks, compile_with, fingerprint, lower};

/// As [`crate::compile`], for a title that is only to be played or compared. It does not look for warnings, and the
/// result has no examples or claims, so it is not to be tested or built.
pub fn compile_to_play(source: &TitleSource) -> Compilation {
    compile_with(source, checks::Depth::Errors)
}

/// A bundled title, without the time that its checks and examples take. It passed them when railspec was tested.
pub fn bundled_title(name: &str) -> Option<Title> {
    let mut lowering = lower::Lowering::default();
    lowering.run(&TitleSource::bundled(name)?)?;
    let is_sound = lowering.diagnostics.iter().all(|problem| problem.code.is_warning());
    lowering.title.fingerprint = fingerprint(&lowering.title);
    is_sound.then_some(lowering.title)
}

/// The names of the bundled titles of one family. One with errors is of every family, so that no test passes it over.
pub fn bundled_in(family: Family) -> Vec<&'static str> {
    let is_of = |name: &&str| bundled_title(name).is_none_or(|title| title.settings.family == family);
    TitleSource::bundled_names().into_iter().filter(is_of).collect()
}

/// The options with these ids.
pub fn find_options(title: &Title, ids: &[impl AsRef<str>]) -> Result<Vec<OptionId>, Refusal> {
    let find = |id: &str| {
        title.options.find(id).ok_or_else(|| {
            let help = suggest(id, title.options.in_play().map(|(_, option)| &option.id), "options");
            Refusal::new("unknown_option", format!("no option is called `{id}`; {help}"))
        })
    };
    ids.iter().map(|id| find(id.as_ref())).collect()
}

/// The 64-bit FNV-1a hash, in hexadecimal. It notices a change, but is no defence against a forgery.
pub fn content_hash(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

impl Checked {
    /// Where a field of a row, or with no row a setting, gets its value in a variant. A row that leaves it at its
    /// default gives its own place.
    #[doc(hidden)]
    pub fn place_of(&self, row: Option<(Kind, usize)>, field: &str, variant: &Variant) -> Option<Place> {
        let declared = |(kind, index)| self.origins.in_variant(&lower::Key::Presence(kind, index), variant).next();
        self.origins.field(row, field, variant).or_else(|| Some(declared(row?)?.span)).map(Place)
    }

    /// Where a cell of the market gets its price in a variant.
    #[doc(hidden)]
    pub fn place_of_cell(&self, cell: Cell, variant: &Variant) -> Option<Place> {
        self.origins.cell(cell, variant).map(Place)
    }

    /// Whether an ending is the library's way of stopping a game that the title's own rules do not end.
    #[doc(hidden)]
    pub fn is_fallback(&self, ending: EndingId, variant: &Variant) -> bool {
        let when = lower::Key::Field(Some((Kind::Ending, ending.index())), "when".into());
        self.origins.in_variant(&when, variant).next_back().is_some_and(|origin| {
            origin.is_library() && Place(origin.span).position(&self.sources).file.ends_with(railspec_titles::FALLBACK)
        })
    }

    #[doc(hidden)]
    pub fn example_count(&self) -> usize {
        self.examples.len()
    }
}
