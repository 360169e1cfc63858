//! An amount is of the size of its fellows.

use std::collections::BTreeMap;

use railspec_dsl::Span;
use railspec_engine::formula::Money;
use railspec_engine::model::Layout;

use crate::checks::context::row;
use crate::checks::{Check, Game};
use crate::lower::RowKey;

lesson! {
    /// Terrain costs, the values of stops and the prices of stations are each compared with all the others of their
    /// kind. One has a digit too many or too few if it is five times as large or small as any of those, and one of them
    /// is what it would be without the slip. So is a lone stop reported whose value does not end in 0 as ten others do,
    /// and a hex whose terrain costs what no other does, nor a multiple of what four or more of its kind all cost.
    OddAmount,
    bad "hex A7 { offboard (yellow: 20, green: 300) to w }",
    good "hex A7 { offboard (yellow: 20, green: 30) to w }",
}

/// Each amount above 0, with the rows and places that give it.
#[derive(Default)]
struct Amounts(BTreeMap<Money, Vec<(RowKey, Span)>>);

impl Amounts {
    fn add(&mut self, row: RowKey, place: Span, amounts: impl IntoIterator<Item = Money>) {
        for amount in amounts.into_iter().filter(|&amount| amount > 0) {
            self.0.entry(amount).or_default().push((row, place));
        }
    }

    fn report_digits(&self, check: &mut Check, game: &Game, what: &str) {
        let sizes: Vec<Money> = self.0.keys().copied().collect();
        let ([least, second, _, ..], [.., next, most]) = (&sizes[..], &sizes[..]) else { return };
        if most / 5 >= *next && most % 10 == 0 && sizes.contains(&(most / 10)) {
            let others = format!("no other is over {}", game.money(*next));
            self.report(check, game, *most, what, &others, &format!("is {} meant?", most / 10));
        } else if second / 5 >= *least && sizes.contains(&(least * 10)) {
            let others = format!("no other is under {}", game.money(*second));
            self.report(check, game, *least, what, &others, &format!("is {} meant?", least * 10));
        }
    }

    fn report(&self, check: &mut Check, game: &Game, amount: Money, what: &str, others: &str, help: &str) {
        let (row, place) = self.0[&amount][0];
        let message = format!("{what} of {}, where {others}", game.money(amount));
        check.flag(row, check.word(place, &amount.to_string()), message, help);
    }
}

fn values(layout: &Layout) -> impl Iterator<Item = Money> {
    layout.stops.iter().flat_map(|stop| stop.values())
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let (mut terrain, mut stops, mut stations) = <(Amounts, Amounts, Amounts)>::default();
    for (id, hex) in game.hexes.in_play().filter(|(_, hex)| hex.terrain.cost > 0) {
        terrain.add(row(id), check.field(id, "terrain"), [hex.terrain.cost]);
    }
    for (id, hex) in game.hexes.in_play().filter(|(_, hex)| !hex.layout.stops.is_empty()) {
        stops.add(row(id), check.field(id, "layout"), values(&hex.layout));
    }
    for (id, tile) in game.box_tiles() {
        stops.add(row(id), check.tile(id), values(&tile.layout));
    }
    for (id, company) in game.companies.in_play() {
        stations.add(row(id), check.field(id, "stations"), company.stations.iter().copied());
    }
    odd_terrain(check, game, &terrain);
    terrain.report_digits(check, game, "a terrain cost");
    stops.report_digits(check, game, "a stop's value");
    stations.report_digits(check, game, "a station's price");
    let written = stops.0.iter().flat_map(|(&value, places)| places.iter().map(move |_| value));
    let (round, odd): (Vec<_>, Vec<_>) = written.partition(|value| value % 10 == 0);
    if let ([odd], 10..) = (&odd[..], round.len()) {
        stops.report(check, game, *odd, "a stop's value", "all the others end in 0", "compare it with what is printed");
    }
}

/// So many hexes of one terrain must agree on its cost.
const MIN_AGREED: usize = 4;

fn odd_terrain(check: &mut Check, game: &Game, costs: &Amounts) {
    let is_lone = |cost: Money| costs.0.get(&cost).is_some_and(|places| places.len() == 1);
    for (id, hex) in game.hexes.in_play().filter(|(_, hex)| hex.terrain.kinds.len() == 1 && is_lone(hex.terrain.cost)) {
        let fellows = game.hexes.in_play().filter(|&(other, it)| other != id && it.terrain.kinds == hex.terrain.kinds);
        let usual: Vec<_> = fellows.map(|(_, it)| it.terrain.cost).collect();
        if usual.len() >= MIN_AGREED && usual.iter().all(|&it| it == usual[0] && it > 0 && hex.terrain.cost % it != 0) {
            let others = format!("all other such terrain costs {}", game.money(usual[0]));
            costs.report(check, game, hex.terrain.cost, "a terrain cost", &others, "compare it with the board");
        }
    }
}
