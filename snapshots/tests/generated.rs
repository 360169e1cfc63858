//! Generated crates are built in workspaces of their own, and held to the toolkit's states through a whole game.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use railspec_compiler::{Checked, Files, TitleSource, compile};
use railspec_engine::model::Title;
use railspec_engine::{Event, Family, Game, GameOf, Mechanics, Setup, boom};
use railspec_snapshots::{whole_game, whole_game_of};
use serde_json::json;

fn checked(source: &TitleSource) -> Checked {
    let compilation = compile(source);
    let problems: Vec<_> = compilation.errors().map(|it| it.render(compilation.sources(), false)).collect();
    compilation.into_checked().unwrap_or_else(|| panic!("{}", problems.concat()))
}

fn bundled(name: &str) -> Checked {
    checked(&TitleSource::bundled(name).unwrap())
}

fn hostile() -> Checked {
    checked(&TitleSource::from_texts([("hostile.rail", include_str!("fixtures/hostile.rail"))]))
}

fn outputs(checked: &Checked) -> Files {
    checked.outputs().unwrap()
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

/// A title's crate with a game to hold it to.
struct Subject {
    checked: Checked,
    transcript: String,
}

impl Subject {
    fn new<R: Mechanics>(checked: Checked, game: &GameOf<R>) -> Subject {
        Subject { transcript: transcript(checked.title(), game), checked }
    }

    fn bundled(name: &str) -> Subject {
        let checked = bundled(name);
        let title = checked.title();
        if title.settings.family == Family::Boom {
            let game =
                whole_game_of::<boom::Rules>(title, boom::Setup { seed: 1, ..boom::Setup::new(["A", "B", "C"]) });
            return Subject::new(checked, &game);
        }
        let game = whole_game(title, setup(title));
        Subject::new(checked, &game)
    }

    fn long_game_of_1870() -> Subject {
        let checked = bundled("1870");
        let proves_enough = |game: &Game| {
            let runs = game.log().iter().filter(|event| matches!(event, Event::Ran { revenue: 1.., .. })).count();
            let phases = game.log().iter().filter(|event| matches!(event, Event::PhaseBegan { .. })).count();
            runs >= 50 && phases >= 4
        };
        let mut games = (2..30).map(|seed| whole_game(checked.title(), Setup { seed, ..setup(checked.title()) }));
        let game = games.find(proves_enough).expect("some game has 50 runs and reaches the fifth phase");
        Subject::new(checked, &game)
    }

    /// Awkward names, and every kind of formula.
    fn hostile() -> Subject {
        let checked = hostile();
        let options = vec![checked.title().options.find("fn").unwrap()];
        let game = whole_game(checked.title(), Setup { options, ..setup(checked.title()) });
        Subject::new(checked, &game)
    }
}

/// A user's workspace of generated crates. All share one target folder, and keep their places from run to run, so
/// that only what has changed is built again.
struct Workspace {
    folder: PathBuf,
    packages: Vec<String>,
    examples: usize,
    /// Whether clippy is the compiler, which lints and builds in one pass.
    lints: bool,
}

impl Workspace {
    /// The test of agreement joins each crate's own tests, so that it needs no build of its own.
    fn new(name: &str, subjects: &[Subject]) -> Workspace {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("workspaces").join(name);
        let mut workspace = Workspace { folder, packages: Vec::new(), examples: 0, lints: false };
        for Subject { checked, transcript } in subjects {
            let mut files = outputs(checked);
            let package = files["engine/Cargo.toml"].split('"').nth(1).unwrap().to_owned();
            files.entry("engine/src/lib.rs".into()).or_default().push_str("\n#[cfg(test)]\nmod agreement;\n");
            files.insert("engine/src/agreement.rs".into(), include_str!("fixtures/agreement.rs").into());
            files.insert("engine/game.jsonl".into(), transcript.clone());
            for (path, text) in files {
                path.strip_prefix("engine/").inspect(|path| workspace.write(&format!("{package}/{path}"), &text));
            }
            workspace.examples += checked.run_examples().len();
            workspace.packages.push(package);
        }
        let members = format!("members = {:?}\nresolver = \"3\"", workspace.packages);
        workspace.write(
            "Cargo.toml",
            &format!("[workspace]\n{members}\n\n[profile.dev]\ndebug = false\nincremental = false\n"),
        );
        // With this workspace's versions, nothing new has to be fetched.
        workspace.write("Cargo.lock", include_str!("../../Cargo.lock"));
        workspace
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.folder.join(path);
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }

    /// Runs cargo, which must succeed without a warning, and gives what it printed.
    fn cargo(&self, arguments: &str) -> String {
        let output = Command::new(env!("CARGO"))
            .args(arguments.split(' '))
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated"))
            .env("CARGO_TERM_COLOR", "never")
            .envs(if self.lints {
                [("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")]
            } else {
                [("CARGO_NET_OFFLINE", "true")]
            })
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(output.status.success() && !err.contains("warning:"), "cargo {arguments}:\n{err}\n{out}");
        out
    }

    /// Runs a frozen program as an example of a crate, with a frozen save beside it.
    fn keeps_its_promise(&self, package: &str, program: &str, save: &str) {
        self.write(&format!("{package}/examples/frozen/main.rs"), program);
        self.write(&format!("{package}/examples/frozen/save.json"), save);
        assert_eq!(self.cargo(&format!("run --package {package} --example frozen")), "The promise holds.\n");
    }

    /// Runs each crate's own tests, and the one that replays its game.
    fn agrees(&self) {
        let report = self.cargo("test --lib --no-fail-fast");
        assert_eq!(passed(&report, "test title::examples::"), self.examples, "{report}");
        assert_eq!(passed(&report, "agrees_with_the_toolkit"), self.packages.len(), "{report}");
    }
}

fn passed(report: &str, test: &str) -> usize {
    report.lines().filter(|line| line.contains(test) && line.ends_with("... ok")).count()
}

#[test]
fn a_crate_plays_a_whole_game_as_the_toolkit_does() {
    Workspace::new("one", &[Subject::long_game_of_1870()]).agrees();
}

#[test]
#[ignore = "builds and lints a crate for each title, which takes a quarter of a minute for each"]
fn every_title_has_a_crate_that_is_clean_and_agrees() {
    let subjects: Vec<_> = TitleSource::bundled_names().into_iter().map(Subject::bundled).collect();
    let workspace = Workspace { lints: true, ..Workspace::new("all", &subjects) };
    workspace.cargo("fmt --check");
    workspace.agrees();
}

/// What lies round the rules is the same for every title of a family, so one of each and the awkward one are enough.
#[test]
#[ignore = "builds, lints and documents three crates, which takes a minute or two"]
fn the_features_the_documents_and_the_examples_of_a_crate_work() {
    let workspace =
        Workspace::new("whole", &[Subject::bundled("1870"), Subject::bundled("railway-boom"), Subject::hostile()]);
    let workspace = Workspace { lints: true, ..workspace };
    workspace.cargo("fmt --check");
    workspace.agrees();
    workspace.cargo("check --all-features --lib --examples");
    workspace.cargo("doc --no-deps --document-private-items --all-features");
    let report = workspace.cargo("test --doc");
    assert_eq!(passed(&report, "(line "), 6, "the README's two examples are the only doctests of each:\n{report}");
    assert!(workspace.cargo("run --package rules-railway-boom --example bot").contains("P2 scores"));
    let (program, save) = (include_str!("frozen/programs/boom.rs"), include_str!("frozen/saves/railway-boom.json"));
    workspace.keeps_its_promise("rules-railway-boom", program, save);
    let (program, save) = (include_str!("frozen/programs/eighteen.rs"), include_str!("frozen/saves/1870.json"));
    workspace.keeps_its_promise("rules-1870", program, save);

    let guide = include_str!("../../docs/frontends.md");
    let (_, example) = guide.split_once("```rust\n").unwrap();
    let needs = "rules-1870 = { path = \"../rules-1870\" }\nrules-railway-boom = { path = \"../rules-railway-boom\" }";
    workspace.write(
        "user/Cargo.toml",
        &format!("[package]\nname = \"user\"\nedition = \"2024\"\n\n[dependencies]\n{needs}\n"),
    );
    workspace.write("user/src/main.rs", example.split("```").next().unwrap());
    let manifest = fs::read_to_string(workspace.folder.join("Cargo.toml")).unwrap();
    workspace.write("Cargo.toml", &manifest.replace("members = [", "members = [\"user\", "));
    assert!(workspace.cargo("run --package user").contains("Great River"));
}

#[test]
fn a_crate_carries_only_the_rules_of_its_own_family() {
    for (name, own, foreign) in [("1870", "eighteen", "boom"), ("railway-boom", "boom", "eighteen")] {
        let files = outputs(&bundled(name));
        assert!(files.contains_key(&format!("engine/src/engine/{own}/judge.rs")), "{name}");
        assert_eq!(files.keys().find(|path| path.contains(&format!("/{foreign}/"))), None, "{name}");
        assert!(files["engine/Cargo.toml"].contains(&format!("default = [\"{own}\"]")), "{name}");
    }
}

#[test]
fn the_engine_is_copied_byte_for_byte_and_apart_from_the_title() {
    let files = outputs(&hostile());
    let copies: Vec<_> =
        files.iter().filter_map(|(path, text)| Some((path.strip_prefix("engine/src/engine/")?, text))).collect();
    assert!(copies.len() > 100);
    let originals = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/src");
    for (path, text) in copies {
        assert!(fs::read_to_string(originals.join(path)).unwrap().replace("\r\n", "\n") == *text, "{path}");
    }
    let sources = files.keys().filter_map(|path| path.strip_prefix("engine/src/"));
    let others: Vec<_> = sources.filter(|path| !path.starts_with("engine/") && !path.starts_with("title/")).collect();
    assert_eq!(others, ["lib.rs", "wasm.rs"]);
}

#[test]
fn generated_code_reads_well() {
    let files = outputs(&hostile());
    let items = |file: &str, marks: &[&str]| {
        let items = files[&format!("engine/src/{file}")].split("\n\n");
        items.filter(|item| marks.iter().any(|mark| item.contains(mark))).collect::<Vec<_>>().join("\n\n")
    };
    let pieces = [
        items("title/names.rs", &["enum Train ", "enum Private ", "enum Scenario "]),
        items("title/tables.rs", &["fn variables("]),
        items("title/formulas.rs", &["fn formula_", "fn in_credit(", "fn settled(", "fn lot("]),
        files["engine/src/title/examples.rs"].clone(),
    ];
    insta::assert_snapshot!(pieces.join("\n\n"));
}
