//! Past each limit of `docs/limits.md` there is a clear error, and rules that go round in a circle stop.

mod common;

use common::*;
use railspec_compiler::internal::read_text;
use railspec_compiler::{Code, TitleSource, compile};
use railspec_engine::{Game, Move, Setup};
use railspec_formats::site::Record;

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn a_title_at_a_limit_passes_and_one_past_it_is_refused() {
    let hex = |n: usize| format!("Z{} ", 2 * n + 2);
    type Text<'a> = &'a dyn Fn(usize) -> String;
    let cases: [(usize, Text, &str); 5] = [
        (1000, &|count| each(count, |n| format!("marker m{n}\n")), "too many markers"),
        (39, &|count| each(count, |n| format!("option o{n} {{}}\n")), "too many options"),
        (1000, &|count| each(count, |_| "waive map-hole \"So.\"\n".into()), "too many waivers"),
        (900, &|count| format!("map {{ {} }}", each(count.min(900) + 4000 * (count - 900), hex)), "too many hexes"),
        (900, &|count| "#".repeat(1000 * (900 + 100 * (count - 900))), "too large"),
    ];
    for (most, text, wanted) in cases {
        assert_eq!(report(&compile_with(&text(most))), "", "{wanted}");
        let report = report(&compile_with(&text(most + 1)));
        assert!(report.contains(wanted) && report.matches("error[").count() == 1, "{wanted}: {report}");
    }
}

#[test]
fn a_block_that_many_rows_share_counts_for_each() {
    let (names, text) = (each(900, |n| format!("p{n} ")), "long ".repeat(1000));
    let report = report(&compile_with(&format!("private {names} {{ cost 1; text \"{text}\" }}")));
    assert!(report.contains("the title gets too large here"), "{report}");
}

#[test]
fn a_flood_of_errors_is_cut_short_and_says_so() {
    for flood in
        [each(3000, |n| format!("bogus{n}\n")), "=\n".repeat(3000), each(300, |n| format!("rules {{ b{n} 1 }}\n"))]
    {
        let compilation = compile_with(&flood);
        assert_eq!(compilation.errors().count(), 200);
        assert!(compilation.diagnostics()[199].help.contains("too many problems"));
    }
}

#[test]
fn a_huge_file_or_game_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(16_000_001).unwrap();
    assert!(read_text(file.path()).unwrap_err().to_string().contains("16 MB"));
    let record = format!(r#"{{"title": "1870", "players": [], "actions": [{}{{}}]}}"#, "{},".repeat(500_000));
    assert!(Record::parse(&record).unwrap_err().message.contains("1000000 values"));
}

#[test]
fn a_title_in_which_nobody_can_move_is_an_error() {
    let compilation = compile_with("forbid all \"No.\" { on pass bid buy_private; when yes }");
    assert_eq!(compilation.errors().map(|it| it.code).collect::<Vec<_>>(), [Code::CannotStart]);
    assert!(report(&compilation).contains("nobody can make the first move"));
}

/// The code with which a pass of the first player, or the next one, is refused.
fn refusal_of_passing(more: &str) -> String {
    let checked =
        compile(&TitleSource::from_texts([("tiny.rail", tiny_rules()), ("more.rail", more)])).into_checked().unwrap();
    let mut game = Game::new(checked.title(), Setup::new(["Ann", "Bob"])).unwrap();
    let mut pass = || {
        let (before, actor) = (game.state().clone(), game.view().acting().unwrap());
        let refusal = game.apply(Move::Pass.by(actor)).err()?;
        assert_eq!(*game.state(), before);
        Some(refusal.code.to_string())
    };
    (0..100).find_map(|_| pass()).expect("every pass was accepted")
}

#[test]
fn an_overflow_or_an_endless_chain_of_effects_refuses_the_move() {
    let overflow = "state n 1000000000\ntrigger grow { on stock_round_start; do { n becomes n * n * n } }";
    let circle = "action ping { during none; do { carry out pong } }\naction pong { during none; do { carry out ping } }\n\
                  trigger serve { on stock_round_start; do { carry out ping } }";
    assert_eq!([overflow, circle].map(refusal_of_passing), ["bad_arithmetic", "endless_rules"]);
}

#[test]
fn a_market_that_is_too_large_is_not_read() {
    let compilation = compile_with(&format!("option o {{\nmarket\n{}}}", "| 10? x\n".repeat(20_000)));
    assert_eq!(problems(&compilation).iter().map(|problem| problem.code).collect::<Vec<_>>(), [Code::OutOfRange]);
}

#[test]
fn a_game_in_which_nobody_ever_decides_again_is_refused() {
    let idle = "remove ending dnf bank\nrules { stock_turn waiting }\nstep waiting \"Wait\"\nremove step trading";
    assert_eq!(refusal_of_passing(idle), "endless_rules");
}

#[test]
fn a_formula_that_fails_spoils_no_other_answer_and_refuses_the_last_move() {
    let more = "option odd { players 2 { certificate_limit 1 + count(companies) } }\n\
                rules { certificate_value round_down(100 / company.pool) }";
    let checked = compile_with(more).into_checked().unwrap();
    let position = r#"[{"type": "price", "company": "NR", "par": 70, "cell": {"row": 1, "column": 2}},
        {"type": "shares", "holder": {"player": 0}, "company": "NR", "shares": 2}]"#;
    let position = checked.title().with_names(|| serde_json::from_str(position)).unwrap();
    let options = checked.title().options.find("odd").into_iter().collect();
    let mut game = Game::new(checked.title(), Setup { position, options, ..Setup::new(["Ann", "Bob"]) }).unwrap();
    let first = game.snapshot();
    assert_eq!((first.players[1].certificate_limit, game.snapshot()), (3, first));
    assert_eq!(game.apply(Move::EndGame.by(game.acting().unwrap())).unwrap_err().code, "bad_arithmetic");
}
