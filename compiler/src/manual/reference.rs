//! The language reference, written from the same declarations that the checker reads.

use railspec_engine::formula::{Run, Type, Var, Word};
use railspec_engine::model::*;
use railspec_engine::{Family, MoveKind, Round, Rule, boom};

use crate::english::capital;
use crate::examples;
use crate::lower::typing::FUNCTIONS;
use crate::report::Code;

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

const BOOM_SETS: [&Keywords; 12] = [
    Role::KEYWORDS,
    CardTiming::KEYWORDS,
    Activity::KEYWORDS,
    Site::KEYWORDS,
    NextBidder::KEYWORDS,
    TilesInView::KEYWORDS,
    Railway::KEYWORDS,
    boom::Stage::KEYWORDS,
    Orientation::KEYWORDS,
    Letters::KEYWORDS,
    Owner::KEYWORDS,
    Order::KEYWORDS,
];

/// Every setting, field, word, effect, rule, move and diagnostic, as a Markdown page.
pub fn reference(family: Family) -> String {
    let mut page = Page(Vec::new(), family);
    let (heading, guide, sets, [moves, facts, holdings]): (_, _, &[_], _) = match family {
        Family::Eighteen => {
            ("", "language.md", &KEYWORD_SETS, [examples::NOTATION, examples::FACTS, examples::HOLDINGS])
        }
        Family::Boom => {
            use examples::boom::{FACTS, HOLDINGS, NOTATION};
            (": the family `boom`", "boom.md", &BOOM_SETS, [NOTATION, FACTS, HOLDINGS])
        }
    };
    page.text(format!("# Language reference{heading}"));
    page.text(format!(
        "Every word of the `.rail` language, for titles of the family `{}`. [The guide]({guide}) shows how they fit \
         together.\nThis page is generated: `RAILSPEC_BLESS=1 cargo test docs::` rewrites it.",
        family.word()
    ));
    page.settings_and_kinds();
    page.formulas();
    page.logic();
    page.text("## Choices of wording");
    for set in sets {
        page.text(format!("### {}", capital(set.name)));
        page.meanings("Word", family.keywords(set).map(|(_, word, doc)| (word, doc)));
    }
    page.text("## Examples");
    page.text("A move follows the name of whoever makes it. Parts in square brackets may be left out.");
    page.meanings("Move", moves.iter().copied());
    page.meanings("In `given`", facts.iter().copied());
    page.meanings("In a holder's block", holdings.iter().copied());
    if family == Family::Eighteen {
        page.text(include_str!("details.md"));
        page.text("## Diagnostics");
        page.meanings("Code", Code::ALL.iter().map(|code| (code.word(), code.meaning())));
    }
    page.0.join("\n\n") + "\n"
}

