//! The language reference, written from the same declarations that the checker reads.

use railspec_engine::formula::words::{self, Run, Word};
use railspec_engine::formula::{Type, Var, Verb};
use railspec_engine::model::*;
use railspec_engine::{MoveKind, Round, Rule};

use crate::diagnostic::Code;
use crate::examples::{FACTS, HOLDINGS, NOTATION};
use crate::formula::FUNCTIONS;

/// The closed sets that need no more than their words and meanings.
const KEYWORD_SETS: [&Keywords; 16] = [
    AuctionStyle::KEYWORDS,
    Selling::KEYWORDS,
    TopRow::KEYWORDS,
    Priority::KEYWORDS,
    HomeTiming::KEYWORDS,
    TrackRule::KEYWORDS,
    Help::KEYWORDS,
    Bankruptcy::KEYWORDS,
    Color::KEYWORDS,
    Orientation::KEYWORDS,
    Letters::KEYWORDS,
    StopKind::KEYWORDS,
    Round::KEYWORDS,
    Timing::KEYWORDS,
    Owner::KEYWORDS,
    Order::KEYWORDS,
];

/// Every setting, field, word, effect, rule, move and diagnostic, as a Markdown page.
pub fn reference() -> String {
    let mut page = Page::default();
    page.text("# Language reference");
    page.text(
        "Every word of the `.rail` language. [The guide](language.md) shows how they fit together. This page is \
         generated:\n`RAILSPEC_BLESS=1 cargo test -p railspec-compiler --test docs` rewrites it.",
    );
    page.settings_and_kinds();
    page.formulas();
    page.logic();
    page.text("## Choices of wording");
    for set in KEYWORD_SETS {
        page.text(format!("### {}", capital(set.name)));
        page.meanings("Word", set.words.iter().copied());
    }
    page.text("## Examples");
    page.text("A move follows the name of whoever makes it. Parts in square brackets may be left out.");
    page.meanings("Move", NOTATION.iter().copied());
    page.meanings("In `given`", FACTS.iter().copied());
    page.meanings("In a holder's block", HOLDINGS.iter().copied());
    page.text("## Diagnostics");
    page.meanings("Code", Code::ALL.iter().map(|code| (code.word(), code.meaning())));
    page.0.join("\n\n") + "\n"
}

/// The paragraphs and tables so far.
#[derive(Default)]
struct Page(Vec<String>);

impl Page {
    fn text(&mut self, text: impl AsRef<str>) {
        self.0.push(text.as_ref().trim().into());
    }

    fn table<const N: usize>(&mut self, headings: [&str; N], rows: impl Iterator<Item = [String; N]>) {
        let line = |cells: [String; N]| format!("| {} |", cells.map(|it| it.trim().replace('|', "\\|")).join(" | "));
        let head = [headings.map(String::from), headings.map(|_| "---".into())];
        self.text(head.into_iter().chain(rows).map(line).collect::<Vec<_>>().join("\n"));
    }

