//! Nothing leaves a player, or a company that he presides over, by a deal that he has not agreed to.

use railspec_compiler::internal::{bundled_in, bundled_title};
use railspec_engine::playtest::{Bot, Style};
use railspec_engine::{Family, Game, Move, Setup};
use serde_json::{Value, json};

use super::client::{Client, variant};

/// 1870 in phase 2. Ann presides over the ATSF, which has $500. Bob has two of its shares, the Great River company,
/// and the MP with two 3-trains.
pub fn position(turn: Value) -> Value {
    let mut facts = vec![json!({ "type": "phase", "phase": "2" }), turn];
    for (player, company) in [(0, "ATSF"), (1, "MP")] {
        facts.push(json!({ "type": "price", "company": company, "par": 82, "cell": { "row": 2, "column": 6 } }));
        facts.push(json!({ "type": "shares", "holder": { "player": player }, "company": company, "shares": 6 }));
        facts.push(json!({ "type": "operated", "company": company }));
    }
    facts.extend([
        json!({ "type": "shares", "holder": { "player": 1 }, "company": "ATSF", "shares": 2 }),
        json!({ "type": "cash", "holder": { "company": "ATSF" }, "amount": 500 }),
        json!({ "type": "private", "private": "GRSC", "holder": { "player": 1 }, "closed": false }),
        json!({ "type": "train", "holder": { "company": "MP" }, "train": "3" }),
        json!({ "type": "train", "holder": { "company": "MP" }, "train": "3" }),
    ]);
    facts.into()
}

pub fn buying_trains() -> Value {
    position(json!({ "type": "turn", "by": { "company": "ATSF" }, "step": "trains" }))
}

fn trading() -> Value {
    position(json!({ "type": "turn", "by": { "player": 0 } }))
}

pub fn train_for(price: i64) -> Value {
    let play =
        json!({ "type": "buy_train", "train": "3", "source": { "company": "MP" }, "price": price, "trade_in": null });
    json!({ "by": { "company": "ATSF" }, "play": play })
}

fn private_for(by: Value, price: i64) -> Value {
    json!({ "by": by, "play": { "type": "buy_private", "private": "GRSC", "price": price } })
}

fn uses(action: &str, choices: Value) -> Value {
    json!({ "by": { "player": 0 }, "play": { "type": "use", "action": action, "choices": choices } })
}

fn redemption_from(player: u8) -> Value {
    uses("redeem", json!([{ "company": "ATSF" }, { "holder": { "player": player } }]))
}

fn must_agree(client: &mut Client, action: &Value) -> Value {
    let choices = client.get("choices");
    let choice = choices.as_array().unwrap().iter().find(|choice| choice["action"] == *action);
    choice.unwrap_or_else(|| panic!("{action} is no choice"))["must_agree"].clone()
}

#[test]
fn a_deal_is_made_only_when_its_other_side_accepts() {
    let title = bundled_title("1870").unwrap();
    for (position, deal) in [
        (buying_trains(), train_for(1)),
        (buying_trains(), private_for(json!({ "company": "ATSF" }), 10)),
        (trading(), private_for(json!({ "player": 0 }), 1)),
        (trading(), redemption_from(1)),
    ] {
        for sender in [json!(0), Value::Null] {
            let mut client = Client::started(&title, position.clone());
            let before = client.get("state");
            assert_eq!(must_agree(&mut client, &deal), json!([1]));
            assert_eq!(client.ask(json!({ "call": "apply", "action": deal, "player": sender })), json!([]));
            assert_eq!(client.get("proposal"), json!({ "action": deal, "by": 0, "waiting_for": [1] }));
            assert_eq!(client.get("status")["player"], 1);
            for outsider in [0, 2] {
                assert!(client.refusal(json!({ "call": "accept", "player": outsider })).starts_with("not_your_turn"));
            }
            assert!(client.refusal(json!({ "call": "apply", "action": deal })).starts_with("decide_first"));
            let mut meanwhile = client.get("state");
            assert_eq!(meanwhile["progress"]["proposal"].take()["action"], deal);
            assert_eq!(meanwhile, before);

            assert_ne!(client.ask(json!({ "call": "accept", "player": 1 })), json!([]));
            assert_ne!(client.get("state"), before);
            assert_eq!(client.get("undo"), deal);
            assert_eq!(client.get("state"), before);
        }
    }
}

#[test]
fn a_deal_with_oneself_needs_nobody() {
    let title = bundled_title("1870").unwrap();
    let mut client = Client::started(&title, trading());
    assert_eq!(must_agree(&mut client, &redemption_from(0)), json!([]));
    assert_ne!(client.ask(json!({ "call": "apply", "action": redemption_from(0), "player": 0 })), json!([]));
}

