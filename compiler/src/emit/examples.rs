//! The title's examples as the generated crate's tests.

use super::expression::{Expressions, context_name};
use super::identifiers::{Case, Namespace};
use super::literal::Literal;
use super::prose::{doc_comment, plain};
use super::serializer::Printer;
use crate::examples::{Beat, Example, Outcome};

/// `src/title/examples.rs`
pub(super) fn module(printer: &Printer, examples: &[Example], outcomes: &[Outcome]) -> Result<String, String> {
    let mut text = "//! The title's examples, with every pass spelt out.\n\n".to_owned();
    text += "use super::playthrough::Playthrough;\nuse super::*;\n";
    let mut namespace = Namespace::new(Case::Snake, &[]);
    for (example, outcome) in examples.iter().zip(outcomes) {
        let (doc, name) = (doc_comment("", &[plain(&example.name)]), namespace.identifier(&example.name, "example"));
        let body = beats(printer, &outcome.beats, 1)?;
        let start = Literal::Call("Playthrough::new".into(), vec![printer.print(&example.setup)?]);
        let start = start.lines(1, if body.is_empty() { "" } else { "let play = &mut " }, ";");
        text += &format!("\n{doc}#[test]\nfn {name}() {{\n{start}{body}}}\n");
    }
    Ok(text)
}

fn beats(printer: &Printer, all: &[Beat], depth: usize) -> Result<String, String> {
    all.iter().map(|one| beat(printer, one, depth)).collect()
}

fn beat(printer: &Printer, beat: &Beat, depth: usize) -> Result<String, String> {
    let call = |method: &str, arguments| Literal::Call(format!("play.{method}"), arguments).lines(depth, "", ";");
    Ok(match beat {
        Beat::Step(name) => format!("\n{}", call("step", vec![Literal::quoted(name)])),
        Beat::Aside(inner) => match (beats(printer, inner, depth + 1)?, "    ".repeat(depth)) {
            (body, _) if body.is_empty() => body,
            (body, indent) => format!("{indent}play.aside(|play| {{\n{body}{indent}}});\n"),
        },
        Beat::Apply(action) => call("apply", vec![printer.print(action)?]),
        Beat::Refuse(action, code) => call("refuse", vec![printer.print(action)?, Literal::quoted(code)]),
        Beat::Expect(figure) => {
            let test = Expressions(printer.names).test(&figure.tree.node).alone();
            let closure = Literal::Atom(format!("|{}| {test}", context_name(&test)));
            call("expect", vec![Literal::quoted(&figure.text), closure])
        }
    })
}
