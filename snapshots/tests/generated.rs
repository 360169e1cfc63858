//! Generated crates are built outside the workspace, and held to the toolkit's states through a whole game.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use railspec_compiler::{Checked, Files, TitleSource, compile};
use railspec_engine::model::Title;
use railspec_engine::{Event, Family, Game, GameOf, Mechanics, Setup, boom};
use railspec_snapshots::{whole_game, whole_game_of};
use serde_json::json;
use tempfile::TempDir;

fn checked(source: &TitleSource) -> Checked {
    let compilation = compile(source);
    let problems: Vec<_> = compilation.errors().map(|it| it.render(&compilation.sources, false)).collect();
    compilation.checked.unwrap_or_else(|| panic!("{}", problems.concat()))
}

fn bundled(name: &str) -> Checked {
    checked(&TitleSource::bundled(name).unwrap())
}

fn hostile() -> Checked {
    checked(&TitleSource::from_texts([("hostile.rail", include_str!("fixtures/hostile.rail"))]))
}

fn outputs(checked: &Checked) -> Files {
    checked.outputs(&checked.run_examples()).unwrap()
}

/// Four players if the title allows it.
fn setup(title: &Title) -> Setup {
    let seated = |count| Setup { seed: 1, ..Setup::new((0..count).map(|seat| format!("P{seat}"))) };
    [4, 3, 5, 2, 6].map(seated).into_iter().find(|setup| Game::new(title, setup.clone()).is_ok()).unwrap()
}

/// A line for the whole game, and then one for each action.
fn transcript<R: Mechanics>(title: &Title, whole: &GameOf<R>) -> String {
    title.with_names(|| {
        let save = whole.save();
        let mut lines = format!("{}\n", json!({ "save": save, "result": whole.result(), "title": title }));
        let mut game = GameOf::<R>::paused(title, save.setup).unwrap();
        for played in save.actions {
            let offers = (!played.automatic).then(|| game.legal_actions());
            let events = game.step(played.action).unwrap().to_vec();
            writeln!(lines, "{}", json!({ "offers": offers, "events": events, "state": game.snapshot() })).unwrap();
        }
        lines
    })
}

struct Crate(TempDir);

