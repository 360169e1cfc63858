//! `index.html`

use railspec_engine::draw::Escaped;
use railspec_engine::model::{Kind, Title};
use railspec_engine::{Rules, Variant};

use super::tables::{Tables, with_code};
use super::{Preview, upgrades};

/// The kinds that the pictures show, or that the options' own section does.
const PICTURED: [Kind; 4] = [Kind::Tile, Kind::Hex, Kind::Terrain, Kind::Option];
const COMPONENTS: [Kind; 9] = [
    Kind::Players,
    Kind::Scenario,
    Kind::Resource,
    Kind::Train,
    Kind::Phase,
    Kind::Company,
    Kind::Private,
    Kind::Deck,
    Kind::Card,
];

pub(super) fn page(
    preview: &Preview,
    title: &Title,
    variant: &Variant,
    rules: Option<&Rules>,
    pictures: &[(&str, String)],
    caption: &str,
    head: &str,
) -> String {
    let tables = Tables::new(preview, title, variant);
    let mut sections = vec![("problems", problems(preview))];
    sections.extend(pictures.iter().map(|(name, svg)| (*name, format!("<div class=\"picture\">{svg}</div>"))));
    sections.extend(rules.map(|rules| ("upgrades", upgrades::chart(rules))));
    sections.extend(COMPONENTS.map(|kind| (kind.plural(), tables.grid(kind))));
    let key = "<p>The title's own settings are <span class=\"own\">marked</span>. The rest are defaults.</p>\n";
    let mut sheet = key.to_owned() + &tables.settings();
    for kind in title.settings.family.kinds().filter(|kind| !PICTURED.contains(kind) && !COMPONENTS.contains(kind)) {
        let (blocks, heading) = (tables.blocks(kind), capital(kind.plural()));
        if !blocks.is_empty() {
            sheet +=
                &format!("<h3>{heading}</h3><p>{}</p><div class=\"rules\">{blocks}</div>\n", with_code(kind.doc()));
        }
    }
    sections.extend([("rules", sheet), ("options", options(preview))]);
    sections.retain(|(_, body)| !body.is_empty());

    let links: String = sections.iter().map(|(id, _)| format!("<a href=\"#{id}\">{}</a> ", capital(id))).collect();
    let section =
        |(id, body): &(&str, String)| format!("<section id=\"{id}\"><h2>{}</h2>\n{body}</section>\n", capital(id));
    let body: String = sections.iter().map(section).collect();
    let name = Escaped(if title.name.is_empty() { "No title yet" } else { &title.name });
    let (about, caption, style) = (about(title, variant), Escaped(caption), include_str!("page.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head><meta charset=\"utf-8\"><title>{name}</title>\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n{style}</style>{head}</head>\n\
         <body><header><h1>{name}</h1><p>{} {caption}</p><nav>{links}</nav></header>\n{body}</body>\n</html>\n",
        Escaped(&about)
    )
}

fn capital(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..].replace('_', " ")
}

fn about(title: &Title, variant: &Variant) -> String {
    let designer = Some(&title.settings.designer).filter(|name| !name.is_empty()).map(|name| format!("By {name}."));
    let players = (variant.players > 0).then(|| format!("As {} play it.", variant.players));
    let options: Vec<_> = variant.options.iter().map(|&option| title.options[option].id.as_str()).collect();
    let options = (!options.is_empty()).then(|| format!("Options: {}.", options.join(", ")));
    [designer, players, options].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn problems(preview: &Preview) -> String {
    let compilation = &preview.compilation;
    let item = |problem: &crate::report::Diagnostic| {
        let (at, severity) = (problem.place().position(&compilation.sources).to_string(), problem.code.severity());
        let (message, help, at) = (with_code(&problem.message), with_code(&problem.help), Escaped(&at));
        format!("<p class=\"{severity}\"><b>{severity}</b> {message}<br><small>{at}: {help}</small></p>\n")
    };
    compilation.diagnostics.iter().map(item).collect()
}

/// What each option changes.
fn options(preview: &Preview) -> String {
    let changes = |id: &str| preview.compilation.checked()?.changes_of(&[id]).ok();
    let mut text = String::new();
    for (_, option) in preview.title.options.in_play() {
        text += &format!("<h4><code>{}</code> {}</h4><ul>", Escaped(&option.id), Escaped(&option.name));
        for change in changes(&option.id).unwrap_or_default() {
            text += &format!("<li><b>{}</b>: {}</li>\n", with_code(&change.subject), with_code(&change.message));
        }
        text += "</ul>\n";
    }
    text
}
