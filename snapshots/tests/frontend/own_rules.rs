//! Players can follow a title's own rules, and a game can be put aside in the middle of any question.

use serde_json::{Value, json};

use super::client::{Client, variant};

const TOLLS: &str = r#"
    state player.favours "Favours" 0
    state hex.peat "Peat" 0
    state unlabelled 7
    trigger peat { on game_start; do { F3.peat becomes 4 } }
    action tip "Tip ${price} for {private}" {
      during none; choose price from 10 to 30 step 10; cost price
      do { player.favours becomes player.favours + 1; say "{player} now has {player.favours} of {player_count}" }
    }
    procedure tips(private) { each player in players { ask player "Tip the owner of {private}?" for tip otherwise {} } }
    round auction "Tipping, day {round.number}" { do { call tips(TR); close privates } }"#;

fn texts(lines: &Value) -> Vec<&str> {
    let heard = lines.as_array().unwrap().iter().filter(|line| line["emphasis"] != "silent");
    heard.filter_map(|line| line["text"].as_str()).collect()
}

#[test]
fn prompts_labels_and_the_log_are_the_titles_words_with_values() {
    let title = variant("1889", TOLLS);
    let mut client = Client::started(&title, json!([]));
    let status = client.get("status");
    assert_eq!(status["heading"], "Tipping, day 1 · Phase 2");
    assert_eq!(status["prompt"], "Ann: Tip the owner of Takamatsu E-Railroad?");
    let tip = client.get("choices")[1].clone();
    assert_eq!(tip["label"], "Tip … for Takamatsu E-Railroad");
    assert_eq!(tip["prices"], json!({ "min": 10, "max": 30, "step": 10 }));
    let lines = client.ask(json!({ "call": "apply", "action": tip["action"], "price": 20 }));
    assert_eq!(texts(&lines), ["Ann: Tip ¥20 for Takamatsu E-Railroad", "Ann pays the bank ¥20", "Ann now has 1 of 3"]);
}

#[test]
fn a_state_with_a_label_is_shown_and_one_without_is_not() {
    let title = variant("1889", TOLLS);
    let mut client = Client::started(&title, json!([]));
    let tip = client.get("choices")[1]["action"].clone();
    client.ask(json!({ "call": "apply", "action": tip }));
    let panels = client.get("screen")["panels"].clone();
    let column = panels[0]["columns"].as_array().unwrap().iter().position(|name| name == "Favours").unwrap();
    assert_eq!([0, 1].map(|seat| panels[0]["items"][seat]["cells"][column].clone()), ["1", "0"]);
    assert!(!panels.to_string().contains("nlabelled"));
    assert!(client.ask(json!({ "call": "draw", "picture": "map" })).as_str().unwrap().contains("Peat 4"));
}

#[test]
fn a_sealed_bid_is_a_secret_until_all_are_in() {
    let title = variant("1889", "use sealed_bids");
    let mut client = Client::started(&title, json!([]));
    assert!(client.get("status")["secret"] == true && client.get("choices") == json!([]));
    let bid = |client: &mut Client, player: u8, price: i64| {
        let action = client.ask(json!({ "call": "choices", "player": player }))[0]["action"].clone();
        client.ask(json!({ "call": "apply", "action": action, "price": price, "player": player }))
    };
    let seen = [35, 60].map(|price| {
        let answer = bid(&mut client, 0, price);
        let mut look =
            |player| ["screen", "state", "log"].map(|call| client.ask(json!({ "call": call, "player": player })));
        let seen = (answer, look(json!(null)), look(json!(1)), look(json!(0)));
        client.get("undo");
        seen
    });
    assert_eq!((&seen[0].0, &seen[0].1, &seen[0].2), (&seen[1].0, &seen[1].1, &seen[1].2));
    assert!((0..3).all(|call| seen[0].3[call] != seen[1].3[call]));
    let last = [(0, 35), (1, 60), (2, 60)].map(|(player, price)| bid(&mut client, player, price))[2].clone();
    assert_eq!(texts(&last)[1..5], ["Ann has bid ¥35", "Bob has bid ¥60", "Cy has bid ¥60", "Bob pays the bank ¥60"]);
}

#[test]
fn a_game_is_saved_and_undone_in_the_middle_of_any_question() {
    for rules in ["use english_auction", "use dutch_auction", "use sealed_bids", "use open_draft", TOLLS] {
        let title = variant("1889", rules);
        let mut client = Client::started(&title, json!([]));
        let look = |client: &mut Client| {
            let player = client.get("status")["player"].clone();
            ["screen", "state", "log"].map(|call| client.ask(json!({ "call": call, "player": player })))
        };
        let mut questions = 0;
        while client.get("state")["round"] == "auction" {
            let (before, mut copy) = (look(&mut client), Client::new(&title));
            copy.ask(json!({ "call": "load", "save": client.get("save") }));
            assert_eq!(look(&mut copy), before, "{rules}");
            client.bot_moves(1);
            copy.bot_moves(1);
            assert_eq!(look(&mut copy), look(&mut client), "{rules}");
            copy.get("undo");
            assert_eq!(look(&mut copy), before, "{rules}");
            questions += 1;
        }
        assert!(questions >= 3, "{rules}");
    }
}
