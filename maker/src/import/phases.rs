//! The phases. A file may have several rows for one, in no order, and need not say which train starts it.

use railspec_engine::model::Color;

use super::Findings;
use super::trains::Trains;
use crate::json::Node;
use crate::palette::Palette;
use crate::text::{Figure, Ids, numbers_in, table, word};

struct Phase<'a> {
    id: String,
    name: String,
    /// The row for ordinary companies, if there is one, and then the others.
    rows: Vec<Node<'a>>,
    train: Option<usize>,
    starts_on: Figure,
    color: Color,
    color_doubt: Option<String>,
}

pub(super) struct Phases<'a>(Vec<Phase<'a>>);

fn is_ordinary(row: &Node) -> bool {
    !row.get("minor").flag() && !row.get("company").exists()
}

impl<'a> Phases<'a> {
    pub(super) fn read(game: Node<'a>, trains: &Trains, palette: Palette, found: &mut Findings) -> Self {
        let mut named: Vec<(String, Vec<Node>)> = Vec::new();
        for row in game.get("phases").objects() {
            let name = row.get("name").words().unwrap_or_else(|| row.get("train").texts().join("/"));
            match named.iter_mut().find(|(known, _)| *known == name) {
                Some((_, rows)) => rows.push(row),
                None => named.push((name, vec![row])),
            }
        }
        let (mut phases, mut ids, mut place) = (Vec::new(), Ids::default(), None);
        for (name, mut rows) in named {
            rows.sort_by_key(|row| !is_ordinary(row));
            let (train, starts_on) = start(&name, &rows, trains, found);
            let tiles = rows[0].get("tiles").words().unwrap_or_default();
            let last = phases.last().map_or(Color::Yellow, |(_, phase): &(_, Phase)| phase.color);
            let known = palette.color(&tiles).filter(|&(color, _)| color != Color::White);
            let (color, color_doubt) = known.unwrap_or((last, Some(format!("the file has the colour `{tiles}`"))));
            // A phase that no train starts keeps its place.
            place = train.or(place);
            phases.push((place, Phase { id: ids.give(&name), name, rows, train, starts_on, color, color_doubt }));
        }
        phases.sort_by_key(|&(place, _)| place);
        let mut phases: Vec<_> = phases.into_iter().map(|(_, phase)| phase).collect();
        phases.iter_mut().take(1).for_each(|first| first.starts_on = Figure::default());
        Phases(phases)
    }

    pub(super) fn ids(&self) -> Vec<String> {
        self.0.iter().map(|phase| phase.id.clone()).collect()
    }

