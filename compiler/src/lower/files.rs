//! Parses a title's files, and those that it builds on, into one [`Draft`].

use std::io;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use railspec_dsl::{Parsed, Span, Statement};
use railspec_engine::Family;
use railspec_engine::model::Kind;
use railspec_titles::LIBRARY;

use super::Lowering;
use super::draft::{Draft, Entry, Standing};
use super::gather::Gatherer;
use super::libraries::{Layer, keep_lowest};
use super::pasted::{foreign_table, has_doubtful_rows};
use crate::input::source::{File, Identity, TitleSource, bundled_files};
use crate::input::syntax::{Name, show_all, span_of, text_of};
use crate::limits;
use crate::report::{Code, Diagnostic, Help, list, suggest};

/// Titles in a chain of `extends`.
const MAX_CHAIN: usize = 16;

/// Reading the library takes longer than all the rest of a small title, so it is done once.
pub(super) static PARSED_LIBRARY: LazyLock<Vec<(File, Parsed)>> = LazyLock::new(|| {
    let parsed = |(number, file): (usize, File)| (file.clone(), railspec_dsl::parse(&file.text, number));
    bundled_files(LIBRARY).into_iter().enumerate().map(parsed).collect()
});

/// What a `title` statement extends, or was probably meant to: without its parent, most of a title is missing.
fn parent_of(title: &Statement) -> Option<Name> {
    let at = title.items.iter().position(|item| item.word().is_some_and(|word| word.starts_with("exten")))?;
    let parent = title.items.get(at + 1)?;
    text_of(parent).or(parent.word()).map(|text| Name::new(text, parent.span))
}

fn file_names<'f>(files: impl Iterator<Item = &'f File>) -> Vec<String> {
    files.map(|file| format!("`{}`", file.name)).collect()
}

/// The title that `source` extends, or else what is wrong and what to do. `chain` has the titles so far.
fn extended(source: &TitleSource, name: &str, chain: &[Identity]) -> Result<TitleSource, (String, Help)> {
    let unreadable = |error: io::Error| (format!("`{name}` cannot be read"), error.to_string().into());
    match source.parents(name).map_err(unreadable)?.as_slice() {
        [] => {
            let bundled = suggest(name, TitleSource::bundled_names(), "bundled titles");
            let text = format!("give a path from this folder, or a bundled title: {bundled}");
            Err((format!("there is no one title at `{name}`"), Help { text, ..bundled }))
        }
        [found] if chain.contains(&found.identity()) => {
            Err(("this title ends up extending itself".into(), "extend a title that does not lead back here".into()))
        }
        [_] if chain.len() == MAX_CHAIN => {
            let message = format!("this makes a chain of more than {MAX_CHAIN} titles that extend one another");
            Err((message, "join some of them into one".into()))
        }
        [found] => Ok(found.clone()),
        several => {
            let files = list(&file_names(several.iter().flat_map(|title| &title.files)), "and");
            Err((
                format!("`{name}` holds more than one title: {files}"),
                "name the file of the one that is meant".into(),
            ))
        }
    }
}

impl Lowering {
    /// `None` if there is no whole title to go on with.
    pub(super) fn draft(&mut self, source: &TitleSource) -> Option<Draft> {
        // The library's files come first, under the numbers that they were parsed with.
        let mut library = Vec::new();
        for (file, parsed) in &*PARSED_LIBRARY {
            self.sources.add(file.clone());
            self.note_syntax(parsed);
            library.extend(&parsed.statements);
        }
        let layers = self.layers(source)?;
        let first_title = layers.iter().rposition(|layer| layer.library.is_none())?;
        let mut layers: Vec<_> = layers.into_iter().map(|layer| layer.statements).collect();
        let catalogued = self.take_catalogues(&mut layers);
        self.origins.own_layer = layers.len();
        let family = self.family_of(&layers[first_title])?;
        (self.names.family, self.title.settings.family) = (family, family);
        library.retain(|_| family == Family::Eighteen);
        let (standard_tiles, common): (Vec<_>, Vec<_>) =
            library.into_iter().partition(|statement| statement.keyword() == Some("tile"));
        let mut draft = Draft::default();
        let place = Standing { layer: 0, guard: None };
        let mut gatherer = Gatherer {
            draft: &mut draft,
            diagnostics: &mut self.diagnostics,
            family,
            place,
            mapped: HashMap::default(),
            patterns: HashMap::default(),
            own_side_marks: super::side_marks::defined_as_columns(layers.iter().flatten()),
        };
        common.into_iter().for_each(|statement| gatherer.statement(statement));
        for (statements, layer) in layers.iter().rev().zip(1..) {
            gatherer.place.layer = layer;
            // Examples speak of the figures of their own title, so they are not inherited.
            gatherer.draft.examples.clear();
            gatherer.layer(statements);
        }
        let mut wanted = standard_tiles_wanted(gatherer.draft);
        gatherer.place.layer = 0;
        for tile in catalogued.iter().chain(standard_tiles) {
            if let Some(name) = tile.rest().first().and_then(Name::of).filter(|name| wanted.remove(&name.text)) {
                gatherer.body(Kind::Tile, &name, tile.body());
            }
        }
        draft.entries.sort_by_key(|(place, _)| place.layer);
        (draft.size <= limits::DRAFT && !self.is_swamped()).then_some(draft)
    }

