use railspec_compiler::TitleSource;
use railspec_compiler::internal::compile_to_play;

use super::Desk;

#[test]
fn check_lists_what_fmt_then_tidies() {
    let desk = Desk::with(&[("a/x.rail", "train 2{cost 80}"), ("a/y.rail", "train 3\n"), ("a/notes.txt", "a{b}")]);
    assert_eq!(desk.run("fmt --check a"), (1, "Not tidy: a/x.rail\n2 files: 1 not tidy.\n".into()));
    assert_eq!(desk.read("a/x.rail"), "train 2{cost 80}");
    assert_eq!(desk.succeeds("fmt a"), "Tidied a/x.rail\n2 files: 1 tidied.\n");
    assert_eq!([desk.read("a/x.rail"), desk.read("a/notes.txt")], ["train 2 { cost 80 }\n", "a{b}"]);
    desk.succeeds("fmt --check a");
    assert_eq!([desk.run("fmt a/notes.txt").0, desk.run("fmt missing").0], [2, 2]);
}

#[test]
fn a_file_with_a_syntax_error_is_left_alone_and_the_others_are_tidied() {
    let desk = Desk::with(&[("a.rail", "train 2{cost = 80}"), ("b.rail", "train 3{cost 80}")]);
    let (status, printed) = desk.run("fmt a.rail b.rail");
    assert!(status == 1 && printed.contains("a.rail:1:14"), "{printed}");
    assert_eq!([desk.read("a.rail"), desk.read("b.rail")], ["train 2{cost = 80}", "train 3 { cost 80 }\n"]);
}

#[test]
fn an_untidy_copy_of_a_bundled_title_keeps_its_meaning_and_comments() {
    let fingerprint =
        |source: &TitleSource| compile_to_play(source).into_checked().unwrap().title().fingerprint.clone();
    let source = TitleSource::bundled("1889").unwrap();
    let tidy = |(name, text): (&str, &str)| {
        let untidy: String = text.lines().map(|line| format!("\t {}  \r\n", line.replace(" | ", "|"))).collect();
        let tidy = railspec_dsl::format(&untidy).unwrap();
        assert_eq!(tidy.matches("# ").count(), text.matches("# ").count());
        (name.to_owned(), tidy)
    };
    let files: Vec<_> = source.texts().map(tidy).collect();
    let again = TitleSource::from_texts(files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    assert_eq!(fingerprint(&again), fingerprint(&source));
}
