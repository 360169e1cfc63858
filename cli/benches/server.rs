//! Fifty games of four clients on one `railspec serve`, over loopback. See `docs/serve.md`.
//!
//! Each client does what the page does: it waits for a change, and then asks for the screen, the new lines of the log
//! and the map. In each game a move is made every second, from the middle of a game of 1830 on.

#[path = "../tests/served/mod.rs"]
mod served;

use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use railspec_compiler::internal::bundled_title;
use railspec_engine::{Game, Setup};
use serde_json::{Value, json};
use served::{Client, Server};

const GAMES: usize = 50;
const MOVES: usize = 30;
const MOVES_BEFORE: usize = 450;
const PAUSE: Duration = Duration::from_secs(1);

/// A saved game, and the moves that follow it with their players.
fn script(seed: u64) -> (String, Vec<(usize, String)>) {
    let title = bundled_title("1830").unwrap();
    let mut game = Game::new(&title, Setup { seed, ..Setup::new(["Ann", "Bob", "Cy", "Dee"]) }).unwrap();
    let step = |game: &mut Game| {
        let action = game.suggest(0).expect("the game goes on");
        let call = title.with_names(|| json!({ "call": "apply", "action": action }).to_string());
        let player = game.decider(action.by).index();
        game.apply(action).unwrap();
        (player, call)
    };
    (0..MOVES_BEFORE).for_each(|_| drop(step(&mut game)));
    (game.save_json(), (0..MOVES).map(|_| step(&mut game)).collect())
}

fn watch(client: &Client, until: Instant) {
    let (mut standing, mut lines): (Option<Value>, usize) = (None, 0);
    while Instant::now() < until {
        standing = Some(client.standing(standing.as_ref()));
        client.post("call", &[], r#"{"call":"screen"}"#);
        let (_, log) = client.post("call", &[], &json!({ "call": "log", "from": lines }).to_string());
        lines += log.matches("\"move_number\"").count();
        client.post("call", &[], r#"{"call":"draw","picture":"map"}"#);
    }
}

fn play(seats: &[Client], moves: &[(usize, String)], begin: Instant) -> Vec<Duration> {
    let make = |((player, call), number): (&(usize, String), u32)| {
        sleep((begin + PAUSE * number).saturating_duration_since(Instant::now()));
        let sent = Instant::now();
        let (_, answer) = seats[*player].post("call", &[], call);
        assert!(answer.starts_with(r#"{"ok""#), "{answer}");
        sent.elapsed()
    };
    moves.iter().zip(0..).map(make).collect()
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let begun = Instant::now();
    let server = Server::start(folder.path(), "1830");
    println!("Start: {:.0?}", begun.elapsed());
    let scripts: Vec<_> = (0..5).map(script).collect();
    let begin = |(save, moves): &(String, _)| {
        (server.seats(&server.begin(json!({ "order": "load", "save": save }))), Vec::clone(moves))
    };
    let games: Vec<_> = scripts.iter().cycle().take(GAMES).map(begin).collect();
    let first_move = Instant::now() + 5 * PAUSE;
    let mut times: Vec<_> = scope(|threads| {
        for client in games.iter().flat_map(|(seats, _)| seats) {
            threads.spawn(move || watch(client, first_move + PAUSE * (MOVES as u32 - 2)));
        }
        let players = games.iter().zip(0..).map(|((seats, moves), place)| {
            threads.spawn(move || play(seats, moves, first_move + PAUSE * place / GAMES as u32))
        });
        players.collect::<Vec<_>>().into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!("{} moves: median {:.1?}, 99% within {:.1?}, worst {:.1?}", times.len(), at(50), at(99), at(100));
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap_or_default();
    println!(
        "Peak memory: {}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim()
    );
}
