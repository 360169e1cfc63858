//! `railspec serve`, as its page and as a stranger would use it.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::served::{Client, Server};

const HOUSE: &str = "title \"House\" extends \"1889\"\n";

fn start(bots: &[u8]) -> Value {
    json!({ "order": "start", "setup": { "players": ["Ann", "Bob", "Cy"] }, "bots": bots })
}

/// The first private of 1889 costs 20, and the second 30.
fn buy(player: u8, private: &str, price: i64) -> Value {
    let play = json!({ "type": "bid", "private": private, "price": price });
    json!({ "call": "apply", "action": { "by": { "player": player }, "play": play } })
}

fn refusal(client: &Client, path: &str, body: Value) -> String {
    let reply: Value = serde_json::from_str(&client.post(path, &[], &body.to_string()).1).unwrap();
    reply["error"]["code"].as_str().unwrap_or("none").into()
}

fn cash(client: &Client, player: usize) -> Value {
    client.ok("call", json!({ "call": "state" }))["players"][player]["cash"].take()
}

/// Saves the title, and gives what the host's page is then told.
fn edit(folder: &Path, host: &Client, text: &str) -> Value {
    let before = host.standing(None);
    fs::write(folder.join("house.tmp"), format!("{HOUSE}{text}")).unwrap();
    fs::rename(folder.join("house.tmp"), folder.join("house.rail")).unwrap();
    host.standing(Some(&before))
}

#[test]
fn a_move_that_was_answered_outlasts_the_server_and_so_do_the_links() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), "1889");
    assert!(server.address.starts_with("http://127.0.0.1:"));
    let seats = server.seats(&server.begin(start(&[])));
    let before = seats[1].standing(None);
    seats[0].ok("call", buy(0, "TR", 20));
    assert_ne!(seats[1].standing(Some(&before))["version"], before["version"]);
    drop(server);

    let again = Server::start(folder.path(), "1889");
    let bob = again.client(&seats[1].token);
    assert_eq!(cash(&bob, 0), 400);
    let stale = [("railspec-seen", before["version"].as_str().unwrap())];
    assert!(bob.post("call", &stale, &buy(1, "MF", 30).to_string()).1.contains("moved_on"));
    bob.ok("call", buy(1, "MF", 30));
    let railspec =
        |call: &[&str]| Command::new(env!("CARGO_BIN_EXE_railspec")).args(call).current_dir(&folder).output();
    assert!(railspec(&["replay", "games/1889-1.json"]).unwrap().status.success());
    let second = railspec(&["serve", "1889", "--port", "0", "--games", "games"]).unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another `railspec serve`"));
}

#[test]
fn a_guest_has_only_his_own_seat() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), "1889");
    let host = server.begin(start(&[]));
    let seats = server.seats(&host);
    let onlooker = server.client(host.standing(None)["host"]["links"]["onlookers"].as_str().unwrap());
    assert_eq!(refusal(&seats[1], "call", buy(0, "TR", 20)), "not_your_turn");
    assert_eq!(refusal(&onlooker, "call", buy(0, "TR", 20)), "wrong_seat");
    assert_eq!(refusal(&onlooker, "call", json!({ "call": "screen", "player": 0 })), "wrong_seat");
    for call in ["save", "undo", "suggest"] {
        assert_eq!(refusal(&seats[0], "call", json!({ "call": call })), "host_only");
    }
    for order in [start(&[]), json!({ "order": "save" }), json!({ "order": "new_links" })] {
        assert_eq!(refusal(&seats[0], "order", order), "host_only");
    }
    let told = seats[0].standing(None).to_string();
    assert!(!told.contains(&seats[1].token) && !told.contains("games"), "{told}");
    let promoted = server.client(&format!("{}/1889-1", seats[0].token));
    assert_eq!(refusal(&promoted, "standing", json!({})), "bad_link");
    let outside = server.client(&format!("{}/.railspec%2Fkeys", server.host_key));
    assert_eq!(refusal(&outside, "order", json!({ "order": "save" })), "no_such_game");

    seats[0].ok("call", buy(0, "TR", 20));
    assert_eq!(refusal(&seats[1], "order", json!({ "order": "undo" })), "host_only");
    seats[0].ok("order", json!({ "order": "undo" }));
    assert_eq!(cash(&onlooker, 0), 420);
    host.ok("order", json!({ "order": "new_links" }));
    assert_eq!(refusal(&seats[0], "call", json!({ "call": "status" })), "bad_link");
}

