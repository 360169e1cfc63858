//! Which parts of a title its errors are in. The checks of the other parts can still be trusted.

use foldhash::HashMap;
use railspec_dsl::{Span, Statement};
use railspec_engine::model::Kind;

use crate::input::source::Sources;
use crate::report::{Code, Diagnostic};

/// The kinds of row that a game can be set up without. An error anywhere else may reach every part of a title.
const LOCAL: [Kind; 14] = [
    Kind::Train,
    Kind::Phase,
    Kind::Company,
    Kind::Private,
    Kind::Action,
    Kind::Hex,
    Kind::Tile,
    Kind::Border,
    Kind::Zone,
    Kind::Bonus,
    Kind::Trigger,
    Kind::Forbid,
    Kind::Permit,
    Kind::Marker,
];

pub(super) struct Damage(Vec<Kind>);

impl Damage {
    /// `None` if no part is certain to be as it was meant.
    pub(super) fn of(problems: &[Diagnostic], sources: &Sources) -> Option<Damage> {
        let (mut parsed, mut kinds) = (HashMap::default(), Vec::new());
        for error in problems.iter().filter(|problem| !problem.code.is_warning()) {
            // After a syntax error, statements may be missing or in the wrong block.
            if error.code == Code::Syntax {
                return None;
            }
            for &(span, _) in &error.labels {
                let text = &sources.file(span.file).text;
                let file = parsed.entry(span.file).or_insert_with(|| railspec_dsl::parse(text, span.file));
                kinds.extend(kinds_at(&file.statements, span)?);
            }
        }
        Some(Damage(kinds))
    }

    pub(super) fn spares(&self, kinds: &[Kind]) -> bool {
        kinds.iter().all(|kind| !self.0.contains(kind))
    }
}

/// The kinds of row that the statement at a place gives.
fn kinds_at(statements: &[Statement], place: Span) -> Option<Vec<Kind>> {
    let statement = statements.iter().rfind(|statement| statement.span.start <= place.start)?;
    let word = |at: usize| statement.items.get(at).map(|item| item.children().first().copied().unwrap_or(item))?.word();
    let named = |word: &str| LOCAL.into_iter().find(|kind| [kind.word(), kind.plural()].contains(&word));
    let kind = match word(0)? {
        "option" | "when" => return kinds_at(statement.body(), place),
        "remove" | "replace" => named(word(1)?)?,
        "map" => Kind::Hex,
        "market" | "cell" => Kind::Zone,
        other => named(other)?,
    };
    Some(match kind {
        Kind::Hex => vec![kind, Kind::Border],
        Kind::Private => vec![kind, Kind::Action],
        _ => vec![kind],
    })
}
