//! The generated crate: the engine's files under `src/engine/`, and the title's own under `src/title/`.

use heck::ToKebabCase;
use railspec_engine::model::Title;
use railspec_engine::{Family, SOURCES, limits};

use super::functions::Functions;
use super::names::{self, Names, enum_name};
use super::serializer::Printer;
use super::{Files, examples, own_moves, prose, tables};
use crate::compilation::Checked;
use crate::examples::{AnyGame, AnySetup, Outcome};

/// The longest part of a package's name that comes from its title.
const MAX_SLUG: usize = 48;

pub(super) fn files(checked: &Checked, outcomes: &[Outcome]) -> Result<Files, String> {
    let (title, family) = (&checked.title, checked.title.settings.family);
    let names = Names::new(title);
    let printer = Printer { names: &names, functions: Functions::new(&checked.formulas).into() };
    let package = package_name(title);
    let fill = |template: &str| {
        template
            .replace("@FAMILY@", feature(family))
            .replace("@PACKAGE@", &package)
            .replace("@CRATE@", &package.replace('-', "_"))
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@RUST@", env!("CARGO_PKG_RUST_VERSION"))
    };
    let players = format!("{:?}", sample_players(title)?);
    let [methods, types] = super::typescript::package(title, &super::schemas(family))?;
    let own_calls = match family {
        Family::Eighteen => include_str!("templates/calls-of-eighteen.md.in"),
        Family::Boom => "",
    };
    let readme = fill(include_str!("templates/README.md.in"))
        .replace("@CALLS@", own_calls)
        .replace("@PLAYERS@", &players)
        .replace("@TITLE@", &prose::plain(&title.name));
    let enums: Vec<_> = family.kinds().map(|kind| enum_name(kind) + ",").collect();
    let enums: Vec<_> = enums.chunks(10).map(|line| format!("    {}", line.join(" "))).collect();
    let own = [
        ("Cargo.toml", fill(include_str!("templates/Cargo.toml.in"))),
        ("README.md", readme),
        ("examples/bot.rs", fill(include_str!("templates/bot.rs.in")).replace("@PLAYERS@", &players)),
        ("npm/Cargo.toml", fill(include_str!("templates/npm/Cargo.toml.in"))),
        ("npm/browser.js", fill(include_str!("templates/npm/browser.js.in"))),
        ("npm/game.js", methods),
        ("npm/index.d.ts", types),
        ("npm/node.js", fill(include_str!("templates/npm/node.js.in"))),
        ("npm/package.json", fill(include_str!("templates/npm/package.json.in"))),
        ("npm/src/lib.rs", fill(include_str!("templates/npm/lib.rs.in"))),
        ("npm/src/main.rs", fill(include_str!("templates/npm/main.rs.in"))),
        ("src/wasm.rs", fill(include_str!("templates/wasm.rs.in"))),
        ("rustfmt.toml", include_str!("templates/rustfmt.toml.in").into()),
        ("src/title/ids.rs", names::aliases(family)),
        ("src/lib.rs", include_str!("templates/lib.rs.in").into()),
        ("src/title/names.rs", names.enums()),
        ("src/title/moves.rs", own_moves::module(title, &names)),
        ("src/title/mod.rs", include_str!("templates/title.rs.in").replace("@ENUMS@", &enums.join("\n"))),
        ("src/title/playthrough.rs", include_str!("templates/playthrough.rs.in").into()),
        ("src/title/examples.rs", examples::module(&printer, &checked.examples, outcomes)?),
        ("src/title/tables.rs", tables::module(&printer, title)?),
        // Printing the tables has gathered the functions that they call.
        ("src/title/formulas.rs", printer.functions.borrow().module()?),
    ];
    let all = engine_files(family).chain(own.map(|(path, text)| (path.into(), text)));
    // A checkout on Windows may have changed the line ends of the engine and the templates.
    Ok(all.map(|(path, text)| (path, text.replace("\r\n", "\n"))).collect())
}

fn package_name(title: &Title) -> String {
    let slug: String = deunicode::deunicode(&title.name).to_lowercase().chars().take(MAX_SLUG).collect();
    format!("rules {slug}").to_kebab_case()
}

/// The Cargo feature of a family, which is also the name of its folders.
fn feature(family: Family) -> &'static str {
    match family {
        Family::Eighteen => "eighteen",
        Family::Boom => "boom",
    }
}

/// The engine's files, as they are, but for the other families' folders and the two that a crate has its own of.
fn engine_files(family: Family) -> impl Iterator<Item = (String, String)> {
    let is_foreign = move |folder: &str| Family::ALL.iter().any(|&other| other != family && feature(other) == folder);
    let is_copied = move |path: &str| !["lib.rs", "ids.rs"].contains(&path) && !path.split('/').any(is_foreign);
    let copied = SOURCES.iter().filter(move |(path, _)| is_copied(path));
    copied.map(|&(path, text)| (format!("src/engine/{path}"), text.into()))
}

/// The fewest players with whom a game starts, for the README's example.
fn sample_players(title: &Title) -> Result<Vec<String>, String> {
    let seats = |count| (1..=count).map(|seat| format!("P{seat}")).collect::<Vec<_>>();
    let found =
        (1..=limits::PLAYERS).map(seats).find(|players| AnyGame::paused(title, &AnySetup::new(players)).is_ok());
    found.ok_or("no number of players can start a game without an option".into())
}
