//! A loan, a short and a merger reach a frontend as labelled choices, holdings and lines of the log.

use serde_json::{Value, json};

use super::client::{Client, variant};
use super::deals::position;

/// Makes the choice that has a label, and gives the lines that follow.
fn choose(client: &mut Client, label: &str) -> Vec<String> {
    let choices = client.get("choices");
    let choice =
        choices.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap_or_else(|| panic!("{choices}"));
    let lines = client.ask(json!({ "call": "apply", "action": choice["action"] }));
    let heard = lines.as_array().unwrap().iter().filter(|line| line["emphasis"] != "silent");
    heard.map(|line| line["text"].as_str().unwrap().to_owned()).collect()
}

/// What the first table that has such a column shows in a company's row.
fn shown(client: &mut Client, company: &str, column: &str) -> Value {
    let cell = |panel: &Value| {
        let place = panel["columns"].as_array()?.iter().position(|name| name == column)?;
        Some(panel["items"].as_array()?.iter().find(|item| item["name"] == company)?["cells"][place].clone())
    };
    client.get("screen")["panels"].as_array().unwrap().iter().find_map(cell).unwrap()
}

fn turn_of_atsf(step: &str) -> Value {
    position(json!({ "type": "turn", "by": { "company": "ATSF" }, "step": step }))
}

#[test]
fn a_loan() {
    let title = variant("1870", "use loans");
    let mut client = Client::started(&title, turn_of_atsf("track"));
    assert_eq!(choose(&mut client, "Take a loan for $100"), ["ATSF: Take a loan for $100", "The bank pays ATSF $100"]);
    assert_eq!(shown(&mut client, "ATSF", "Loans"), "1");
}

#[test]
fn a_short() {
    let title = variant("1870", "use short_sales");
    let mut client = Client::started(&title, position(json!({ "type": "turn", "by": { "player": 0 } })));
    let lines = choose(&mut client, "Sell a share of MP short for $82");
    assert_eq!(lines[1..3], ["The bank pays Ann $82", "Ann goes short of 1 share of MP"]);
    assert_eq!(shown(&mut client, "MP", "Ann"), "-10%");
}

#[test]
fn a_merger_with_another_players_company_is_his_to_accept() {
    let title = variant("1870", "use mergers\nsize twenty { shares 20 }\ndefine company.larger_size size(twenty)");
    let mut client = Client::started(&title, turn_of_atsf("trains"));
    while !client.get("status")["heading"].as_str().unwrap().starts_with("Merger round") {
        client.bot_moves(1);
    }
    let (ours, theirs) = if client.get("status")["player"] == 0 { ("ATSF", "MP") } else { ("MP", "ATSF") };
    choose(&mut client, &format!("Merge {ours} with {theirs}"));
    let lines = client.get("accept").to_string();
    assert!(lines.contains(&format!("{ours} now has 20 shares")), "{lines}");
    assert!(lines.contains(&format!("{theirs} leaves the game")), "{lines}");
    assert_eq!(shown(&mut client, ours, "Ann").as_str().unwrap().trim_end_matches('★'), "30%");
}
