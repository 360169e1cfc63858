//! The stock market, which the schema does not check at all.

use super::Findings;
use super::zones::{Zone, Zones, rules_in};
use crate::json::Node;
use crate::palette::Palette;
use crate::text::numbers_in;

struct Cell {
    price: i64,
    /// Whether the file gives no price.
    is_assumed: bool,
    /// Whether it has a colour of its own, and no legend.
    is_painted: bool,
    zone: Zone,
}

type Rows = Vec<Vec<Option<Cell>>>;

pub(super) fn read(stock: Node, palette: Palette, found: &mut Findings) -> String {
    let legend: Vec<_> = stock.get("legend").items().into_iter().map(|entry| Zone::of_legend(entry, palette)).collect();
    let market = stock.get("market");
    let is_grid = market.items().iter().any(|row| row.value.is_array());
    if stock.get("type").text().as_deref() == Some("1Diag") {
        found.left_out.push("market: its zigzag. It is one row, in which a price moves one cell at a time".into());
    }
    let mut reader = Reader { legend: &legend, palette, found, used: vec![false; legend.len()] };
    let mut rows: Rows =
        if is_grid { market.items() } else { vec![market] }.into_iter().map(|row| reader.row(row)).collect();
    let used = reader.used;
    let riddles = legend.iter().filter_map(Zone::riddle);
    found.left_out.extend(riddles.map(|text| format!("market: the rule of the zone `{text}`")));
    for (entry, _) in stock.get("legend").items().into_iter().zip(used).filter(|(_, is_used)| !is_used) {
        found.keep("A legend that no cell has", entry);
    }
    rows.retain(|row| row.iter().any(Option::is_some));
    pars(stock, &mut rows, found);
    if legend.iter().any(|zone| zone.rules.contains("par")) {
        assume_painted_pars(&mut rows);
    }
    for (direction, causes) in stock.get("movement").entries() {
        found.keep(&format!("A price moves {direction}"), causes);
    }
    let mut zones = Zones::default();
    let mut cell = |cell: Option<Cell>| {
        cell.map_or("-".into(), |cell| {
            format!("{}{}{}", cell.price, zones.id(cell.zone), if cell.is_assumed { "?" } else { "" })
        })
    };
    let lines: String = rows
        .into_iter()
        .map(|row| format!("| {}\n", row.into_iter().map(&mut cell).collect::<Vec<_>>().join(" ")))
        .collect();
    if lines.is_empty() { lines } else { format!("{}\nmarket\n{lines}", zones.write()) }
}

struct Reader<'r> {
    legend: &'r [Zone],
    palette: Palette<'r>,
    found: &'r mut Findings,
    /// Which entries of the legend a cell has.
    used: Vec<bool>,
}

impl Reader<'_> {
    fn row(&mut self, row: Node) -> Vec<Option<Cell>> {
        let mut cells: Vec<Option<Cell>> = Vec::new();
        for node in row.items() {
            let last = cells.iter().flatten().last().map(|cell| cell.price);
            let is_apart = last.is_some() && cells.last().is_some_and(Option::is_none);
            let cell = Some(node).filter(|node| node.exists()).and_then(|node| self.cell(node, last, is_apart));
            cells.push(cell);
        }
        cells.truncate(cells.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        cells
    }

    /// `last` is the price before it in its row, and `is_apart` says whether a gap lies between them.
    fn cell(&mut self, node: Node, last: Option<i64>, is_apart: bool) -> Option<Cell> {
        let label = if node.value.is_object() { node.get("label").words() } else { node.words() };
        let written = node.get("value").words().or(label.clone()).unwrap_or_default();
        let stated = numbers_in(&written).first().copied().filter(|_| !written.starts_with(char::is_alphabetic));
        if stated.is_none() && is_apart {
            self.found.left_out.push(format!("market: the box `{written}`, which stands apart from the prices"));
            node.take();
            return None;
        }
        let price = stated.or(last).unwrap_or(0);
        let mut zone =
            node.get("color").words().and_then(|it| self.palette.paint(&it)).map(Zone::painted).unwrap_or_default();
        if let Some(index) = node.get("legend").number() {
            match self.legend.get(index as usize) {
                Some(entry) => (zone, self.used[index as usize]) = (entry.clone(), true),
                None => self.found.mistakes.push(format!(
                    "The market cell {price} has `legend: {index}`, but the legend has only {} entries, counted from 0.",
                    self.legend.len()
                )),
            }
        }
        if node.get("par").flag() {
            zone = zone.with("par", None);
        }
        for caption in
            [label.filter(|label| *label != price.to_string()), node.get("subLabel").words()].into_iter().flatten()
        {
            self.found.prose.push(format!("Market cell {price}: {caption}"));
            if rules_in(&caption).contains("closes") && last.is_none() {
                zone = zone.with("closes", Some("read from the cell's label"));
            }
        }
        let is_painted = node.get("color").exists() && !node.get("legend").exists();
        Some(Cell { price, is_assumed: stated.is_none(), is_painted, zone })
    }
}

/// Adds the par cells that only `par.values` and `limits` give.
fn pars(stock: Node, rows: &mut Rows, found: &mut Findings) {
    let listed = stock.get("par").get("values").items().into_iter().flat_map(Node::items);
    let mut wanted: Vec<_> = listed.filter_map(|it| it.get("value").or(it.get("label")).or(it).number()).collect();
    let prices: Vec<_> = rows.iter().flatten().flatten().map(|cell| cell.price).collect();
    for &price in wanted.iter().filter(|price| !prices.is_empty() && !prices.contains(price)) {
        found.mistakes.push(format!("The par value {price} is in no cell of the market."));
    }
    for limit in stock.get("limits").objects() {
        let (least, most) = (limit.get("min").number().unwrap_or(0), limit.get("max").number().unwrap_or(i64::MAX));
        if rules_in(limit.value["description"].as_str().unwrap_or_default()).contains("par") {
            wanted.extend(prices.iter().filter(|price| (least..=most).contains(price)));
        }
        found.keep("Prices from and to", limit);
    }
    let cells = |rows: &Rows| -> Vec<(usize, usize, i64, bool)> {
        let placed =
            rows.iter().enumerate().flat_map(|(y, row)| row.iter().enumerate().map(move |(x, cell)| (y, x, cell)));
        placed
            .filter_map(|(y, x, cell)| cell.as_ref().map(|it| (y, x, it.price, it.zone.rules.contains("par"))))
            .collect()
    };
    for &price in &wanted {
        let all = cells(rows);
        // Par cells usually stand in one column.
        let in_column = |column| all.iter().filter(|&&(_, x, price, _)| x == column && wanted.contains(&price)).count();
        let best =
            all.iter().filter(|cell| cell.2 == price).max_by_key(|&&(_, x, _, is_par)| (is_par, in_column(x), x));
        if let Some(cell) = best.and_then(|&(y, x, ..)| rows[y][x].as_mut()) {
            cell.zone = cell.zone.clone().with("par", Some("the file gives prices, not cells"));
        }
    }
}

/// The legend speaks of starting prices. If no cell refers to it, they are those that have a colour.
fn assume_painted_pars(rows: &mut Rows) {
    if !rows.iter().flatten().flatten().any(|cell| cell.zone.rules.contains("par")) {
        for cell in rows.iter_mut().flatten().flatten().filter(|cell| cell.is_painted) {
            cell.zone =
                cell.zone.clone().with("par", Some("the legend has starting prices, and these cells have a colour"));
        }
    }
}
