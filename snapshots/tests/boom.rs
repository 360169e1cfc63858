//! The family `boom`: its guesses as settings, chance and secrets, the invariants, and titles that are wrong.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::common::{compile_text, problems, replaced, report, sound};
use railspec_compiler::internal::bundled_title;
use railspec_compiler::{Code, Compilation, TitleSource, compile};
use railspec_engine::boom::{Audit, Event, Game, Move, Rules, Setup};
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Flaw, Style};
use railspec_engine::{Actor, PlayerId};
use railspec_snapshots::whole_game_of;
use serde_json::json;

static BOOM: LazyLock<Title> = LazyLock::new(|| bundled_title("railway-boom").unwrap());

fn setup(players: usize, seed: u64) -> Setup {
    Setup { seed, ..Setup::new((0..players).map(|seat| seat.to_string())) }
}

fn variant(lines: &str) -> Compilation {
    compile_text(&format!("title \"Mine\" extends \"railway-boom\"\n{lines}"))
}

/// The small title that the guide builds.
fn guide() -> String {
    let blocks = include_str!("../../docs/boom.md").split("```rail").skip(1);
    blocks.map(|block| block.split_once("```").unwrap().0).collect()
}

#[test]
fn both_bots_finish_at_every_player_count_and_make_every_kind_of_move() {
    let mut kinds = HashSet::new();
    for (players, style) in (2..=4).flat_map(|players| [(players, Style::Random), (players, Style::Sensible)]) {
        let mut game = Game::new(&BOOM, setup(players, 7)).unwrap();
        assert_eq!(Bot::new(style, 7).play_out(&mut game).err(), None);
        let phases = game.log().iter().filter(|event| matches!(event, Event::PhaseBegan { .. })).count();
        assert_eq!(phases, 4 * 6);
        assert!(game.snapshot().players.iter().all(|player| player.stations.len() == 4));
        kinds.extend(game.save().actions.iter().map(|played| std::mem::discriminant(&played.action.play)));
    }
    assert_eq!(kinds.len(), 10);
}

#[test]
fn the_title_of_the_guide_is_clean_and_plays() {
    let compilation = compile_text(&guide());
    assert_eq!(compilation.diagnostics(), []);
    let checked = sound(compilation);
    assert_eq!(checked.run_examples().len(), 1);
    for seed in 0..20 {
        assert!(whole_game_of::<Rules>(checked.title(), setup(2, seed)).result().is_some());
    }
}

#[test]
fn the_legal_actions_are_exactly_the_moves_that_are_accepted() {
    let (mut game, mut bot) = (Game::new(&BOOM, setup(3, 1)).unwrap(), Bot::new(Style::Sensible, 1));
    let mut moves = vec![Move::Pass];
    moves.extend((-1..20).map(|price| Move::Bid { price }));
    moves.extend(BOOM.decks.iter().flat_map(|(deck, _)| (0..5).map(move |row| Move::ChooseRow { deck, row })));
    moves.extend(BOOM.hexes.iter().flat_map(|(hex, _)| [Move::Station { hex }, Move::Lay { hex }]));
    for (card, _) in BOOM.cards.iter() {
        moves.extend([Move::Take { card }, Move::Run { card }, Move::Activate { card }]);
        moves.extend(BOOM.resources.iter().map(|(tile, _)| Move::Load { card, tiles: vec![tile] }));
    }
    while let Some(Actor::Player(player)) = game.acting() {
        let offers: Vec<_> = game.legal_actions().into_iter().map(|offer| offer.action).collect();
        for action in moves.iter().map(|play| play.clone().by(player)) {
            assert_eq!(game.check(&action).is_ok(), offers.contains(&action), "{action:?}");
        }
        assert_eq!(game.check(&Move::Pass.by(PlayerId(player.0 + 1))).unwrap_err().code, "not_your_turn");
        game.apply(bot.decide(&game).unwrap()).unwrap();
    }
}

#[test]
fn a_refusal_half_way_through_the_effects_changes_nothing() {
    let checked = sound(compile_text(&replaced(&guide(), "spend 2 peat; gain 1 gold", "gain 1 gold; spend 4 peat")));
    let sell = Move::Use { action: checked.title().actions.find("sell").unwrap(), choices: Vec::new() };
    let mut game = Game::new(checked.title(), setup(2, 0)).unwrap();
    let (state, events) = (game.state().clone(), game.log().len());
    let refusal = game.apply(sell.by(PlayerId(1))).unwrap_err();
    assert_eq!(refusal.message, "The player does not have enough. It takes 4 peat, and he has 3.");
    assert_eq!((game.state(), game.log().len()), (&state, events));
}

