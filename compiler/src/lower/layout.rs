//! Stops, track, terrain and barriers.

use railspec_dsl::{Expr, ExprKind, Span, Statement};
use railspec_engine::formula::{Money, Scalar, Type};
use railspec_engine::model::{Banks, Color, Kind, Layout, Orientation, Stop, StopKind, TerrainCost};
use railspec_engine::{PhaseId, limits};

use crate::input::syntax::{is_comma, members, show, text_of};
use crate::lower::typing::Typer;
use crate::report::{Code, Diagnostic, list};

/// How sides are named: by compass on a hex, and from 0 to 5 on a tile, which turns.
pub(crate) type Compass = Option<Orientation>;

impl Typer<'_> {
    pub(crate) fn scalar<T: Scalar>(&mut self, expr: &Expr) -> Option<T> {
        T::from_value(self.constant(expr, T::TYPE)?)
    }

    pub(crate) fn number_within(&mut self, expr: &Expr, low: usize, high: usize) -> Option<usize> {
        let number = usize::try_from(self.constant(expr, Type::Number)?).ok();
        number.filter(|number| (low..=high).contains(number)).or_else(|| {
            self.fail(
                Code::OutOfRange,
                expr.span,
                format!("`{}` is out of range", show(expr)),
                format!("write a number from {low} to {high}"),
            )
        })
    }

    pub(crate) fn money(&mut self, expr: &Expr) -> Option<Money> {
        self.number_within(expr, 0, limits::NUMBER as usize).map(|amount| amount as Money)
    }

    /// Distinct sides, of which there must be at least one.
    pub(crate) fn sides(&mut self, items: &[Expr], compass: Compass, span: Span) -> Option<Vec<u8>> {
        let names = compass.map_or(["0", "1", "2", "3", "4", "5"], Orientation::sides);
        let help = format!("the sides here are {}, clockwise", list(&names, "and"));
        let items = members(items);
        let mut sides = Vec::new();
        for item in &items {
            match names.iter().position(|&name| item.word() == Some(name)).map(|side| side as u8) {
                None if item.word() == Some("all") && items.len() == 1 => sides.extend(0..6),
                None => {
                    return self.fail(
                        Code::UnknownName,
                        item.span,
                        format!("no side is called `{}`", show(item)),
                        help,
                    );
                }
                Some(side) => match sides.iter().position(|&earlier| earlier == side) {
                    Some(first) => {
                        let help =
                            "one of the two probably stands for another side: compare them with what is printed".into();
                        let twice = Diagnostic::duplicate("this side", item.span, items[first].span);
                        self.lowering.report(Diagnostic { help, ..twice });
                        return None;
                    }
                    None => sides.push(side),
                },
            }
        }
        if sides.is_empty() { self.fail(Code::Malformed, span, "the sides are missing", help) } else { Some(sides) }
    }

    pub(super) fn twice<T>(&mut self, what: &str, span: Span, first: Span) -> Option<T> {
        self.lowering.report(Diagnostic::duplicate(what, span, first));
        None
    }

    pub(super) fn layout(&mut self, parts: &[Statement], compass: Compass) -> Option<Layout> {
        let mut layout = Layout::default();
        let stop_kind =
            |part: &Statement| StopKind::ALL.iter().copied().find(|kind| Some(kind.word()) == part.keyword());
        let stops: Vec<_> = parts.iter().filter_map(|part| Some((part, stop_kind(part)?))).collect();
        if let Some((extra, _)) = stops.get(limits::STOPS) {
            return self.fail(
                Code::OutOfRange,
                extra.span,
                "there are too many stops here",
                format!("a hex holds at most {}", limits::STOPS),
            );
        }
        let read: Vec<_> = stops.iter().map(|&(part, kind)| self.stop(kind, part, compass)).collect();
        let mut drawn = Vec::new();
        let joined: Vec<_> =
            parts.iter().map(|part| self.track(part, compass, stops.len(), &mut layout, &mut drawn)).collect();
        layout.stops = read.into_iter().collect::<Option<_>>()?;
        joined.into_iter().collect::<Option<()>>()?;
        self.side_marks(parts, compass, &mut layout)?;
        Some(layout)
    }

    /// `track 0 3`, `junction 0 2 4`, `link 1 2` or `stub s`. `drawn` has the place of each piece of track so far.
    fn track(
        &mut self,
        part: &Statement,
        compass: Compass,
        stops: usize,
        layout: &mut Layout,
        drawn: &mut Vec<Span>,
    ) -> Option<()> {
        let (keyword, span) = (part.keyword()?, part.span);
        if part.block.is_some() || part.table.is_some() {
            return self.fail(
                Code::Malformed,
                span,
                format!("`{keyword}` takes no block"),
                "write all of it on one line",
            );
        }
        match (keyword, part.rest()) {
            ("link", [a, b]) if stops > 1 && a.word() != b.word() => {
                let (a, b) = (self.number_within(a, 1, stops)?, self.number_within(b, 1, stops)?);
                layout.links.push((a as u8 - 1, b as u8 - 1));
            }
            ("link", _) => {
                return self.fail(
                    Code::Malformed,
                    span,
                    "a link joins two stops",
                    "count them from 1, as in `link 1 2`",
                );
            }
            ("stub", sides) => layout.stubs.extend(self.sides(sides, compass, span)?),
            ("track" | "junction", sides) => {
                let sides = self.sides(sides, compass, span)?;
                if sides.len() < 2 || sides.len() > 2 && keyword == "track" {
                    let help = "`track` joins two sides, and `junction` joins every one of its sides to every other";
                    return self.fail(
                        Code::Malformed,
                        span,
                        format!("this `{keyword}` has {} sides", sides.len()),
                        help,
                    );
                }
                let pairs = sides
                    .iter()
                    .enumerate()
                    .flat_map(|(at, &a)| sides[at + 1..].iter().map(move |&b| (a.min(b), a.max(b))));
                for pair in pairs {
                    if let Some(first) = layout.track.iter().position(|&earlier| earlier == pair) {
                        return self.twice("this track", span, drawn[first]);
                    }
                    layout.track.push(pair);
                    drawn.push(span);
                }
            }
            _ => {}
        }
        Some(())
    }

    /// `city "Name" 20 for D 100 slots 2 to 0 2`, of which every part but the first word is optional.
    fn stop(&mut self, kind: StopKind, part: &Statement, compass: Compass) -> Option<Stop> {
        let mut stop = Stop::new(kind);
        let mut rest = part.rest();
        if let Some(name) = rest.first().and_then(text_of) {
            (stop.name, rest) = (name.into(), &rest[1..]);
        }
        if let Some(value) = rest.first().filter(|item| !matches!(item.word(), Some("for" | "slots" | "to"))) {
            self.stop_value(&mut stop, value)?;
            rest = &rest[1..];
        }
        let mut given: Vec<(String, Span)> = Vec::new();
        while let Some((word, after)) = rest.split_first() {
            rest = match (word.word(), after) {
                (Some("for"), [train, value, rest @ ..]) => {
                    given.push((format!("the value for `{}`", show(train)), word.span));
                    stop.by_train.push((self.scalar(train)?, self.money(value)?));
                    rest
                }
                (Some("slots"), [count, rest @ ..]) if kind != StopKind::Town => {
                    given.push(("`slots`".into(), word.span));
                    stop.slots = self.number_within(count, 0, limits::STATIONS)? as u8;
                    rest
                }
                (Some("to"), sides) => {
                    stop.sides = self.sides(sides, compass, word.span)?;
                    &[]
                }
                _ => {
                    let help = format!(
                        "write `{} VALUE slots N to SIDES`, leaving out what is not needed; a town has no slots",
                        kind.word()
                    );
                    return self.fail(
                        Code::Malformed,
                        word.span,
                        format!("`{}` cannot stand here in a stop", show(word)),
                        help,
                    );
                }
            };
        }
        for (at, (what, span)) in given.iter().enumerate() {
            if let Some(&(_, first)) = given[..at].iter().find(|(earlier, _)| earlier == what) {
                return self.twice(what, *span, first);
            }
        }
        stop.sides.sort_unstable();
        Some(stop)
    }

    fn stop_value(&mut self, stop: &mut Stop, value: &Expr) -> Option<()> {
        let ExprKind::Cases(cases) = &value.kind else {
            stop.value = self.money(value)?;
            return Some(());
        };
        let first = cases.iter().flat_map(|case| &case.keys).next().and_then(Expr::word).unwrap_or_default();
        let is_color = Color::ALL.iter().any(|color| color.word() == first);
        if !is_color && self.lowering.names.find(Kind::Phase, first).is_some() {
            for (phase, amount) in self.pairs(value, PhaseId::TYPE)? {
                stop.by_phase.push((PhaseId::from_value(phase)?, self.money(&amount)?));
            }
            return Some(());
        }
        for (color, amount) in self.pairs(value, Color::TYPE)? {
            stop.by_color.push((Color::from_value(color)?, self.money(&amount)?));
        }
        Some(())
    }

    /// `(4 5 6: 300)`, as each key with what it has.
    pub(crate) fn pairs(&mut self, expr: &Expr, keys: Type) -> Option<Vec<(i64, Expr)>> {
        let ExprKind::Cases(cases) = &expr.kind else {
            return self.fail(
                Code::WrongType,
                expr.span,
                "pairs are needed here",
                "write them in brackets, as in `(a: 1, b c: 2)`",
            );
        };
        let (mut pairs, mut sound) = (Vec::<(i64, Span, Expr)>::new(), true);
        for (key, value) in cases.iter().flat_map(|case| case.keys.iter().map(|key| (key, &case.value))) {
            let Some(constant) = self.constant(key, keys) else {
                sound = false;
                continue;
            };
            if let Some(&(_, first, _)) = pairs.iter().find(|pair| pair.0 == constant) {
                return self.twice(&format!("`{}`", show(key)), key.span, first);
            }
            pairs.push((constant, key.span, value.clone()));
        }
        sound.then(|| pairs.into_iter().map(|(key, _, value)| (key, value)).collect())
    }

    /// `water mountain 80`
    pub(super) fn terrain(&mut self, items: &[Expr], span: Span) -> Option<TerrainCost> {
        let Some((cost, kinds)) = items
            .split_last()
            .filter(|(cost, _)| !cost.word().is_some_and(|word| word.starts_with(char::is_alphabetic)))
        else {
            return self.fail(Code::Malformed, span, "this terrain has no cost", "for example `terrain water 40`");
        };
        let kinds: Vec<_> = kinds.iter().filter(|item| !is_comma(item)).map(|kind| self.scalar(kind)).collect();
        let cost = self.money(cost)?;
        Some(TerrainCost { kinds: kinds.into_iter().collect::<Option<_>>()?, cost })
    }

    /// `river sw w stops_with w`
    pub(super) fn banks(&mut self, items: &[Expr], compass: Compass, span: Span) -> Option<Banks> {
        let (barrier, bank, stops) = match items {
            [barrier, bank @ .., word, side] if word.word() == Some("stops_with") => (barrier, bank, Some(side)),
            [barrier, bank @ ..] => (barrier, bank, None),
            [] => {
                return self.fail(
                    Code::Malformed,
                    span,
                    "this does not name its barrier",
                    "for example `barrier river w sw`",
                );
            }
        };
        let (barrier, bank) = (self.scalar(barrier), self.sides(bank, compass, span));
        let stops_with = match stops {
            Some(side) => Some(self.sides(std::slice::from_ref(side), compass, span)?[0]),
            None => None,
        };
        Some(Banks { id: barrier?, bank: bank?, stops_with })
    }
}
