//! Effects, as instructions.

use railspec_dsl::{Expr, ExprKind, Operator, Statement};
use railspec_engine::model::Kind;

use super::passage::Passage;
use super::values::{binder, fill};
use super::{English, phrases, spaced};
use crate::input::syntax::{Name, match_wording, members, show_all, text_of};
use crate::lower::Sense;
use crate::report::list;

/// Words of an effect that only say what kind of thing follows, which its noun says too.
const KINDS_OF_ARGUMENT: [&str; 6] = ["company", "private", "train", "trains", "tile", "phase"];

impl English<'_> {
    pub(super) fn effects(&self, statements: &[Statement]) -> Vec<Passage> {
        let mut passages = Vec::new();
        let (mut last_keyword, mut last_answer) = ("", None);
        for statement in statements {
            last_answer = match (statement.keyword(), statement.rest()) {
                (Some("when"), [test]) => self.foregone(test),
                (Some("otherwise"), _) => last_answer.map(|holds: bool| !holds),
                (Some("call"), [call]) if self.does_nothing(call) => Some(false),
                _ => None,
            };
            if let Some(holds) = last_answer {
                passages.extend(self.effects(if holds { statement.body() } else { &[] }));
                continue;
            }
            // An `otherwise` may run on from a payment or a question.
            let parting = statement.items.iter().position(|item| item.word() == Some("otherwise"));
            let (first, otherwise) = statement.items.split_at(parting.unwrap_or(statement.items.len()));
            if let Some(keyword) = first.first() {
                passages.push(self.effect(first, if otherwise.is_empty() { statement.body() } else { &[] }));
                last_keyword = keyword.word().unwrap_or_default();
            }
            if let [_, rest @ ..] = otherwise {
                passages.push(self.otherwise(last_keyword, rest, statement.body()));
            }
        }
        passages
    }

    /// Whether a call is of a procedure that is empty in this variant.
    fn does_nothing(&self, call: &Expr) -> bool {
        let name = call.children().first().map_or(call.word(), |head| head.word());
        let index = self.title.entries(Kind::Procedure).position(|entry| Some(entry.id) == name);
        let written =
            index.filter(|_| self.variant.is_some()).and_then(|it| self.given(Some((Kind::Procedure, it)), "do"));
        written.and_then(|written| written.body.as_ref()).is_some_and(Vec::is_empty)
    }

    /// A heading with its effects, on one line if there is only one.
    fn block(&self, heading: &str, body: &[Statement]) -> Passage {
        match self.effects(body).as_slice() {
            [] => format!("{heading}: nothing happens").into(),
            [only] if only.parts.is_empty() => format!("{heading}: {}", only.line).into(),
            several => Passage::under(format!("{heading}:"), several.to_vec()),
        }
    }

    fn otherwise(&self, after: &str, rest: &[Expr], body: &[Statement]) -> Passage {
        match (after, rest) {
            ("ask", [_, test]) => {
                self.block(&format!("passing is allowed if {}, and then", self.condition(test)), body)
            }
            ("ask", _) if body.is_empty() => "passing is allowed".to_owned().into(),
            ("ask", _) => self.block("passing is allowed, and then", body),
            ("pay", _) => self.block("if that cannot be paid", body),
            _ => self.block("otherwise", body),
        }
    }

    fn effect(&self, items: &[Expr], body: &[Statement]) -> Passage {
        match (items[0].word().unwrap_or_default(), &items[1..]) {
            (_, [becomes, value @ ..]) if becomes.word() == Some("becomes") => self.change(&items[0], value).into(),
            ("when", [test]) => self.block(&format!("if {}", self.condition(test)), body),
            ("repeat", [_, test]) => self.block(&format!("repeat until {}", self.condition(test)), body),
            (order @ ("each" | "shuffle" | "pick"), [among]) => {
                let (name, among) = binder(among);
                let (name, among) = (spaced(name.unwrap_or_default()), self.list_named(among));
                let heading = match order {
                    "each" => format!("for each {name} among {among}"),
                    "shuffle" => format!("for each {name} among {among}, in random order"),
                    _ => format!("for one {name} at random among {among}"),
                };
                self.block(&heading, body)
            }
            ("let", [name, test]) if self.is_condition(test) || matches!(test.word(), Some("yes" | "no")) => {
                let name = spaced(name.word().unwrap_or_default());
                match test.word() {
                    Some("yes") => format!("“{name}” holds at first"),
                    Some("no") => format!("“{name}” does not hold at first"),
                    _ => format!("“{name}” holds if at this point {}", self.condition(test)),
                }
                .into()
            }
            ("let", [name, value]) => {
                format!("let the {} be {}", spaced(name.word().unwrap_or_default()), self.value(value)).into()
            }
            ("call", [call]) => self.procedure_call(call).into(),
            ("say", texts) => {
                let text = texts.iter().filter_map(text_of).collect::<Vec<_>>().join(" ");
                format!("announce “{}”", self.quoted(&text)).into()
            }
            ("ask", [who, question, _, answers @ ..]) => {
                let answers: Vec<_> = members(answers).into_iter().map(|answer| self.answer(answer)).collect();
                let question = self.quoted(text_of(question).unwrap_or_default());
                let line = format!("ask {} “{question}”, for {}", self.value(who), list(&answers, "or"));
                if body.is_empty() { line.into() } else { self.block(&format!("{line}; after that"), body) }
            }
            _ => self.verb(items).unwrap_or_else(|| show_all(items)).into(),
        }
    }

    /// The list of an `each` or a choice, whose `where` may speak of the member by its name.
    pub(super) fn list_named(&self, among: &Expr) -> String {
        match &among.kind {
            ExprKind::Binary(Operator::Where, among, test) if self.noun_of_it(test) == "one" => {
                format!("{} for which {}", self.value(among), self.condition(test))
            }
            _ => self.value(among),
        }
    }

    fn change(&self, target: &Expr, value: &[Expr]) -> String {
        match value {
            [answer] if self.is_condition(target) && answer.word() == Some("yes") => {
                format!("from now on, {}", self.condition(target))
            }
            [answer] if self.is_condition(target) && answer.word() == Some("no") => {
                let denied = Expr { kind: ExprKind::Not(target.clone().into()), span: target.span };
                format!("from now on, {}", self.condition(&denied))
            }
            [test] if self.is_condition(target) => {
                format!("from now on, {} if and only if {}", self.condition(target), self.condition(test))
            }
            _ => format!("set {} to {}", self.value(target), self.values(value, "and")),
        }
    }

    fn procedure_call(&self, call: &Expr) -> String {
        let (head, given) = match &call.kind {
            ExprKind::Call(head, given) => (&**head, given.as_slice()),
            _ => (call, &[][..]),
        };
        let given = if given.is_empty() { String::new() } else { format!(" for {}", self.values(given, "and")) };
        format!(
            "carry out {}{given}",
            self.named(Kind::Procedure, head).unwrap_or_else(|| show_all(std::slice::from_ref(head)))
        )
    }

    fn answer(&self, answer: &Expr) -> String {
        let built_in = || format!("a move of the kind “{}”", spaced(answer.word().unwrap_or_default()));
        self.named(Kind::Action, answer).map_or_else(built_in, |action| format!("the move {action}"))
    }

    fn named(&self, kind: Kind, name: &Expr) -> Option<String> {
        let name = Name::of(name)?;
        Some(self.row(kind, self.title.entries(kind).position(|entry| entry.id == name.text)?))
    }

    fn verb(&self, items: &[Expr]) -> Option<String> {
        let mut verbs = self.title.settings.family.verbs();
        let (wording, given) = verbs.find_map(|verb| Some((verb.wording, match_wording(verb.wording, items)?)))?;
        let is_last = |place: usize| place + 1 == given.len();
        let argument = |(place, it): (usize, &&Expr)| if is_last(place) { self.value(it) } else { self.operand(it) };
        let arguments: Vec<_> = given.iter().enumerate().map(argument).collect();
        if let Some(phrase) = phrases::of_effect(wording) {
            return Some(fill(phrase, &arguments).replace("in city the city", "in the city"));
        }
        let (parts, mut arguments): (Vec<_>, _) = (wording.split(' ').collect(), arguments.into_iter());
        let is_hole = |part: &str| part.starts_with(char::is_uppercase);
        // A count that is no figure comes last: "move shares of … to …, as many as …".
        let is_worked_out = |count: &Expr| !matches!(self.sense_of(count), Some(Sense::Literal(..)));
        let count = wording.starts_with("move NUMBER shares").then(|| given[0]).filter(|&it| is_worked_out(it));
        let word = |(place, (part, item)): (usize, (&&str, &Expr))| match parts.get(place + 1) {
            _ if is_hole(part) => arguments.next().filter(|_| count.is_none() || place != 1),
            Some(next) if is_hole(next) && KINDS_OF_ARGUMENT.contains(part) => None,
            _ => item.word().map(String::from),
        };
        let words = parts.iter().zip(items).enumerate().filter_map(word).collect::<Vec<_>>().join(" ");
        Some(count.map_or(words.clone(), |count| format!("{words}, as many as {}", self.value(count))))
    }
}
