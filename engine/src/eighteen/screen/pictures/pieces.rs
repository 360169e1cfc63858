//! The colours of the game, and its small pieces.

use crate::frontend::draw::svg::{Font, INK, Layer, OUTLINE, PALETTE, Point, at};
use crate::ids::*;
use crate::model::{Color, Id, Title};

pub(super) const WATER: &str = "#3f93d1";

pub(super) fn fill(color: Color) -> &'static str {
    match color {
        Color::White => "#efe8d2",
        Color::Yellow => "#fbe04b",
        Color::Green => "#74bf5e",
        Color::Brown => "#cb8d56",
        Color::Gray => "#c0c1c3",
        Color::Blue => "#79c2ee",
        Color::Red => "#e8695f",
        Color::Purple => "#b596d6",
        Color::Orange => "#f7a74a",
    }
}

/// A colour that CSS and SVG know.
pub(crate) fn company_color(title: &Title, company: CompanyId) -> &str {
    let own = title.companies[company].color.0.as_str();
    if own.is_empty() { PALETTE[company.index() % PALETTE.len()] } else { own }
}

/// A company's station or price marker.
pub(super) fn token(layer: &mut Layer, title: &Title, company: CompanyId, center: Point, radius: f32) {
    let id = &title.companies[company].id;
    layer.circle(center, radius, company_color(title, company), OUTLINE);
    layer.text(center, id, Font::new(radius * 0.8).bold().color("#fff").halo(INK).fitted(id, radius * 1.8));
}

/// A station that shows no company: a ring if it is neutral, and a dark disc if it is in every train's way.
pub(super) fn plain_token(layer: &mut Layer, is_neutral: bool, center: Point, radius: f32) {
    layer.circle(center, radius, if is_neutral { "#b9b6ad" } else { "#3a3a3a" }, OUTLINE);
    if is_neutral {
        layer.circle(center, radius * 0.55, "#fff", OUTLINE);
    }
}

/// The sign of a kind of ground, 14 wide. False if the kind has none.
pub(super) fn terrain_sign(layer: &mut Layer, kind: &str, center: Point) -> bool {
    let triangle = [at(-7.0, 6.0), at(0.0, -7.0), at(7.0, 6.0)].map(|corner| center + corner);
    let waves = format!("M{}q3.5,-5 7,0t7,0m-14,5q3.5,-5 7,0t7,0", center - at(7.0, 2.5));
    match kind {
        "mountain" | "hill" => layer.polygon(triangle, "#9a6435", ""),
        "forest" => layer.polygon(triangle, "#2f7d3b", ""),
        "water" | "river" | "lake" => layer.path(waves, "#2b7cbd", 1.8, ""),
        "swamp" => layer.path(waves, "#4f7f45", 1.8, ""),
        "desert" => layer.circle(center, 5.5, "#e0a030", ""),
        _ => return false,
    }
    true
}