#[test]
fn the_seed_decides_the_cards_and_the_highest_number_goes_first() {
    let starts: Vec<_> = [0, 0, 1, 2, 3, 4].map(|seed| Game::new(&BOOM, setup(4, seed)).unwrap()).into();
    assert_eq!(starts[0].state(), starts[1].state());
    assert!(starts[2..].iter().all(|other| other.snapshot().decks != starts[0].snapshot().decks));
    for game in starts {
        let drew =
            |event: &Event| if let Event::Drew { player, card, .. } = *event { Some((player, card)) } else { None };
        let mut drawn: Vec<_> = game.log().iter().filter_map(drew).collect();
        drawn.sort_by_key(|&(_, card)| -BOOM.cards[card].number);
        assert_eq!(Vec::from_iter(drawn.into_iter().map(|(player, _)| player)), game.view().order());
    }
}

#[test]
fn no_view_and_no_event_names_a_card_before_it_is_turned_up() {
    let whole = whole_game_of::<Rules>(&BOOM, setup(4, 123_456_789));
    let mut game = Game::paused(&BOOM, whole.setup().clone()).unwrap();
    for (played, number) in whole.save().actions.into_iter().zip(0..) {
        if number % 25 == 0 {
            let is_seen = |id| {
                game.log().iter().any(|event| {
                    matches!(*event, Event::Revealed { card, .. } | Event::Drew { card, .. } if card == id)
                        || matches!(*event, Event::CardTaken { card, .. } if card == id && BOOM.cards[id].id.starts_with("L0"))
                })
            };
            let mut sent = BOOM.with_names(|| json!([game.snapshot(), game.log()]).to_string());
            // Some hexes have the ids of cards.
            BOOM.hexes.iter().for_each(|(_, hex)| sent = sent.replace(&format!("\"{}\"", hex.id), ""));
            let mut hidden = BOOM.cards.iter().filter(|&(id, _)| !is_seen(id)).peekable();
            assert!(hidden.peek().is_some() && !sent.contains("123456789"));
            assert_eq!(hidden.find(|(_, card)| sent.contains(&format!("\"{}\"", card.id))).map(|it| it.0), None);
        }
        game.step(played.action).unwrap();
    }
}

#[test]
fn a_game_can_be_saved_loaded_and_undone() {
    let whole = whole_game_of::<Rules>(&BOOM, setup(2, 3));
    let mut loaded = Game::load(&BOOM, whole.save()).unwrap();
    assert_eq!(loaded.state(), whole.state());
    let last = loaded.undo().unwrap();
    assert_eq!(loaded.result(), None);
    loaded.apply(last).unwrap();
    assert_eq!(loaded.result(), whole.result());
}

/// The rules never lose a piece, so the audit of one game is shown another.
#[test]
fn the_audit_notices_what_the_log_has_not_announced() {
    let start = Game::new(&BOOM, setup(2, 0)).unwrap();
    let audit = Audit::new(&start);
    assert_eq!(audit.count(start.view()), Ok(()));
    let other_cards = Game::new(&BOOM, setup(2, 1)).unwrap();
    assert_eq!(audit.count(other_cards.view()).unwrap_err().flaw, Flaw::Cards);
    let whole = whole_game_of::<Rules>(&BOOM, setup(2, 0));
    assert_eq!(audit.count(whole.view()).unwrap_err().flaw, Flaw::Resources);
    let with = |fact| {
        let position = BOOM.with_names(|| serde_json::from_value(json!([fact]))).unwrap();
        Game::new(&BOOM, Setup { position, ..setup(2, 0) }).unwrap()
    };
    let bare = Audit::new(&with(json!({ "type": "round", "number": 1 })));
    let token = with(json!({ "type": "token", "player": 0, "hex": "A21" }));
    assert_eq!(bare.count(token.view()).unwrap_err().flaw, Flaw::Pieces);
}

/// The other three guesses have options, and examples in the title.
#[test]
fn the_guesses_without_an_option_are_settings_too() {
    let cases = [
        (
            "players 2 { pays 100% 50% }",
            "Ann { bid 3 }; Bob { bid 4 }",
            "until stage == turns; expect Ann.holds(materials) == 6",
        ),
        (
            "deck locomotives { must_take 0; may_take 2 }",
            "shown L1 L2; at Ann",
            "accept Ann passes; Ann takes L1; accept Ann takes L2",
        ),
        (
            "deck carriages { may_take 1 }",
            "shown C1 C2; at Ann",
            "Ann takes C1; refuse Ann takes C2 because card_limit",
        ),
        (
            "rules { objective_points card.multiplier(player) }",
            "shown O1; Ann { cubes O1 }",
            "expect O1.points(Ann) == 3",
        ),
    ];
    for (change, given, lines) in cases {
        let example = format!("example \"E\" {{ players Ann Bob; given {{ {given} }}; {lines} }}");
        assert_eq!(report(&variant(&format!("{change}\n{example}"))), "");
        assert_eq!(problems(&variant(&example))[0].code, Code::ExampleFailed, "{change}");
    }
}

