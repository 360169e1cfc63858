//! Reads the written value of one field, in whatever form its declaration asks for.

use railspec_dsl::{Expr, ExprKind, Span, Statement};
use railspec_engine::formula::{Formula, Raw, Type, Value};
use railspec_engine::model::{Banks, Choice, Effect, Kind, Layout, Paint, Reader, TerrainCost};

use super::draft::WrittenValue;
use super::layout::Compass;
use crate::input::syntax::{is_comma, members, show, span_of, text_of, word};
use crate::lower::typing::Typer;
use crate::report::{Code, Diagnostic};

pub(super) struct FieldReader<'r, 'l> {
    pub(super) typer: &'r mut Typer<'l>,
    pub(super) value: &'r WrittenValue,
    pub(super) compass: Compass,
}

impl<'r> FieldReader<'r, '_> {
    /// The value as expressions.
    pub(super) fn items(&mut self) -> Option<&'r [Expr]> {
        if let Some(error) = &self.value.cell_error {
            return self.typer.fail(Code::Syntax, error.span, &error.message, &error.help);
        } else if self.value.body.is_some() {
            return self.typer.fail(
                Code::Malformed,
                self.value.span,
                "this field takes no block",
                "write its value straight after its name",
            );
        }
        Some(&self.value.items)
    }

    /// The items, where a flag that is named with no value means `yes`.
    fn items_or_yes(&mut self, wanted: Type) -> Option<Vec<Expr>> {
        let items = self.items()?;
        Some(if items.is_empty() && wanted == Type::Flag { vec![word("yes", self.value.span)] } else { items.to_vec() })
    }

    /// A number as it is written, with its place, if it has a comma inside.
    fn with_comma(&self, number: &Expr) -> Option<(Span, String)> {
        let span = number.word().map(|_| number.span)?;
        let written = self.typer.lowering.sources.file(span.file).text.get(span.start..span.end)?;
        let written = written.split_whitespace().next().filter(|written| written.contains(','))?;
        Some((span, written.into()))
    }

    fn one(&mut self, wanted: Type) -> Option<Expr> {
        let items = self.items_or_yes(wanted)?;
        self.typer.one_expr(&items, self.value.span, false)
    }
}

/// A cell without the marks that Markdown puts on both sides of it. One on a single side is part of the text.
fn without_emphasis(mut cell: &str) -> &str {
    while let Some(inner) = ['*', '`'].into_iter().find_map(|mark| cell.strip_prefix(mark)?.strip_suffix(mark)) {
        cell = inner;
    }
    cell
}

impl Reader for FieldReader<'_, '_> {
    fn is_none(&self) -> bool {
        matches!(self.value.items.as_slice(), [only] if only.word() == Some("none")) && self.value.body.is_none()
    }

    fn text(&mut self) -> Option<String> {
        let items = &self.value.items;
        let quoted: Option<Vec<_>> = items.iter().map(text_of).collect();
        match (quoted, &self.value.cell) {
            (Some(parts), _) if !parts.is_empty() => self.items().map(|_| parts.join(" ")),
            (_, Some(cell)) if cell.contains(railspec_dsl::is_control) => {
                let help = "it cannot be seen, as in pasted text: type the cell again";
                self.typer.fail(Code::Syntax, self.value.span, "this text has a control character", help)
            }
            (_, Some(cell)) => {
                let span = self.value.span;
                self.typer.lowering.unmark(Span { end: span.start + cell.len(), ..span });
                Some(railspec_dsl::plain(without_emphasis(cell)))
            }
            _ => match self.items()? {
                [only] if only.word().is_some() => Some(show(only)),
                _ => {
                    self.typer.fail(Code::WrongType, self.value.span, "text is needed here", "put it in double quotes")
                }
            },
        }
    }

