//! A title's formulas, effects and procedures in plain English: for the rules sheet, the editor, the table's cards and
//! the list of what is unchecked.
//!
//! It works on what is written, with the [`Sense`] that the typer found for each word. So it keeps the title's own
//! names and order, and still has something to say about a title with errors.

mod board;
mod cards;
mod chapters;
mod conditions;
mod effects;
mod foregone;
mod passage;
mod phrases;
mod rows;
mod values;

use railspec_dsl::{Expr, ExprKind, Statement};
use railspec_engine::formula::{Scalar, Type};
use railspec_engine::model::{Color, Field, Kind, Title};
use railspec_engine::{Family, Variant};

pub(crate) use board::side;
pub(crate) use cards::add_wordings;
pub use chapters::Chapter;
pub(crate) use passage::{Passage, anchor};
pub use railspec_engine::frontend::capital;
pub(crate) use rows::{field_label, is_for_site};
pub(crate) use values::fill;

use crate::input::syntax::{is_comma, members, show, text_of};
use crate::lower::{Key, Origins, RowKey, Sense, Wanted, WrittenValue};
use crate::report::list;

#[derive(Clone, Copy)]
pub(crate) struct English<'a> {
    title: &'a Title,
    origins: &'a Origins,
    /// Without one, it speaks of the base game.
    variant: Option<&'a Variant>,
}

/// A name of the language as words.
pub(crate) fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

impl<'a> English<'a> {
    pub(crate) fn new(title: &'a Title, origins: &'a Origins, variant: Option<&'a Variant>) -> Self {
        English { title, origins, variant }
    }

    /// The fields that are given to a row, in the order of their declaration. Its name is not among them.
    pub(crate) fn entry(&self, kind: Kind, index: usize) -> Vec<(&'static Field, Passage)> {
        let row = Some((kind, index));
        let fields = self.title.settings.family.fields(Some(kind)).filter(|it| it.name != "name" && !is_for_site(it));
        let given = fields.filter_map(|field| Some((field, self.field(row, field.name, self.given(row, field.name)?))));
        given.filter(|(field, words)| field.name != "takes" || words.line != "none").collect()
    }

    /// A field's value in this variant, which may be its default.
    pub(crate) fn value_of(&self, row: RowKey, field: &Field) -> Option<Passage> {
        let default = || self.origins.defaults.get(field.default?);
        self.given(row, field.name).or_else(default).map(|written| self.field(row, field.name, written))
    }

