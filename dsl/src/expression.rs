//! Expressions, from the loosest binding to the tightest.

use std::cell::Cell;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, satisfy};
use nom::combinator::{opt, peek, value};
use nom::sequence::terminated;

use crate::token::{self, Outcome, Source, fail, keyword, skip_blanks, skip_lines};
use crate::tree::{Case, Expr, ExprKind, Operator};

/// How deep brackets may nest, and how deep blocks. With the next two it keeps every walk of the tree within the stack.
pub(crate) const MAX_DEPTH: usize = 24;
/// How deep `if`, `not`, `where`, `by` and brackets may nest together.
const MAX_NESTING: usize = 50;
/// How many operators, dots and calls one expression may have.
const MAX_OPERATORS: usize = 200;

pub(crate) struct Expressions<'a> {
    source: Source<'a>,
    depth: Cell<usize>,
    open_brackets: Cell<usize>,
    operators: Cell<usize>,
}

type Level<'a> = fn(&Expressions<'a>, &'a str) -> Outcome<'a, Expr>;
type Sign<'a> = fn(&'a str) -> Outcome<'a, Operator>;

impl<'a> Expressions<'a> {
    /// One item of a statement: an expression or a comma.
    pub(crate) fn item(source: Source<'a>, input: &'a str) -> Outcome<'a, Expr> {
        let parser = Expressions { source, depth: Cell::new(0), open_brackets: Cell::new(0), operators: Cell::new(0) };
        match input.strip_prefix(',') {
            Some(rest) => parser.node(input, rest, ExprKind::Comma),
            None => parser.expression(input),
        }
    }

    fn node(&self, start: &'a str, rest: &'a str, kind: ExprKind) -> Outcome<'a, Expr> {
        Ok((rest, Expr { kind, span: self.source.between(start, rest) }))
    }

    fn count_operator(&self, at: &'a str) -> Outcome<'a, ()> {
        self.operators.set(self.operators.get() + 1);
        if self.operators.get() > MAX_OPERATORS {
            let message = format!("this formula has more than {MAX_OPERATORS} operators, dots and calls");
            return fail(at, message, "give its parts names with `define`");
        }
        Ok((at, ()))
    }

    fn nested(&self, input: &'a str, level: Level<'a>) -> Outcome<'a, Expr> {
        // The whole formula is the first level, and is inside nothing.
        if self.depth.get() > MAX_NESTING {
            let message =
                format!("more than {MAX_NESTING} of `if`, `not`, `where`, `by` and brackets are inside one another");
            return fail(input, message, "give its parts names with `define`");
        }
        self.depth.set(self.depth.get() + 1);
        let outcome = level(self, input);
        self.depth.set(self.depth.get() - 1);
        outcome
    }

    fn expression(&self, input: &'a str) -> Outcome<'a, Expr> {
        self.nested(input, |this, input| {
            this.chain(input, |i| value(Operator::Or, keyword("or")).parse(i), Self::conjunction)
        })
    }

    fn conjunction(&self, input: &'a str) -> Outcome<'a, Expr> {
        self.chain(input, |i| value(Operator::And, keyword("and")).parse(i), Self::negation)
    }

    /// `a + b + c`. The line may break before an operator, or after one.
    fn chain(&self, input: &'a str, sign: Sign<'a>, operand: Level<'a>) -> Outcome<'a, Expr> {
        let (mut rest, mut left) = operand(self, input)?;
        while let Ok((after, operator)) = sign(skip_lines(rest)) {
            self.count_operator(rest)?;
            let (after, right) = operand(self, continuation(after))?;
            (rest, left) = self.node(input, after, ExprKind::Binary(operator, left.into(), right.into()))?;
        }
        Ok((rest, left))
    }

    /// `not company.floated`
    fn negation(&self, input: &'a str) -> Outcome<'a, Expr> {
        let Ok((rest, _)) = keyword("not").parse(input) else { return self.chain(input, comparison, Self::filter) };
        let (rest, inner) = self.nested(skip_blanks(rest), Self::negation)?;
        self.node(input, rest, ExprKind::Not(inner.into()))
    }

    /// `companies where it.floated and it.cash > 0`
    fn filter(&self, input: &'a str) -> Outcome<'a, Expr> {
        let (rest, list) = self.chain(input, addition, |this, i| this.chain(i, multiplication, Self::postfix))?;
        let Ok((rest, _)) = keyword("where").parse(skip_lines(rest)) else { return Ok((rest, list)) };
        let (rest, test) = self.expression(continuation(rest))?;
        self.node(input, rest, ExprKind::Binary(Operator::Where, list.into(), test.into()))
    }

    /// `route.visits(A1)`, `3?`
    fn postfix(&self, input: &'a str) -> Outcome<'a, Expr> {
        let (mut rest, mut expr) = self.atom(input)?;
        loop {
            let callable = matches!(expr.kind, ExprKind::Word(_) | ExprKind::Member(..));
            let (after, kind) = if let Ok((after, (_, name))) = (char('.'), token::word).parse(rest) {
                let name = Expr { kind: ExprKind::Word(token::plain(name)), span: self.source.span_of(name) };
                (after, ExprKind::Member(expr.into(), name.into()))
            } else if callable && rest.starts_with('(') {
                let (after, arguments) = self.brackets(rest)?;
                let ExprKind::List(arguments) = arguments else {
                    return fail(rest, "pairs cannot be passed like this", "put a space before the bracket");
                };
                (after, ExprKind::Call(expr.into(), arguments))
            } else {
                return Ok((self.source.mark(rest).unwrap_or(rest), expr));
            };
            self.count_operator(rest)?;
            (rest, expr) = self.node(input, after, kind)?;
        }
    }

    fn atom(&self, input: &'a str) -> Outcome<'a, Expr> {
        let mut simple = alt((
            (token::free_word, opt(char('%'))).map(|(word, percent)| match percent {
                Some(_) => ExprKind::Percent(word.into()),
                None => ExprKind::Word(token::plain(word)),
            }),
            token::money.map(ExprKind::Word),
            token::text.map(ExprKind::Text),
            token::color.map(|color| ExprKind::Color(color.into())),
            char('∞').map(|_| ExprKind::Word("unlimited".into())),
        ));
        let (rest, kind) = match simple.parse(input) {
            Err(nom::Err::Error(_)) => self.compound(input)?,
            outcome => outcome?,
        };
        self.node(input, rest, kind)
    }

    fn compound(&self, input: &'a str) -> Outcome<'a, ExprKind> {
        if input.starts_with('(') {
            self.brackets(input)
        } else if let Ok((rest, _)) = keyword("if").parse(input) {
            self.choice(rest)
        } else if let Ok((rest, _)) = keyword("by").parse(input) {
            self.lookup(rest)
        } else if let Some(rest) = input.strip_prefix('-').filter(|rest| token::word(rest).is_ok()) {
            self.postfix(rest).map(|(rest, inner)| (rest, ExprKind::Negative(inner.into())))
        } else {
            token::unexpected(input)
        }
    }

    /// `if a then b else c`, after the `if`.
    fn choice(&self, input: &'a str) -> Outcome<'a, ExprKind> {
        let part = |rest: &'a str, word: &'static str| match keyword(word).parse(skip_lines(rest)) {
            Ok((rest, _)) => self.expression(continuation(rest)),
            Err(_) => {
                let help = "a choice of values is `if … then … else …`; a choice of effects is `when … { … }`";
                fail(skip_blanks(rest), format!("this `if` has no `{word}`"), help)
            }
        };
        let (rest, test) = self.expression(skip_blanks(input))?;
        let (rest, yes) = part(rest, "then")?;
        let (rest, no) = part(rest, "else")?;
        Ok((rest, ExprKind::If([test, yes, no].into())))
    }

    /// `by phase.tiles (yellow: 40%, green: 60%)`, after the `by`.
    fn lookup(&self, input: &'a str) -> Outcome<'a, ExprKind> {
        let (rest, key) = self.nested(skip_blanks(input), Self::postfix)?;
        let bracket = skip_blanks(rest);
        if !bracket.starts_with('(') {
            return Ok((rest, ExprKind::By(key.into(), Vec::new())));
        }
        match self.brackets(bracket)? {
            (rest, ExprKind::Cases(cases)) => Ok((rest, ExprKind::By(key.into(), cases))),
            _ => fail(bracket, "`by` needs pairs here", "for example `by phase.tiles (yellow: 40%, green: 60%)`"),
        }
    }

    /// `(NR SR)` or `(4 5 6: 300, else: 0)`. Lines may break anywhere inside.
    fn brackets(&self, input: &'a str) -> Outcome<'a, ExprKind> {
        let around = self.open_brackets.get();
        if around == MAX_DEPTH {
            let message = format!("more than {MAX_DEPTH} brackets are inside one another");
            return fail(input, message, "give the inner parts names with `define`");
        }
        self.open_brackets.set(around + 1);
        let outcome = self.bracketed(input);
        self.open_brackets.set(around);
        outcome
    }

    fn bracketed(&self, input: &'a str) -> Outcome<'a, ExprKind> {
        let mut rest = &input[1..];
        let (mut items, mut cases) = (Vec::new(), Vec::new());
        loop {
            rest = skip_lines(rest);
            if let Some(after) = rest.strip_prefix(')') {
                return match (cases.is_empty(), items.is_empty()) {
                    (true, _) => Ok((after, ExprKind::List(items))),
                    (false, true) => Ok((after, ExprKind::Cases(cases))),
                    (false, false) => fail(rest, "the last pair has no value", "write each pair as `name: value`"),
                };
            } else if rest.is_empty() || rest.starts_with(['{', '}', ';', '|']) {
                return fail(input, "this bracket is never closed", "add the `)`");
            } else if let Some(after) = rest.strip_prefix(',') {
                if !cases.is_empty() && !items.is_empty() {
                    return fail(rest, "the pair before this comma has no value", "write each pair as `name: value`");
                }
                rest = after;
            } else if let Some(after) = rest.strip_prefix(':').filter(|_| !items.is_empty()) {
                let (after, value) = self.expression(skip_lines(after))?;
                cases.push(Case { keys: std::mem::take(&mut items), value });
                rest = after;
            } else {
                let (after, item) = match terminated(keyword("else"), peek(char(':'))).parse(rest) {
                    Ok((after, word)) => self.node(rest, after, ExprKind::Word(word.into()))?,
                    Err(_) => self.expression(rest)?,
                };
                items.push(item);
                rest = after;
            }
        }
    }
}

/// Goes on to the operand after an operator. It may be on a later line, if that line is indented.
fn continuation(input: &str) -> &str {
    let next = skip_lines(input);
    let indented = input[..input.len() - next.len()].ends_with(token::is_blank);
    if indented && !next.starts_with('}') { next } else { skip_blanks(input) }
}

fn comparison(input: &str) -> Outcome<'_, Operator> {
    alt((
        value(Operator::Equal, tag("==")),
        value(Operator::NotEqual, tag("!=")),
        value(Operator::AtMost, tag("<=")),
        value(Operator::AtLeast, tag(">=")),
        value(Operator::Less, tag("<")),
        value(Operator::Greater, tag(">")),
        value(Operator::In, keyword("in")),
    ))
    .parse(input)
}

fn addition(input: &str) -> Outcome<'_, Operator> {
    let sign = alt((value(Operator::Plus, char('+')), value(Operator::Minus, char('-'))));
    terminated(sign, peek(satisfy(char::is_whitespace))).parse(input)
}

fn multiplication(input: &str) -> Outcome<'_, Operator> {
    let divide = terminated(char('/'), nom::combinator::not(char('/')));
    alt((value(Operator::Times, char('*')), value(Operator::Divide, divide))).parse(input)
}