impl Crate {
    fn new(checked: &Checked) -> Crate {
        let written = Crate(TempDir::new().unwrap());
        for (path, text) in outputs(checked) {
            path.strip_prefix("engine/").inspect(|path| written.write(path, &text));
        }
        // With the workspace's versions, nothing new has to be fetched.
        written.write("Cargo.lock", include_str!("../../Cargo.lock"));
        written
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Runs cargo, which must succeed without a warning, and gives what it printed.
    fn cargo(&self, arguments: &str) -> String {
        let output = Command::new(env!("CARGO"))
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated"))
            .envs([("CARGO_NET_OFFLINE", "true"), ("CARGO_INCREMENTAL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "0")])
            .env("CARGO_TERM_COLOR", "never")
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(output.status.success() && !err.contains("warning:"), "cargo {arguments}:\n{err}\n{out}");
        out
    }

    /// Runs the crate's own tests, and one that replays the game.
    fn agrees<R: Mechanics>(&self, checked: &Checked, game: &GameOf<R>) {
        let manifest = fs::read_to_string(self.0.path().join("Cargo.toml")).unwrap();
        let name = manifest.split('"').nth(1).unwrap().replace('-', "_");
        self.write("Cargo.toml", &format!("{manifest}\n[dev-dependencies]\nserde_json = \"1\"\n"));
        self.write("tests/agreement.rs", &include_str!("fixtures/agreement.rs").replace("rules::", &(name + "::")));
        self.write("game.jsonl", &transcript(checked.title(), game));
        let report = self.cargo("test");
        let passed = |test: &str| report.lines().filter(|line| line.contains(test) && line.ends_with("... ok")).count();
        assert_eq!(passed("test title::examples::"), checked.run_examples().len(), "{report}");
        assert_eq!(passed("test agrees_with_the_toolkit"), 1, "{report}");
        assert_eq!(passed("(line "), 1, "the README's example is the only doctest:\n{report}");
    }

    fn is_clean(&self) {
        self.cargo("fmt --check");
        self.cargo("clippy --all-targets --all-features -- -D warnings");
        self.cargo("doc --no-deps --document-private-items --all-features");
    }
}

#[test]
fn the_crate_of_1870_plays_a_whole_game_as_the_toolkit_does() {
    let checked = bundled("1870");
    let proves_enough = |game: &Game| {
        let runs = game.log().iter().filter(|event| matches!(event, Event::Ran { revenue: 1.., .. })).count();
        let phases = game.log().iter().filter(|event| matches!(event, Event::PhaseBegan { .. })).count();
        runs >= 50 && phases >= 4
    };
    let mut games = (2..30).map(|seed| whole_game(checked.title(), Setup { seed, ..setup(checked.title()) }));
    let game = games.find(proves_enough).expect("some game has 50 runs and reaches the fifth phase");
    Crate::new(&checked).agrees(&checked, &game);
}

#[test]
fn awkward_names_and_every_kind_of_formula_compile_and_agree() {
    let checked = hostile();
    let options = vec![checked.title().options.find("fn").unwrap()];
    let game = whole_game(checked.title(), Setup { options, ..setup(checked.title()) });
    Crate::new(&checked).agrees(&checked, &game);
}

#[test]
#[ignore = "builds and lints a crate for each title, which takes minutes"]
fn every_crate_is_clean_and_agrees() {
    let try_title = |name| {
        let checked = bundled(name);
        let generated = Crate::new(&checked);
        generated.is_clean();
        println!("the crate of {name} is clean");
        if name != "1870" {
            generated.agrees(&checked, &whole_game(checked.title(), setup(checked.title())));
            println!("the crate of {name} agrees");
        }
    };
    // With a thread for each title, one run reports all that fail.
    thread::scope(|scope| {
        for name in TitleSource::bundled_in(Family::Eighteen) {
            thread::Builder::new().name(name.into()).spawn_scoped(scope, move || try_title(name)).unwrap();
        }
        Crate::new(&hostile()).is_clean();
    });
}

#[test]
#[ignore = "builds and lints a crate, which takes a minute"]
fn the_crate_of_railway_boom_is_clean_and_agrees() {
    let checked = bundled("railway-boom");
    let game =
        whole_game_of::<boom::Rules>(checked.title(), boom::Setup { seed: 1, ..boom::Setup::new(["A", "B", "C"]) });
    let generated = Crate::new(&checked);
    generated.is_clean();
    generated.agrees(&checked, &game);
}

#[test]
fn a_crate_carries_only_the_rules_of_its_own_family() {
    let cases = [
        ("1870", "src/play/stock.rs", ["boom::", "ResourceId", "DeckId", "NotConnected"]),
        ("railway-boom", "src/boom/auction.rs", ["CompanyId", "TrainId", "Dividend", "MarketCell"]),
    ];
    for (name, own, foreign) in cases {
        let files = outputs(&bundled(name));
        assert!(files.contains_key(&format!("engine/{own}")), "{name}");
        for (path, text) in files.iter().filter(|(path, _)| path.ends_with(".rs")) {
            assert_eq!(foreign.iter().find(|word| text.contains(*word)), None, "{name}: {path}");
        }
    }
}

#[test]
fn the_engine_is_carried_with_no_line_added_or_changed() {
    let files = outputs(&bundled("1870"));
    let is_changed = |&&(path, text): &&(&str, &str)| {
        let mut original = text.lines();
        let carried = files.get(&format!("engine/{path}")).map_or("", String::as_str);
        !carried.lines().all(|line| line.is_empty() || original.any(|other| other == line))
    };
    let changed = railspec_engine::SOURCES.iter().filter(is_changed);
    assert_eq!(changed.map(|&(path, _)| path).collect::<Vec<_>>(), ["src/ids.rs", "src/lib.rs"]);
}

#[test]
fn generated_code_reads_well() {
    let files = outputs(&hostile());
    let items = |file: &str, marks: &[&str]| {
        let items = files[&format!("engine/src/{file}")].split("\n\n");
        items.filter(|item| marks.iter().any(|mark| item.contains(mark))).collect::<Vec<_>>().join("\n\n")
    };
    let pieces = [
        items("names.rs", &["enum Train ", "enum Private ", "enum Scenario "]),
        items("title/tables.rs", &["fn variables("]),
        items("title/formulas.rs", &["fn formula_", "fn in_credit(", "fn settled(", "fn lot("]),
        files["engine/src/title/examples.rs"].clone(),
    ];
    insta::assert_snapshot!(pieces.join("\n\n"));
}
