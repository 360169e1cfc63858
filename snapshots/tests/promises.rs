//! What users wrote and stored against a release goes on working.
//!
//! No file in `frozen/` is ever changed or removed. What a later release adds goes into new files beside them.
//! `generated.rs` runs the programs there, and `cli/src/help.rs` tries the commands.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use railspec_compiler::internal::{bundled_title, reference};
use railspec_compiler::{TitleSource, compile};
use railspec_engine::frontend::Session;
use railspec_engine::model::Title;
use railspec_engine::{Family, GameOf, Mechanics, Rules, boom};
use serde_json::Value;

fn frozen() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen")
}

fn files_in(folder: &str) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(frozen().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect();
    assert!(!files.is_empty());
    files
}

fn titles() -> Vec<TitleSource> {
    TitleSource::find(&frozen().join("titles")).unwrap()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

#[test]
fn the_frozen_titles_check_pass_their_examples_and_build() {
    assert!(titles().len() >= 3);
    for compilation in titles().iter().map(compile) {
        let errors: String = compilation.errors().map(|it| it.render(compilation.sources(), false)).collect();
        assert_eq!(errors, "");
        let checked = compilation.checked().unwrap();
        assert!(checked.outputs().is_ok(), "`railspec test` shows what fails in {}", checked.title().name);
    }
}

#[test]
fn the_frozen_titles_use_every_word_of_the_reference() {
    let titles = titles();
    let lines = titles.iter().flat_map(|title| title.texts()).flat_map(|(_, text)| text.lines());
    let code = lines.filter(|line| !line.starts_with('#')).flat_map(|line| line.split('"').step_by(2));
    let mut used: BTreeSet<_> = code.flat_map(words).collect();
    // These two fields are written as `city …` and `label (…)`.
    used.extend(["layout", "later_labels"]);
    for family in [Family::Eighteen, Family::Boom] {
        let page = reference(family);
        let is_vocabulary =
            |section: &&str| !section.starts_with("Built-in rules") && !section.starts_with("Diagnostics");
        let rows = page.split("\n## ").filter(is_vocabulary).flat_map(str::lines);
        let names = rows.filter_map(|row| row.strip_prefix("| `").or(row.strip_prefix("### `"))?.split('`').next());
        let listed: BTreeSet<_> = names.flat_map(words).filter(|word| word.chars().any(char::is_lowercase)).collect();
        assert!(listed.len() > 150);
        let unused: Vec<_> = listed.difference(&used).collect();
        assert!(unused.is_empty(), "freeze a title that uses {unused:?}");
    }
}

/// The scores of a saved game, which must be the same once it has been saved again.
fn scores<R: Mechanics>(title: &Title, text: &str) -> Vec<i64> {
    let game = GameOf::<R>::load_json(title, text).unwrap();
    let again = GameOf::<R>::load_json(title, &game.save_json()).unwrap();
    assert_eq!((again.result(), again.notice()), (game.result(), None));
    game.result().unwrap()
}

#[test]
fn the_frozen_saves_keep_their_scores() {
    let (listed, saves) = (files_in("scores"), files_in("saves"));
    for (path, text) in &saves {
        let name = format!("{}: ", path.file_name().unwrap().display());
        let line = listed.iter().flat_map(|(_, text)| text.lines()).find_map(|line| line.strip_prefix(&name)).unwrap();
        let save: Value = serde_json::from_str(text).unwrap();
        let title = bundled_title(save["title"].as_str().unwrap()).unwrap();
        let found = match title.settings.family {
            Family::Eighteen => scores::<Rules>(&title, text),
            Family::Boom => scores::<boom::Rules>(&title, text),
        };
        assert_eq!(found, line.split(' ').map(|score| score.parse().unwrap()).collect::<Vec<i64>>(), "{name}");
    }
    assert!(saves.len() >= 9);
}

/// An answer may have gained keys. Sentences and pictures may be reworded, so the files leave them out.
fn assert_within(old: &Value, new: &Value, call: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().for_each(|(key, value)| {
            assert_within(value, new.get(key).unwrap_or_else(|| panic!("{call}: `{key}` is gone")), call);
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_within(old, new, call));
        }
        _ => assert_eq!(old, new, "{call}"),
    }
}

#[test]
fn the_frozen_calls_get_their_answers() {
    for (path, text) in files_in("calls") {
        let folder = frozen().join("titles").join(path.file_stem().unwrap());
        let checked = compile(&TitleSource::find(&folder).unwrap()[0]).into_checked().unwrap();
        let title = checked.title();
        let (mut eighteen, mut boom) = (Session::<Rules>::new(title), Session::<boom::Rules>::new(title));
        let lines: Vec<_> = text.lines().collect();
        for pair in lines.chunks(2) {
            let reply =
                if title.settings.family == Family::Boom { boom.reply(pair[0]) } else { eighteen.reply(pair[0]) };
            assert_within(&serde_json::from_str(pair[1]).unwrap(), &serde_json::from_str(&reply).unwrap(), pair[0]);
        }
    }
}

/// The keys and fixed values that a schema names.
fn names_in(schema: &Value, found: &mut BTreeSet<String>) {
    let Some(object) = schema.as_object() else {
        return schema.as_array().into_iter().flatten().for_each(|inner| names_in(inner, found));
    };
    found.extend(schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned()));
    let fixed = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    found.extend(fixed.filter_map(Value::as_str).map(String::from));
    object.values().for_each(|inner| names_in(inner, found));
}

#[test]
fn the_schemas_and_the_reference_keep_the_frozen_names() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for line in files_in("names").iter().flat_map(|(_, text)| text.lines()) {
        let (file, names) = line.split_once(": ").unwrap();
        let (text, mut found) = (fs::read_to_string(root.join(file)).unwrap(), BTreeSet::new());
        match serde_json::from_str(&text) {
            Ok(schema) => names_in(&schema, &mut found),
            Err(_) => found
                .extend(text.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next().map(String::from))),
        }
        assert_eq!(names.split(' ').find(|name| !found.contains(*name)), None, "{file}");
    }
}

#[test]
fn a_title_keeps_its_own_names_when_the_language_gains_words_of_those_names() {
    let text = r#"title "Own names" extends "1830"
        define player.trains 3
        define company.next_stops 7
        define train.recorded_as 5
        train 2 { recorded_as 6 }
        example "They mean what the title says" {
          players Ann Bob
          expect Ann.trains == 3, PRR.next_stops == 7, train(2).recorded_as == 6, train(3).recorded_as == 5
        }"#;
    let compilation = compile(&TitleSource::from_texts([("own.rail", text)]));
    let errors: String = compilation.errors().map(|it| it.render(compilation.sources(), false)).collect();
    assert_eq!(errors, "");
    compilation.checked().unwrap().outputs().unwrap();
}

#[test]
fn a_game_finds_its_bundled_title_by_the_name_that_it_carries() {
    for folder in TitleSource::bundled_names() {
        let name = bundled_title(folder).unwrap().name;
        assert_eq!(bundled_title(&name).map(|title| title.name), Some(name));
    }
}
