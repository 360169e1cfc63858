//! What a title builds on: libraries that it takes with `use`, patterns, and a map that it replaces.

use crate::common::*;
use railspec_compiler::{Code, Compilation};
use railspec_engine::playtest::{Bot, Style};
use railspec_engine::{Game, Setup};

fn codes(compilation: &Compilation) -> Vec<Code> {
    compilation.diagnostics().iter().map(|problem| problem.code).collect()
}

const FEES: &str =
    "library \"Fees\"\ndefine fee 10\ntrigger fee { on company_started; do { pay bank fee from player } }";

#[test]
fn a_library_lies_beneath_the_title_that_takes_it() {
    let own = r#"use "../parts/fees" "../parts/more"
        define fee 25
        example "E" { players Ann Bob; given { at Ann }; Ann starts NR at 70; expect Ann.cash == 600 - 140 - 25, both == 26 }"#;
    let files = [
        ("game/tiny.rail", tiny_rules().as_bytes()),
        ("game/own.rail", own.as_bytes()),
        ("parts/fees.rail", FEES.as_bytes()),
        ("parts/more.rail", b"use \"fees\" \"more\"\ndefine both fee + 1"),
    ];
    assert_eq!(sound(on_disk(&files, "game")).run_examples().len(), 1);
}

#[test]
fn a_title_has_no_name_of_a_library_that_it_does_not_take() {
    let has_action = |more: &str| sound(compile_with(more)).title().actions.find("sealed_bid").is_some();
    assert_eq!([has_action(""), has_action("use sealed_bids")], [false, true]);
}

#[test]
fn a_slip_in_a_use_or_a_like_is_one_error() {
    for (text, code, words) in [
        ("use seald_bids", Code::UnknownName, "sealed_bids"),
        ("use \"nowhere\"", Code::UnknownName, "this names no library"),
        ("use \"1830/title\"", Code::Malformed, "`extends`"),
        ("option o { use powers }", Code::Malformed, "move it out"),
        ("use powers\naction a { like free_tyle; lay_on B4 }", Code::UnknownName, "free_tile"),
    ] {
        let compilation = compile_with(text);
        assert_eq!(codes(&compilation), [code], "{text}");
        assert!(report(&compilation).contains(words), "{}", report(&compilation));
    }
}

#[test]
fn a_block_overrides_its_pattern() {
    sound(compile_with(
        r#"pattern cheap { cost 30; income 5 }
        private INN { like cheap; income 10 }
        claim "C" { source "s"; expect INN.cost == 30, INN.income == 10 }"#,
    ));
}

#[test]
fn a_derived_title_can_have_a_map_on_another_grid() {
    let own = r#"title "Other" extends "../base"
        replace map flat { A2 { gray; city 30 to s }; A4 { gray; city 20 to n } }
        company NR { home A2 }; company SR { home A4 }
        claim "C" { source "s"; expect hexes == (A2 A4), A2.leads_to == A4 }"#;
    sound(on_disk(&[("base/tiny.rail", tiny_rules().as_bytes()), ("own/title.rail", own.as_bytes())], "own"));
}

#[test]
fn what_real_titles_do_raises_no_warning() {
    for sound in [
        "size five { shares 5 }\ncompany SR { size five }
         phase 4 { starts_on 4; train_limit if company.size == five then 1 else 2; tiles green; rounds 2 }",
        "action remote { during track; lay_on hexes; tiles 7 8 9; despite reach }",
        "action remote { during station; station_on hexes; despite reach }",
    ] {
        let (before, after) = (codes(&compile_with("")), codes(&compile_with(sound)));
        assert_eq!(after, before, "{sound}");
    }
}

#[test]
fn swapped_axes_suggest_letters() {
    let compilation = compile_text("title \"Swapped\" extends \"18al\" { letters columns }");
    let helps: Vec<_> =
        compilation.diagnostics().iter().filter(|it| it.code == Code::LooseTrack).map(|it| &it.help).collect();
    assert!((1..=2).contains(&helps.len()) && helps.iter().all(|it| it.contains("`letters rows`")), "{helps:?}");
}

const FINANCE: [&str; 13] = [
    "acquisitions",
    "bidding",
    "debts",
    "loans",
    "mergers",
    "nationalisation",
    "player_debt",
    "raising_cash",
    "second_tile",
    "short_sales",
    "start_auctions",
    "takeovers",
    "treasury_shares",
];

#[test]
fn each_library_of_finance_stands_alone_and_goes_with_the_others() {
    for libraries in FINANCE.map(String::from).into_iter().chain([FINANCE.join(" ")]) {
        let compilation = compile_with(&format!("use {libraries}"));
        assert_eq!(codes(&compilation), codes(&compile_with("")), "{libraries}");
        let checked = sound(compilation);
        for style in [Style::Sensible, Style::Random] {
            let mut game = Game::new(checked.title(), Setup::new(["Ann", "Bob", "Cy"])).unwrap();
            assert_eq!(Bot::new(style, 1).play_out(&mut game).err(), None, "{libraries}");
        }
    }
}

/// Other figures than 1822's: one stack with two boxes, and a minor that is started as any company is.
const BIDS_AND_MINORS: &str = r#"
    use bid_boxes concessions minor_acquisition share_issues
    define private.boxes 2
    define bids_in_a_turn 1
    define company.exchange_supply 1
    private INN "Inn" { cost 40; income 5 }
    private CHARTER "Charter" { cost 60; income 5; is_on_top yes }
    size minor { shares 2 }
    company SR { size minor }
    company NR { concession CHARTER }
    rules { holding_limit 100%; operating_turn track station routes dividend trains acquire_minor issue_or_redeem }

    example "A concession is won, and starts its company" {
      players Ann Bob
      expect count(boxed_lots) == 2
      Ann bids 65 on CHARTER
      refuse Ann starts SR at 70 because purchase_after_bid
      until stock_round == 2 and acting == Ann
      Ann uses convert NR 70
      expect NR.cash == 140, Ann.cash == 600 - 65 + 5 - (140 - 60)
    }"#;

#[test]
fn bid_boxes_concessions_and_acquisitions_take_other_figures() {
    let checked = sound(compile_text(&format!("{}{BIDS_AND_MINORS}", tiny_rules())));
    for seed in 0..4 {
        let mut game = Game::new(checked.title(), Setup { seed, ..Setup::new(["Ann", "Bob", "Cy"]) }).unwrap();
        assert_eq!(Bot::new(Style::Random, seed).play_out(&mut game).err(), None);
    }
}
