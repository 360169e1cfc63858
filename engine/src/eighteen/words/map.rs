//! Words about the map, tiles, markers and routes.

use super::runs::{about_counted, counted, counts, route};
use crate::eighteen::track::Board;
use crate::formula::{Context, List, Money, Scalar, Scope, UNLIMITED, Value, Var, words};
use crate::ids::*;
use crate::model::Color;
use crate::vocabulary::{Gauge, Look, Network, Question, RouteRef, joins, passes};

words! { MAP_WORDS |context, view|
    /// The hexes of the map.
    "hexes" hexes() -> {HexId} { view.rules.hexes.in_play().map(|(id, _)| id) }
    /// The tile that has been laid on the hex, or `none`.
    ".tile" hex_tile(hex: HexId) -> TileId { view.tile(hex).map(|(tile, _)| tile) }
    /// The colour that shows there now.
    ".color" hex_color(hex: HexId) -> Color { view.face(hex).color }
    /// The terrains that are printed there, even under a tile.
    ".terrain" hex_terrain(hex: HexId) -> {TerrainId} { view.rules.hexes[hex].terrain.kinds.iter().copied() }
    /// What the next tile there has to pay for terrain.
    ".terrain_cost" hex_terrain_cost(hex: HexId) -> Money { view.face(hex).terrain.cost }
    /// What the terrain that is printed there costs, even under a tile.
    ".printed_cost" hex_printed_cost(hex: HexId) -> Money { view.rules.hexes[hex].terrain.cost }
    /// The barrier that runs through it, or `none`.
    ".barrier" hex_barrier(hex: HexId) -> BarrierId { view.rules.hexes[hex].barrier.as_ref().map(|banks| banks.id) }
    /// What its most valuable stop pays now, bonuses aside.
    ".value" hex_value(hex: HexId) -> Money { view.stops(hex).iter().map(|stop| view.stop_value(stop, None)).max() }
    /// Whether track leads from it to a stop in another hex, by any way round and whatever stations are in the way.
    ".linked_to" hex_linked_to(hex: HexId, to: HexId) -> bool { view.leads_to(hex, view.face(hex).shape.exits, to) }
    /// Whether track joins one of its stops to any other.
    ".is_linked" hex_is_linked(hex: HexId) -> bool { view.is_linked(hex) }
    /// How many hexes apart two hexes are, as the crow flies.
    "distance" distance(from: HexId, to: HexId) -> Value {
        Value::from(view.rules.map.distance(from, to, view.rules.settings.orientation))
    }

    /// The fewest hexes that track goes from one to another, whatever stations are in the way, or `unlimited`.
    "track_distance" track_distance(from: HexId, to: HexId) -> Value { view.track_distance(from, to).unwrap_or(UNLIMITED) }
    /// The cities of a hex, counted from 1, that have an empty slot which is kept for nobody but `company`.
    "open_cities" open_cities(hex: HexId) -> [Value] {
        let company = context.scope.get::<CompanyId>(Var::Company);
        let is_open = move |&stop: &u8| view.empty_slots(hex, stop) > 0 && view.free_slots(hex, stop, company) > 0;
        view.cities(hex).filter(is_open).map(|stop| Value::from(stop) + 1)
    }
    /// The kinds of tile in this game.
    "tiles" tiles() -> {TileId} { view.rules.tiles.in_play().map(|(id, _)| id) }
    /// The tile's colour.
    ".color" tile_color(tile: TileId) -> Color { view.rules.tiles[tile].color }
    /// How many of its kind the game has.
    ".count" tile_count(tile: TileId) -> Value { view.rules.tiles[tile].count.get(view, &Scope::EMPTY) }
    /// Whether the tile that is being laid has track toward a neighbouring hex.
    ".points_at" tile_points_at(tile: TileId, toward: HexId) -> bool {
        let side = context.scope.get(Var::Hex).and_then(|hex| view.rules.map.side_toward(hex, toward));
        let shape = view.rules.map.tiles[tile].get(context.var(Var::Rotation) as usize);
        side.zip(shape).is_some_and(|(side, shape)| shape.has_exit(side))
    }

    /// The gauges of the track that the tile that is being laid adds to its hex.
    ".added_gauges" tile_added_gauges(tile: TileId) -> {Gauge} {
        let shape = view.rules.map.tiles[tile].get(context.var(Var::Rotation) as usize);
        let both = context.scope.get(Var::Hex).map(|hex| view.shape(hex)).zip(shape);
        Gauge::ALL.iter().copied().filter(move |&gauge| both.is_some_and(|(old, new)| new.adds_track_of(gauge, old)))
    }
    /// How many borders the tile that is being laid has to pay for.
    ".borders_to_pay" tile_borders_to_pay(tile: TileId) -> Value {
        let shape = view.rules.map.tiles[tile].get(context.var(Var::Rotation) as usize);
        let both = context.scope.get(Var::Hex).zip(shape);
        both.map(|(hex, new)| view.borders_to_pay(hex, new.exits & !view.shape(hex).exits).count() as Value)
    }
    /// The hexes that have such a marker.
    ".hexes" marker_hexes(marker: MarkerId) -> {HexId} {
        view.state.markers.iter().filter(|placed| placed.marker == marker).map(|placed| placed.hex)
    }
    /// The companies that have placed one.
    ".owners" marker_owners(marker: MarkerId) -> {CompanyId} {
        view.state.markers.iter().filter(|placed| placed.marker == marker).filter_map(|placed| placed.owner)
    }

    /// Whether the company has a station in a hex.
    ".has_station" company_has_station(company: CompanyId, hex: HexId) -> bool { view.has_station(company, hex) }
    /// The city of that station, counted from 1, or 0 if there is none.
    ".city_in" company_city_in(company: CompanyId, hex: HexId) -> Value {
        view.stations(company).find(|&(its, _)| its == hex).map(|(_, stop)| Value::from(stop) + 1)
    }
    /// The city of each of its stations in a hex, counted from 1.
    ".cities_in" company_cities_in(company: CompanyId, hex: HexId) -> [Value] {
        view.stations(company).filter(|&(its, _)| its == hex).map(|(_, stop)| Value::from(stop) + 1)
    }
    /// The hex of each of its stations, in the order in which they were placed.
    ".station_hexes" company_station_hexes(company: CompanyId) -> [HexId] { view.stations(company).map(|(hex, _)| hex) }
    /// Whether the company reaches one city of a hex, counted from 1, or has its station there.
    ".reaches_city" company_reaches_city(company: CompanyId, hex: HexId, city: Value) -> bool {
        let board = Board::new(view, company);
        let stop = view.cities(hex).find(|&stop| Value::from(stop) + 1 == city);
        stop.is_some_and(|stop| board.has_station(hex, stop) || board.reaches_stop(hex, stop))
    }
    /// Whether a train of any length could run from the company's first station in one hex to a stop in another.
    ".connects" company_connects(company: CompanyId, from: HexId, to: HexId) -> bool {
        let board = view.stations(company).find(|it| it.0 == from).map(|it| Board::new(view, company).traced_from(it));
        board.is_some_and(|board| (0..view.stops(to).len() as u8).any(|stop| board.reaches_stop(to, stop)))
    }
    /// The hexes in which the operating company could place a station now, if it had the money.
    "turn.station_sites" turn_station_sites() -> {HexId} { view.station_sites() }
    /// Whether the company reaches any track in a hex.
    ".reaches" company_reaches(company: CompanyId, hex: HexId) -> bool { Board::new(view, company).reaches_hex(hex) }
    /// Whether track joins one of its stations to another stop.
    ".has_route" company_has_route(company: CompanyId) -> bool { view.has_route(company) }
    /// The hexes of the stops to which track leads straight from its stations.
    ".next_stops" company_next_stops(company: CompanyId) -> {HexId} { view.next_stops(company) }
    /// Whether one of its trains has a legal route with its ends in two hexes.
    ".can_run" company_can_run(company: CompanyId, from: HexId, to: HexId) -> bool { view.can_run(company, from, to) }

    /// The routes of the run that is being tested or priced, or else of this turn's run. In an example, of the last run.
    "routes" routes() -> [RouteRef] { (0..context.routes(Some(Question::Routes)).len()).map(RouteRef) }
    /// The route's train.
    ".train" route_train(which: RouteRef) -> TrainId { context.routes(None).get(which.0).map(|route| route.train) }
    /// The hex of each stop that its train counts, in order.
    ".stops" route_stops(which: RouteRef) -> [HexId] {
        counted(context, view, which, Question::Anything, Some(Look::All))
    }
    /// What those stops pay, bonuses aside.
    ".value" route_value(which: RouteRef) -> Money {
        let route = route(context, which, Question::Anything);
        route.map(|route| view.stops_value(context.scope.get(Var::Company), route, &context.uncounted(view, which.0, Some(Look::Value))))
    }
    /// Whether one of them is in a hex.
    ".counts" route_counts(which: RouteRef, hex: HexId) -> bool { counts(context, view, which, hex, true) }
    /// How many stops it has, counted or not.
    ".length" route_length(which: RouteRef) -> Value {
        let length = context.routes(None).get(which.0).map_or(0, |route| route.stops().count());
        for stops in 2..=length {
            route(context, which, Question::Longer(stops as u16));
        }
        length as Value
    }
    /// Every hex that it goes through, in order. One that it enters twice is there twice.
    ".hexes" route_hexes(which: RouteRef) -> [HexId] {
        let path = route(context, which, Question::Anything).map_or(&[][..], |route| &route.path);
        path.chunk_by(|a, b| a.hex == b.hex).map(|points| points[0].hex)
    }
    /// Whether it has a stop in a hex, counted or not.
    ".visits" route_visits(which: RouteRef, hex: HexId) -> bool {
        route(context, which, Question::Visits(hex)).is_some_and(|route| route.stops().any(|(stop, _)| stop == hex))
    }
    /// Whether it goes through a hex, with or without a stop.
    ".crosses" route_crosses(which: RouteRef, hex: HexId) -> bool {
        route(context, which, Question::Crosses(hex)).is_some_and(|route| route.path.iter().any(|point| point.hex == hex))
    }
    /// Whether it has one stop of a hex, counted from 1.
    ".visits_city" route_visits_city(which: RouteRef, hex: HexId, city: Value) -> bool {
        let stop = u8::try_from(city.saturating_sub(1)).ok();
        stop.is_some_and(|stop| {
            route(context, which, Question::VisitsStop(hex, stop)).is_some_and(|it| it.stops().any(|its| its == (hex, stop)))
        })
    }
    /// The hex of each of its stops at which a company has its station, in order.
    ".stations_of" route_stations_of(which: RouteRef, company: CompanyId) -> [HexId] {
        let stops = route(context, which, Question::Anything).into_iter().flat_map(|route| route.stops());
        stops.filter(|&stop| view.stations(company).any(|station| station == stop)).map(|(hex, _)| hex)
    }
    /// Whether it begins or ends in a hex.
    ".ends_at" route_ends_at(which: RouteRef, hex: HexId) -> bool {
        route(context, which, Question::EndsAt(hex))
            .is_some_and(|route| [route.path.first(), route.path.last()].into_iter().flatten().any(|end| end.hex == hex))
    }
    /// Whether it goes straight from one hex to another, either way.
    ".joins" route_joins(which: RouteRef, a: HexId, b: HexId) -> bool {
        route(context, which, Question::Joins([a, b])).is_some_and(|route| joins(&route.path, [a, b]))
    }
    /// What the first and the last of its counted stops pay together, before a train's factors. One stop is both.
    ".end_value" route_end_value(which: RouteRef) -> Money {
        let ends = [(Question::FirstStop, Look::First), (Question::LastStop, Look::Last)].map(|(question, look)| {
            let route = route(context, which, about_counted(context, view, which, question))?;
            let uncounted = context.uncounted(view, which.0, Some(look));
            let mut stops = view.counted_stops(context.scope.get(Var::Company), route, &uncounted);
            if look == Look::First { stops.next() } else { stops.last() }
        });
        ends.into_iter().flatten().map(|(hex, stop)| view.stop_value(&view.stops(hex)[usize::from(stop)], None)).sum::<Money>()
    }
    /// What it has earned in this turn's run, with its bonuses and without subsidies. It is 0 until the run is made.
    ".revenue" route_revenue(which: RouteRef) -> Money { view.state.turn.earned.as_ref().and_then(|all| all.get(which.0).copied()) }
    /// Whether it goes straight through three hexes, either way.
    ".passes" route_passes(which: RouteRef, from: HexId, through: HexId, to: HexId) -> bool {
        let hexes = [from, through, to];
        route(context, which, Question::Passes(hexes)).is_some_and(|route| passes(&route.path, hexes))
    }
    /// Whether one of the network's routes has a stop in a hex.
    ".visits" network_visits(network: Network, hex: HexId) -> bool {
        let routes = context.routes(Some(Question::Visits(hex)));
        let mut members = routes.iter().zip(0..).filter(|&(_, bit)| network.0 & 1 << bit != 0);
        members.any(|(route, _)| route.stops().any(|(stop, _)| stop == hex))
    }
}

words! { INNER_WORDS |context, view|
    /// The place of a colour among the title's `colors`, from 1, by which colours compare.
    ".rank" color_rank(color: Color) -> Value { view.rules.color_rank(color) as Value }
    /// `first(route.stops)`. The search for the best routes can do far more with one end than with all stops.
    ".first_stop" route_first_stop(which: RouteRef) -> HexId {
        let question = about_counted(context, view, which, Question::FirstStop);
        counted(context, view, which, question, Some(Look::First)).first().copied()
    }
    /// `last(route.stops)`.
    ".last_stop" route_last_stop(which: RouteRef) -> HexId {
        let question = about_counted(context, view, which, Question::LastStop);
        counted(context, view, which, question, Some(Look::Last)).last().copied()
    }
    /// `count(route.stops)`, which is the same whichever stops the train counts.
    ".stop_count" route_stop_count(which: RouteRef) -> Value {
        counted(context, view, which, Question::Anything, None).len() as Value
    }
    /// `HEX in route.stops`. It differs from `.counts` only in a save of format 1, where it does not steer the choice
    /// of counted stops.
    ".has_stop" route_has_stop(which: RouteRef, hex: HexId) -> bool {
        counts(context, view, which, hex, !view.state.follows_format_1)
    }
}