#[test]
fn a_declined_deal_comes_back_only_at_a_higher_price() {
    let title = bundled_title("1870").unwrap();
    let mut client = Client::started(&title, buying_trains());
    client.ask(json!({ "call": "apply", "action": train_for(50) }));
    let status = client.ask(json!({ "call": "decline", "player": 1 }));
    assert_eq!([&status["player"], &status["notice"]], [&json!(0), &json!("Bob has declined.")]);
    assert!(client.refusal(json!({ "call": "apply", "action": train_for(50) })).starts_with("declined"));
    assert!(client.refusal(json!({ "call": "accept", "player": 1 })).starts_with("no_proposal"));
    assert_eq!(must_agree(&mut client, &train_for(51)), json!([1]));

    // One that is taken back has not been declined.
    for _ in 0..2 {
        client.ask(json!({ "call": "apply", "action": train_for(51) }));
        client.ask(json!({ "call": "decline", "player": 0 }));
    }
}

#[test]
fn a_save_holds_a_proposal_as_a_proposal_and_a_deal_as_agreed() {
    let title = bundled_title("1870").unwrap();
    let (mut client, mut later) = (Client::started(&title, buying_trains()), Client::new(&title));
    client.ask(json!({ "call": "apply", "action": train_for(1) }));
    for _ in 0..2 {
        later.ask(json!({ "call": "load", "save": client.get("save") }));
        assert_eq!(later.get("screen"), client.get("screen"));
        client.reply(&json!({ "call": "accept" }));
    }
    assert_eq!(later.get("screen")["decisions"], 1);
}

#[test]
fn a_titles_own_action_is_a_deal_if_it_takes_from_another_unless_the_title_says_not() {
    let title = variant(
        "1870",
        "action borrow { during trading; do { pay player 10 from MP } }
         action adopt { during trading; do { give private GRSC to player } }
         action collect { during trading; do { each other in players { pay bank 1 from other } } }
         action tax { during trading; needs_consent no; do { pay player 10 from MP } }
         action gift { during trading; do { pay MP 10 from player } }
         trigger subsidy { on game_start; do { pay MP 10 } }",
    );
    let mut client = Client::started(&title, trading());
    let expected =
        [("borrow", vec![1]), ("adopt", vec![1]), ("collect", vec![1, 2]), ("tax", vec![]), ("gift", vec![])];
    for (action, others) in expected {
        assert_eq!(must_agree(&mut client, &uses(action, json!([]))), json!(others), "{action}");
    }
}

#[test]
fn a_bot_declines_a_bad_deal_and_accepts_a_good_one() {
    let title = bundled_title("1870").unwrap();
    // A 3-train costs $180. The private costs $20, and pays $5 a round.
    for (position, deal, answer) in [
        (buying_trains(), train_for(1), "decline"),
        (buying_trains(), train_for(179), "decline"),
        (buying_trains(), train_for(300), "accept"),
        (trading(), private_for(json!({ "player": 0 }), 1), "decline"),
        (trading(), private_for(json!({ "player": 0 }), 20), "decline"),
        (trading(), private_for(json!({ "player": 0 }), 100), "accept"),
    ] {
        let mut client = Client::started(&title, position);
        client.ask(json!({ "call": "apply", "action": deal }));
        assert_eq!(client.get("suggest"), json!({ "by": { "player": 1 }, "play": { "type": answer } }), "{deal}");
    }
}

/// The bundled titles' own actions that take something from another player.
const DEALS: [&str; 7] =
    ["redeem", "merge", "form_major", "acquire_a_private", "replace_station", "exchange_station", "drop_station"];

#[test]
fn bots_ask_before_they_take_and_no_other_power_needs_consent() {
    let mut deals = 0;
    let is_deal = |action: &str| DEALS.contains(&action);
    for name in bundled_in(Family::Eighteen) {
        let title = bundled_title(name).unwrap();
        let mut game = Game::new(&title, Setup { seed: 2, ..Setup::new(["A", "B", "C", "D"]) }).unwrap();
        let mut bot = Bot::new(Style::Random, 2);
        while let Some(action) = bot.decide(&game).filter(|_| game.history().len() < 1500) {
            for offer in game.legal_actions() {
                let is_other_power = offer.action.play.using().is_some_and(|it| !is_deal(&title.actions[it].id));
                assert!(!is_other_power || game.must_agree(&offer.action).is_empty(), "{name}: {:?}", offer.action);
            }
            assert_ne!(action.play, Move::Decline, "{name}: a bot proposed what a bot declines");
            let (is_deal, known) = (!game.must_agree(&action).is_empty(), game.history().len());
            game.apply(action).unwrap();
            assert_eq!(is_deal, game.history().len() == known, "{name}");
            deals += usize::from(is_deal);
        }
    }
    assert!(deals > 0);
}
