//! No edit of a title makes the compiler or the engine panic, and no addition is passed over in silence.

use crate::common::*;

fn whole_title() -> String {
    let text = format!("{TINY}{}", include_str!("fixtures/rules.rail"));
    sound(compile_text(&text));
    text
}

#[test]
fn nothing_that_is_added_to_a_statement_is_ignored() {
    let text = whole_title();
    let lines: Vec<_> = text.lines().collect();
    let mut ignored = Vec::new();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
        let changes = match line.strip_suffix('{') {
            Some(head) => vec![format!("{head} 5% {{"), format!("{line} bogus 5%")],
            None => [" 5%", " { bogus 5% }", "\n| bogus | 5% |"].map(|more| format!("{line}{more}")).into(),
        };
        for changed in changes.into_iter().filter(|_| !line.trim().starts_with("show")) {
            let text = [&lines[..at], &[changed.as_str()], &lines[at + 1..]].concat().join("\n");
            ignored.extend(compile_text(&text).checked().is_some().then_some(changed));
        }
    }
    assert!(ignored.is_empty(), "{ignored:#?}");
}

#[test]
fn random_edits_never_panic() {
    let text = whole_title();
    let words: Vec<_> = text.split_inclusive([' ', '\n']).collect();
    let filled: Vec<_> = (0..words.len()).filter(|&at| !words[at].trim_matches([' ', '\n', '|']).is_empty()).collect();
    let odd =
        ["0 ", "-1 ", "1 ", "1000000000 ", "unlimited ", "none ", "{", "}", "(", ")", "\"", "|", "\t", "é", "?", ""];
    let rounds = std::env::var("RAILSPEC_MUTATIONS").map_or(150, |rounds| rounds.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut edited = words.clone();
        for _ in 0..random.usize(1..3) {
            let (at, other) = (*random.choice(&filled).unwrap(), *random.choice(&filled).unwrap());
            edited[at] = if random.bool() { words[other] } else { random.choice(odd).unwrap() };
        }
        let edited = edited.concat();
        let outcome = std::panic::catch_unwind(|| {
            let compilation = compile_text(&edited);
            assert!(compilation.checked().is_some() || !report(&compilation).is_empty());
            problems(&compilation);
            compilation.checked().is_some()
        });
        accepted += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed} panics:\n{edited}")));
    }
    assert!(accepted > 0, "no edit reached the engine");
}

#[test]
fn extreme_numbers_never_panic() {
    let text = whole_title();
    let words: Vec<_> = text.split_inclusive([' ', '\n']).collect();
    let mut accepted = 0;
    for at in (0..words.len()).filter(|&at| words[at].trim().parse::<u32>().is_ok()) {
        for number in ["0", "unlimited", "(1000000000 * 1000000000 * 9)"] {
            let changed = words[at].replace(words[at].trim(), number);
            let compilation = compile_text(&[&words[..at], &[changed.as_str()], &words[at + 1..]].concat().concat());
            accepted += usize::from(compilation.checked().is_some());
            problems(&compilation);
        }
    }
    assert!(accepted > 0, "no edit reached the engine");
}

#[test]
fn huge_formulas_are_refused_within_the_stack() {
    let chain = |n: usize| format!("define d{n} d{}{}\n", n + 1, " + 1".repeat(90));
    let last = "define d15 stock_round\n";
    let texts = [
        (0..15).map(chain).collect::<String>() + last,
        (0..15).rev().map(chain).collect::<String>() + last,
        format!("define d {}stock_round{}", "round_up(stock_round, ".repeat(22), ")".repeat(22)),
        format!("define d {}1{}", "(".repeat(100_000), ")".repeat(100_000)),
        format!("define d 1{}", " + 1".repeat(100_000)),
        format!("define d {}1", "if yes then 1 else ".repeat(10_000)),
        format!("define d e{}\ndefine e bank.next_train{}", ".next".repeat(200), ".next".repeat(200)),
        format!("define d e{}\ndefine e yes{}", " == yes".repeat(200), " and yes".repeat(200)),
        "when player_count == 2 {".repeat(10_000),
    ];
    for text in texts {
        let report = report(&compile_with(&text));
        assert!(report.contains("more than ") || report.contains(" too "), "{}", &text[..100]);
    }
}