/// The paragraphs and tables so far, and the family that they are about.
struct Page(Vec<String>, Family);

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
        let (family, vars) = (self.1, Vec::from_iter(vars));
        let rows =
            family.keywords(set).map(|(at, word, doc)| [code(word), variables(family, vars[at as usize]), doc.into()]);
        self.table([heading, "Variables", "Meaning"], rows);
    }

    fn fields<'a>(&mut self, fields: impl Iterator<Item = &'a Field>) {
        let family = self.1;
        let row = |field: &Field| {
            let default = field.default.map_or("required".into(), code);
            [code(field.name), (field.takes)(), default, variables(family, field.vars), field.doc.into()]
        };
        self.table(["Field", "Takes", "Default", "Variables", "Meaning"], fields.map(row));
    }

    fn settings_and_kinds(&mut self) {
        self.text("## Settings");
        self.text(format!("{} A value that is not called fixed can be a formula.", Settings::DOC));
        self.fields(self.1.fields(None));
        self.text("## Kinds");
        self.text("The first word starts a block, and the second heads a table.");
        for kind in self.1.kinds() {
            if matches!(kind, Kind::Define | Kind::Variable) {
                self.text(format!("### {}", code(kind.word())));
                self.text(kind.doc());
                let resets = if kind == Kind::Variable { "[, resets MOMENT]" } else { "" };
                self.text(format!("It is one line: `{} [OWNER.]NAME VALUE{resets}`.", kind.word()));
            } else {
                self.text(format!("### {}, {}", code(kind.word()), code(kind.plural())));
                self.text(kind.doc());
                self.fields(self.1.fields(Some(kind)));
            }
        }
    }

    fn formulas(&mut self) {
        self.text("## Formulas");
        self.text("### Variables");
        let rows = self.1.vars().zip(self.1.keywords(Var::KEYWORDS));
        self.table(
            ["Variable", "Is", "Meaning"],
            rows.map(|(var, (_, word, doc))| [code(word), var.ty().describe(), doc.into()]),
        );
        self.text("### Functions");
        self.meanings("Function", FUNCTIONS.iter().map(|function| (function.usage, function.doc)));
        let receiver = |word: &Word| word.name.starts_with('.').then(|| word.parameters[0].1);
        let mut groups: Vec<Option<Type>> = vec![None];
        for group in self.1.words().map(receiver) {
            groups.extend(Some(group).filter(|group| !groups.contains(group)));
        }
        for group in groups {
            self.text(group.map_or("### Words of the game".into(), |ty| format!("### Words of {}", ty.describe())));
            self.table(
                ["Word", "Gives", "Meaning"],
                self.1.words().filter(|word| receiver(word) == group).map(word_row),
            );
        }
    }

    fn logic(&mut self) {
        self.text("## Effects");
        let takes = |verb: Usage| verb.parameters.iter().map(|ty| ty.word()).collect::<Vec<_>>().join(", ");
        self.table(
            ["Effect", "Takes", "Meaning"],
            self.1.verbs().map(|verb| [code(verb.wording), takes(verb), verb.doc.into()]),
        );
        self.text("## Moments");
        self.with_variables("Moment", Moment::KEYWORDS, Moment::ALL.iter().map(|moment| moment.vars()));
        self.text("## Kinds of move");
        if self.1 == Family::Boom {
            self.text("A `forbid` can use the variables that all its kinds of move have.");
            self.with_variables("Move", MoveKind::KEYWORDS, MoveKind::ALL.iter().copied().map(boom::move_vars));
            self.text("## Built-in rules");
            return self.meanings("Code", self.1.keywords(Rule::KEYWORDS).map(|(_, word, doc)| (word, doc)));
        }
        self.text("A `forbid` or `permit` can use the variables that all its kinds of move have.");
        self.with_variables("Move", MoveKind::KEYWORDS, MoveKind::ALL.iter().map(|kind| kind.vars()));
        self.text("## Earners of a bonus");
        self.with_variables("`per`", Per::KEYWORDS, Per::ALL.iter().map(|per| per.vars()));
        self.text("## Built-in rules");
        let lifted = |rule: Rule| if rule.can_be_lifted() { "yes" } else { "no" }.into();
        self.table(
            ["Code", "`despite` lifts it", "Rule"],
            Rule::ALL
                .iter()
                .filter(|rule| Family::Eighteen.has(rule.section()))
                .map(|&rule| [code(rule.word()), lifted(rule), rule.sentence().into()]),
        );
    }
}

/// How a word is written, with its parameters, and what it gives.
pub(crate) fn signature(word: &Word) -> (String, String) {
    let parameters = &word.parameters[usize::from(word.name.starts_with('.'))..];
    let parameters: Vec<_> = parameters.iter().map(|(_, ty)| ty.word().to_uppercase()).collect();
    let brackets = if parameters.is_empty() { String::new() } else { format!("({})", parameters.join(", ")) };
    let list = match word.run {
        Run::List(_) if word.is_set => "a set, each ",
        Run::List(_) => "a list, each ",
        Run::Value(_) => "",
    };
    (format!("{}{brackets}", word.name), format!("{list}{}", word.result.describe()))
}

fn word_row(word: &Word) -> [String; 3] {
    let (written, result) = signature(word);
    [code(&written), result, word.doc.into()]
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn variables(family: Family, vars: &[Var]) -> String {
    vars.iter().filter(|var| family.has(var.section())).map(|var| code(var.word())).collect::<Vec<_>>().join(" ")
}
