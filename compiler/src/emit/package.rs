//! The generated crate: the engine's modules that its family needs, and the title's beside them.

use heck::ToKebabCase;
use railspec_engine::model::Title;
use railspec_engine::{SOURCES, limits};

use super::functions::Functions;
use super::names::{self, Names, enum_name};
use super::serializer::Printer;
use super::{Files, examples, prose, sections, tables};
use crate::Checked;
use crate::examples::Outcome;
use crate::examples::{AnyGame, AnySetup};

/// The comment in the engine's `lib.rs` after which everything is carried.
const MARKER: &str = "// A generated crate carries everything from here on, with its own `ids`.\n";

/// The longest part of a package's name that comes from its title.
const MAX_SLUG: usize = 48;

pub(super) fn files(checked: &Checked, outcomes: &[Outcome]) -> Result<Files, String> {
    let (title, family) = (&checked.title, checked.title.settings.family);
    let names = Names::new(title);
    let printer = Printer { names: &names, functions: Functions::new(&checked.formulas).into() };
    let package = package_name(title);
    let own_part = |template: &str| sections::keep(family, template);
    let fill = |template: &str| {
        own_part(template)
            .replace("@PACKAGE@", &package)
            .replace("@CRATE@", &package.replace('-', "_"))
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@RUST@", env!("CARGO_PKG_RUST_VERSION"))
    };
    let players = format!("{:?}", sample_players(title)?);
    let [methods, types] = super::typescript::package(title, &super::schemas(family))?;
    let readme = fill(include_str!("templates/README.md.in"))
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
        ("src/ids.rs", names::aliases(family)),
        ("src/lib.rs", own_part(&root()?)),
        ("src/names.rs", names.enums()),
        ("src/title/mod.rs", own_part(include_str!("templates/title.rs.in")).replace("@ENUMS@", &enums.join("\n"))),
        ("src/title/playthrough.rs", own_part(include_str!("templates/playthrough.rs.in"))),
        ("src/title/examples.rs", examples::module(&printer, &checked.examples, outcomes)?),
        ("src/title/tables.rs", tables::module(&printer, title)?),
        // Printing the tables has gathered the functions that they call.
        ("src/title/formulas.rs", printer.functions.borrow().module()?),
    ];
    let carried = sections::carried(family, SOURCES).into_iter();
    Ok(carried.chain(own).map(|(path, text)| (path.into(), text.replace("\r\n", "\n"))).collect())
}

fn package_name(title: &Title) -> String {
    let slug: String = deunicode::deunicode(&title.name).to_lowercase().chars().take(MAX_SLUG).collect();
    format!("rules {slug}").to_kebab_case()
}

fn root() -> Result<String, String> {
    let engine = SOURCES.iter().find(|(path, _)| *path == "src/lib.rs").map(|(_, text)| text.replace("\r\n", "\n"));
    let (_, carried) = engine.as_ref().and_then(|text| text.split_once(MARKER)).ok_or("the engine has no root")?;
    let own = "// @Both\nmod names;\nmod title;\n#[cfg(feature = \"wasm\")]\npub mod wasm;\n\n\
               // @Boom\npub use boom::*;\n// @Both\npub use names::*;\n\
               pub use title::{load_game, new_game, title};\n";
    Ok(format!("#![doc = include_str!(\"../README.md\")]\n{carried}\n{own}"))
}

/// The fewest players with whom a game starts, for the README's example.
fn sample_players(title: &Title) -> Result<Vec<String>, String> {
    let seats = |count| (1..=count).map(|seat| format!("P{seat}")).collect::<Vec<_>>();
    let found =
        (1..=limits::PLAYERS).map(seats).find(|players| AnyGame::paused(title, &AnySetup::new(players)).is_ok());
    found.ok_or("no number of players can start a game without an option".into())
}