    fn paint(&mut self) -> Option<Paint> {
        let paint = match self.value.items.as_slice() {
            _ if self.value.body.is_some() => None,
            [Expr { kind: ExprKind::Color(code), .. }] => Some(code.to_lowercase()),
            [name] => name
                .word()
                .or(text_of(name))
                .filter(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()))
                .map(str::to_lowercase),
            _ => None,
        };
        let help = "write a code of six digits such as #0a70b3, or a name such as `olive`";
        paint.map(Paint).or_else(|| self.typer.fail(Code::WrongType, self.value.span, "a colour is needed here", help))
    }

    fn constant(&mut self, wanted: Type) -> Option<Value> {
        let expr = self.one(wanted)?;
        self.typer.constant(&expr, wanted)
    }

    fn constants(&mut self, wanted: Type) -> Option<Vec<Value>> {
        let items = self.items()?;
        self.typer.one_expr(items, self.value.span, true)?;
        let items = members(items);
        if let Some((span, number)) = items.iter().filter(|_| wanted == Type::Number).find_map(|it| self.with_comma(it))
        {
            let help = "put spaces between numbers, and no commas inside them";
            return self.typer.fail(Code::Malformed, span, format!("`{number}` could be one number or several"), help);
        }
        if let Some(extra) = items.get(railspec_engine::limits::ROWS) {
            let help = format!("it can have {} members", railspec_engine::limits::ROWS);
            return self.typer.fail(Code::OutOfRange, extra.span, "this list is too long", help);
        }
        let values: Vec<_> = items.iter().map(|item| self.typer.constant(item, wanted)).collect();
        let values: Vec<_> = values.into_iter().collect::<Option<_>>()?;
        let may_repeat = matches!(wanted, Type::Number | Type::Percent | Type::Row(Kind::Resource));
        for (place, value) in values.iter().enumerate().filter(|_| !may_repeat) {
            if let Some(first) = values[..place].iter().position(|earlier| earlier == value) {
                self.typer.lowering.report(Diagnostic::duplicate(
                    &format!("`{}`", show(items[place])),
                    items[place].span,
                    items[first].span,
                ));
            }
        }
        Some(values)
    }

    fn pairs(&mut self, keys: Type, values: Option<Type>) -> Option<Vec<(Value, Value, String)>> {
        let expr = self.one(keys)?;
        let pair = |this: &mut Self, (key, value): (Value, Expr)| match (values, value.word().or(text_of(&value))) {
            (Some(_), _) => Some((key, this.typer.money(&value)?, String::new())),
            (None, Some(word)) => Some((key, 0, word.into())),
            (None, None) => {
                this.typer.fail(Code::WrongType, value.span, "a word is needed here", "for example `(brown: P)`")
            }
        };
        let pairs: Vec<_> = self.typer.pairs(&expr, keys)?.into_iter().map(|written| pair(self, written)).collect();
        pairs.into_iter().collect()
    }

    fn formula(&mut self, wanted: Type, list: bool) -> Option<Formula<Raw>> {
        let items = self.items_or_yes(wanted)?;
        self.typer.formula(&items, self.value.span, wanted, list)
    }

    fn effects(&mut self) -> Option<Vec<Effect>> {
        match &self.value.body {
            Some(body) if self.value.items.is_empty() => self.typer.effects(body),
            // A cell has no room for a block, so commas part its effects.
            None if self.value.cell.is_some() => {
                let cell = self.value.span;
                let effect = |items: &[Expr]| {
                    let span = span_of(items).unwrap_or(cell);
                    Statement { items: items.to_vec(), span, ..Statement::default() }
                };
                let items = self.items()?;
                self.typer.effects(&items.split(is_comma).map(effect).collect::<Vec<_>>())
            }
            _ => self.typer.fail(
                Code::Malformed,
                self.value.span,
                "effects go in a block",
                "for example `do { close privates }`",
            ),
        }
    }

    fn choices(&mut self) -> Option<Vec<Choice>> {
        let items = self.items()?;
        self.typer.choices(items, self.value.span)
    }

    fn layout(&mut self) -> Option<Layout> {
        match &self.value.body {
            Some(parts)
                if self.value.items.is_empty()
                    && parts
                        .iter()
                        .all(|part| part.keyword().is_some_and(|word| super::LAYOUT_WORDS.contains(&word))) =>
            {
                self.typer.layout(parts, self.compass)
            }
            _ => self.typer.fail(
                Code::Malformed,
                self.value.span,
                "a layout is written as stops and track",
                "for example `{ city 20 to 0 3 }`",
            ),
        }
    }

    fn terrain(&mut self) -> Option<TerrainCost> {
        let items = self.items()?;
        self.typer.terrain(items, self.value.span)
    }

    fn banks(&mut self) -> Option<Banks> {
        let items = self.items()?;
        self.typer.banks(items, self.compass, self.value.span)
    }
}