    /// What the title or a library gives to a field in this variant.
    fn given(&self, row: RowKey, field: &str) -> Option<&'a WrittenValue> {
        let origins = self.origins.values.get(&Key::Field(row, field.into()))?;
        let origin = match self.variant {
            Some(variant) => origins.iter().rfind(|it| it.when.as_ref().is_none_or(|when| when.holds(variant))),
            None => origins.iter().rfind(|it| it.when.is_none()).or(origins.first()),
        };
        origin?.written.as_ref()
    }

    /// The same, unless it depends on a variant that is not known.
    fn written(&self, row: RowKey, field: &str) -> Option<&'a WrittenValue> {
        let origins = self.origins.values.get(&Key::Field(row, field.into()))?;
        self.given(row, field).filter(|_| self.variant.is_some() || origins.iter().all(|it| it.when.is_none()))
    }

    /// One written value of a field, or of a column of the title's own.
    pub(crate) fn field(&self, row: RowKey, field: &str, written: &WrittenValue) -> Passage {
        let (kind, items) = (row.map(|(kind, _)| kind), written.items.as_slice());
        let wanted = Wanted::by(kind, field);
        let texts: Option<Vec<_>> = items.iter().map(text_of).collect();
        let line = match (field, &written.body, items) {
            ("during", None, [only]) if only.word() == Some("none") => "only when another rule offers it".into(),
            (_, None, [only]) if only.word() == Some("none") && wanted.ty != Some(Type::PriceMove) => "none".into(),
            ("layout", Some(parts), _) => self.layout(parts),
            (_, Some(body), _) => return self.instructions(body),
            _ if wanted.is_effects => {
                let effect = |items: &[Expr]| Statement { items: items.to_vec(), ..Statement::default() };
                return self.instructions(&items.split(is_comma).map(effect).collect::<Vec<_>>());
            }
            _ if wanted.is_text => match (texts.filter(|texts| !texts.is_empty()), &written.cell) {
                (Some(texts), _) if field == "name" => self.quoted(&texts.join(" ")),
                (Some(texts), _) => texts.join(" "),
                (None, Some(cell)) => crate::input::text::visible(cell),
                (None, None) => crate::input::syntax::show_all(items),
            },
            (_, _, []) => if written.cell.is_some() || written.broken { "?" } else { "yes" }.into(),
            ("terrain", ..) => self.terrain(items),
            ("barrier", ..) => self.barrier(items),
            ("choose", ..) => items.split(is_comma).map(|choice| self.choice(choice)).collect::<Vec<_>>().join("; "),
            ("takes", ..) => {
                list(&members(items).into_iter().map(|it| format!("a {}", show(it))).collect::<Vec<_>>(), "and")
            }
            (_, _, [no, kind]) if no.word() == Some("no") && kind.word().is_some() => "none".into(),
            _ if let Some(meanings) = self.keywords(wanted, items) => return meanings,
            (_, _, [only]) => return self.passage(only),
            _ => self.values(items, "and"),
        };
        line.into()
    }

    /// Whether a written value is a condition, and not a plain yes or no.
    pub(crate) fn is_conditional(&self, row: RowKey, field: &Field) -> bool {
        let written = self.given(row, field.name).or_else(|| self.origins.defaults.get(field.default?));
        written.is_some_and(|written| matches!(written.items.as_slice(), [only] if self.is_condition(only)))
    }

    /// One effect or one part of a layout, without its block.
    pub(crate) fn statement(&self, field: &str, statement: &Statement) -> String {
        let heading = Statement { items: statement.items.clone(), ..Statement::default() };
        let words = match field {
            "layout" => self.layout(&[heading]),
            _ => English { variant: None, ..*self }.effects(&[heading]).first().map(Passage::plain).unwrap_or_default(),
        };
        words.trim_end_matches(": nothing happens").into()
    }

    /// One word of a formula.
    pub(crate) fn word(&self, ty: Type, value: i64, written: &str) -> String {
        passage::unmarked(&self.literal(ty, value, written))
    }

    fn instructions(&self, body: &[Statement]) -> Passage {
        match self.effects(body).as_slice() {
            [] => "nothing happens".to_owned().into(),
            [only] => only.clone(),
            several => Passage::under("", several.to_vec()),
        }
    }

    /// `partner from free_majors`
    fn choice(&self, items: &[Expr]) -> String {
        let [name, _, among @ ..] = items else { return String::new() };
        let among = match among {
            [low, to, high, step @ ..] if to.word() == Some("to") => {
                let step = step.last().map_or(String::new(), |step| format!(", in steps of {}", self.value(step)));
                format!("from {} to {}{step}", self.value(low), self.value(high))
            }
            [only] => format!("among {}", self.list_named(only)),
            several => format!("among {}", self.values(several, "and")),
        };
        format!("{}, {among}", self.name_of_choice(name))
    }

    fn name_of_choice(&self, name: &Expr) -> String {
        let var = self.title.settings.family.vars().find(|var| Some(var.word()) == name.word());
        var.map_or_else(|| format!("the {}", spaced(&show(name))), phrases::of_variable)
    }

    /// A moment, a rule or another choice of wording is put as the sentence that explains it.
    fn keywords(&self, wanted: Wanted, items: &[Expr]) -> Option<Passage> {
        let set = match wanted.ty? {
            Type::Keyword(set) if wanted.ty != Some(Color::TYPE) => set,
            _ => return None,
        };
        let family = self.title.settings.family;
        let meaning = |item: &Expr| {
            let (_, word, doc) = family.keywords(set).find(|&(_, word, _)| item.word() == Some(word))?;
            let is_one_of_many = set.words.len() > 8;
            let doc = if is_one_of_many { doc.trim().split(". ").next()? } else { doc.trim() };
            let own = phrases::of_keyword(word).filter(|_| is_one_of_many && family == Family::Eighteen);
            Some(own.map_or_else(|| spaced(&doc.trim_end_matches('.').replace('`', "")), String::from))
        };
        Some(members(items).into_iter().map(meaning).collect::<Option<Vec<_>>>()?.join("; ").into())
    }

    fn sense_of(&self, expr: &Expr) -> Option<Sense> {
        let of_member = || match &expr.kind {
            ExprKind::Member(_, name) => self.origins.sense(name.span),
            _ => None,
        };
        self.origins.sense(expr.span).or_else(of_member)
    }

    fn is_literal(&self, expr: &Expr) -> bool {
        matches!(self.sense_of(expr), Some(Sense::Literal(..)))
    }

    fn type_of(&self, expr: &Expr) -> Option<Type> {
        let head = match &expr.kind {
            ExprKind::Call(head, _) if head.word().is_none() => head,
            _ => expr,
        };
        Some(match self.sense_of(head)? {
            Sense::Literal(ty, _) | Sense::Given(ty) | Sense::Own(_, _, ty) => ty,
            Sense::Variable(var) => var.ty(),
            Sense::Word(word) => word.result,
        })
    }
}
