//! What the tests of the language share: a tiny title, and ways to compile it with changes.

use railspec_compiler::{Checked, Compilation, Diagnostic, TitleSource, compile};

pub const TINY: &str = include_str!("../fixtures/tiny.rail");

/// The tiny title without its example.
pub fn tiny_rules() -> &'static str {
    TINY.split_once("example").unwrap().0
}

pub fn compile_text(text: &str) -> Compilation {
    compile(&TitleSource::from_texts([("tiny.rail", text)]))
}

/// The tiny title, without its example, with a second file.
pub fn compile_with(more: &str) -> Compilation {
    compile(&TitleSource::from_texts([("tiny.rail", tiny_rules()), ("more.rail", more)]))
}

/// The errors of a title or, if it has none, the failures of its examples and claims.
pub fn problems(compilation: &Compilation) -> Vec<Diagnostic> {
    let outcomes = compilation.checked().into_iter().flat_map(Checked::run_examples);
    let findings = compilation.checked().into_iter().flat_map(Checked::check_claims);
    let failures = outcomes.map(|outcome| outcome.failure).chain(findings.map(|finding| finding.failure));
    compilation.errors().cloned().chain(failures.flatten()).collect()
}

pub fn report(compilation: &Compilation) -> String {
    problems(compilation).iter().map(|problem| problem.render(compilation.sources(), false)).collect()
}

/// A title that must have no errors and whose examples must pass.
#[track_caller]
pub fn sound(compilation: Compilation) -> Checked {
    let report = report(&compilation);
    assert!(report.is_empty(), "{report}");
    compilation.into_checked().unwrap()
}

#[track_caller]
pub fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "the text has no `{old}`");
    text.replacen(old, new, 1)
}

/// Compiles the title at `path` among some files on disk.
pub fn on_disk(files: &[(&str, &[u8])], path: &str) -> Compilation {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    compile(&TitleSource::find(&folder.path().join(path)).unwrap()[0])
}
