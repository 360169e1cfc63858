//! Reads the statements of an example.

use railspec_dsl::{Expr, ExprKind, Operator, Span, Statement};
use railspec_engine::formula::{Scalar, Type};
use railspec_engine::model::Kind;
use railspec_engine::{Family, PlayerId, Rule, Variant, limits};

use super::{AnySetup, AnyWish, Either, Example, Figure, Line, LineKind, Naming, Saying};
use crate::input::syntax::{Name, is_comma, members, show, show_all, text_of};
use crate::lower::Lowering;
use crate::lower::typing::{Typed, Typer};
use crate::report::{Code, Diagnostic, suggest};

/// The statements that come before the play.
const HEADINGS: [&str; 5] = ["players", "options", "seed", "show", "given"];

pub(crate) fn lower(lowering: &mut Lowering, statements: &[Statement]) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for statement in statements.iter().filter(|statement| !statement.broken && statement.keyword() == Some("example")) {
        let Some(example) = Typer::new(lowering, Vec::new(), "example".into()).example(statement, true) else {
            continue;
        };
        if let Some(first) = examples.iter().find(|other| other.name == example.name) {
            lowering.report(Diagnostic::duplicate("this example", example.span, first.span));
        }
        examples.push(example);
    }
    examples
}

impl Typer<'_> {
    /// Without `named` players, the set-up has none yet.
    pub(super) fn example(&mut self, statement: &Statement, named: bool) -> Option<Example> {
        let (name, span) = (self.caption(statement), statement.span);
        statement.block.as_ref()?;
        let heading =
            |word: &str| statement.body().iter().filter(move |line| line.keyword() == Some(word)).collect::<Vec<_>>();
        for pair in HEADINGS.map(heading).iter().filter(|found| found.len() > 1) {
            self.lowering.report(Diagnostic::duplicate("this", pair[1].span, pair[0].span));
        }
        let [players, options, seed, shown, given] = HEADINGS.map(|word| heading(word).first().copied());
        for line in [players, options, seed, shown, given].into_iter().flatten() {
            let is_given = line.keyword() == Some("given");
            if line.broken {
                return None;
            } else if line.table.is_some() || line.block.is_some() != is_given || line.rest().is_empty() != is_given {
                let help = "`given` takes only a block; `players`, `options`, `seed` and `show` take only their values";
                return self.fail(Code::Malformed, line.span, "this line has the wrong shape for an example", help);
            }
        }
        let players = match players {
            Some(players) => self.players(players)?,
            None if named => {
                let help = "name them first, as in `players Ann Bob Cy`";
                return self.fail(Code::MissingField, span, "this example has no `players`", help);
            }
            None => Vec::new(),
        };
        let options: Vec<_> =
            options.iter().flat_map(|line| members(line.rest())).map(|option| self.scalar(option)).collect();
        let seed =
            seed.map_or(Some(0), |line| self.one_expr(line.rest(), line.span, false).and_then(|seed| self.seed(&seed)));
        let shown: Vec<_> = shown
            .iter()
            .flat_map(|line| line.rest())
            .filter(|item| !is_comma(item))
            .map(|item| self.figure(item, None))
            .collect();
        // Prices, sizes and tiles are those of the variant that is played.
        let chosen: Vec<_> = options.iter().flatten().copied().collect();
        let title = &mut self.lowering.title;
        let variant = Variant::new(title, players.len(), &chosen).ok();
        let played = variant.filter(|it| named && title.is_changed_by(it)).map(|it| title.with_variant(&it));
        let base = played.map(|played| std::mem::replace(title, played));
        let position = given.map_or(Some(Vec::new()), |given| match self.family() {
            Family::Eighteen => Some(self.given(given)?.into_iter().map(Either::Eighteen).collect()),
            Family::Boom => Some(self.boom_given(given)?.into_iter().map(Either::Boom).collect()),
        });
        let lines =
            self.lines(statement.body().iter().filter(|line| !HEADINGS.contains(&line.keyword().unwrap_or_default())));
        if let Some(base) = base {
            self.lowering.title = base;
        }
        let lines = lines?;
        let setup = AnySetup {
            players,
            options: options.into_iter().collect::<Option<_>>()?,
            seed: seed?,
            position: position?,
        };
        if !asserts_something(&lines) {
            return self.fail(
                Code::MissingField,
                span,
                format!("this {} expects nothing", self.purpose),
                "add an `expect` or a `refuse` with the rule book's figures",
            );
        }
        Some(Example {
            name: name?,
            span,
            setup,
            given: given.map_or(span, |given| given.span),
            shown: shown.into_iter().collect::<Option<_>>()?,
            lines,
        })
    }

    /// A seed is no amount, and can be as large as a game's.
    fn seed(&mut self, expr: &Expr) -> Option<u64> {
        expr.word().and_then(|digits| digits.parse().ok()).or_else(|| self.money(expr).map(|seed| seed as u64))
    }

    /// The words in quotes after `example` or `step`.
    pub(super) fn caption(&mut self, statement: &Statement) -> Option<String> {
        match (statement.rest(), &statement.block) {
            ([text], Some(_)) if text_of(text).is_some() => text_of(text).map(String::from),
            _ => self.fail(
                Code::Malformed,
                statement.span,
                "this needs a name in quotes, and a block",
                "for example `step \"Two tiles\" { … }`",
            ),
        }
    }

    fn players(&mut self, line: &Statement) -> Option<Vec<String>> {
        let names: Option<Vec<_>> = members(line.rest()).into_iter().map(Name::of).collect();
        let Some(names) = names.filter(|names| (1..=limits::PLAYERS).contains(&names.len())) else {
            return self.fail(
                Code::Malformed,
                line.span,
                "the players are a list of names",
                "for example `players Ann Bob Cy`",
            );
        };
        for (name, seat) in names.iter().zip(0..) {
            let is_row = [Kind::Company, Kind::Private, Kind::Card, Kind::Resource]
                .into_iter()
                .any(|kind| self.lowering.names.find(kind, &name.text).is_some());
            let is_word =
                crate::lower::typing::is_taken(self.family(), railspec_engine::model::Owner::Game, &name.text);
            if is_row || is_word || self.named.iter().any(|(other, _)| *other == name.text) {
                return self.fail(
                    Code::BadName,
                    name.span,
                    format!("`{}` means something already", name.text),
                    "name each player, as in `players Ann Bob Cy`",
                );
            }
            self.named.push((name.text.clone(), Typed::constant(PlayerId(seat).value(), Type::Player)));
        }
        Some(names.into_iter().map(|name| name.text).collect())
    }

    fn lines<'s>(&mut self, statements: impl Iterator<Item = &'s Statement>) -> Option<Vec<Line>> {
        let lines: Vec<_> =
            statements.map(|statement| if statement.broken { None } else { self.line(statement) }).collect();
        Some(lines.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn line(&mut self, statement: &Statement) -> Option<Vec<Line>> {
        let (keyword, rest, span) = (statement.keyword().unwrap_or_default(), statement.rest(), statement.span);
        let has_wrong_block = statement.block.is_some() != matches!(keyword, "step" | "aside");
        let is_named_aside = keyword == "aside" && !rest.is_empty();
        if statement.table.is_some() || has_wrong_block || is_named_aside {
            let help = suggest(keyword, ["step", "aside", "given"], "blocks of an example");
            return self.fail(Code::Malformed, span, "this line has the wrong shape for an example", help);
        }
        let kind = match keyword {
            "step" => {
                let (name, lines) = (self.caption(statement), self.lines(statement.body().iter()));
                LineKind::Step(name?, lines?)
            }
            "aside" => LineKind::Aside(self.lines(statement.body().iter())?),
            "until" => {
                LineKind::Until(self.one_expr(rest, span, false).and_then(|test| self.figure(&test, Some(Type::Flag)))?)
            }
            "refuse" => self.refusal(rest, span)?,
            "accept" => LineKind::Accept(self.any_wish(rest, span)?),
            "expect" => return self.expectations(rest, span),
            "says" | "instead" | "because" if self.purpose != "erratum" => {
                let help = "write `expect` for what is so, or make this an `erratum` if its source is wrong";
                return self.fail(Code::Malformed, span, format!("only an erratum has `{keyword}`"), help);
            }
            "says" | "instead" => match (keyword, rest.first().and_then(Expr::word)) {
                ("says", Some(verdict @ ("accept" | "refuse"))) => {
                    LineKind::Says(Saying::Legal(self.any_wish(&rest[1..], span)?, verdict == "accept"))
                }
                ("says", _) => LineKind::Says(Saying::Holds(self.expectations(rest, span)?)),
                (_, Some("accept")) => LineKind::Accept(self.any_wish(&rest[1..], span)?),
                (_, Some("refuse")) => self.refusal(&rest[1..], span)?,
                _ => return self.expectations(rest, span),
            },
            _ => LineKind::Move(self.any_wish(&statement.items, span)?),
        };
        Some(vec![Line { span, text: show_all(&statement.items), kind }])
    }

    fn any_wish(&mut self, items: &[Expr], span: Span) -> Option<AnyWish> {
        match self.family() {
            Family::Eighteen => self.wish(items, span).map(Either::Eighteen),
            Family::Boom => self.boom_action(items, span).map(Either::Boom),
        }
    }

    fn refusal(&mut self, items: &[Expr], span: Span) -> Option<LineKind> {
        let parts = match items {
            [wish @ .., because, code] if because.word() == Some("because") => Name::of(code).map(|code| (wish, code)),
            _ => None,
        };
        let Some((wish, code)) = parts else {
            return self.fail(
                Code::Malformed,
                span,
                "a refusal must name its rule",
                "end it with `because` and a code, such as `because reserved`",
            );
        };
        let wish = self.any_wish(wish, span);
        let rules = self.family().keywords(Rule::KEYWORDS).map(|(_, code, _)| code);
        let known: Vec<_> = rules.chain(self.lowering.names.of(Kind::Forbid)).collect();
        if !known.contains(&code.text.as_str()) {
            let help = suggest(&code.text, known, "rules");
            return self.fail(Code::UnknownName, code.span, format!("no rule is called `{}`", code.text), help);
        }
        Some(LineKind::Refuse(wish?, code.text))
    }

    fn expectations(&mut self, items: &[Expr], span: Span) -> Option<Vec<Line>> {
        let read = |items| self.one_expr(items, span, false).and_then(|test| self.expectation(&test));
        items.split(is_comma).map(read).collect::<Vec<_>>().into_iter().collect()
    }

    /// `NR.name == "North Road"` or `"North" in NR.name`. Formulas have no text, so each is a whole expectation of its own.
    fn naming(&mut self, row: &Expr, text: &str, whole: bool, test: &Expr) -> Option<Line> {
        let figure = self.figure(row, None)?;
        if figure.tree.list || !matches!(figure.tree.ty, Type::Row(_)) {
            let help = "say what kind of thing it is, as in `train(4).name` or `company(NR).name`";
            return self.fail(Code::WrongType, row.span, format!("`{}` has no name", figure.text), help);
        }
        Some(Line {
            span: test.span,
            text: show(test),
            kind: LineKind::Named(Naming { row: figure, text: text.into(), whole }),
        })
    }

    fn expectation(&mut self, test: &Expr) -> Option<Line> {
        if let ExprKind::Binary(operator @ Operator::Equal, name, text)
        | ExprKind::Binary(operator @ Operator::In, text, name) = &test.kind
            && let (ExprKind::Member(row, member), Some(text)) = (&name.kind, text_of(text))
            && member.word() == Some("name")
        {
            return self.naming(row, text, *operator == Operator::Equal, test);
        }
        let figure = self.figure(test, Some(Type::Flag))?;
        let sides = match &test.kind {
            ExprKind::Binary(Operator::Equal, left, right) => {
                let (found, wanted) = self.pair(left, right, None)?;
                if found.is_whole() && wanted.is_whole() {
                    Some([self.figure_of(found, left)?, self.figure_of(wanted, right)?])
                } else {
                    None
                }
            }
            _ => None,
        };
        Some(Line { span: test.span, text: show(test), kind: LineKind::Expect(figure, sides) })
    }

    fn figure(&mut self, expr: &Expr, wanted: Option<Type>) -> Option<Figure> {
        let typed = match wanted {
            Some(ty) => Typed::single(self.single(expr, ty)?, ty),
            None => self.whole(expr, None)?,
        };
        self.figure_of(typed, expr)
    }

    fn figure_of(&mut self, typed: Typed, expr: &Expr) -> Option<Figure> {
        Some(Figure { text: show(expr), tree: self.tree(typed, expr.span)? })
    }
}

fn asserts_something(lines: &[Line]) -> bool {
    lines.iter().any(|line| match &line.kind {
        LineKind::Step(_, inner) | LineKind::Aside(inner) => asserts_something(inner),
        kind => matches!(kind, LineKind::Expect(..) | LineKind::Refuse(..) | LineKind::Named(..) | LineKind::Accept(_)),
    })
}
