//! What is printed on a hex or tile, and its `.rail` text.

use std::collections::BTreeMap;

use railspec_dsl::{Expr, ExprKind, Statement, is_word, quote};
use railspec_engine::model::{Color, Layout, StopKind, TerrainCost};
use railspec_engine::{Gauge, Rules};

use super::text::marked;

/// The names of a tile's sides. A hex has those of the compass.
pub(super) const NUMBERED: Sides = ["0", "1", "2", "3", "4", "5"];
pub(super) type Sides = [&'static str; 6];

/// As the engine's hexes and tiles, but with names in place of ids. Sides are numbered as the engine numbers them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Face {
    pub(super) name: String,
    pub(super) color: Color,
    pub(super) label: String,
    pub(super) other_labels: Vec<String>,
    pub(super) later_labels: Vec<(Color, String)>,
    pub(super) area: String,
    pub(super) group: String,
    pub(super) stops: Vec<Stop>,
    pub(super) track: Vec<(u8, u8)>,
    pub(super) links: Vec<(u8, u8)>,
    pub(super) stubs: Vec<u8>,
    /// The sides whose track is not of standard gauge, and those that have several lanes.
    pub(super) gauges: BTreeMap<u8, Gauge>,
    pub(super) lanes: BTreeMap<u8, u8>,
    pub(super) terminals: Vec<u8>,
    pub(super) terrain: Vec<String>,
    pub(super) cost: i64,
    pub(super) power_only: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stop {
    pub(super) kind: StopKind,
    pub(super) name: String,
    pub(super) value: i64,
    pub(super) by_color: Vec<(Color, i64)>,
    pub(super) by_phase: Vec<(String, i64)>,
    pub(super) by_train: Vec<(String, i64)>,
    pub(super) slots: u8,
    pub(super) sides: Vec<u8>,
}

/// Why the colour, and the stops and track, are only assumed.
#[derive(Clone, Default)]
pub(super) struct Doubts {
    pub(super) color: Option<String>,
    pub(super) layout: Vec<String>,
}

impl Face {
    pub(super) fn of(rules: &Rules, layout: &Layout, terrain: &TerrainCost) -> Face {
        let stops = layout.stops.iter().map(|stop| Stop {
            kind: stop.kind,
            name: stop.name.clone(),
            value: stop.value,
            by_color: stop.by_color.clone(),
            by_phase: stop.by_phase.iter().map(|&(phase, value)| (rules.phases[phase].id.clone(), value)).collect(),
            by_train: stop.by_train.iter().map(|&(train, value)| (rules.trains[train].id.clone(), value)).collect(),
            slots: stop.slots,
            sides: stop.sides.clone(),
        });
        let face = Face {
            stops: stops.collect(),
            track: layout.track.clone(),
            links: layout.links.clone(),
            stubs: layout.stubs.clone(),
            gauges: layout.gauges.iter().copied().collect(),
            lanes: layout.lanes.iter().copied().collect(),
            terminals: layout.terminals.clone(),
            terrain: terrain.kinds.iter().map(|&kind| rules.terrains[kind].id.clone()).collect(),
            cost: terrain.cost,
            ..Face::default()
        };
        face.in_order()
    }

    /// With each set sorted, so that equal faces compare equal.
    pub(super) fn in_order(mut self) -> Face {
        for pairs in [&mut self.track, &mut self.links] {
            pairs.iter_mut().for_each(|pair| *pair = (pair.0.min(pair.1), pair.0.max(pair.1)));
            pairs.sort_unstable();
            pairs.dedup();
        }
        for sides in self.stops.iter_mut().map(|stop| &mut stop.sides).chain([&mut self.stubs, &mut self.terminals]) {
            sides.sort_unstable();
            sides.dedup();
        }
        self
    }

    pub(super) fn has_exit(&self, side: u8) -> bool {
        self.stubs.contains(&side)
            || self.track.iter().any(|&(a, b)| a == side || b == side)
            || self.stops.iter().any(|stop| stop.sides.contains(&side))
    }

    pub(super) fn gauge(&self, side: u8) -> Gauge {
        self.gauges.get(&side).copied().unwrap_or(Gauge::Standard)
    }

    /// Its label, and then the others.
    pub(super) fn labels(&self) -> impl Iterator<Item = &String> {
        [&self.label].into_iter().filter(|label| !label.is_empty()).chain(&self.other_labels)
    }

    pub(super) fn set_labels(&mut self, labels: impl IntoIterator<Item = String>) {
        let mut labels = labels.into_iter();
        (self.label, self.other_labels) = (labels.next().unwrap_or_default(), labels.collect());
    }

    /// The sides of the plain track, if there are several ways and each side is joined to every other.
    pub(super) fn junction(&self) -> Option<Vec<u8>> {
        let sides: Vec<_> = (0..6).filter(|&side| self.track.iter().any(|&(a, b)| a == side || b == side)).collect();
        (sides.len() > 2 && self.track.len() == sides.len() * (sides.len() - 1) / 2).then_some(sides)
    }

    /// The statements of its block, but for its name.
    pub(super) fn statements(&self, names: Sides, doubts: &Doubts) -> Vec<String> {
        let sides = |sides: &[u8]| sides.iter().map(|&side| names[usize::from(side)]).collect::<Vec<_>>().join(" ");
        let label = |label: &String| if is_word(label) && label != "none" { label.clone() } else { quote(label) };
        let mut layout: Vec<_> = self.stops.iter().map(|stop| stop.statement(&sides(&stop.sides))).collect();
        match self.junction() {
            Some(all) => layout.push(format!("junction {}", sides(&all))),
            None => layout.extend(self.track.iter().map(|&(a, b)| format!("track {}", sides(&[a, b])))),
        }
        layout.extend(self.links.iter().map(|(a, b)| format!("link {} {}", a + 1, b + 1)));
        layout.extend((!self.stubs.is_empty()).then(|| format!("stub {}", sides(&self.stubs))));
        let marks = self.gauges.iter().map(|(&side, gauge)| (format!("gauge {}", gauge.word()), side));
        let marks = marks.chain(self.lanes.iter().map(|(&side, count)| (format!("lanes {count}"), side)));
        let mut marked_sides = BTreeMap::<_, Vec<_>>::new();
        for (mark, side) in marks.chain(self.terminals.iter().map(|&side| ("terminal".into(), side))) {
            marked_sides.entry(mark).or_default().push(side);
        }
        layout.extend(marked_sides.iter().map(|(mark, all)| format!("{mark} {}", sides(all))));
        if let Some(last) = layout.last_mut().filter(|_| !doubts.layout.is_empty()) {
            *last = marked(last.clone(), Some(&doubts.layout.join("; ")));
        }
        let is_usual = self.color == self.usual_color() && doubts.color.is_none() && names != NUMBERED;
        let later = self.later_labels.iter().map(|(color, it)| format!("{}: {}", color.word(), label(it)));
        let cost = self.terrain.iter().cloned().chain([self.cost.to_string()]).collect::<Vec<_>>().join(" ");
        let before = [
            (!is_usual).then(|| marked(self.color.word().into(), doubts.color.as_deref())),
            (!self.label.is_empty()).then(|| format!("label {}", label(&self.label))),
            (!self.other_labels.is_empty()).then(|| format!("other_labels {}", quote(&self.other_labels.join(" ")))),
            (!self.later_labels.is_empty()).then(|| format!("label ({})", later.collect::<Vec<_>>().join(", "))),
        ];
        let after = [
            (self.cost > 0 || !self.terrain.is_empty()).then(|| format!("terrain {cost}")),
            (!self.area.is_empty()).then(|| format!("area {}", quote(&self.area))),
            (!self.group.is_empty()).then(|| format!("group {}", quote(&self.group))),
            self.power_only.then(|| "power_only".into()),
        ];
        before.into_iter().flatten().chain(layout).chain(after.into_iter().flatten()).collect()
    }

    fn usual_color(&self) -> Color {
        if self.stops.iter().any(|stop| stop.kind == StopKind::Offboard) { Color::Red } else { Color::White }
    }

    /// All of it in one line, which [`Face::decode`] reads.
    pub(super) fn encode(&self) -> String {
        let name = (!self.name.is_empty()).then(|| format!("name {}", quote(&self.name)));
        name.into_iter().chain(self.statements(NUMBERED, &Doubts::default())).collect::<Vec<_>>().join("; ")
    }

    pub(super) fn decode(text: &str) -> Option<Face> {
        let parsed = railspec_dsl::parse(text, 0);
        Face::read(&parsed.statements).filter(|_| parsed.errors.is_empty())
    }

    /// Reads what [`Face::statements`] writes for a tile.
    pub(super) fn read(statements: &[Statement]) -> Option<Face> {
        let mut face = Face::default();
        for statement in statements {
            let (keyword, rest) = (statement.keyword()?, statement.rest());
            match (keyword, rest) {
                ("name", [name]) => face.name = text(name)?,
                ("group", [name]) => face.group = text(name)?,
                ("area", [name]) => face.area = text(name)?,
                ("label", [label]) if text(label).is_some() => face.label = text(label)?,
                ("label", [labels]) => face.later_labels = cases(labels, color, text)?,
                ("other_labels", [labels]) => {
                    face.other_labels = text(labels)?.split_whitespace().map(String::from).collect()
                }
                ("gauge", [gauge, all @ ..]) => {
                    let gauge = Gauge::ALL.iter().copied().find(|it| Some(it.word()) == gauge.word())?;
                    face.gauges.extend(sides(all)?.into_iter().map(|side| (side, gauge)));
                }
                ("lanes", [count, all @ ..]) => {
                    let count = small(count)?;
                    face.lanes.extend(sides(all)?.into_iter().map(|side| (side, count)));
                }
                ("terminal", _) => face.terminals = sides(rest)?,
                ("track" | "junction", _) => {
                    let sides = sides(rest)?;
                    face.track
                        .extend(sides.iter().flat_map(|&a| sides.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b));
                }
                ("link", [a, b]) => face.links.push((small(a)?.checked_sub(1)?, small(b)?.checked_sub(1)?)),
                ("stub", _) => face.stubs = sides(rest)?,
                ("terrain", [kinds @ .., cost]) => {
                    face.terrain = kinds.iter().map(|kind| kind.word().map(String::from)).collect::<Option<_>>()?;
                    face.cost = number(cost)?;
                }
                ("power_only", []) => face.power_only = true,
                _ => match StopKind::ALL.iter().find(|kind| kind.word() == keyword) {
                    Some(&kind) => face.stops.push(Stop::read(kind, rest)?),
                    None => face.color = color(&statement.items[0])?,
                },
            }
        }
        let stops = face.stops.len();
        face.links.iter().all(|&(a, b)| usize::from(a.max(b)) < stops).then(|| face.in_order())
    }
}

impl Stop {
    pub(super) fn new(kind: StopKind) -> Stop {
        Stop { kind, slots: (kind == StopKind::City).into(), ..Stop::default() }
    }

    fn statement(&self, sides: &str) -> String {
        let by_color = self.by_color.iter().map(|(color, value)| format!("{}: {value}", color.word()));
        let values: Vec<_> =
            by_color.chain(self.by_phase.iter().map(|(phase, value)| format!("{phase}: {value}"))).collect();
        let mut parts = vec![self.kind.word().to_owned()];
        parts.extend((!self.name.is_empty()).then(|| quote(&self.name)));
        match self.value {
            _ if !values.is_empty() => parts.push(format!("({})", values.join(", "))),
            0 => {}
            value => parts.push(value.to_string()),
        }
        parts.extend(self.by_train.iter().map(|(train, value)| format!("for {train} {value}")));
        parts.extend((self.slots != Stop::new(self.kind).slots).then(|| format!("slots {}", self.slots)));
        parts.extend((!sides.is_empty()).then(|| format!("to {sides}")));
        parts.join(" ")
    }

    fn read(kind: StopKind, mut rest: &[Expr]) -> Option<Stop> {
        let mut stop = Stop::new(kind);
        while let Some((first, after)) = rest.split_first() {
            rest = after;
            match (&first.kind, first.word(), after) {
                (ExprKind::Text(name), ..) => stop.name = name.clone(),
                (ExprKind::Cases(_), ..) => match cases(first, color, number) {
                    Some(values) => stop.by_color = values,
                    None => stop.by_phase = cases(first, text, number)?,
                },
                (_, Some("for"), [train, value, after @ ..]) => {
                    stop.by_train.push((train.word()?.into(), number(value)?));
                    rest = after;
                }
                (_, Some("slots"), [count, after @ ..]) => (stop.slots, rest) = (small(count)?, after),
                (_, Some("to"), _) => (stop.sides, rest) = (sides(after)?, &[]),
                _ => stop.value = number(first)?,
            }
        }
        Some(stop)
    }
}

fn text(item: &Expr) -> Option<String> {
    if let ExprKind::Text(text) | ExprKind::Word(text) = &item.kind { Some(text.clone()) } else { None }
}

fn number(item: &Expr) -> Option<i64> {
    item.word()?.parse().ok()
}

fn small(item: &Expr) -> Option<u8> {
    item.word()?.parse().ok()
}

fn sides(items: &[Expr]) -> Option<Vec<u8>> {
    items.iter().map(|item| small(item).filter(|&side| side < 6)).collect()
}

fn color(item: &Expr) -> Option<Color> {
    Color::ALL.iter().copied().find(|color| Some(color.word()) == item.word())
}

fn cases<K, V>(item: &Expr, key: fn(&Expr) -> Option<K>, read: fn(&Expr) -> Option<V>) -> Option<Vec<(K, V)>> {
    let ExprKind::Cases(cases) = &item.kind else { return None };
    cases.iter().map(|case| Some((key(case.keys.first()?)?, read(&case.value)?))).collect()
}
