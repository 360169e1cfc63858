//! The stock market.

use super::pieces::token;
use crate::eighteen::View;
use crate::frontend::draw::svg::{Font, INK, Layer, Point, at};
use crate::model::{Title, Zone};
use crate::vocabulary::Cell;

const CELL: Point = at(56.0, 56.0);
/// A market of one row is folded after this many cells.
const FOLD: u8 = 16;

/// The market with its zones and their legend, and the price markers of a position.
pub fn market(title: &Title, position: Option<View>) -> String {
    let center = |Cell { row, column }| {
        let (row, column) = if title.market.len() == 1 { (column / FOLD, column % FOLD) } else { (row, column) };
        let gap = if title.market.len() == 1 { 10.0 } else { 0.0 };
        at(CELL.x * (f32::from(column) + 0.5), (CELL.y + gap) * f32::from(row) + CELL.y / 2.0)
    };
    let zone = |cell| Some(&title.zones[title.cell(cell)?.zone?]);
    let (mut layer, mut ledges, mut size) = (Layer::default(), String::new(), at(330.0, 0.0));
    for (cell, contents) in title.cells() {
        let (middle, price) = (center(cell), contents.price.to_string());
        square(&mut layer, middle, CELL, zone(cell));
        layer.rectangle(middle, CELL - at(8.0, 8.0), "none", &format!(r#"data-cell="{} {}""#, cell.row, cell.column));
        layer.text(middle - at(23.0, 16.0), &price, Font::new(14.0).bold().left_aligned().fitted(&price, 46.0));
        size = at(size.x.max(middle.x + CELL.x / 2.0), size.y.max(middle.y + CELL.y / 2.0));
        let beyond = |cell| zone(cell).is_some_and(|zone| zone.beyond_ledge);
        let before =
            |other: Option<Cell>| beyond(cell) && other.is_some_and(|it| title.cell(it).is_some() && !beyond(it));
        if before(cell.row.checked_sub(1).map(|row| Cell { row, ..cell })) {
            ledges += &format!("M{}h56", middle - CELL * 0.5);
        }
        if before(cell.column.checked_sub(1).map(|column| Cell { column, ..cell })) {
            ledges += &format!("M{}v56", middle - CELL * 0.5);
        }
    }
    layer.path(ledges, INK, 4.0, r#"stroke-linecap="square""#);
    if let Some(view) = position {
        let order = view.market_order();
        for (cell, _) in title.cells() {
            let here: Vec<_> = order.iter().filter(|&&company| view.cell(company) == Some(cell)).collect();
            let step = (26.0 / here.len().saturating_sub(1).max(1) as f32).min(22.0);
            for (place, &&company) in here.iter().enumerate().rev() {
                let shift = step * (place as f32 - (here.len() - 1) as f32 / 2.0);
                token(&mut layer, title, company, center(cell) + at(shift, 10.0), 15.0);
            }
        }
    }
    let used = title.zones.iter().filter(|&(id, _)| title.cells().any(|(_, cell)| cell.zone == Some(id)));
    for (_, zone) in used {
        let (line, text, font) = (size.y + 20.0, legend(zone), Font::new(14.0).left_aligned());
        square(&mut layer, at(10.0, line), at(20.0, 20.0), Some(zone));
        layer.text(at(28.0, line), &text, font);
        size = at(size.x.max(34.0 + font.measure(&text).x), size.y + 24.0);
    }
    layer.picture(&format!("The market of {}", title.name), [at(-4.0, -4.0), size + at(4.0, 10.0)])
}

fn square(layer: &mut Layer, center: Point, size: Point, zone: Option<&Zone>) {
    layer.rectangle(center, size, "#fffdf5", r##"stroke="#6f6a5c""##);
    let Some(zone) = zone else { return };
    let color = match zone.color.0.as_str() {
        "" => "#c9c4b4",
        // The brown of CSS is a dark red.
        "brown" => "saddlebrown",
        color => color,
    };
    layer.rectangle(center, size - at(1.0, 1.0), color, r#"fill-opacity=".5""#);
    if zone.par {
        layer.rectangle(center, size - at(4.0, 4.0), "none", r##"stroke="#c62828" stroke-width="2""##);
    }
}

fn legend(zone: &Zone) -> String {
    let effects = [
        (zone.par, "a company can start here"),
        (zone.closes, "the company closes"),
        (zone.uncounted, "certificates do not count"),
        (zone.any_holding, "no holding limit"),
        (zone.buy_several, "several purchases in a turn"),
        (zone.beyond_ledge, "beyond the ledge"),
        (zone.barred, "ordinary moves stop short of it"),
    ];
    let effects: Vec<_> = effects.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| text).collect();
    let name = if zone.name.is_empty() { &zone.id } else { &zone.name };
    if effects.is_empty() { name.clone() } else { format!("{name}: {}", effects.join(", ")) }
}
