//! The examples with which the manual explains each code, and how warnings are waived.

use std::fs;

use crate::common::*;
use railspec_compiler::internal::{BOOM_SAMPLE, SAMPLE, compile_to_play};
use railspec_compiler::{Code, Compilation, Diagnostic, TitleSource, compile};

/// What is reported of a title that extends the sample: the codes, and the text.
fn reported(example: &str) -> (Vec<Code>, String) {
    let folder = tempfile::tempdir().unwrap();
    let heading = if example.starts_with("title ") { "" } else { "title \"Example\" extends \"../sample\"\n" };
    for (name, text) in [("sample", SAMPLE), ("boom", BOOM_SAMPLE), ("example", &format!("{heading}{example}\n"))] {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name).join("title.rail"), text).unwrap();
    }
    let compilation = compile(&TitleSource::find(&folder.path().join("example")).unwrap()[0]);
    let found: Vec<_> = compilation.warnings().cloned().chain(problems(&compilation)).collect();
    let text: String = found.iter().map(|problem| problem.render(compilation.sources(), false)).collect();
    let text = text.replace(&folder.path().display().to_string(), "").replace('\\', "/");
    (
        found.iter().map(|problem| problem.code).collect(),
        text.replace("/example/../", "").replace("/example/", "example/"),
    )
}

#[test]
fn each_bad_example_raises_its_code_alone_and_each_good_one_nothing() {
    let (mut wrong, mut pages) = (String::new(), Vec::new());
    for &code in Code::ALL {
        let lesson = code.lesson().unwrap_or_else(|| panic!("`{}` has no lesson", code.word()));
        let ((bad, report), (good, unwanted)) = (reported(lesson.bad), reported(lesson.good));
        if !lesson.bad.is_empty() && bad != [code] {
            wrong += &format!("wanted one `{}` from:\n{}\n{report}\n", code.word(), lesson.bad);
        }
        if !good.is_empty() {
            wrong += &format!("wanted nothing, for `{}`, from:\n{}\n{unwanted}\n", code.word(), lesson.good);
        }
        pages.extend((!lesson.bad.is_empty()).then_some((code, report)));
    }
    assert!(wrong.is_empty(), "{wrong}");
    for (code, report) in pages {
        insta::assert_snapshot!(code.word(), report);
    }
}

fn codes(compilation: &Compilation) -> Vec<Code> {
    compilation.diagnostics().iter().map(|problem| problem.code).collect()
}

#[test]
fn bundled_titles_are_clean() {
    for name in TitleSource::bundled_names() {
        let compilation = compile(&TitleSource::bundled(name).unwrap());
        let render = |problem: &Diagnostic| problem.render(compilation.sources(), false);
        assert!(
            compilation.diagnostics().is_empty(),
            "{}",
            compilation.diagnostics().iter().map(render).collect::<String>()
        );
    }
}

#[test]
fn a_title_with_a_warning_compiles_and_playing_it_does_not_look_for_any() {
    let text = format!("{SAMPLE}train 3 {{ reach 4 }}");
    let source = TitleSource::from_texts([("sample.rail", text.as_str())]);
    assert!(compile(&source).checked().is_some());
    assert_eq!((codes(&compile(&source)), codes(&compile_to_play(&source))), (vec![Code::TrainReach], vec![]));
}

#[test]
fn a_waiver_covers_what_it_stands_by_and_nothing_else() {
    use Code::*;
    let repeats = "market\n| 60 70 80p 90 90\n| 50 50 70p";
    let cases: [(String, &[Code]); 14] = [
        ("train 3 { reach 4 }\ntrain 3 { waive train-reach \"So.\" }".into(), &[]),
        ("train 3 4 { reach 9 }\ntrain 2 { waive train-reach \"So.\" }".into(), &[TrainReach, NeedlessWaiver]),
        ("train 3 { reach 4; waive train-price \"So.\" }".into(), &[TrainReach, NeedlessWaiver]),
        ("waive train-reach \"So.\"\ntrains\n| id | reach |\n| 3 | 4 |\n| 4 | 5 |".into(), &[]),
        ("waive train-reach 3 \"So.\"\ntrains\n| id | reach |\n| 3 | 4 |\n| 4 | 5 |".into(), &[TrainReach]),
        (format!("waive market-repeat \"So.\"\n{repeats}"), &[]),
        (format!("{repeats}\nwaive market-repeat \"So.\""), &[]),
        (format!("waive market-repeat 90 \"So.\"\n{repeats}"), &[MarketRepeat]),
        ("map { A1 { gray; city 30 to w; waive loose-track \"So.\" } }".into(), &[]),
        ("option far { train 3 { reach 4; waive train-reach \"So.\" } }".into(), &[]),
        (
            "private FERRY { text \"B4\"; waive power-misfit \"So.\"; power p { during track; lay_on B4; tiles 7 } }"
                .into(),
            &[],
        ),
        ("train 3 { rusts_on 2; waive early-rust \"So.\" }".into(), &[BadWaiver]),
        ("train 3 { reach 4; waive train-raech \"So.\" }".into(), &[BadWaiver]),
        ("train 3 { reach 4; waive train-reach \" \" }".into(), &[BadWaiver]),
    ];
    for (example, wanted) in cases {
        let (found, report) = reported(&example);
        assert_eq!(found, wanted, "{example}\n{report}");
    }
}

#[test]
fn a_report_names_the_combination_that_fails() {
    let cases = [
        ("when player_count > 2 { train 3 { reach 4 } }", "has a reach of 4 (with 3 or 4 players)"),
        ("train 3 { reach by player_count (4: 5, else: 3) }", "has a reach of 5 (with 4 players)"),
        ("option low { cell row 1 column 5 90 }", "(with `low`)"),
        ("option a {}\noption b {}\nwhen a and b { hex A1 { gray; city 30 to w } }", "w side (with `a` and `b`)"),
    ];
    for (example, wanted) in cases {
        let (found, report) = reported(example);
        assert!(found.len() == 1 && report.contains(wanted), "{example}\n{report}");
    }
}