    pub(super) fn find(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|phase| phase.name == name).map(|phase| phase.id.as_str())
    }

    /// The phase that it is once a train has been bought.
    pub(super) fn during(&self, train: usize) -> Option<&str> {
        let started = self.0.iter().rfind(|phase| phase.train.is_some_and(|its| its <= train));
        started.or(self.0.first()).map(|phase| phase.id.as_str())
    }

    pub(super) fn wait_for(&self, train: &str) -> bool {
        self.0.iter().any(|phase| phase.starts_on.text == train)
    }

    /// The colours of tile, in the order in which they come.
    pub(super) fn colors(&self) -> Vec<Color> {
        let mut colors = Vec::new();
        for phase in &self.0 {
            colors.extend(Some(phase.color).filter(|color| !colors.contains(color)));
        }
        colors
    }

    /// The phase in which the privates close, and why if only its notes say so.
    pub(super) fn closing(&self) -> Option<Figure> {
        let closes = |row: &Node| row.get("events").get("close_companies").flag();
        let flagged: Vec<_> =
            self.0.iter().filter(|phase| phase.rows.iter().filter(|row| closes(row)).count() > 0).collect();
        let says = |row: &Node| {
            let closes =
                |note: &String| note.contains("private") && ["clos", "shut"].iter().any(|verb| note.contains(verb));
            row.get("notes").texts().iter().map(|note| note.to_lowercase()).any(|note| closes(&note))
        };
        let noted = || self.0.iter().find(|phase| phase.rows.iter().any(says));
        let assumed = |phase: &Phase| Figure::assumed(&phase.id, "the notes of that phase seem to say so");
        flagged.first().map(|phase| Figure::given(&phase.id)).or_else(|| noted().map(assumed))
    }

    pub(super) fn write(&self, trains: &Trains, found: &mut Findings) -> String {
        let buys = |phase: &&Phase| phase.rows.iter().filter(|row| row.get("buy_companies").flag()).count() > 0;
        let buying: Vec<_> = self.0.iter().filter(buys).map(|phase| phase.id.as_str()).collect();
        let green = self.0.iter().filter(|phase| phase.color == Color::Green).map(|phase| phase.id.as_str());
        if !buying.is_empty() && !green.eq(buying.iter().copied()) {
            let test = if let [only] = buying[..] {
                format!("phase == {only}")
            } else {
                format!("phase in ({})", buying.join(" "))
            };
            found.set("companies_buy_privates", Figure::given(test));
        }
        let rows = self.0.iter().map(|phase| {
            phase.note_other_rows(trains, found);
            let usual = match phase.color {
                Color::Yellow => 1,
                Color::Green => 2,
                _ => 3,
            };
            let rounds = phase.rows.iter().find_map(|row| Figure::read(row.get("rounds")));
            vec![
                ("id", Figure::given(&phase.id)),
                (
                    "name",
                    if phase.id == phase.name || word(&phase.name) != phase.id {
                        Figure::default()
                    } else {
                        Figure::prose(&phase.name)
                    },
                ),
                ("starts_on", phase.starts_on.clone()),
                ("train_limit", phase.limit()),
                ("tiles", Figure { text: phase.color.word().into(), why: phase.color_doubt.clone() }),
                ("rounds", rounds.unwrap_or(Figure::assumed(usual, "the rounds that are usual for the colour"))),
            ]
        });
        table("phases", &rows.collect::<Vec<_>>())
    }
}

/// The train that starts a phase.
fn start(name: &str, rows: &[Node], trains: &Trains, found: &mut Findings) -> (Option<usize>, Figure) {
    let stated =
        ["on", "train"].into_iter().flat_map(|key| rows.iter().map(move |row| row.get(key))).find(|it| it.exists());
    match (stated, trains.find(name)) {
        (Some(event), _) => trains.event(event, &format!("phase {name} starts on"), found),
        (None, Some(train)) => (Some(train), Figure::assumed(trains.id(train), "the train of its name starts it")),
        (None, None) => (None, Figure::default()),
    }
}

fn limit_of(row: Node) -> Figure {
    let written = row.get("limit").value.as_str().unwrap_or_default();
    let read = Figure::read(row.get("limit")).unwrap_or_default();
    let highest = numbers_in(written).into_iter().max();
    highest.map_or(read.clone(), |highest| Figure { text: highest.to_string(), ..read })
}

impl Phase<'_> {
    fn limit(&self) -> Figure {
        let usual = limit_of(self.rows[0]);
        let minor = self.rows[1..].iter().find(|row| row.get("minor").flag()).map(|&row| limit_of(row));
        match minor.filter(|minor| minor.text != usual.text && !minor.text.is_empty() && !usual.text.is_empty()) {
            Some(minor) => {
                let text = format!("(if company.minor then {} else {})", minor.text, usual.text);
                Figure { text, why: usual.why.or(minor.why) }
            }
            None => usual,
        }
    }

    /// Keeps the notes, and lets what only repeats the first row count as read.
    fn note_other_rows(&self, trains: &Trains, found: &mut Findings) {
        for row in &self.rows {
            found.keep(&format!("Phase {}", self.name), row.get("notes"));
            let repeated =
                ["on", "limit", "tiles", "rounds"].into_iter().filter(|&key| row.value[key] == self.rows[0].value[key]);
            repeated.filter(|_| !std::ptr::eq(row.value, self.rows[0].value)).for_each(|key| row.get(key).take());
            // Where `on` starts the phase, `train` only says whose card it is printed beside.
            let beside = row.get("train").items();
            beside
                .into_iter()
                .filter(|it| it.value.as_str().and_then(|name| trains.find(name)).is_some())
                .for_each(Node::take);
        }
    }
}
