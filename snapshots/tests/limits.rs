//! Past each limit of `docs/limits.md` there is a clear error, and rules that go round in a circle stop.

use crate::common::*;
use railspec_compiler::internal::{compile_to_play, read_text};
use railspec_compiler::{Code, TitleSource, compile};
use railspec_engine::{Game, Move, Setup};
use railspec_formats::json;
use railspec_formats::site::Record;

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// A limit, the text that adds so many of its things to the tiny title, and the words that name it.
type Limit<'a> = (usize, &'a dyn Fn(usize) -> String, &'a str);

fn assert_limits(limits: &[Limit]) {
    let report_on = |more: &str| {
        report(&compile_to_play(&TitleSource::from_texts([("tiny.rail", tiny_rules()), ("more.rail", more)])))
    };
    for &(most, text, wanted) in limits {
        assert_eq!(report_on(&text(most)), "", "at the limit of `{wanted}`");
        let report = report_on(&text(most + 1));
        assert!(report.contains(wanted) && report.matches("error[").count() == 1, "wanted `{wanted}`: {report}");
    }
}

#[test]
fn components_hold_at_their_limits_and_are_refused_one_past_them() {
    // The tiny title has 2 companies and 7 hexes.
    let hex = |n: usize| format!("{}{} ", char::from(b'C' + (n / 200) as u8), 2 * (n % 200) + 1 + n / 200 % 2);
    let companies = |count: usize| {
        each(count - 2, |n| format!("company C{n} {{ home {0}; stations 0 }}; hex {0} {{ city }}\n", hex(n)))
    };
    let columns =
        |count: usize| format!("trains\n| id {}|\n| 2 {}|", "| note ".repeat(count - 1), "| x ".repeat(count - 1));
    let steps = |count: usize| {
        let steps = each(count - 1, |n| format!("s{n} "));
        format!("step {steps} {{}}\nrules {{ stock_turn trading {steps} }}")
    };
    assert_limits(&[
        (12, &|count| format!("players {count} {{ cash 100; certificate_limit 5 }}"), "from 1 to 12"),
        (64, &companies, "a title can have 64"),
        (4000, &|count| format!("map {{ {} }}", each(count - 7, hex)), "a title can have 4000"),
        (4000, &|count| format!("define many count(({}))", "1 ".repeat(count)), "it can have 4000 members"),
        (1000, &|count| each(count, |n| format!("marker m{n}\n")), "a title can have 1000"),
        (1000, &|count| each(count, |n| format!("terrain t{n}\n")), "a title can have 1000"),
        (1000, &|count| "waive map-hole \"So.\"\n".repeat(count), "a title can have 1000"),
        (200, &columns, "it can have 200"),
        (200, &|count| format!("option o {{\nmarket\n| 10p {}\n}}", "10 ".repeat(count - 1)), "200 rows"),
        (200, &|count| format!("option o {{\nmarket\n{}}}", "| 10p\n".repeat(count)), "200 rows"),
        (6, &|count| format!("hex A5 {{ {} }}", "town; ".repeat(count)), "at most 6"),
        (12, &|count| format!("company CR {{ home A3; stations {} }}", "0 ".repeat(count)), "from 0 to 12"),
        (100, &|count| format!("size big {{ shares {count}; president 2 }}"), "from 1 to 100"),
        (100, &steps, "from 1 to 100"),
        (100, &|count| format!("option o {{ phase 3 {{ rounds {count} }} }}"), "from 1 to 100"),
    ]);
}

#[test]
fn a_title_has_forty_options_besides_that_of_the_library() {
    // With one number of players there are half as many variants to check.
    assert_limits(&[(40, &|count| each(count, |n| format!("option o{n} {{ only_for 2 }}\n")), "a title can have 40")]);
}

