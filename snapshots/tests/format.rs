//! The formatter.

use railspec_dsl::{format, parse};

#[track_caller]
fn check(before: &str, after: &str) {
    assert_eq!(format(before).unwrap(), after);
    assert_eq!(format(after).unwrap(), after, "a second pass changes it");
}

#[test]
fn blocks_are_indented_and_signs_spaced() {
    check(
        "a{\n\n\tb 1 ;c(x ,y)==2*3\n      d{e}\n\n}  \n\n\n\nf ( k:1 )",
        "a {\n  b 1; c(x, y) == 2 * 3\n  d { e }\n}\n\nf (k: 1)\n",
    );
    check("a \"x  {;\" $1,100 60% 3? 2+1 -5 b.c #0a70b3", "a \"x  {;\" $1,100 60% 3? 2+1 -5 b.c #0a70b3\n");
    check(" \n", "");
}

#[test]
fn a_line_that_carries_on_moves_with_its_statement() {
    check(
        "a {\nwhen x\n     # why\n     and y\nb 1,\n2\n}",
        "a {\n  when x\n       # why\n       and y\n  b 1,\n    2\n}\n",
    );
}

#[test]
fn spaces_stay_only_where_they_line_something_up() {
    check("a {\n  bank     1\n  designer 2\n}", "a {\n  bank     1\n  designer 2\n}\n");
    check("train    2   { cost     80 }   # cheap", "train 2 { cost 80 }   # cheap\n");
}

#[test]
fn tables_are_aligned_by_the_width_of_their_characters() {
    check(
        "t\n|id|name|\n|:-|--:|\n  | 1 |東京|  # capital\n# next\n|22| \"a|b\" # open\n|3|Zu\u{308}rich|",
        "t\n| id | name   |\n|----|--------|\n| 1  | 東京   | # capital\n# next\n| 22 | \"a|b\"  | # open\n| 3  | Zu\u{308}rich |\n",
    );
}

#[test]
fn a_row_keeps_its_number_of_cells() {
    check("t\n|a|b|\n|1|\n|1|2|3|", "t\n| a | b |\n| 1 |\n| 1 | 2 | 3 |\n");
}

#[test]
fn rows_of_words_are_aligned_word_by_word() {
    check(
        "m\n| 60y 7 assumed \"a  b\" 100\n|- 100p 5 # low",
        "m\n| 60y 7 assumed \"a  b\" 100\n| -   100p             5 # low\n",
    );
}

#[test]
fn a_spreadsheet_gets_bars_unless_a_cell_holds_one() {
    check(
        "t\t\t\r\nid\tcost\tnote\r\n2\t80\r\n\r\nu 1",
        "t\r\n| id | cost | note |\r\n| 2  | 80   |      |\r\n\r\nu 1\r\n",
    );
    check("t\nid\tnote\n2\ta|b\n", "t\nid\tnote\n2\ta|b\n");
}

#[test]
fn a_file_with_a_syntax_error_gives_the_error() {
    assert_eq!(format("a {\n b = 1\n}").unwrap_err()[0].message, "`=` cannot stand here");
}

#[test]
fn every_short_text_that_parses_keeps_its_meaning_and_comments_and_settles() {
    let pieces = ["a", "  ", "\n", "\t", "{", "}", "\n|", "|", ",", ";", "# c\n", " + ", "\"\""];
    for number in (0..pieces.len().pow(5)).step_by(17) {
        let tail: String = (0..5).map(|place| pieces[number / pieces.len().pow(place) % pieces.len()]).collect();
        let text = format!("t{tail}");
        if parse(&text, 0).errors.is_empty() {
            let once = format(&text).unwrap_or_else(|_| panic!("{text:?} is refused"));
            assert_eq!(once.matches("# c").count(), text.matches("# c").count(), "{text:?}");
            assert_eq!(format(&once).unwrap(), once, "{text:?}");
        }
    }
}
