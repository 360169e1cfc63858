//! A designer thinks of a place or company by its name, where a rule needs its id.

use foldhash::HashMap;
use railspec_engine::model::Kind;

use crate::lower::Lowering;
use crate::report::{Code, Help};

/// Gives the id as the help of each error that is about a row's full name.
pub(crate) fn point_to_ids(lowering: &mut Lowering) {
    let Lowering { diagnostics, title, sources, .. } = lowering;
    let is_about_a_name = |code| matches!(code, Code::UnknownName | Code::WrongType);
    if !diagnostics.iter().any(|problem| is_about_a_name(problem.code)) {
        return;
    }
    let mut rows = HashMap::<_, Vec<_>>::default();
    for &kind in Kind::ALL {
        for row in title.entries(kind).filter(|row| !row.name.is_empty() && row.name != row.id) {
            rows.entry(row.name.to_lowercase()).or_default().push((kind, row.id));
        }
    }
    for problem in diagnostics.iter_mut().filter(|problem| is_about_a_name(problem.code)) {
        let span = problem.span();
        let written = &sources.file(span.file).text[span.start..span.end];
        let name = written.trim_matches(['"', '“', '”']);
        let fits = |(kind, _): &&(Kind, &str)| match problem.code {
            Code::WrongType => name != written,
            _ => problem.sought.contains(kind),
        };
        if let Some((kind, id)) = rows.get(&name.to_lowercase()).and_then(|rows| rows.iter().find(fits)) {
            problem.help = format!("{} That is the id of the {} {name}", Help::meant(id), kind.word());
            problem.suggestions = vec![id.to_string()];
        }
    }
}
