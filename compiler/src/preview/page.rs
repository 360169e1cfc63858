//! `index.html`

use railspec_engine::draw::Escaped;
use railspec_engine::model::{Kind, Title};
use railspec_engine::{Rules, Variant};

use super::{Preview, Sheet, upgrades};
use crate::english::{capital, spaced};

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
    let sheet = Sheet::new(preview, title, variant);
    let mut sections = vec![("problems", problems(preview))];
    sections.extend(pictures.iter().map(|(name, svg)| (*name, format!("<div class=\"picture\">{svg}</div>"))));
    sections.extend(rules.map(|rules| ("upgrades", upgrades::chart(rules))));
    let components = COMPONENTS.into_iter().filter(|kind| title.settings.family.has(kind.section()));
    sections.extend(components.map(|kind| (kind.plural(), sheet.grid(kind))));
    let key =
        "<p>What the title says itself is <span class=\"own\">marked</span>. The rest is what railspec assumes.</p>\n";
    let (settings, variants) = (sheet.settings(), sheet.variants());
    sections.extend([
        ("rules", format!("{key}{settings}{}", sheet.rules())),
        ("options", variants),
        ("checklist", preview.checklist()),
    ]);
    sections.retain(|(_, body)| !body.is_empty());

    let links: String =
        sections.iter().map(|(id, _)| format!("<a href=\"#{id}\">{}</a> ", capital(&spaced(id)))).collect();
    let section = |(id, body): &(&str, String)| {
        format!("<section id=\"{id}\"><h2>{}</h2>\n{body}</section>\n", capital(&spaced(id)))
    };
    let body: String = sections.iter().map(section).collect();
    let name = Escaped(if title.name.is_empty() { "No title yet" } else { &title.name });
    let (about, caption, style) = (about(title, variant), Escaped(caption), include_str!("page.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head><meta charset=\"utf-8\"><title>{name}</title>\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n{style}</style>{head}</head>\n\
         <body><header><h1>{name}</h1><p>{} {caption}</p>{}<nav>{links}</nav></header>\n{body}</body>\n</html>\n",
        Escaped(&about),
        preview.key_to_marks()
    )
}

fn about(title: &Title, variant: &Variant) -> String {
    let designer = Some(&title.settings.designer).filter(|name| !name.is_empty()).map(|name| format!("By {name}."));
    let players = (variant.players > 0).then(|| format!("Shown for {} players.", variant.players));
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

/// Markdown's backticks as HTML.
fn with_code(text: &str) -> String {
    let part = |(place, part)| match place % 2 {
        0 => Escaped(part).to_string(),
        _ => format!("<code>{}</code>", Escaped(part)),
    };
    text.split('`').enumerate().map(part).collect()
}
