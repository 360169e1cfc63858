//! Corners of the engine that no recorded game reaches.

use crate::common::{compile_text, compile_with, report, sound};
use railspec_engine::{Game, Setup};
use serde_json::{Value, json};

fn outcome(rules: &str, given: &str, lines: &str) -> String {
    let example = format!(
        "example \"E\" {{\n players Ann Bob Cy\n given {{ Ann {{ shares (ATSF: 60%) }}; {given} }}\n {lines}\n}}"
    );
    report(&compile_text(&format!("title \"T\" extends \"1870\"\n{rules}\n{example}")))
}

#[test]
fn a_loop_does_not_let_a_train_reverse_at_a_fork() {
    // From B9 the track joins a trunk at C8, and the trunk ends in a loop. C10 lies down the fork's other branch.
    let track = "phase 2; at ATSF track; tile 57 on B9 to sw ne; tile 24 on C8 to w e ne; tile 25 on C6 rotation 4
                 tile 7 on B5 to se sw; tile 8 on C4 to ne se; tile 5 on D5 to nw ne";
    let without = format!("{track}; ATSF {{ price 100; operated }}");
    assert_eq!(outcome("", &without, "refuse ATSF lays 9 on C10 to w e because reach"), "");
    let with_station_on_loop = format!("{track}; ATSF {{ price 100; operated; stations D5 }}");
    assert_eq!(outcome("", &with_station_on_loop, "ATSF lays 9 on C10 to w e; expect turn.lays_left == 1"), "");
}

#[test]
fn rules_that_break_down_refuse_the_move() {
    let given = "at ATSF trains; ATSF { price 100; cash 100; operated }";
    let on_purchase = |effect: &str| format!("trigger t {{ on train_bought; do {{ {effect} }} }}");
    let faults = [
        (on_purchase("pay company round_down(1 / company.pool)"), "bad_arithmetic"),
        (on_purchase("pay bank 1000 from company"), "impossible_effect"),
        ("action a { during none; do { carry out a } }\n".to_owned() + &on_purchase("carry out a"), "endless_rules"),
        ("forbid f { on buy_train; when can(buy_train) }".into(), "endless_rules"),
    ];
    for (rules, code) in faults {
        let report = outcome(&rules, given, "ATSF buys train 2; expect yes");
        assert!(report.contains("this move is refused") && report.contains(code), "{report}");
    }
}

#[test]
fn a_position_cannot_have_more_trains_than_the_box() {
    let given = "phase 7; at Ann; ATSF { price 100; operated; trains 10 10 }; pool { trains 10 }";
    assert!(outcome("", given, "expect yes").contains("There are only 2 of the 10-trains."));
}

#[test]
fn a_minor_can_have_a_turn_of_its_own() {
    sound(compile_with(
        r#"rules { minor_turn track routes trains; minor_keeps round_down(revenue / 5) }
        company TRAM { minor_of FERRY; home A3; stations 0 }
        example "It keeps a fifth, and buys a train" {
          players Ann Bob
          given { at TRAM routes; tile 57 on A3 to w e; TRAM { cash 70; trains 2 }; Ann { cash 0; privates FERRY } }
          TRAM runs 2 via A1 A3
          expect TRAM.cash == 70 + 10, Ann.cash == 40, step == trains
          TRAM buys train 2
          expect TRAM.cash == 0, count(TRAM.trains) == 2
        }"#,
    ));
}

#[test]
fn unlimited_stays_unlimited() {
    sound(compile_with(
        r#"claim "The 4-trains never run out" {
          source "The tiny title"
          expect train(4).count - 1 == unlimited, sum(trains, it.count) == unlimited, unlimited + 1 == unlimited
          expect round_down(3 * train(4).count / 2) == unlimited, 0 * train(4).count == 0, 5 - train(4).count < 0
        }"#,
    ));
}

#[test]
fn upgrades_skip_a_colour_that_the_title_lacks() {
    sound(compile_with(
        r#"rules { colors yellow green gray }
        phase 4 { starts_on 4; train_limit 2; tiles gray; rounds 2 }
        tile G { gray; count 1; city 50 slots 2 to 0 1 2 3 4 5 }
        claim "Gray follows green" { source "The tiny title"; expect tile(14).upgrades(A3) == G }"#,
    ));
}

#[test]
fn picks_do_not_follow_a_pattern() {
    let more = "state repeats 0\nstate previous no company\n\
                trigger draws { on game_start; do { each n in up_to(100) { pick company in companies {\n\
                  when company == previous { repeats becomes repeats + 1 }\nprevious becomes company } } } }\n\
                claim \"About half repeat\" { source \"Chance\"; expect repeats > 30, repeats < 70 }";
    sound(compile_with(more));
}

#[test]
fn a_position_names_only_holders_and_owners_that_can_be() {
    let checked = sound(compile_with("state company.helped no\nstate count_of 0"));
    let refused = |fact: Value| {
        let position = checked.title().with_names(|| serde_json::from_value(json!([fact]))).unwrap();
        Game::new(checked.title(), Setup { position, ..Setup::new(["Ann", "Bob"]) }).unwrap_err().message
    };
    let (rival, yes) = (json!({ "company": "SR" }), json!({ "flag": true }));
    for (fact, why) in [
        (json!({ "type": "shares", "holder": rival, "company": "NR", "shares": 1 }), "can hold its shares"),
        (json!({ "type": "train", "holder": { "player": 9 }, "train": "2" }), "Only a company, the pool"),
        (json!({ "type": "private", "private": "FERRY", "holder": "pool", "closed": false }), "Only a player or"),
        (json!({ "type": "state", "variable": "company.helped", "value": yes }), "no such owner"),
        (
            json!({ "type": "state", "variable": "company.helped", "owner": { "number": 1 }, "value": yes }),
            "no such owner",
        ),
        (json!({ "type": "state", "variable": "count_of", "value": yes }), "cannot hold that"),
    ] {
        assert!(refused(fact.clone()).contains(why), "{fact}");
    }
}
