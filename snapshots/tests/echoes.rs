//! One run reports each independent slip, and each once.

use railspec_compiler::Code::{self, *};
use railspec_compiler::internal::SAMPLE;
use railspec_compiler::{TitleSource, compile};

/// The codes and the report of the sample title, after some replacements and with some more text.
#[track_caller]
fn reported(edits: &[(&str, &str)], more: &str) -> (Vec<Code>, String) {
    let edit = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    let text = edits.iter().fold(SAMPLE.to_owned(), edit) + more;
    let compilation = compile(&TitleSource::from_texts([("sample.rail", text.as_str())]));
    let report = compilation.diagnostics().iter().map(|it| it.render(compilation.sources(), false)).collect();
    (compilation.diagnostics().iter().map(|it| it.code).collect(), report)
}

const DEAR_TRAIN: (&str, &str) = ("| 2  | 80 ", "| 2  | 800");
const REPEATED_PRICE: (&str, &str) = ("90 100 110", "90 100 100");

#[test]
fn an_error_holds_back_only_the_warnings_about_its_own_part() {
    let cases: [(&[_], &[Code]); 6] = [
        (&[DEAR_TRAIN, ("| A1   |", "| A9   |"), REPEATED_PRICE], &[TrainPrice, UnknownName, MarketRepeat]),
        (&[("| 4        |", "| 2        |"), REPEATED_PRICE], &[EarlyRust, MarketRepeat]),
        (&[DEAR_TRAIN, ("| A1   |", "| B2   |")], &[TrainPrice, BadHome]),
        (&[("| 180 ", "| lots"), REPEATED_PRICE], &[UnknownName, MarketRepeat]),
        (&[("{ gray; city 30 to e }", "{ gray; citty 30 to e }"), DEAR_TRAIN], &[TrainPrice, UnknownField]),
        (&[("bank 4000", "bank 4000 ("), DEAR_TRAIN], &[Syntax]),
    ];
    for (edits, wanted) in cases {
        let (found, report) = reported(edits, "");
        assert_eq!(found, wanted, "{report}");
    }
}

#[test]
fn a_waiver_is_not_called_needless_while_its_warning_is_held_back() {
    let (found, report) = reported(&[("| 180 ", "| lots")], "train 4 { reach 5; waive train-reach \"So.\" }");
    assert_eq!(found, [UnknownName], "{report}");
}

#[test]
fn a_name_that_is_misspelt_where_it_is_given_makes_one_report_that_points_there() {
    let uses = "define a FERRY.open\ndefine b FERRY.open\nforbid c \"No.\" { on lay; when FERRY.open }";
    let (found, report) = reported(&[("| FERRY ", "| FERY  ")], uses);
    assert_eq!(found, [UnknownName], "{report}");
    assert!(report.contains("is it misspelt here?") && report.contains("in 3 places"), "{report}");
    assert_eq!(reported(&[("A1 \"North", "A2 \"North")], "").0, [BadName]);
}

#[test]
fn a_misspelt_power_is_still_known_by_its_name() {
    let more = "private FERRY { powr dock { during track; lay_on B4 } }\noption once { action dock { once } }";
    assert_eq!(reported(&[], more).0, [UnknownField]);
}

#[test]
fn sides_obsolete_trains_reservations_and_groups_are_checked() {
    let side = "train 3/5 { cost 280; reach 5; counted_stops 3;";
    let cases = [
        (format!("{side} side_of 3/5 }}"), BadSide),
        (format!("{side} side_of 4/6 }}\ntrain 4/6 {{ cost 400; reach 6; counted_stops 4; side_of 5 }}"), BadSide),
        (format!("{side} side_of 3; rusts_on 5 }}"), RustOrder),
        ("train 4 { obsolete_on 3 }".into(), EarlyRust),
        ("train 2 { obsolete_on 5 }".into(), EarlyRust),
        ("train 4 { counted_stops 4 }".into(), TrainReach),
        ("company NR SR { minor_of MINE }".into(), BadMinor),
        ("private MINE { reserves A3; reserves_city 257 }".into(), BadHome),
        ("company NR { reserves C7 }".into(), BadHome),
        (
            "map { B8 { offboard (yellow: 20, green: 40) to w; group East } }\nhex A7 B8 { area Coast }".into(),
            SplitArea,
        ),
    ];
    for (more, wanted) in cases {
        let (found, report) = reported(&[], &more);
        assert_eq!(found, [wanted], "{more}\n{report}");
    }
}

#[test]
fn a_permit_excuses_only_the_tiles_hexes_and_rules_that_it_is_for() {
    let cases: [(&str, &[Code]); 7] = [
        ("despite wrong_label; when tile.color == green", &[]),
        ("despite wrong_label; when company.cash > 500 or tile == 57", &[]),
        ("despite wrong_label; when hex == C5 and not company.operated", &[]),
        ("despite wrong_label; when tile != K1", &[OrphanLabel]),
        ("despite wrong_label; when not (tile.cities > 0 or company.operated)", &[OrphanLabel]),
        ("despite wrong_label; when hex == company.home", &[OrphanLabel]),
        ("despite color_order; when yes", &[OrphanLabel]),
    ];
    for (permit, wanted) in cases {
        let more = format!(
            "tile K1 {{ green; label K; count 1; city 40 slots 2 to 0 1 3 }}\npermit any {{ on lay; {permit} }}"
        );
        let (found, report) = reported(&[], &more);
        assert_eq!(found, wanted, "{permit}\n{report}");
    }
}