#[test]
fn other_sites_and_requests_past_the_limits_are_turned_away() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), "1889");
    let ann = server.seats(&server.begin(start(&[]))).remove(0);
    let status = r#"{"call":"status"}"#;
    assert_eq!(ann.post("call", &[("origin", "http://other.example")], status).0, 403);
    assert_eq!(ann.post("call", &[("sec-fetch-site", "cross-site")], status).0, 403);
    assert_eq!(ann.post("call", &[("origin", server.address.trim_end_matches('/'))], status).0, 200);
    assert_eq!(server.client("").post("call", &[], status).0, 401);
    let get = |path: &str| ann.agent.get(format!("{}{path}", server.address)).call().unwrap().status();
    assert_eq!([get(""), get("main.js"), get("games/1889-1.json")], [200, 200, 404]);

    let mut stream = TcpStream::connect(server.address.trim_start_matches("http://").trim_end_matches('/')).unwrap();
    let head = format!("POST /call HTTP/1.1\r\nauthorization: Bearer {}\r\ncontent-length: 262145\r\n\r\n", ann.token);
    stream.write_all(head.as_bytes()).unwrap();
    let mut first_words = [0; 12];
    stream.read_exact(&mut first_words).unwrap();
    assert_eq!(&first_words, b"HTTP/1.1 413");
    assert!((0..20_000).any(|_| ann.post("call", &[], "").0 == 429));
}

#[test]
fn the_table_follows_the_title_and_loses_no_game() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("house.rail"), HOUSE).unwrap();
    let server = Server::start(folder.path(), "house.rail");
    let host = server.begin(start(&[]));
    let seats = server.seats(&host);
    host.ok("call", buy(0, "TR", 20));
    host.ok("call", buy(1, "MF", 30));

    assert!(edit(folder.path(), &host, "train 2 { cots 90 }")["errors"].as_str().unwrap().contains("house.rail:2"));
    assert!(!seats[0].standing(None).to_string().contains("cots"));
    let harmless = edit(folder.path(), &host, "train 2 { cost 91 }");
    assert_eq!((&harmless["errors"], &harmless["host"]["conflict"]), (&Value::Null, &Value::Null));
    assert!(seats[0].ok("call", json!({ "call": "screen" })).to_string().contains("¥91"));
    let sheet = seats[0].ok("order", json!({ "order": "rules" })).to_string();
    assert!(sheet.contains(">91<") && !sheet.contains("house.rail"));

    let conflict = edit(folder.path(), &host, "private MF { cost 35 }")["host"]["conflict"].take();
    assert!(conflict["message"].as_str().unwrap().starts_with("Move 2 is refused."), "{conflict}");
    assert_eq!((&conflict["moves"], &conflict["moves_kept"]), (&json!(2), &json!(1)));
    host.ok("order", json!({ "order": "follow", "accept": false }));
    assert_eq!(cash(&host, 1), 390);

    drop(server);
    let server = Server::start(folder.path(), "house.rail");
    let host = server.client(&host.token);
    assert_eq!(host.standing(None)["game"], Value::Null);
    host.ok("order", json!({ "order": "follow", "accept": true }));
    assert_eq!((cash(&host, 0), cash(&host, 1)), (json!(400), json!(420)));
    assert!(fs::read_to_string(folder.path().join("games/house-1-old-rules-1.json")).unwrap().contains("\"MF\""));
}

#[test]
fn a_game_becomes_an_example_and_an_example_a_game() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("house.rail"), HOUSE).unwrap();
    let server = Server::start(folder.path(), "house.rail");
    let host = server.begin(start(&[]));
    host.ok("call", buy(0, "TR", 20));
    host.ok("call", buy(1, "MF", 30));
    let example = host.ok("order", json!({ "order": "example", "name": "A surprise", "at": 1 }));
    assert_eq!(edit(folder.path(), &host, example.as_str().unwrap())["errors"], Value::Null);
    let again = server.begin(json!({ "order": "start_example", "name": "A surprise", "after": true }));
    assert_eq!((cash(&again, 0), cash(&again, 1)), (json!(400), json!(420)));
}

#[test]
fn bots_take_their_seats_in_either_family() {
    for title in ["1889", "railway-boom"] {
        let folder = tempdir().unwrap();
        let server = Server::start(folder.path(), title);
        let host = server.begin(start(&[0, 1, 2]));
        let mut standing = host.standing(None);
        let moves = || host.ok("call", json!({ "call": "screen" }))["decisions"].as_u64().unwrap();
        for _ in 0..2 {
            standing = host.standing(Some(&standing));
        }
        assert!(moves() >= 2, "{title}");
    }
}