    fn meanings<'a>(&mut self, heading: &str, rows: impl Iterator<Item = (&'a str, &'a str)>) {
        self.table([heading, "Meaning"], rows.map(|(word, meaning)| [code(word), meaning.into()]));
    }

    fn with_variables(&mut self, heading: &str, set: &Keywords, vars: impl Iterator<Item = &'static [Var]>) {
        let rows = set.words.iter().zip(vars).map(|(&(word, doc), vars)| [code(word), variables(vars), doc.into()]);
        self.table([heading, "Variables", "Meaning"], rows);
    }

    fn fields<'a>(&mut self, fields: impl Iterator<Item = &'a Field>) {
        let row = |field: &Field| {
            let default = field.default.map_or("required".into(), code);
            [code(field.name), (field.takes)(), default, variables(field.vars), field.doc.into()]
        };
        self.table(["Field", "Takes", "Default", "Variables", "Meaning"], fields.map(row));
    }

    fn settings_and_kinds(&mut self) {
        self.text("## Settings");
        self.text(format!("{} A value that is not called fixed can be a formula.", Settings::DOC));
        self.fields(Settings::FIELDS.iter());
        self.text("## Kinds");
        self.text("The first word starts a block, and the second heads a table.");
        for &kind in Kind::ALL {
            if matches!(kind, Kind::Define | Kind::Variable) {
                self.text(format!("### {}", code(kind.word())));
                self.text(kind.doc());
                let resets = if kind == Kind::Variable { "[, resets MOMENT]" } else { "" };
                self.text(format!("It is one line: `{} [OWNER.]NAME VALUE{resets}`.", kind.word()));
            } else {
                self.text(format!("### {}, {}", code(kind.word()), code(kind.plural())));
                self.text(kind.doc());
                self.fields(kind.fields().iter());
            }
        }
    }

    fn formulas(&mut self) {
        self.text("## Formulas");
        self.text("### Variables");
        let rows = Var::ALL.iter().zip(Var::KEYWORDS.words);
        self.table(
            ["Variable", "Is", "Meaning"],
            rows.map(|(var, &(word, doc))| [code(word), var.ty().describe(), doc.into()]),
        );
        self.text("### Functions");
        self.meanings("Function", FUNCTIONS.iter().map(|function| (function.usage, function.doc)));
        let receiver = |word: &Word| word.name.starts_with('.').then(|| word.parameters[0].1);
        let mut groups: Vec<Option<Type>> = vec![None];
        for group in words::all().map(receiver) {
            groups.extend(Some(group).filter(|group| !groups.contains(group)));
        }
        for group in groups {
            self.text(group.map_or("### Words of the game".into(), |ty| format!("### Words of {}", ty.describe())));
            self.table(["Word", "Gives", "Meaning"], words::all().filter(|word| receiver(word) == group).map(word_row));
        }
    }

    fn logic(&mut self) {
        self.text("## Effects");
        let takes = |verb: Verb| verb.parameters().iter().map(|ty| ty.word()).collect::<Vec<_>>().join(", ");
        self.table(
            ["Effect", "Takes", "Meaning"],
            Verb::ALL.iter().map(|&verb| [code(verb.wording()), takes(verb), verb.doc().into()]),
        );
        self.text("## Moments");
        self.with_variables("Moment", Moment::KEYWORDS, Moment::ALL.iter().map(|moment| moment.vars()));
        self.text("## Kinds of move");
        self.text("A `forbid` or `permit` can use the variables that all its kinds of move have.");
        self.with_variables("Move", MoveKind::KEYWORDS, MoveKind::ALL.iter().map(|kind| kind.vars()));
        self.text("## Earners of a bonus");
        self.with_variables("`per`", Per::KEYWORDS, Per::ALL.iter().map(|per| per.vars()));
        self.text("## Built-in rules");
        let lifted = |rule: Rule| if rule.can_be_lifted() { "yes" } else { "no" }.into();
        self.table(
            ["Code", "`despite` lifts it", "Rule"],
            Rule::ALL.iter().map(|&rule| [code(rule.word()), lifted(rule), rule.sentence().into()]),
        );
    }
}

fn word_row(word: &Word) -> [String; 3] {
    let parameters = &word.parameters[usize::from(word.name.starts_with('.'))..];
    let parameters: Vec<_> = parameters.iter().map(|(_, ty)| ty.word().to_uppercase()).collect();
    let brackets = if parameters.is_empty() { String::new() } else { format!("({})", parameters.join(", ")) };
    let list = if matches!(word.run, Run::List(_)) { "a list, each " } else { "" };
    [code(&format!("{}{brackets}", word.name)), format!("{list}{}", word.result.describe()), word.doc.into()]
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn variables(vars: &[Var]) -> String {
    vars.iter().map(|var| code(var.word())).collect::<Vec<_>>().join(" ")
}

fn capital(text: &str) -> String {
    text.chars().enumerate().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }).collect()
}