#[test]
fn formulas_hold_at_their_limits_and_are_refused_one_past_them() {
    let nested = |open: &str, inner: &str, close: &str, count| open.repeat(count) + inner + &close.repeat(count);
    let raise = |formula: String| format!("rules {{ bid_raise {formula} }}");
    let cases = |count: usize| each(count - 1, |n| format!("{n}: 5, "));
    let link = |n: usize| format!("define d{n} d{} + 1\n", n + 1);
    let uses_chain = "trigger t { on game_start; when d0 > 0; do {} }";
    let forwards = |count: usize| each(count - 1, link) + &format!("define d{} 1\n{uses_chain}", count - 1);
    let backwards = |count| forwards(count).lines().rev().collect::<Vec<_>>().join("\n");
    let deep = |count: usize| {
        format!("define half 1{}\n{}", " + 1".repeat(124), raise(format!("half{}", " + 1".repeat(count - 126))))
    };
    let names =
        |count| format!("trigger t {{ on turn_end; do {{ {} }} }}", nested("each n in up_to(1) { ", "", "}", count));
    assert_limits(&[
        (1_000_000_000, &|number| raise(number.to_string()), "the largest is 1000000000"),
        (24, &|count| raise(nested("(", "5", ")", count)), "more than 24 brackets"),
        (24, &|count| nested("when player_count == 2 {\n", "", "}\n", count), "more than 24 blocks"),
        (50, &|count| raise(nested("if yes then 5 else ", "5", "", count)), "more than 50 of"),
        (200, &|count| raise(nested("player_count + ", "1", "", count)), "more than 200 operators"),
        (200, &|count| raise(format!("by player_count ({}else: 5)", cases(count))), "200 cases"),
        (220, &deep, "more than 220 deep"),
        (23, &forwards, "more than 23 `define`s"),
        (23, &backwards, "more than 23 `define`s"),
        (24, &|count| format!("define odd {}", nested("1 where 1 in ", "1", "", count)), "more than 24 lists"),
        (6, &names, "more than 6 names"),
        (4, &|count| format!("trigger t {{ on turn_end; do {{ say \"{}\" }} }}", "{1}".repeat(count)), "4 values"),
    ]);
}

/// `sum(v0 in LIST, sum(v1 in LIST, … 1))`
fn nested_sums(list: &str, levels: usize) -> String {
    each(levels, |n| format!("sum(v{n} in {list}, ")) + "1" + &")".repeat(levels)
}

#[test]
fn the_limit_on_a_formula_is_on_its_work() {
    for (list, levels, total) in
        [("up_to(2)", 8, 256), ("up_to(2)", 12, 4096), ("up_to(1)", 23, 1), ("up_to(two)", 9, 512)]
    {
        let sums = nested_sums(list, levels);
        sound(compile_with(&format!(
            "define two 2\ndefine n {sums}\nclaim \"c\" {{ source \"s\"; expect n == {total} }}"
        )));
    }
    let (heavy, light) = (nested_sums("up_to(100)", 4), nested_sums("up_to(100)", 2));
    let doubled = each(22, |n| format!("define l{} (l{n} l{n})\n", n + 1));
    let too_long = [
        format!("rules {{ bid_raise min(5, {heavy}) }}"),
        format!("rules {{ bid_raise {} }}", nested_sums("up_to(3)", 23)),
        format!("rules {{ bid_raise {} }}", nested_sums("up_to(bank.cash)", 4)),
        format!("rules {{ bid_raise {} }}", nested_sums("market.prices", 7)),
        format!("define many up_to(100)\nrules {{ bid_raise {} }}", nested_sums("many where it > 0", 4)),
        format!(
            "option o {{ phase 3 {{ train_limit {light} }} }}\ndefine n sum(up_to(100), sum(up_to(100), NR.train_limit))"
        ),
        format!("define l0 up_to(100)\n{doubled}"),
        format!(
            "define n 1\noption o {{ define n {light} }}\nrules {{ bid_raise sum(up_to(100), sum(up_to(100), n)) }}"
        ),
        format!(
            "trigger t {{ on turn_end; do {{ each a in up_to(100) {{ each b in up_to(100) {{ when {light} > 0 {{}} }} }} }} }}"
        ),
        format!("action a {{ during trading; choose a from up_to(100), b from up_to(100); when {light} > 0 }}"),
        format!("claim \"c\" {{ source \"s\"; expect {heavy} > 0 }}"),
    ];
    for text in too_long {
        let report = report(&compile_with(&text));
        assert!(
            report.contains("more than 20 million steps") && report.matches("error[").count() == 1,
            "{text}\n{report}"
        );
    }
}

#[test]
fn an_action_has_at_most_so_many_ways_of_choosing() {
    let action = |lists: &[&str]| {
        let choices: Vec<_> = lists.iter().enumerate().map(|(n, list)| format!("v{n} from {list}")).collect();
        format!("action a {{ during none; choose {}; do {{ pay player 0 }} }}", choices.join(", "))
    };
    let wanted = "more than 100000 ways";
    assert_limits(&[(10, &|last| action(&["up_to(100)", "up_to(100)", &format!("up_to({last})")]), wanted)]);
    let by_option = "define few 2\noption o { define few 100 }\n".to_owned() + &action(&["up_to(few)"; 3]);
    for text in [action(&["up_to(100)"; 5]), action(&["up_to(bank.cash)"; 3]), action(&["hexes"; 6]), by_option] {
        assert!(report(&compile_with(&text)).contains(wanted), "{text}");
    }
}

#[test]
fn a_title_has_a_megabyte_of_text() {
    let library = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../titles/library")).unwrap();
    let library: u64 = library.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    let filler = |size: usize| "#".repeat(size - library as usize - tiny_rules().len());
    assert_limits(&[(1_000_000, &filler, "1 MB of text")]);
}

