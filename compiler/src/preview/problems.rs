//! Which hexes the errors and warnings are about.

use railspec_dsl::{Span, Statement, parse};
use railspec_engine::HexId;
use railspec_engine::model::{Id, Kind};

use super::Preview;
use crate::lower::Key;

pub(super) fn touch(a: Span, b: Span) -> bool {
    a.file == b.file && a.start <= b.end && b.start <= a.end
}

pub(super) fn by_hex(preview: &Preview) -> Vec<(HexId, String)> {
    let declarations = |(hex, _): (HexId, _)| {
        let origins = preview.origins.values.get(&Key::Presence(Kind::Hex, hex.index()));
        origins.into_iter().flatten().map(move |origin| (hex, origin.span))
    };
    let declared: Vec<_> = preview.title.hexes.iter().flat_map(declarations).collect();
    let sources = &preview.compilation.sources;
    let parsed: Vec<_> = (0..sources.len()).map(|_| std::cell::OnceCell::new()).collect();
    let mut found = Vec::new();
    for problem in &preview.compilation.diagnostics {
        let span = problem.span();
        let named_in = |place: Span| declared.iter().filter(move |it| touch(it.1, place)).map(|it| it.0);
        let file = parsed[span.file].get_or_init(|| parse(&sources.file(span.file).text, span.file));
        let mut places = vec![span];
        headings_around(&file.statements, span, &mut places);
        let hexes: Vec<_> = match problem.about {
            Some((Kind::Hex, hex)) => vec![HexId::at(hex)],
            _ => places
                .into_iter()
                .map(|it| named_in(it).collect::<Vec<_>>())
                .find(|it| !it.is_empty())
                .unwrap_or_default(),
        };
        found.extend(hexes.into_iter().map(|hex| (hex, problem.message.clone())));
    }
    found
}

/// The table row and the headings of the blocks that a span lies in, the innermost first.
fn headings_around(statements: &[Statement], span: Span, places: &mut Vec<Span>) {
    for statement in statements {
        let rows = statement.table.iter().flat_map(|table| &table.rows);
        places.extend(rows.map(|row| row.span).filter(|&row| touch(row, span)));
        if statement.block.as_ref().is_some_and(|block| touch(block.span, span)) {
            headings_around(statement.body(), span, places);
            places.push(statement.span);
        }
    }
}
