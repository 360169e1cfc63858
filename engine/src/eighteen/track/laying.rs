//! Laying tiles.

use super::upgrade::keeps_exits;
use crate::eighteen::breach::{Verdict, afford};
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::Sink;
use crate::eighteen::play::Play;
use crate::eighteen::state::{Deed, ENDLESS, Laid};
use crate::eighteen::track::{
    Board, Face, Shape, StopMap, bits, keeps_track, loses_stop, matches, next_color, opposite,
};
use crate::eighteen::{Event, Move, View};
use crate::formula::{Money, Scope, Value, Var};
use crate::ids::*;
use crate::model::{Border, Color, Stop, StopKind, Tile, TrackRule};
use crate::vocabulary::{Holder, MoveKind, Route, Rule};

impl View<'_> {
    /// How many more of the turn's own lays the operating company has.
    pub(crate) fn lays_left(&self) -> Value {
        let made = self.state.turn.deeds_of(MoveKind::Lay).filter(|lay| !lay.extra).count() as Value;
        self.rules.settings.lays.get(*self, &self.scope()).saturating_sub(made).max(0)
    }

    /// Lays that are worth testing. Of rotations that come to the same thing, only the first is tried.
    pub(crate) fn lay_candidates(
        &self,
        hexes: impl Iterator<Item = HexId>,
        using: Option<ActionId>,
        sink: Sink<Move>,
    ) -> bool {
        let rules = self.rules;
        let lifted = |rule| self.may_lift(using, rule);
        if using.is_none() && self.lays_left() == 0 && !lifted(Rule::NoLayLeft) {
            return false;
        }
        let (any_order, any_phase) = (lifted(Rule::ColorOrder), lifted(Rule::PhaseColor));
        let keeps = if lifted(Rule::KeepsTrack) { keeps_exits } else { keeps_track };
        let in_phase = |color| any_phase || rules.color_rank(color) <= rules.color_rank(self.color());
        let near = self.operating().filter(|_| !lifted(Rule::Reach)).map(|company| self.near(company));
        hexes.filter(|&hex| near.as_ref().is_none_or(|near| near(hex))).any(|hex| {
            let (old, unstubbed) = (self.face(hex), self.shape(hex).without_stubs());
            let old =
                if old.shape.stubs != 0 && lifted(Rule::KeepsStub) { Face { shape: &unstubbed, ..old } } else { old };
            let color = next_color(self.rules, old);
            let tiles = rules.tiles.in_play().filter(|&(_, tile)| any_order || Some(tile.color) == color);
            (any_order || color.is_some_and(in_phase))
                && tiles.filter(|&(tile, _)| self.state.tiles_left[tile] > 0).any(|(tile, _)| {
                    let new = |rotation| rules.face(hex, Some(Laid { tile, rotation }));
                    let repeats = |rotation| (0..rotation).any(|earlier| new(earlier).shape == new(rotation).shape);
                    matches(rules, hex, old, new(0)).iter().all(|&(rule, met)| met || lifted(rule))
                        && (0..6).any(|rotation| {
                            keeps(old, new(rotation)).is_some()
                                && !repeats(rotation)
                                && sink(Move::Lay { hex, tile, rotation, using })
                        })
                })
        })
    }

    /// The borders that are paid for when track is added to some sides of a hex.
    pub(crate) fn borders_to_pay(&self, hex: HexId, new_sides: u8) -> impl Iterator<Item = &Border> {
        bits(new_sides).filter_map(move |side| {
            let border = &self.rules.borders[self.rules.map.borders[hex][usize::from(side)]?];
            let joins =
                || self.rules.neighbour(hex, side).is_some_and(|next| self.shape(next).has_exit(opposite(side)));
            (border.each_side || joins()).then_some(border)
        })
    }

    pub(crate) fn is_blocked(&self, hex: HexId) -> bool {
        self.rules.privates.in_play().any(|(id, private)| {
            private.blocks.contains(&hex) && self.rules.settings.blocks_apply.get(*self, &Scope::of(Var::Private, id))
        })
    }
}

