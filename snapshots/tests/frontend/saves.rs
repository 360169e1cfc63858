//! A save's figures never change unless the user asks.

use railspec_compiler::TitleSource;
use railspec_compiler::internal::bundled_title;
use serde_json::{Value, from_str, json};

use super::client::{Client, variant};

#[test]
fn a_save_outlasts_harmless_changes_to_its_title() {
    let title = bundled_title("1870").unwrap();
    let mut client = Client::started(&title, json!([]));
    client.bot_moves(120);
    let state_of = |client: &mut Client| {
        let mut state = client.get("state");
        // A new step moves the others along.
        state["progress"]["turn"]["place"].take();
        state
    };
    let (save, state) = (client.get("save"), state_of(&mut client));
    assert!(save.as_str().unwrap().contains("\"automatic\":true"));
    let turn =
        title.settings.operating_turn.iter().map(|&step| title.steps[step].id.as_str()).collect::<Vec<_>>().join(" ");
    let changes = [
        "company ATSF \"Another name\" {}\ntrain 12 { cost 1200 }".into(),
        format!("step idle {{}}\nrules {{ operating_turn idle {turn} }}"),
        "step privates { when phase != 1 or can(buy_private) }".into(),
    ];
    for change in changes {
        let changed = variant("1870", &change);
        let mut later = Client::new(&changed);
        assert_eq!(later.ask(json!({ "call": "load", "save": save }))["notice"], Value::Null, "{change}");
        assert_eq!(state_of(&mut later), state, "{change}");
    }
}

#[test]
fn a_save_that_no_longer_holds_names_its_first_bad_action() {
    let title = bundled_title("1870").unwrap();
    let mut client = Client::started(&title, json!([]));
    client.bot_moves(120);
    let (save, state) = (client.get("save"), client.get("state"));
    let text = save.as_str().unwrap();
    let first_train = text.lines().position(|line| line.contains("buy_train")).unwrap();
    let refusal = Client::new(&variant("1870", "train 2 { cost 81 }")).refusal(json!({ "call": "load", "save": save }));
    assert!(refusal.starts_with(&format!("wrong_price: Action {first_train} is refused")), "{refusal}");
    assert!(refusal.ends_with("The title has changed since."));

    for (damaged, why) in [
        (
            text.replace("\"train\":\"2\"", "\"train\":\"9\""),
            format!("Action {first_train} is refused. It cannot be read: no train is called `9`"),
        ),
        (text.replace("\"format\":2", "\"format\":3,\"new\":0"), "by a later version".into()),
        (text[..text.len() / 2].into(), "EOF while parsing".into()),
        (text.replacen(r#"{"type":"pass"}"#, r#"["pass"]"#, 1), "is not written as its schema says".into()),
        ("[]".into(), "`format` is missing".into()),
    ] {
        let refusal = client.refusal(json!({ "call": "load", "save": damaged }));
        assert!(refusal.contains(&why), "{refusal}");
    }
    assert_eq!(client.get("state"), state);
}

#[test]
fn a_save_of_another_title_is_refused_by_name_even_if_it_is_unplayed() {
    let title = bundled_title("1870").unwrap();
    let save = Client::started(&title, json!([])).get("save");
    for name in TitleSource::bundled_names().into_iter().filter(|&name| name != "1870") {
        let other = bundled_title(name).unwrap();
        let refusal = Client::new(&other).refusal(json!({ "call": "load", "save": save, "accept_changes": true }));
        assert!(
            refusal.starts_with(&format!("wrong_title: This is a game of 1870, not of {}.", other.name)),
            "{refusal}"
        );
    }
}

/// Ann buys the Great River company for $20, Bob the bridge company for $40, and then all three pass.
fn opening_of_1870() -> Value {
    let title = bundled_title("1870").unwrap();
    let mut client = Client::started(&title, json!([]));
    let bid = |private, price| json!({ "type": "bid", "private": private, "price": price });
    let pass = json!({ "type": "pass" });
    for (player, play) in
        [0, 1, 2, 0, 1].into_iter().zip([bid("GRSC", 20), bid("MRBC", 40), pass.clone(), pass.clone(), pass])
    {
        client.ask(json!({ "call": "apply", "action": { "by": { "player": player }, "play": play } }));
    }
    client.get("save")
}

#[test]
fn loading_stops_at_the_first_action_and_figure_that_differ() {
    let save = opening_of_1870();
    for (change, difference) in [
        ("private MRBC { income 11 }", "After action 5, the cash of Bob is 671, and was 670."),
        ("rules { bank 12001 }", "At the set-up, the cash of the bank is 9901, and was 9900."),
        (
            "trigger rebate { on auction_income; do { close GRSC } }",
            "After action 5, the closure of GRSC is yes, and was nothing.",
        ),
    ] {
        let changed = variant("1870", change);
        let mut client = Client::new(&changed);
        let refusal = client.refusal(json!({ "call": "load", "save": save }));
        assert!(refusal.starts_with("figures_differ") && refusal.contains(difference), "{refusal}");
        assert!(refusal.contains("`--accept-changes`, or `accept_changes`"), "{refusal}");

        let status = client.ask(json!({ "call": "load", "save": save, "accept_changes": true }));
        assert!(status["notice"].as_str().unwrap().ends_with(difference), "{status}");
        let renewed = client.get("save");
        assert_eq!(client.ask(json!({ "call": "load", "save": renewed }))["notice"], Value::Null);
    }
}

#[test]
fn a_change_to_nothing_but_the_scoring_is_noticed_in_either_family() {
    let more_for_shares = "rules { certificate_value shares * company.price + 1 }";
    let more_points = "score extra { points 1 }";
    for (name, change) in [("1889", more_for_shares), ("Railway Boom", more_points)] {
        let (title, changed) = (bundled_title(name).unwrap(), variant(name, change));
        let mut client = Client::started(&title, json!([]));
        while client.get("result").is_null() {
            client.bot_moves(1);
        }
        let refusal = Client::new(&changed).refusal(json!({ "call": "load", "save": client.get("save") }));
        assert!(refusal.starts_with("figures_differ"), "{refusal}");
    }
}

#[test]
fn a_title_can_gain_a_state_and_a_save_can_be_cut_short() {
    let mut save: Value = from_str(opening_of_1870().as_str().unwrap()).unwrap();
    save["actions"].as_array_mut().unwrap().truncate(2);
    let changed = variant("1870", "state tally 7\nprivate MRBC { income 11 }");
    let status = Client::new(&changed).ask(json!({ "call": "load", "save": save.to_string() }));
    assert_eq!([&status["player"], &status["notice"]], [&json!(2), &Value::Null]);
}

#[test]
fn a_save_of_format_1_says_when_it_cannot_be_verified() {
    let mut save: Value = from_str(opening_of_1870().as_str().unwrap()).unwrap();
    save.as_object_mut().unwrap().retain(|key, _| ["title", "fingerprint", "setup", "actions"].contains(&key.as_str()));
    save["format"] = 1.into();
    let notice = |title| Client::new(&title).ask(json!({ "call": "load", "save": save.to_string() }))["notice"].clone();
    assert_eq!(notice(bundled_title("1870").unwrap()), Value::Null);
    assert!(notice(variant("1870", "private MRBC { income 11 }")).as_str().unwrap().contains("cannot be verified"));
}
