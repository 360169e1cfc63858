//! The pages about the language say what the compiler does.

use std::fs;
use std::path::{Path, PathBuf};

use railspec_compiler::internal::{manual, reference};
use railspec_compiler::{TitleSource, compile};
use railspec_engine::Family;

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name)
}

#[test]
fn the_generated_pages_are_current() {
    for (name, text) in [
        ("reference.md", reference(Family::Eighteen)),
        ("reference-boom.md", reference(Family::Boom)),
        ("checks.md", manual()),
    ] {
        if std::env::var_os("RAILSPEC_BLESS").is_some_and(|value| value == "1") {
            fs::write(page(name), &text).unwrap();
        }
        let written = fs::read_to_string(page(name)).unwrap();
        assert!(written.lines().eq(text.lines()), "docs/{name} is stale: run this test with RAILSPEC_BLESS=1");
    }
}

/// The guide's blocks are the files of one title, but for those that are titles which extend another.
#[test]
fn the_guide_compiles_and_its_examples_pass() {
    let guide = ["language.md", "validating.md"].map(|name| fs::read_to_string(page(name)).unwrap()).concat();
    let blocks = guide.split("```rail").skip(1).map(|block| ("guide", block.split_once("```").unwrap().0));
    let (extending, parts): (Vec<_>, Vec<_>) = blocks.partition(|(_, text)| text.contains(" extends "));
    let (mut played, mut claims) = (0, 0);
    for files in extending.into_iter().map(|block| vec![block]).chain([parts]) {
        let compilation = compile(&TitleSource::from_texts(files));
        let outcomes: Vec<_> = compilation.checked().into_iter().flat_map(|checked| checked.run_examples()).collect();
        let findings: Vec<_> = compilation.checked().into_iter().flat_map(|checked| checked.check_claims()).collect();
        let problems = compilation.diagnostics().iter().chain(outcomes.iter().flat_map(|outcome| &outcome.failure));
        let problems = problems.chain(findings.iter().flat_map(|finding| &finding.failure));
        let report: String = problems.map(|problem| problem.render(compilation.sources(), false)).collect();
        assert!(report.is_empty(), "{report}");
        played += outcomes.len();
        claims += findings.len();
    }
    assert_eq!(played, guide.matches("\nexample \"").count());
    assert_eq!(claims, guide.matches("\nclaim \"").count() + guide.matches("\nerratum \"").count());
}