/// Whether the company has a station in the hex, or reaches a side of a new shape there.
fn touches(board: Board, hex: HexId, new: &Shape) -> bool {
    (0..board.face(hex).stops.len() as u8).any(|stop| board.has_station(hex, stop))
        || bits(new.exits).any(|side| board.reaches_side(hex, new, side))
}

impl Test<'_> {
    pub(crate) fn lay(&mut self, hex: HexId, tile: TileId, rotation: u8) -> Verdict<Terms> {
        let (view, rules) = (self.view, self.view.rules);
        Rule::NotInPlay.unless(rules.hexes[hex].in_play && rules.tiles[tile].in_play)?;
        Rule::BadRotation.unless(rotation < 6)?;
        let laid = Laid { tile, rotation };
        let (old, new) = (view.face(hex), rules.face(hex, Some(laid)));
        let upgrade = old.color != Color::White;
        self.scope.set(Var::Hex, hex).set(Var::Tile, tile).set(Var::Upgrade, upgrade);
        self.scope.set(Var::Rotation, Value::from(rotation));
        let extra = self.action_applies()?;
        let lists_tiles = self.using.is_some_and(|using| rules.actions[using].tiles.is_some());
        Rule::ActionUnavailable.unless(lists_tiles || !rules.tiles[tile].power_only)?;
        let has_own_lay = || view.operating().is_some() && view.lays_left() > 0;
        self.require(Rule::NoLayLeft, extra || has_own_lay())?;
        Rule::NoTileLeft.unless(view.state.tiles_left[tile] > 0)?;
        self.require(Rule::PhaseColor, rules.color_rank(new.color) <= rules.color_rank(view.color()))?;
        self.require(Rule::HexBlocked, !view.is_blocked(hex))?;
        for (rule, met) in matches(rules, hex, old, new) {
            self.require(rule, met)?;
        }
        let unstubbed = old.shape.without_stubs();
        let drops_a_stub = old.shape.stubs & !new.shape.exits != 0 && self.lifts(Rule::KeepsStub);
        let old = if drops_a_stub { Face { shape: &unstubbed, ..old } } else { old };
        let has_station = || view.state.stations.iter().any(|station| station.hex == hex);
        let loosely = || keeps_exits(old, new).filter(|_| self.lifts(Rule::KeepsTrack) && !has_station());
        let stops = keeps_track(old, new).or_else(loosely).ok_or(Rule::KeepsTrack)?;
        Rule::KeepsTrack.unless(!(loses_stop(old, new) && has_station()))?;
        self.neighbours_allow(hex, new)?;
        self.require(Rule::BarrierShut, !self.crosses_barrier(hex, new))?;
        self.require(Rule::MostExits, !(rules.settings.most_exits && self.has_wider_tile(hex, old, new)))?;
        let board = view.operating().map(|company| Board::new(view, company));
        if !self.lifts(Rule::Reach) {
            let board = board.filter(|&board| touches(board, hex, new.shape)).ok_or(Rule::Reach)?;
            self.require(Rule::NewTrack, is_useful(board.with_tile(hex, laid, stops), hex, old, stops))?;
        }
        let cost = self.action_cost(self.building_cost(hex, old, new));
        afford(cost, view.means(view.builder()))?;
        let (company, new_sides) = (view.operating(), new.shape.exits & !old.shape.exits);
        let borders = view.borders_to_pay(hex, new_sides).count() as u8;
        let deed =
            Deed { company, hex: Some(hex), tile: Some(tile), upgrade, new_sides, borders, extra, ..Deed::default() };
        Ok(Terms { stops, ..self.accept(cost, Some(deed))? })
    }

    /// Whether a city could be given a tile from the supply that has more exits than `new`.
    fn has_wider_tile(&self, hex: HexId, old: Face, new: Face) -> bool {
        let (view, rules) = (self.view, self.view.rules);
        let is_left = |&(id, tile): &(TileId, &Tile)| {
            tile.color == new.color && !tile.power_only && view.state.tiles_left[id] > 0
        };
        let fits = |other: Face| {
            other.shape.exits.count_ones() > new.shape.exits.count_ones()
                && matches(rules, hex, old, other).iter().all(|&(_, met)| met)
                && keeps_track(old, other).is_some()
                && self.neighbours_allow(hex, other).is_ok()
        };
        let mut tiles = rules.tiles.in_play().filter(is_left);
        old.stops.iter().any(|stop| stop.kind == StopKind::City)
            && tiles.any(|(tile, _)| (0..6).any(|rotation| fits(rules.face(hex, Some(Laid { tile, rotation })))))
    }

    fn neighbours_allow(&self, hex: HexId, new: Face) -> Verdict {
        let rules = self.view.rules;
        let printed = &rules.map.printed;
        // Printed track may point anywhere, and an upgrade has to keep it.
        for side in bits(new.shape.exits & !printed[hex].exits) {
            let border = rules.map.borders[hex][usize::from(side)];
            self.require(Rule::Impassable, border.is_none_or(|border| rules.borders[border].passable))?;
            let neighbour = rules.neighbour(hex, side).ok_or(Rule::OffMap)?;
            let solid = rules.settings.solid_colors.contains(&rules.hexes[neighbour].color);
            self.require(Rule::BlankSide, !solid || printed[neighbour].has_exit(opposite(side)))?;
        }
        Ok(())
    }

    fn crosses_barrier(&self, hex: HexId, new: Face) -> bool {
        let rules = self.view.rules;
        let Some(banks) = &rules.hexes[hex].barrier else { return false };
        let bank = banks.bank.iter().fold(0u8, |mask, side| mask | 1 << side);
        let bank_of = |side: u8| if bank & 1 << side != 0 { bank } else { !bank };
        let on_both = |sides: u8| sides & bank != 0 && sides & !bank != 0;
        let crosses = banks.stops_with.is_some_and(|side| new.shape.exits & !bank_of(side) != 0)
            || new.shape.sides_of.into_iter().any(on_both)
            || (0..6).any(|side| new.shape.across[usize::from(side)] & !bank_of(side) != 0);
        let barrier = &rules.barriers[banks.id];
        crosses && barrier.in_play && barrier.shut.get(self.view, self.scope)
    }

    fn building_cost(&self, hex: HexId, old: Face, new: Face) -> Money {
        let (view, rules) = (self.view, self.view.rules);
        let borders =
            view.borders_to_pay(hex, new.shape.exits & !old.shape.exits).map(|it| it.cost.get(view, self.scope));
        let terrain = rules.settings.lay_cost.get(view, &self.scope.with(Var::Cost, old.terrain.cost));
        borders.fold(terrain.max(0), Money::saturating_add)
    }
}

