//! The bots finish every bundled title, and the invariants notice what they are meant to.

use crate::common::{compile_with, sound};
use railspec_compiler::{Checked, TitleSource, compile};
use railspec_engine::playtest::{Audit, Bot, Flaw, Style, Violation};
use railspec_engine::{Event, Game, Given, Holder, Move, PlayerId, Rules, Setup};
use railspec_snapshots::whole_game;

fn two_players() -> Setup {
    Setup::new(["Ann", "Bob"])
}

fn tiny(more: &str) -> Checked {
    sound(compile_with(more))
}

fn start(more: &str) -> Game {
    Game::new(tiny(more).title(), two_players()).unwrap()
}

#[test]
fn both_bots_finish_every_bundled_title() {
    for name in railspec_compiler::internal::bundled_in(railspec_engine::Family::Eighteen) {
        let checked = sound(compile(&TitleSource::bundled(name).unwrap()));
        let finished = |style, players, seed| {
            let setup = Setup { seed, ..Setup::new((0..players).map(|seat: u8| seat.to_string())) };
            let mut game = Game::new(checked.title(), setup).unwrap();
            assert_eq!(Bot::new(style, seed).play_out(&mut game).err(), None, "{name}, {style:?}");
            assert!(game.view().ending().is_some(), "{name}, {style:?}");
            game
        };
        let reaches_late_game = |game: Game| {
            let count = |is: fn(&Event) -> bool| game.log().iter().filter(|event| is(event)).count();
            let tiles = count(|event| matches!(event, Event::TileLaid { .. }));
            tiles >= 20 && count(|event| matches!(event, Event::PhaseBegan { .. })) >= 3
        };
        finished(Style::Random, 3, 1);
        assert!((1..=8).map(|seed| finished(Style::Sensible, 4, seed)).any(reaches_late_game), "{name}");
    }
}

#[test]
fn the_random_bot_does_not_outbid_itself_for_as_long_as_a_private_pays() {
    let mut game = start("private CANAL { cost 50; income 5 }\nprivate MINE { cost 80; income 5 }");
    let [ferry, mine] = ["FERRY", "MINE"].map(|id| game.rules().privates.find(id).unwrap());
    let mut play = |play: Move| assert!(game.apply(play.by(game.acting().unwrap())).is_ok());
    play(Move::Bid { private: ferry, price: 20 });
    // Ten rounds of passes bring Ann, who began with 600, from 580 to 630.
    (0..21).for_each(|_| play(Move::Pass));
    play(Move::Bid { private: mine, price: 605 });
    play(Move::Pass);

    let is_a_raise = |play: &Move| matches!(play, Move::Bid { private, .. } if *private == mine);
    assert!(game.legal_actions().iter().any(|offer| is_a_raise(&offer.action.play)));
    assert!((0..50).all(|seed| !is_a_raise(&Bot::new(Style::Random, seed).decide(&game).unwrap().play)));
}

#[test]
fn a_seed_decides_the_game() {
    let checked = tiny("");
    let actions = |seed| whole_game(checked.title(), Setup { seed, ..two_players() }).save().actions;
    assert_eq!(actions(1), actions(1));
    assert_ne!(actions(1), actions(2));
}

/// The rules never lose a piece, so the audit of one game is shown another, whose box has more or less in it.
#[test]
fn each_count_notices_a_piece_too_many_or_too_few() {
    let audit = Audit::new(&start(""));
    assert_eq!(audit.count(start("").view()), Ok(()));
    for (change, flaw, message) in [
        ("rules { bank 2001 }", Flaw::Money, "$1 has appeared."),
        ("rules { bank 1990 }", Flaw::Money, "$10 has vanished."),
        (
            "trigger loss { on game_start; do { remove 1 share of NR from ipo } }",
            Flaw::Shares,
            "There are 9 shares of `NR`, and there should be 10.",
        ),
        ("tile 57 { count 3 }", Flaw::Tiles, "There are 3 copies of tile `57`, and there should be 2."),
        ("train 3 { count 1 }", Flaw::Trains, "There are 1 trains of kind `3`, and there should be 2."),
        ("company SR { stations 0 40 }", Flaw::Stations, "There are 2 stations of `SR`, and there should be 3."),
    ] {
        let other = tiny(&format!("option other {{ {change} }}"));
        let options = other.title().options.find("other").into_iter().collect();
        let other = Game::new(other.title(), Setup { options, ..two_players() }).unwrap();
        let violation = audit.count(other.view()).expect_err(change);
        assert_eq!((violation.flaw, violation.message.as_str()), (flaw, message));
    }
}