#[test]
fn a_title_can_remember_and_forbid() {
    let lines = r#"state player.laid 0, resets round_start
        state card.runs 0
        trigger tally { on token_laid; do { player.laid becomes player.laid + 1 } }
        trigger wear { on card_ran; do { card.runs becomes card.runs + 1 } }
        forbid second "One token in a round." { on lay; when player.laid > 0 and hex.site == plain }
        example "E" {
          players Ann Bob
          given { phase station; shown S11; at Ann; Ann { cards L2 }; L2.runs becomes 2 }
          Ann places station on I15; Ann lays token on H14
          refuse Ann lays token on I17 because second
          accept Ann lays token on H12
        }
        example "F" { players Ann Bob; given { phase operation; Ann { cards L2 } }; Ann runs L2; expect L2.runs == 1 }"#;
    assert_eq!(report(&variant(lines)), "");
}

#[test]
fn slips_get_one_clear_report() {
    let example = |given: &str| format!("example \"E\" {{ players Ann Bob; given {{ {given} }}; expect yes }}");
    let slips = [
        "rules { bank 100 }".into(),
        "train 2 { cost 80 }".into(),
        "rules { family 18xx }".into(),
        "define company.rich 1".into(),
        "state favourite no company".into(),
        "card D1 { do { gain 4 mony } }".into(),
        "card D1 { do { pay player 4 } }".into(),
        "card L1 { room -1 }".into(),
        "card X1 { cost 1 }".into(),
        "card S1 { cities I19 }".into(),
        "deck carriages { priced_in none }".into(),
        "deck objectives { reveal 3 }".into(),
        "remove hex I15\nremove cards R1 R2".into(),
        "rules { tokens 45 }".into(),
        "rules { tokens 3 }\nremove cards R7 R8 R10\ncard R1 { cities A21 M3 }".into(),
        "action wide { choose a from hexes, b from hexes, c from hexes }".into(),
        "trigger gift { on game_start; do { gain 1 coal } }".into(),
        example("Ann { cards L1 }; Bob { cards L1 }"),
        example("Ann { bid 9 }"),
        example("Ann { cash 9 }"),
        "example \"E\" { players Ann Bob; Ann lays I17; expect yes }".into(),
        "claim \"C\" { source \"S\"; expect L1.room == 5 }".into(),
    ];
    let reported = |slip: &String| {
        let compilation = variant(slip);
        assert_eq!(problems(&compilation).len(), 1, "{slip}\n{}", report(&compilation));
        report(&compilation)
    };
    insta::assert_snapshot!(slips.iter().map(reported).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_title_with_one_word_changed_is_reported_or_plays() {
    let (text, mut played) = (guide(), 0);
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let odd = ["0", "1", "200", "1000000000", "-1", "none", "unlimited", ""];
    for (word, new) in words.iter().flat_map(|word| odd.map(|new| (word, new))).step_by(9) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let edited = [&text[..start], new, &text[start + word.len()..]].concat();
        let Some(checked) = compile_text(&edited).into_checked() else { continue };
        let count = checked.title().players.rows()[0].id.parse().unwrap();
        checked.run_examples();
        let flaw = Bot::new(Style::Random, 1).play_out(&mut Game::new(checked.title(), setup(count, 1)).unwrap()).err();
        // A title's own effects may fail, but the rules may not lose count or get stuck.
        assert!(flaw.as_ref().is_none_or(|it| it.flaw == Flaw::Refused), "{flaw:?}\n{edited}");
        played += 1;
    }
    assert!(played > 30, "{played}");
}

#[test]
#[ignore = "needs the numbered rules in ../shared"]
fn every_assumed_rule_is_marked() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/rules/railway-boom.md");
    let rules = std::fs::read_to_string(path).unwrap();
    let assumed = rules.lines().filter_map(|line| Some(line.strip_prefix("- ")?.split_once(" [assumed]")?.0));
    let marks = compile(&TitleSource::bundled("railway-boom").unwrap()).assumptions().to_vec();
    let marked = marks.iter().filter_map(|mark| Some(mark.why.as_deref()?.split_once(':')?.0));
    assert_eq!(HashSet::<_>::from_iter(marked), HashSet::from_iter(assumed));
}