/// Whether the tile that is on trial on `board` gives the company what the title's track rule asks for.
fn is_useful(board: Board, hex: HexId, old: Face, stops: StopMap) -> bool {
    let (rule, new) = (board.view.rules.settings.track_rule, board.face(hex));
    if rule == TrackRule::Permissive || old.shape.exits == 0 {
        return true;
    }
    let top_value = |stop: &Stop| stop.values().max();
    let same_gauge = bits(old.shape.exits).filter(|&side| old.shape.gauge(side) == new.shape.gauge(side));
    let same_gauge = same_gauge.fold(0u8, |sides, side| sides | 1 << side);
    let new_track = (0..6).any(|a| {
        let as_before = if same_gauge & 1 << a != 0 { old.shape.across[usize::from(a)] & same_gauge } else { 0 };
        let added = new.shape.across[usize::from(a)] & !as_before;
        bits(added).any(|b| a < b && board.reaches_track(hex, a, b))
    });
    new_track
        || new.stops.iter().zip(0u8..).any(|(stop, index)| {
            let unchanged = |was: &Stop| rule == TrackRule::Restrictive || top_value(was) == top_value(stop);
            let former = old.stops.iter().enumerate().filter(|&(from, was)| stops[from] == index && unchanged(was));
            let nothing_new = former.fold(0, |sides, (from, _)| sides | old.shape.sides_of[from]) & same_gauge;
            bits(new.shape.sides_of[usize::from(index)] & !nothing_new)
                .any(|side| board.reaches_spoke(hex, index, side))
        })
}