/// Shorts, odd certificates, debts and what an own holder has all enter the counts, and none hides a missing piece.
#[test]
fn shorts_debts_and_own_holders_are_counted() {
    let (lodged, shorted) = (
        "move 2 shares of NR from ipo to escrow; pay escrow 30; move train 3 from bank to escrow",
        "start NR at 70; move 1 share of NR from first(players) to pool going short",
    );
    let opening = |more: &str, effects: &str| {
        start(&format!("holder escrow\n{more}\ntrigger opening {{ on game_start; do {{ {effects} }} }}"))
    };
    let audit = Audit::new(&opening("", ""));
    let odd = "size ten { odd_certificates 5% 5% 20% }";
    for (more, effects) in [("", lodged), ("", shorted), (odd, "move 5% certificate of NR from ipo to pool")] {
        assert_eq!(audit.count(opening(more, effects).view()), Ok(()), "{effects}");
    }
    let (nine_shares, debt) =
        ("There are 9 shares of `NR`, and there should be 10.", "has a debt that no effect has charged.");
    for (more, effects, message) in [
        ("", format!("{lodged}; remove 1 share of NR from escrow"), nine_shares),
        ("", format!("{lodged}; remove train 3 from escrow"), "There are 1 trains of kind `3`, and there should be 2."),
        ("", format!("{shorted}; remove 1 share of NR from pool"), nine_shares),
        (odd, "remove 1 share of NR from ipo".into(), nine_shares),
        ("", "charge first(players) 700".into(), debt),
    ] {
        let violation = audit.count(opening(more, &effects).view()).expect_err(&effects);
        assert!(violation.message.ends_with(message), "{effects}: {}", violation.message);
    }
}

/// A sound position is read under other rules, by which it could not have come about.
#[test]
fn each_rule_of_place_notices_a_piece_out_of_it() {
    let roomy = "tile X1 { yellow; count 1; city 20 slots 2 to 0 3 }
                 phase 4 { starts_on 4; train_limit 2; tiles green; rounds 1 }";
    for (change, flaw, message) in [
        ("train 3 { rusts_on 4 }", Flaw::Trains, "A train of kind `3` has not rusted."),
        ("tile X1 { city 20 to 0 3 }", Flaw::Stations, "A city in A3 has more stations than slots."),
        ("size ten { president 7 }", Flaw::Shares, "The president's certificate of `NR` is misplaced."),
    ] {
        let checked = tiny(&format!("{roomy}\noption other {{ {change} }}"));
        let title = checked.title();
        let ([ours, theirs], hex) =
            (["NR", "SR"].map(|id| title.companies.find(id).unwrap()), title.hexes.find("A3").unwrap());
        let position = vec![
            Given::Phase { phase: title.phases.find("4").unwrap() },
            Given::Price { company: ours, par: 80, cell: title.par_cells().next().unwrap().0 },
            Given::Shares { holder: Holder::Player(PlayerId(0)), company: ours, shares: 6 },
            Given::Train { holder: Holder::Company(ours), train: title.trains.find("3").unwrap() },
            Given::Tile { hex, tile: title.tiles.find("X1").unwrap(), rotation: 1 },
            Given::Station { company: ours, hex, stop: 0 },
            Given::Station { company: theirs, hex, stop: 0 },
        ];
        let game = Game::paused(title, Setup { position, ..two_players() }).unwrap();
        let (audit, other) =
            (Audit::new(&game), Rules::new(title, 2, &[title.options.find("other").unwrap()]).unwrap());
        assert_eq!(audit.count(game.view()), Ok(()));
        let violation = audit.count(other.view(game.state())).expect_err(change);
        assert_eq!((violation.flaw, violation.message.as_str()), (flaw, message));
    }
}

#[test]
fn pieces_that_the_log_announces_are_accounted_for() {
    let gifts = "trigger gifts { on auction_end; do {
        remove 1 share of NR from ipo; give NR a station costing 10; export train; pay first(players) 7
    } }";
    let checked = tiny(gifts);
    let opening = Audit::new(&start(gifts));
    let game = whole_game(checked.title(), two_players());
    assert_eq!(opening.clone().check(&game), Ok(()));
    assert!(opening.count(game.view()).is_err(), "without the log they are missed");
}

fn violation(more: &str) -> Violation {
    Bot::new(Style::Sensible, 1).play_out(&mut start(more)).unwrap_err()
}

#[test]
fn a_step_with_no_way_out_is_stuck() {
    let Violation { flaw, message, .. } = violation("step privates { may_pass no }");
    assert_eq!(flaw, Flaw::Stuck);
    assert!(message.ends_with("in the step `privates`."), "{message}");
}

#[test]
fn an_offer_whose_trigger_fails_is_reported_with_the_action() {
    let found = violation("trigger toll { on company_started; do { pay bank 5000 from player } }");
    assert_eq!((found.flaw, found.refused.map(|action| action.play.kind().word())), (Flaw::Refused, Some("start")));
}

#[test]
fn a_game_with_no_ending_in_reach_is_endless() {
    let never = "forbid idle \"No.\" { on start buy_private; when yes }\nending bank dnf { when no }
                 action wait { during trading; do { end step } }";
    assert_eq!(violation(never).flaw, Flaw::Endless);
}
