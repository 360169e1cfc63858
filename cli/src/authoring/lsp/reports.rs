//! Diagnostics for every title of which a file is open, and their quick fixes.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use ls_types::*;
use railspec_compiler::Severity;
use railspec_compiler::internal::{Document, Problem};

use super::Server;

/// The diagnostics of each file that has some, each with its fixes.
#[derive(Default)]
pub(super) struct Reports(BTreeMap<Uri, Vec<(Diagnostic, Vec<CodeAction>)>>);

/// What a check finds or, if it panics, an error that says so: the file must not look clean.
fn guarded(check: impl FnOnce() -> Vec<Problem>) -> Result<Vec<Problem>, Box<Diagnostic>> {
    catch_unwind(AssertUnwindSafe(check)).map_err(|_| {
        Box::new(Diagnostic {
            severity: Some(DiagnosticSeverity::ERROR),
            source: Some("railspec".into()),
            message: "railspec has failed to check this title; its log says where".into(),
            ..Default::default()
        })
    })
}

impl Server {
    /// Checks the titles again. Each open file gets a report, and so does each other that has or had problems.
    pub(super) fn report(&mut self) -> Vec<PublishDiagnosticsParams> {
        self.is_stale = false;
        let had = std::mem::take(&mut self.reports).0.into_iter().filter(|(_, found)| !found.is_empty());
        let mut reports: BTreeMap<_, Vec<_>> = had.map(|(uri, _)| (uri, Vec::new())).collect();
        let mut paths: Vec<_> = self.open.keys().filter(|path| !self.files.is_copy(path)).cloned().collect();
        paths.sort();
        let mut checked = HashSet::new();
        for path in &paths {
            let name = path.display().to_string();
            if let Some(uri) = self.files.uri(&name) {
                reports.entry(uri).or_default();
            }
            if checked.contains(&name) {
                continue;
            }
            let document = Document::new(path, &self.open);
            checked.extend(document.files().map(String::from));
            let problems = guarded(|| document.problems()).unwrap_or_else(|failure| {
                reports.extend(self.files.uri(&name).map(|uri| (uri, vec![(*failure, Vec::new())])));
                Vec::new()
            });
            for problem in problems {
                let Some((uri, found)) = self.diagnostic(&problem, path) else { continue };
                // A title that is extended may be open too.
                let known = reports.entry(uri).or_default();
                known.extend(Some(found).filter(|found| !known.contains(found)));
            }
        }
        self.reports = Reports(reports);
        let report = |(uri, found): (&Uri, &Vec<(Diagnostic, _)>)| {
            PublishDiagnosticsParams::new(
                uri.clone(),
                found.iter().map(|(diagnostic, _)| diagnostic.clone()).collect(),
                None,
            )
        };
        self.reports.0.iter().map(report).collect()
    }

    /// A problem whose places are all in bundled files is shown at the top of the file that is `open`.
    fn diagnostic(&mut self, problem: &Problem, open: &Path) -> Option<(Uri, (Diagnostic, Vec<CodeAction>))> {
        let own = problem.places.iter().position(|(place, _)| self.files.uri(&place.file).is_some());
        let Location { uri, range } = match own {
            Some(own) => self.files.location(&problem.places[own].0)?,
            None => Location::new(self.files.uri(&open.display().to_string())?, Range::default()),
        };
        let others =
            problem.places.iter().enumerate().filter(|&(at, _)| Some(at) != own).filter_map(|(_, (place, label))| {
                let message = if label.is_empty() { "here".into() } else { label.clone() };
                Some(DiagnosticRelatedInformation { location: self.files.location(place)?, message })
            });
        let diagnostic = Diagnostic {
            range,
            severity: Some(if problem.code.severity() == Severity::Warning {
                DiagnosticSeverity::WARNING
            } else {
                DiagnosticSeverity::ERROR
            }),
            code: Some(NumberOrString::String(problem.code.word().into())),
            source: Some("railspec".into()),
            message: format!("{}\nhelp: {}", problem.message, problem.help),
            related_information: Some(others.collect::<Vec<_>>()).filter(|others| !others.is_empty()),
            ..Default::default()
        };
        let fixes = problem.fixes.iter().map(|fix| {
            let mut changes = HashMap::<_, Vec<_>>::new();
            for (place, uri) in fix.places.iter().filter_map(|place| Some((place, self.files.uri(&place.file)?))) {
                let edit = TextEdit::new(super::convert::range(&place.text, &place.range), fix.word.clone());
                changes.entry(uri).or_default().push(edit);
            }
            CodeAction {
                title: format!("Change to `{}`", fix.word),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic.clone()]),
                edit: Some(WorkspaceEdit::new(changes)),
                is_preferred: Some(problem.fixes.len() == 1),
                ..Default::default()
            }
        });
        let fixes = fixes.collect();
        Some((uri, (diagnostic, fixes)))
    }

    pub(super) fn fixes(&mut self, params: CodeActionParams) -> Vec<CodeAction> {
        // A fix from before the last change would land in the wrong place. The editor still awaits the new reports.
        let earlier = self.is_stale.then(|| self.reports.0.clone());
        if self.is_stale {
            self.report();
        }
        let found = self.reports.0.get(&params.text_document.uri).into_iter().flatten();
        let touched = found.filter(|(it, _)| it.range.start <= params.range.end && params.range.start <= it.range.end);
        let fixes = touched.flat_map(|(_, fixes)| fixes.clone()).collect();
        if let Some(earlier) = earlier {
            (self.reports, self.is_stale) = (Reports(earlier), true);
        }
        fixes
    }
}

#[test]
fn a_check_that_panics_is_an_error() {
    let failure = guarded(|| panic!("on purpose")).err().unwrap();
    assert!(failure.severity == Some(DiagnosticSeverity::ERROR) && failure.message.contains("railspec has failed"));
}
