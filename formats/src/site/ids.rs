//! The site's ids for tiles and stops, and the numbers in a record's ids that make no difference to the game.

use std::ops::Range;

use railspec_engine::formula::UNLIMITED;
use railspec_engine::*;

use super::record::Entry;
use super::replay::Replay;

/// The id that the title gives a stop of a hex on which no tile has been laid.
pub(super) fn stated_stop_id<'r>(view: View<'r>, hex: HexId, stop: u8) -> Option<&'r str> {
    let ids = &view.rules().hexes[hex].recorded_as;
    ids.split_whitespace().nth(stop.into()).filter(|_| view.tile(hex).is_none())
}

/// A stop as a route's `nodes` name it: by its hex, and the last number of its id.
pub(super) fn node_id(view: View, hex: HexId, stop: u8) -> String {
    let name = &view.rules().hexes[hex].id;
    match stated_stop_id(view, hex, stop).and_then(|id| id.rsplit_once('-')) {
        Some((_, number)) => format!("{name}-{number}"),
        None => format!("{name}-{stop}"),
    }
}

impl Replay {
    /// A city as a station's entry names it.
    pub(super) fn city_id(&self, hex: HexId, stop: u8) -> String {
        let view = self.game.view();
        match (self.tile_copies.iter().find(|&&(built, _)| built == hex), stated_stop_id(view, hex, stop)) {
            (Some((_, copy)), _) => format!("{copy}-{stop}"),
            (None, Some(id)) => id.into(),
            (None, None) => format!("{}-0-{stop}", view.rules().hexes[hex].id),
        }
    }

    /// The numbers of a tile's copies, in the supply and on the map. An option that takes copies out of the box takes
    /// the lowest, and each lay of an unlimited tile makes a new one.
    pub(super) fn copy_numbers(&self, tile: TileId) -> Range<i64> {
        let view = self.game.view();
        let Some(left) = view.tiles_left(tile) else {
            let is_lay = |event: &&Event| matches!(event, Event::TileLaid { tile: laid, .. } if *laid == tile);
            return 0..self.game.log().iter().filter(is_lay).count() as i64 + 1;
        };
        let laid = view.rules().hexes.iter().filter(|&(hex, _)| view.tile(hex).is_some_and(|it| it.0 == tile));
        let in_game = i64::from(left) + laid.count() as i64;
        let boxed = Some(self.boxed_tiles[tile]).filter(|&boxed| boxed < UNLIMITED).unwrap_or(0);
        (boxed - in_game).max(0)..boxed.max(in_game)
    }

    /// The first copy of a tile in the supply, or the newest of an unlimited one.
    pub(super) fn free_copy(&self, tile: TileId) -> Option<String> {
        let numbers = self.copy_numbers(tile);
        let first = if self.game.view().tiles_left(tile).is_some() { numbers.start } else { numbers.end - 1 };
        let mut copies = (first..).map(|number| format!("{}-{number}", self.game.rules().tiles[tile].id));
        copies.find(|copy| self.tile_copies.iter().all(|(_, laid)| laid != copy))
    }

    /// What is wrong with the numbers in the ids of an entry that stands for `play`. Any other number would mean the
    /// same move, and a title cannot say every way in which the site numbers its pieces, so this is no refusal.
    pub(super) fn doubt_numbers(&self, entry: &Entry, play: &Move) -> Option<String> {
        let view = self.game.view();
        match *play {
            Move::Lay { tile, .. } => {
                let copy = entry.tile.as_ref()?;
                let number = copy.rsplit_once('-')?.1.parse().ok();
                let exists = number.is_some_and(|number| self.copy_numbers(tile).contains(&number));
                (!exists).then(|| format!("The supply has no tile `{copy}`; another copy is used."))
            }
            Move::Station { hex, stop, .. } => {
                let (named, expected) = (entry.city.as_ref()?, self.city_id(hex, stop));
                let title_has_ids = view.rules().hexes.in_play().any(|(_, hex)| !hex.recorded_as.is_empty());
                (title_has_ids && *named != expected)
                    .then(|| format!("There is no city `{named}`; `{expected}` is used."))
            }
            Move::Use { .. } => self.claimed_company(entry).map(|company| {
                let name = &view.rules().companies[company].id;
                format!(
                    "By the rules {name} has not reached its destination; the record's word is taken, as on the site."
                )
            }),
            Move::BuyTrain { .. } => self.doubt_new_train(entry.train.as_ref()?),
            Move::Run { ref routes } => routes.iter().zip(entry.routes.as_ref()?).find_map(|(route, recorded)| {
                let nodes: Vec<_> = route.stops().map(|(hex, stop)| node_id(view, hex, stop)).collect();
                let stray = recorded.nodes.iter().flatten().find(|node| !nodes.contains(node));
                stray
                    .map(|node| format!("A route's `nodes` have `{node}`; its track gives {}.", nodes.join(", ")))
                    .or_else(|| self.doubt_new_train(&recorded.train))
            }),
            _ => None,
        }
    }

    /// A train that is bought or leased from the bank is the first that is left of its kind.
    fn doubt_new_train(&self, id: &str) -> Option<String> {
        let train = self
            .trains
            .numbered(self.game.rules(), id)
            .ok()
            .filter(|&train| self.trains.holder(train) == Holder::Bank)?;
        let next = self.trains.held(train.0, Holder::Bank).next()?;
        let used = self.trains.id(self.game.rules(), next);
        (train != next).then(|| format!("The bank's next train is not `{id}`; `{used}` is used."))
    }
}