impl Play<'_> {
    pub(crate) fn lay(&mut self, hex: HexId, tile: TileId, rotation: u8, terms: &Terms, scope: &Scope) {
        self.draw_on_credit(self.view().builder(), Holder::Bank, terms.cost);
        self.pay(self.view().builder(), Holder::Bank, terms.cost);
        let was_trackless = self.view().face(hex).shape.exits == 0;
        self.put_tile(hex, Some(Laid { tile, rotation }));
        self.log(Event::TileLaid { hex, tile, rotation });
        let cities = self.view().stops(hex).iter().filter(|stop| stop.kind == StopKind::City).count();
        for index in 0..self.state.stations.len() {
            let station = self.state.stations[index];
            let Some(stop) = station.stop.filter(|_| station.hex == hex) else { continue };
            let stop = if was_trackless && cities > 1 && station.company.is_some() {
                let scope = scope.with(Var::Owner, station.company);
                let city = self.rules.settings.lifted_station_city.get(self.view(), &scope);
                (1..=self.view().stops(hex).len() as Value).contains(&city).then(|| city as u8 - 1)
            } else {
                Some(terms.stops[usize::from(stop)])
            };
            self.state.stations[index].stop = stop;
        }
        self.note_stations_without_city();
        self.seat_waiting_stations(hex);
    }

    /// Changes what lies on a hex, by an effect. Stations go where the old track does, or else keep their place.
    pub(crate) fn change_map(&mut self, hex: HexId, laid: Option<Laid>) {
        let stops = keeps_track(self.view().face(hex), self.rules.face(hex, laid));
        if laid == self.state.hexes[hex] {
            return;
        }
        self.put_tile(hex, None);
        if let Some(laid) = laid.filter(|laid| self.state.tiles_left[laid.tile] == 0) {
            return self.fail(format!("the supply has no tile {}", self.rules.tiles[laid.tile].id));
        }
        self.put_tile(hex, laid);
        self.log(laid.map_or(Event::TileRemoved { hex }, |Laid { tile, rotation }| Event::TileLaid {
            hex,
            tile,
            rotation,
        }));
        let last = self.view().stops(hex).len().saturating_sub(1) as u8;
        for station in self.state.stations.iter_mut().filter(|station| station.hex == hex) {
            station.stop = station.stop.map(|stop| stops.map_or(stop.min(last), |stops| stops[usize::from(stop)]));
        }
        let (view, mut here) = (self.view(), self.state.stations.iter().filter(|station| station.hex == hex));
        if here.any(|it| view.stops(hex).is_empty() || it.stop.is_some_and(|stop| view.empty_slots(hex, stop) < 0)) {
            self.fail(format!("a station on {} would have no slot", self.rules.hexes[hex].id));
        }
    }

    /// Takes a tile from the supply, and puts back the one that it replaces.
    pub(crate) fn put_tile(&mut self, hex: HexId, laid: Option<Laid>) {
        let old = std::mem::replace(&mut self.state.hexes[hex], laid);
        // A run is forgotten once a stop of it is gone.
        let stops = self.view().stops(hex).len() as u8;
        self.state
            .turn
            .run
            .take_if(|run| run.iter().flat_map(Route::stops).any(|stop| stop.0 == hex && stop.1 >= stops));
        for (tile, change) in old.map(|old| (old.tile, 1)).into_iter().chain(laid.map(|new| (new.tile, -1))) {
            let left = &mut self.state.tiles_left[tile];
            if *left != ENDLESS {
                *left = left.saturating_add_signed(change);
            }
        }
    }
}
