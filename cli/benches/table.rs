//! Prints the table of `docs/performance.md`: `cargo bench --bench table`.
//!
//! It builds the generated crate of each title, which takes minutes. `-- toolkit` leaves those out.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use railspec_compiler::Checked;
use wait4::Wait4;

use common::work::{self, Figures, Workload};
use common::{TITLES, TRIES, bundled, spread, time};

/// The program that takes the figures in a generated crate.
const MEASURE: &str = r#"
use CRATE as engine;
#[allow(dead_code)]
mod work;

fn main() {
    let workload: work::Workload = serde_json::from_str(&std::fs::read_to_string("workload.json").unwrap()).unwrap();
    println!("{}", serde_json::to_string(&workload.measure(engine::title(), RANDOM_GAMES)).unwrap());
}
"#;

fn random_games(name: &str) -> u64 {
    if name == "1830" { 20 } else { 0 }
}

fn main() {
    let Some(reference) = common::reference() else { return };
    // A child's peak memory counts its parent's, so these come first.
    let replay = process(&["replay", &reference.join("1870/games/4p-bank.json").to_string_lossy()]);
    let check = process(&["check", "1870"]);
    let with_crates = std::env::args().all(|argument| argument != "toolkit");
    let (mut toolkit, mut generated, mut small) = (Vec::new(), Vec::new(), Vec::new());
    for name in TITLES {
        eprintln!("measuring {name}");
        let checked = bundled(name);
        let workload = common::workload(&reference, name, checked.title());
        let figures = workload.measure(checked.title(), random_games(name));
        for (position, &search) in workload.positions.iter().zip(&figures.positions) {
            let (game, mut best) = (work::load(checked.title(), &position.save), None);
            let try_all = || railspec_snapshots::best_revenue(game.view(), position.company, &position.trains, TRIES);
            let exhaustive = work::seconds(1, || best = try_all());
            small.extend(best.inspect(|&best| assert_eq!(best, position.best)).map(|_| (search, exhaustive)));
        }
        toolkit.push(figures);
        generated.extend(with_crates.then(|| in_generated_crate(name, &checked, &workload)));
    }

    println!("| Work | Generated crate | Toolkit |\n| --- | --: | --: |");
    let row = |work: &str, figure: &dyn Fn(&[Figures]) -> String| {
        println!(
            "| {work} | {} | {} |",
            if with_crates { figure(&generated) } else { String::new() },
            figure(&toolkit)
        );
    };
    for (place, name) in TITLES.iter().enumerate() {
        row(&format!("Replay {name}, actions/s"), &|all| format!("{:.0},000", 1e-3 / all[place].entry));
    }
    row("Clone a late-game state, slowest title", &|all| time(all.iter().map(|it| it.clone).fold(0.0, f64::max)));
    row("Random play of 1830, games/s", &|all| {
        format!("{:.0}", 1.0 / all.iter().map(|it| it.random_game).sum::<f64>())
    });
    row("The same, actions/s", &|all| format!("{:.0},000", 1e-3 / all.iter().map(|it| it.random_action).sum::<f64>()));
    row("Best routes: median, worst", &|all| spread(all.iter().flat_map(|it| it.positions.clone())));
    row("The same, without 1846", &|all| {
        spread(TITLES.iter().zip(all).filter(|(name, _)| **name != "1846").flat_map(|(_, it)| it.positions.clone()))
    });
    row("Two longest trains on 1870's fullest board", &|all| {
        all.iter().filter_map(|it| it.hardest).map(time).collect()
    });
    println!("| `railspec replay` of 1870 `4p-bank` | | {replay} |\n| `railspec check 1870` | | {check} |");

    println!("\n| Search | Positions | Median, worst |\n| --- | --: | --: |");
    for (name, figures) in TITLES.iter().zip(&toolkit) {
        println!("| `best_routes`, {name} | {} | {} |", figures.positions.len(), spread(figures.positions.clone()));
    }
    println!("| `best_routes`, small positions | {} | {} |", small.len(), spread(small.iter().map(|it| it.0)));
    println!("| Exhaustive, small positions | {} | {} |", small.len(), spread(small.iter().map(|it| it.1)));
}

/// The time and peak memory of a call of the binary.
fn process(arguments: &[&str]) -> String {
    let mut peak = 0;
    #[allow(clippy::zombie_processes, reason = "`wait4` waits for it")]
    let seconds = work::seconds(20, || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
        let used =
            command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
        assert!(used.status.success(), "railspec {arguments:?} failed");
        peak = peak.max(used.rusage.maxrss);
    });
    format!("{}, {:.0} MB", time(seconds), peak as f64 / 1e6)
}

fn in_generated_crate(name: &str, checked: &Checked, workload: &Workload) -> Figures {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("measured");
    let mut files = checked.outputs().expect("the title's examples pass");
    let manifest = &files["engine/Cargo.toml"];
    let package = manifest.split('"').nth(1).expect("the package has a name").replace('-', "_");
    let additions = "[dev-dependencies]\nserde_json = \"1\"\n\n[workspace]\n";
    let main = MEASURE.replace("CRATE", &package).replace("RANDOM_GAMES", &random_games(name).to_string());
    let own = [
        ("Cargo.toml", format!("{manifest}\n{additions}")),
        ("Cargo.lock", include_str!("../../Cargo.lock").into()),
        ("examples/measure/main.rs", main),
        ("examples/measure/work.rs", include_str!("common/work.rs").into()),
        ("workload.json", checked.title().with_names(|| serde_json::to_string(workload)).unwrap()),
    ];
    files.extend(own.map(|(path, text)| (format!("engine/{path}"), text)));
    for (path, text) in files.iter().map(|(path, text)| (scratch.join(name).join(path), text)) {
        if fs::read_to_string(&path).ok().as_ref() != Some(text) {
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
        }
    }
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--release", "--example", "measure"])
        .current_dir(scratch.join(name).join("engine"))
        .env("CARGO_TARGET_DIR", scratch.join("target"))
        .stderr(Stdio::inherit())
        .output()
        .expect("cargo runs");
    serde_json::from_slice(&output.stdout).expect("the generated crate prints its figures")
}
