//! One slip makes one report.

use foldhash::{HashMap, HashSet};
use railspec_engine::model::Kind;

use super::registry::CHECKS;
use crate::input::syntax::Name;
use crate::lower::Lowering;
use crate::report::{Code, Diagnostic};

/// A name that is unknown in this many places is more likely misspelt where it is given.
const OFTEN: usize = 3;

/// Drops the reports that follow from others.
pub(crate) fn merge_echoes(lowering: &mut Lowering) {
    // What cannot be read may well be the part that seems to be missing.
    if lowering.diagnostics.iter().any(|problem| problem.code == Code::Syntax) {
        lowering.diagnostics.retain(|problem| !matches!(problem.code, Code::NoTitle | Code::MissingSection));
    }
    merge_repeats(lowering);
}

/// Whether a report is about one word or character, which is just as wrong wherever else it stands.
fn can_repeat(problem: &Diagnostic, written: &str) -> bool {
    let is_stray =
        problem.code == Code::Syntax && written.chars().all(|c| !c.is_ascii_graphic()) && !written.is_empty();
    problem.code == Code::UnknownName || is_stray
}

/// Reports a word that is unknown in several places once, at the first that was met.
fn merge_repeats(lowering: &mut Lowering) {
    let mut merged: Vec<(Diagnostic, &str, usize)> = Vec::new();
    let (mut firsts, mut places) = (HashMap::default(), HashSet::default());
    for problem in std::mem::take(&mut lowering.diagnostics) {
        let span = problem.span();
        let word = lowering.sources.file(span.file).text.get(span.start..span.end).unwrap_or_default();
        let at = match can_repeat(&problem, word) {
            true => *firsts.entry((word, problem.help.clone())).or_insert(merged.len()),
            false => merged.len(),
        };
        merged.extend((at == merged.len()).then_some((problem, word, 0)));
        merged[at].2 += usize::from(places.insert((at, span)));
    }
    let refused: Vec<_> = merged.iter().filter(|it| it.0.code == Code::BadName).map(|it| it.0.span()).collect();
    for (mut problem, word, count) in merged {
        if !can_repeat(&problem, word) {
            lowering.diagnostics.push(problem);
            continue;
        }
        let is_offered = |name: &&Name| name.text != word && problem.suggestions.contains(&name.text);
        let given = Kind::ALL.iter().flat_map(|&kind| lowering.names.all(kind));
        let offered: Vec<_> = given.filter(is_offered).collect();
        if offered.iter().any(|name| refused.contains(&name.span)) {
            continue;
        } else if let ([near], OFTEN..) = (&offered[..], count) {
            problem.beside("used here", near.span, "is it misspelt here?");
        }
        if count > 1 {
            problem.help += &format!("\nthe same is wrong in {count} places, of which this is one");
        }
        lowering.diagnostics.push(problem);
    }
}

/// Drops each problem that lies where a check that comes earlier in the registry has pointed already.
pub(super) fn without_echoes(found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let rank = |code: Code| CHECKS.iter().position(|check| check.lesson.code == code);
    let mut first = HashMap::default();
    for (problem, rank) in found.iter().filter_map(|problem| Some((problem, rank(problem.code)?))) {
        for (span, _) in &problem.labels {
            let least = first.entry(*span).or_insert(rank);
            *least = rank.min(*least);
        }
    }
    // That nothing fits a face follows from any other fault in it.
    let follows = |code| matches!(code, Code::DeadEnd | Code::UnplaceableTile);
    let faulted: HashSet<_> = found.iter().filter(|it| !follows(it.code)).map(|it| it.about).collect();
    let is_echo = |it: &Diagnostic| {
        let is_outranked = rank(it.code).is_some_and(|rank| first[&it.span()] < rank);
        let is_consequence = follows(it.code) && faulted.contains(&it.about);
        is_outranked || is_consequence
    };
    found.into_iter().filter(|it| !is_echo(it)).collect()
}
