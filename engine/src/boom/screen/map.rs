//! The map of a game of the family `boom`.

use crate::boom::View;
use crate::core::PlayerId;
use crate::frontend::draw::grid::Grid;
use crate::frontend::draw::svg::{Font, INK, Layer, OUTLINE, PALETTE, Point, at};
use crate::ids::*;
use crate::model::{Hex, Role, Row, Site, Title};

/// The ground, from the cheapest hexes to the dearest.
const GROUND: [&str; 5] = ["#e3efc8", "#cfe0a8", "#e2d29c", "#cbb088", "#b0977a"];
const HALO: &str = "#fffdf5";

pub(super) fn player_color(player: PlayerId) -> &'static str {
    PALETTE[player.index() % PALETTE.len()]
}

/// The map as it is printed or, with a position, with its pieces and the cities that cards ask for. `problems` are
/// hexes to mark, each with what is wrong there.
pub fn network_map(title: &Title, position: Option<View>, problems: &[(HexId, String)]) -> String {
    let (orientation, hexes) = (title.settings.orientation, title.hexes.in_play());
    let grid = Grid::new(orientation, title.settings.letters, hexes.clone().map(|(_, hex)| hex.id.as_str()));
    let cheapest = hexes.clone().map(|(_, hex)| hex.cost).min().unwrap_or(0);
    let [mut ground, mut lines, mut marks, mut top] = <[Layer; 4]>::default();
    for (id, hex) in hexes {
        let Some(center) = grid.center(&hex.id) else { continue };
        let color = GROUND[(hex.cost - cheapest + 1).clamp(0, 4) as usize];
        ground.polygon(orientation.corners(1.0).map(|corner| center + corner), color, r##"stroke="#6f6a5c""##);
        let effects = title.notes.wording(Row::Hex(id), "do", position.map(|view| view.rules().variant()));
        let mut face = printed(title, hex, effects);
        if let Some(view) = position {
            pieces(view, id, &grid, &mut face, &mut lines);
        }
        marks.add(center, &face);
        let note = format!("{} {}\n{effects}", hex.id, hex.name);
        grid.target(&mut top, &hex.id, note.trim(), problems.iter().filter(|it| it.0 == id).map(|it| it.1.as_str()));
    }
    [lines, marks, top].iter().for_each(|layer| ground.add(Point::ZERO, layer));
    grid.picture(&format!("The map of {}", title.name), ground)
}

fn printed(title: &Title, hex: &Hex, effects: &str) -> Layer {
    let mut face = Layer::default();
    face.text(at(0.0, -44.0), &hex.cost.to_string(), Font::new(17.0).bold().color("#4b4535").halo(HALO));
    face.text(at(0.0, -25.0), &hex.name, Font::new(15.0).bold().halo(HALO).fitted(&hex.name, 92.0));
    match hex.site {
        Site::Plain => {}
        Site::City => {
            let left = -9.5 * hex.symbols.len().min(4) as f32;
            face.circle(at(left, 0.0), 15.0, "#fff", OUTLINE);
            face.text(at(left, 0.0), &hex.power.to_string(), Font::new(17.0).bold());
            let step = (76.0 / hex.symbols.len().max(1) as f32).min(19.0);
            for (place, &symbol) in hex.symbols.iter().enumerate() {
                let (resource, center) = (&title.resources[symbol], at(left + 26.0 + step * place as f32, 0.0));
                let color = if resource.color.0.is_empty() { "#999" } else { &resource.color.0 };
                face.rectangle(center, at(18.0, 18.0), color, OUTLINE);
                face.text(center, &resource.id.chars().take(2).collect::<String>(), Font::new(10.0).bold().halo(HALO));
            }
        }
        Site::Resort => {
            let (text, font) = (effects, Font::new(11.0));
            let mut lines = vec![String::new()];
            for word in text.split(' ') {
                match lines.last_mut().filter(|line| font.measure(line).x + font.measure(word).x < 88.0) {
                    Some(line) => *line += &format!(" {word}"),
                    None => lines.push(word.into()),
                }
            }
            if lines.len() > 2 {
                lines.truncate(2);
                lines[1] += "…";
            }
            face.rectangle(Point::ZERO, at(94.0, 29.0), "#fdeef4", &format!(r#"rx="8" {OUTLINE}"#));
            for (number, line) in lines.iter().enumerate() {
                let down = 12.0 * (number as f32 - (lines.len() - 1) as f32 / 2.0);
                face.text(at(0.0, down), line.trim(), font.fitted(line, 90.0));
            }
        }
    }
    face
}

/// Each player has his own spot in every hex, so that his lines run beside those of the others.
fn spot(view: View, player: PlayerId) -> Point {
    let count = view.order().len() as f32;
    at((player.index() as f32 - (count - 1.0) / 2.0) * (76.0 / count).min(21.0), 28.0 + f32::from(player.0 % 2) * 6.0)
}

fn pieces(view: View, hex: HexId, grid: &Grid, face: &mut Layer, lines: &mut Layer) {
    let rules = view.rules();
    let center = |hex: HexId| grid.center(&rules.hexes[hex].id).unwrap_or_default();
    for player in rules.player_ids() {
        let has_station = |hex| view.stations(player).any(|it| it == hex);
        let is_on = |hex| has_station(hex) || view.tokens(player).any(|it| it == hex);
        let (spot, color, edge) = (spot(view, player), player_color(player), r##"stroke="#fff" stroke-width="2""##);
        if has_station(hex) {
            let house = [at(-11.0, 10.0), at(-11.0, -3.0), at(0.0, -14.0), at(11.0, -3.0), at(11.0, 10.0)];
            face.polygon(house.map(|corner| spot + corner), color, edge);
        } else if is_on(hex) {
            face.circle(spot, 9.0, color, edge);
        } else {
            continue;
        }
        for other in rules.neighbours(hex).filter(|&other| other > hex && is_on(other)) {
            lines.path(format!("M{} {}", center(hex) + spot, center(other) + spot), color, 5.0, r#"opacity=".8""#);
        }
    }
    if view.marked().any(|it| it == hex) {
        let style = format!(r#"stroke="{INK}" stroke-width="4" stroke-dasharray="9 6""#);
        face.polygon(rules.settings.orientation.corners(0.9), "none", &style);
    }
    let shown = rules.decks.in_play().filter(|(_, deck)| deck.role == Role::Route).flat_map(|(id, _)| view.shown(id));
    for (card, place) in shown.filter(|&card| rules.cards[card].cities.contains(&hex)).zip(0_u8..) {
        let (id, side) = (&rules.cards[card].id, if place % 2 == 0 { 1.0 } else { -1.0 });
        let center = at(side * 27.0, -42.0 - 15.0 * f32::from(place / 2));
        face.rectangle(center, at(27.0, 15.0), INK, r#"rx="4""#);
        face.text(center, id, Font::new(11.0).bold().color("#fff").fitted(id, 24.0));
    }
}