    /// The family that a title names. It decides what every other word means, so nothing is read without it.
    fn family_of(&mut self, statements: &[Statement]) -> Option<Family> {
        let settings = statements.iter().filter(|it| matches!(it.keyword(), Some("title" | "rules")));
        let Some(line) = settings.flat_map(Statement::body).find(|line| line.keyword() == Some("family")) else {
            return Some(Family::default());
        };
        let written = show_all(line.rest());
        let found = Family::ALL.iter().copied().find(|family| family.word() == written);
        if found.is_none() && !line.broken {
            let help = suggest(&written, Family::ALL.iter().map(|family| family.word()), "families");
            let span = span_of(line.rest()).unwrap_or(line.span);
            self.report(Diagnostic::new(Code::UnknownName, span, format!("no family is called `{written}`"), help));
        }
        found
    }

    /// The title, its libraries, the title that it extends, and so on.
    fn layers(&mut self, source: &TitleSource) -> Option<Vec<Layer>> {
        let mut layers = Vec::new();
        let mut source = source.clone();
        let mut seen = Vec::new();
        loop {
            let first_file = Span { file: self.sources.len(), start: 0, end: 0 };
            let mut statements = self.parse(&source.files)?;
            self.take_waivers(&mut statements, !layers.is_empty());
            let mut titles = statements.iter().filter(|statement| statement.keyword() == Some("title"));
            let Some(title) = titles.next() else {
                let help = "one file in the folder needs `title \"Name\" { … }`; if several have one, each is a title by itself";
                let place = statements.first().map_or(first_file, |first| first.span);
                self.report(Diagnostic::new(Code::NoTitle, place, "this file is not part of any title", help));
                return None;
            };
            let others: Vec<_> = titles.collect();
            if let Some(rival) = others.iter().find(|it| it.span.file != title.span.file && source.folder.is_some()) {
                self.report(self.rival_titles(title.span, rival.span, &source));
                return None;
            }
            for again in others {
                self.report(Diagnostic::duplicate("`title`", again.span, title.span));
            }
            if layers.is_empty() {
                self.origins.title = title.span;
            }
            seen.push(source.identity());
            let parent = parent_of(title);
            if parent.is_none() && title.broken && self.sources.line(title.span).contains("extends") {
                return None;
            }
            let libraries = self.take_libraries(&mut statements, source.folder.as_deref())?;
            layers.push(Layer { statements, library: None });
            layers.extend(libraries.into_iter().rev());
            keep_lowest(&mut layers);
            let Some(parent) = parent else { return Some(layers) };
            match extended(&source, &parent.text, &seen) {
                Ok(found) => source = found,
                Err((message, help)) => {
                    self.report(Diagnostic::new(Code::BadExtends, parent.span, message, help));
                    return None;
                }
            }
        }
    }

    /// Two files of a folder have a `title`, and nothing says which of them the other files are parts of.
    fn rival_titles(&self, first: Span, second: Span, source: &TitleSource) -> Diagnostic {
        let [a, b] = [first, second].map(|span| &self.sources.file(span.file).name);
        let parts = list(&file_names(source.files.iter().filter(|file| !file.has_statement("title"))), "and");
        let message = format!("`{a}` and `{b}` both have a `title`, so nothing says which one {parts} should join");
        let help =
            "move the copy or the second title to a folder of its own, or give it a name that does not end in `.rail`";
        Diagnostic::new(Code::NoTitle, second, message, help).against("one title", first, "another")
    }

    fn note_syntax(&mut self, parsed: &Parsed) {
        for error in parsed.errors.iter().take(limits::SWAMPED) {
            self.report(Diagnostic::new(Code::Syntax, error.span, &error.message, &error.help));
        }
        self.assumed.extend(&parsed.marks);
    }

    /// The statements of some files. `None` if one cannot be read.
    pub(super) fn parse(&mut self, files: &[File]) -> Option<Vec<Statement>> {
        let (mut statements, mut is_whole) = (Vec::new(), true);
        for file in files {
            let file = &file.edited(self.changes.iter().filter(|(span, _)| span.file == self.sources.len()));
            let number = self.sources.add(file.clone());
            if self.sources.size() > limits::TITLE_TEXT {
                let message = format!("with {}, the title's files are too large", file.name);
                let help = format!(
                    "a title and those that it extends can have {} MB of text, with the library",
                    limits::TITLE_TEXT / 1_000_000
                );
                self.report(Diagnostic::new(Code::OutOfRange, Span { file: number, start: 0, end: 0 }, message, help));
                return None;
            }
            if let Some(failure) = &file.failure {
                let place = Span { file: number, start: 0, end: 0 };
                self.report(Diagnostic::new(Code::Unreadable, place, format!("{} cannot be read", file.name), failure));
            }
            let parsed = railspec_dsl::parse(&file.text, number);
            let foreign = foreign_table(&parsed.statements, &file.text);
            is_whole &= file.failure.is_none() && foreign.is_none() && !parsed.statements.iter().any(has_doubtful_rows);
            match foreign {
                Some(problem) => self.report(problem),
                None => self.note_syntax(&parsed),
            }
            statements.extend(parsed.statements);
        }
        (is_whole && !self.is_swamped()).then_some(statements)
    }
}

/// The tiles that a title names without drawing them itself.
fn standard_tiles_wanted(draft: &Draft) -> HashSet<String> {
    let mut wanted = HashSet::default();
    let mut drawn = HashSet::default();
    for (place, entry) in &draft.entries {
        match entry {
            Entry::Declare { kind: Kind::Tile, name, .. } => wanted.insert(name.text.clone()),
            Entry::Set { row: Some((Kind::Tile, name)), field, .. }
                if field.text == "layout" && place.guard.is_none() =>
            {
                drawn.insert(name.text.clone())
            }
            _ => false,
        };
    }
    &wanted - &drawn
}