#[test]
fn a_block_that_many_rows_share_counts_for_each() {
    let shared = |rows| {
        format!(
            "private {} {{ cost 1; income 0; text \"{}\" }}",
            each(rows, |n| format!("p{n} ")),
            "long ".repeat(20_000)
        )
    };
    assert_limits(&[(19, &shared, "it can have 2 MB")]);
}

#[test]
fn a_chain_of_titles_is_limited_and_only_a_circle_extends_itself() {
    // Each title has the same text, and extends the one in its folder `base`.
    let chain = |titles: usize, last: &str| {
        let root = tempfile::tempdir().unwrap();
        for depth in 0..titles {
            let folder = root.path().join("base/".repeat(depth));
            let text = if depth + 1 == titles { last } else { "title \"Link\" extends \"base\"" };
            std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(folder.join("title.rail"), text)).unwrap();
        }
        report(&compile(&TitleSource::find(&root.path().join("title.rail")).unwrap()[0]))
    };
    assert_eq!(chain(16, tiny_rules()), "");
    assert!(chain(17, tiny_rules()).contains("more than 16 titles"));
    assert!(chain(16, "title \"Last\" extends \"..\"").contains("extending itself"));
}

#[test]
fn a_flood_of_errors_is_cut_short_and_says_so() {
    for flood in
        [each(3000, |n| format!("bogus{n}\n")), "=\n".repeat(3000), each(300, |n| format!("rules {{ b{n} 1 }}\n"))]
    {
        let compilation = compile_with(&flood);
        assert_eq!(compilation.errors().count(), 200);
        assert!(compilation.diagnostics()[199].help.contains("too many problems: a check lists 200"));
    }
}

#[test]
fn a_huge_file_or_game_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(16_000_000).unwrap();
    assert_eq!(read_text(file.path()).unwrap().len(), 16_000_000);
    file.as_file().set_len(16_000_001).unwrap();
    assert!(read_text(file.path()).unwrap_err().to_string().contains("16 MB"));

    let values = |count: usize| format!("[{}0]", "0,".repeat(count - 1));
    assert_eq!(json::check_size(&values(1_000_000)), Ok(()));
    assert!(Record::parse(&values(1_000_001)).unwrap_err().message.contains("1000000 values"));

    let nested = |depth: usize| json::parse::<serde_json::Value>(&("[".repeat(depth) + &"]".repeat(depth)));
    assert!(nested(127).is_ok());
    assert!(nested(128).unwrap_err().contains("more than 127 lists and objects"));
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
fn effects_and_payments_hold_at_their_limits_and_refuse_the_move_past_them() {
    let refusal = |more: String| {
        let example = "example \"E\" { players Ann Bob; step \"S\" { Ann buys private FERRY; Bob uses a0; expect Bob.cash > 0 } }";
        report(&compile_with(&format!("{more}\n{example}")))
    };
    let chain = |count: usize| {
        let link = |n: usize| format!("action a{} {{ during none; do {{ carry out a{} }} }}\n", n + 1, n + 2);
        let last = format!("action a{} {{ during none; do {{ pay player 0 }} }}", count - 1);
        format!("action a0 {{ during trading; do {{ carry out a1 }} }}\n{}{last}", each(count - 2, link))
    };
    assert_eq!(refusal(chain(48)), "");
    assert!(refusal(chain(49)).contains("[endless_rules]"));
    let payment = |more: usize| format!("action a0 {{ during trading; do {{ pay player 1000000000 + {more} }} }}");
    assert_eq!(refusal(payment(0)), "");
    assert!(refusal(payment(1)).contains("1,000,000,000"));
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
fn a_game_goes_no_further_once_its_log_is_full() {
    let doubling = each(15, |n| format!("procedure p{n} {{ call p{0}; call p{0} }}\n", n + 1));
    let chatter = "procedure p15 { say \"More\" }\ntrigger chatter { on stock_round_start; do { call p0 } }";
    assert_eq!(refusal_of_passing(&(doubling + chatter)), "endless_rules");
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

#[test]
fn a_title_takes_64_libraries() {
    let report_on = |count: usize| {
        let names: Vec<_> = (0..count).map(|n| format!("parts/{n}.rail")).collect();
        let title = format!("{}\nuse {}", tiny_rules(), each(count, |n| format!("\"../parts/{n}\" ")));
        let parts = names.iter().map(|name| (name.as_str(), &b"library \"Part\""[..]));
        report(&on_disk(&Vec::from_iter(parts.chain([("game/title.rail", title.as_bytes())])), "game"))
    };
    assert_eq!(report_on(64), "");
    assert!(report_on(65).contains("more than 64 libraries"));
}
