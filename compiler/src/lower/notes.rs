//! What a title keeps only for its messages: the values in its texts, and where its effects are written.

use std::path::Path;

use railspec_dsl::Span;
use railspec_engine::formula::{Sort, Type, Var};
use railspec_engine::model::*;
use railspec_engine::{DefineId, Family, limits};

use super::typing::Typer;
use super::{Key, Lowering, Origin};
use crate::input::source::File;
use crate::report::{Code, Diagnostic};

#[derive(Default)]
pub(crate) struct Notebook {
    phrases: Vec<Phrase>,
    effects: Vec<(Span, Row, String)>,
    /// Why the braces in some names are shown as they are written.
    pub(crate) doubts: Vec<Diagnostic>,
}

impl Lowering {
    pub(super) fn finish_notes(&mut self) -> SharedNotes {
        let mut effects = std::mem::take(&mut self.notes.effects);
        effects.sort_by_key(|&(span, ..)| span);
        effects.dedup();
        // Each file's lines are counted once, as far as each effect in turn.
        let (mut counted, mut line) = (Span::default(), 1);
        let place = |(span, rule, effect): (Span, Row, String)| {
            if span.file != counted.file {
                (counted, line) = (Span { start: 0, ..span }, 1);
            }
            let file = self.sources.file(span.file);
            let between = &file.text[counted.start..span.start];
            (counted, line) = (span, line + between.matches(['\n', '\r']).count() - between.matches("\r\n").count());
            let name = Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy();
            EffectPlace { rule, effect, place: format!("{name}:{line}") }
        };
        let places = effects.into_iter().map(place).collect();
        let phrases = std::mem::take(&mut self.notes.phrases);
        let labelled = (0..self.names.count(Kind::Define)).filter_map(|index| self.labelled_define(index)).collect();
        SharedNotes::new(Notes { phrases, places, usual: self.usual_rows(), wordings: Vec::new(), labelled })
    }

    /// How a `define` is shown, if it has a label.
    fn labelled_define(&mut self, index: usize) -> Option<LabelledDefine> {
        let label = self.origins.values.get(&Key::Field(Some((Kind::Define, index)), "name".into()))?.first()?.span;
        let (define, signature) = (DefineId::at(index), self.signature(Kind::Define, index, label)?);
        let owner = self.title.defines[define].owner;
        let needs_only_its_owner = signature.vars.iter().all(|&var| Some(var) == owner.var());
        let sort = Sort::of(signature.ty).filter(|&sort| {
            let can_be_marked = owner == Owner::Game && !matches!(sort, Sort::Number | Sort::Flag);
            needs_only_its_owner && (!signature.list || can_be_marked)
        });
        if sort.is_none() {
            let help = "leave out the label. What has one is worked out from its owner alone, and is one value that a \
                        `state` could hold, or a list of hexes, companies or the like";
            self.report(Diagnostic::new(Code::WrongType, label, "this `define` cannot be shown to players", help));
        }
        Some(LabelledDefine { define, sort: sort?, is_list: signature.list })
    }

    fn usual_rows(&self) -> Vec<Row> {
        let is_usual = |&(kind, index): &(Kind, usize)| {
            let fields = kind.fields().iter().map(|field| Key::Field(Some((kind, index)), field.name.into()));
            let keys = [Key::Presence(kind, index)].into_iter().chain(fields);
            keys.filter_map(|key| self.origins.values.get(&key)).flatten().all(Origin::is_library)
        };
        let kinds = [Kind::Round, Kind::Procedure, Kind::Trigger, Kind::Define];
        let rows = kinds.into_iter().flat_map(|kind| (0..self.names.count(kind)).map(move |index| (kind, index)));
        rows.filter(is_usual).map(|(kind, index)| Row::new(kind, index)).collect()
    }
}

impl Typer<'_> {
    pub(crate) fn note_effect(&mut self, effect: &Effect, span: Span) {
        let written = Effect::all_in(std::slice::from_ref(effect)).into_iter().find_map(Effect::text);
        if let (Some(row), Some(text), Family::Eighteen) = (self.row, written, self.family()) {
            self.lowering.notes.effects.push((span, row, text));
        }
    }

    /// Notes the values in a row's name. Braces that hold no formula are only doubted, since a name is free text.
    pub(super) fn note_name(&mut self, edit: &Edit, span: Span) {
        let (name, vars): (_, &[Var]) = match edit {
            Edit::Action(_, ActionField::name(name)) => (name, &[Var::Company, Var::Player, Var::Private]),
            Edit::Step(_, StepField::name(name)) => (name, &[Var::Company, Var::Player]),
            Edit::Trigger(_, TriggerField::name(name)) | Edit::Round(_, RoundField::name(name)) => (name, &[]),
            _ => return,
        };
        if name.contains('{') && self.family() == Family::Eighteen {
            let known = self.lowering.diagnostics.len();
            self.vars.extend(vars);
            self.note_phrase(name, span);
            let doubt = |problem: Diagnostic| {
                let message = format!("players will see the braces in this name: {}", problem.message);
                Diagnostic::new(Code::DoubtfulName, span, message, problem.help)
            };
            let doubts: Vec<_> = self.lowering.diagnostics.drain(known..).take(1).map(doubt).collect();
            self.lowering.notes.doubts.extend(doubts);
        }
    }

    /// Types the formulas in the braces of a text. Its problems are reported at `span`.
    pub(crate) fn note_phrase(&mut self, text: &str, span: Span) -> Option<()> {
        let (parts, end) = Phrase::parts(text);
        if end.contains('{') {
            return self.fail(Code::Syntax, span, "a `{` in this text is never closed", "add a `}` after its formula");
        } else if parts.len() > limits::VALUES_IN_TEXT {
            let message = format!("a text can have {} values", limits::VALUES_IN_TEXT);
            return self.fail(Code::OutOfRange, span, message, "say the rest with another `say`");
        }
        let known = self.lowering.diagnostics.len();
        let values: Option<Vec<_>> = parts.into_iter().map(|(_, formula)| self.phrase_value(formula, span)).collect();
        for problem in &mut self.lowering.diagnostics[known..] {
            *problem = Diagnostic::new(problem.code, span, problem.message.clone(), problem.help.clone());
        }
        self.lowering.notes.phrases.push(Phrase { rule: self.row?, text: text.into(), values: values? });
        Some(())
    }

    fn phrase_value(&mut self, text: &str, span: Span) -> Option<PhraseValue> {
        let parsed = railspec_dsl::parse(text, self.lowering.sources.add(File::new("(a text)", text)));
        let ([statement], []) = (parsed.statements.as_slice(), parsed.errors.as_slice()) else {
            return self.fail(
                Code::Syntax,
                span,
                format!("`{{{text}}}` is not a formula"),
                "for example `{player.cash}`",
            );
        };
        let expr = self.one_expr(&statement.items, span, false)?;
        let typed = self.whole(&expr, None)?;
        let is_percent = typed.ty == Type::Percent;
        let Some(sort) = Sort::of(if is_percent { Type::Number } else { typed.ty }).filter(|_| !typed.list) else {
            let help = "show a number, yes or no, or one player, company, private, hex, train or tile";
            return self.fail(Code::WrongType, span, format!("`{text}` cannot be shown in a text"), help);
        };
        Some(PhraseValue { formula: self.finish(typed, text.trim().into(), span)?, sort, is_percent })
    }
}
