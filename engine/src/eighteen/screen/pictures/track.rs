//! Where the stops of a tile lie, and how its track curves.

use std::fmt;

use crate::eighteen::track::{End, Shape};
use crate::frontend::draw::grid::RADIUS;
use crate::frontend::draw::svg::{Point, at};
use crate::model::{Layout, Orientation, Stop, StopKind};
use crate::vocabulary::Gauge;

/// A cubic Bézier curve.
#[derive(Clone, Copy)]
pub(super) struct Curve([Point; 4]);

impl Curve {
    pub(super) fn line(from: Point, to: Point) -> Curve {
        Curve([from, from.toward(to, 0.33), from.toward(to, 0.67), to])
    }

    /// From one point to another, drawn toward a third.
    pub(super) fn bent(from: Point, toward: Point, to: Point) -> Curve {
        Curve([from, from.toward(toward, 0.67), to.toward(toward, 0.67), to])
    }

    /// The part from its start to `t`.
    pub(super) fn until(self, t: f32) -> Curve {
        let [a, b, c, d] = self.0;
        let (ab, bc, cd) = (a.toward(b, t), b.toward(c, t), c.toward(d, t));
        let abc = ab.toward(bc, t);
        Curve([a, ab, abc, abc.toward(bc.toward(cd, t), t)])
    }

    /// The same with each of its ends moved.
    fn shifted(self, start: Point, end: Point) -> Curve {
        let [a, b, c, d] = self.0;
        Curve([a + start, b + start, c + end, d + end])
    }

    pub(super) fn end(self) -> Point {
        self.0[3]
    }

    /// Which way it goes at its end.
    pub(super) fn heading(self) -> Point {
        self.0[3] - self.0[2]
    }

    pub(super) fn samples(self) -> impl Iterator<Item = Point> {
        let count = ((self.0[3] - self.0[0]).length() / 8.0).ceil().max(1.0);
        (0..=count as u8).map(move |step| self.until(f32::from(step) / count).end())
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [a, b, c, d] = self.0;
        write!(formatter, "M{a}C{b} {c} {d}")
    }
}

/// The arc between two sides, which meets both squarely.
pub(super) fn arc(orientation: Orientation, from: u8, to: u8) -> Curve {
    let pull = RADIUS * [0.3, 0.385, 0.536, 0.577, 0.536, 0.385][usize::from((to % 6 + 6 - from % 6) % 6)];
    let (a, b) = (orientation.edge(from), orientation.edge(to));
    Curve([a, a - a.sized(pull), b - b.sized(pull), b])
}

/// A stop in its place.
#[derive(Clone)]
pub(super) struct Site {
    pub(super) center: Point,
    /// How much room it takes.
    pub(super) radius: f32,
    /// The track from each of its sides.
    pub(super) spokes: Vec<(u8, Curve)>,
}

/// One lane of one piece of track.
#[derive(Clone, Copy)]
pub(super) struct Rail {
    pub(super) curve: Curve,
    pub(super) gauge: Gauge,
    /// Whether other lanes run beside it.
    pub(super) is_lane: bool,
}

/// How far from the middle of a side each lane lies that leads to `end`.
fn lane_offsets(shape: &Shape, orientation: Orientation, side: u8, end: End) -> Vec<Point> {
    const APART: f32 = 11.0;
    let toward_first = (orientation.edge((side + 1) % 6) - orientation.edge(side) * 0.5).sized(APART);
    let lanes = (0..shape.lanes(side)).filter(|&lane| shape.lane_to(side, end).is_none_or(|only| only == lane));
    lanes.map(|lane| toward_first * (f32::from(shape.lanes(side) - 1) / 2.0 - f32::from(lane))).collect()
}

/// The drawing of a layout at one rotation.
pub(super) struct Track {
    pub(super) sites: Vec<Site>,
    /// The track that passes no stop, and that between stops.
    pub(super) plain: Vec<Rail>,
    /// The track of each stop, with the side that it comes from.
    pub(super) spokes: Vec<Vec<(u8, Rail)>>,
    /// The sides by which no train passes through a stop, one bit for each.
    pub(super) terminals: u8,
    /// The radius of a slot.
    pub(super) slot: f32,
}

impl Track {
    pub(super) fn new(layout: &Layout, rotation: u8, orientation: Orientation) -> Track {
        let turned = |side: u8| (side % 6 + rotation % 6) % 6;
        let plain: Vec<_> = layout.track.iter().map(|&(a, b)| arc(orientation, turned(a), turned(b))).collect();
        let alone = layout.stops.len() == 1 && plain.is_empty();
        let slots: u32 = layout.stops.iter().map(|stop| u32::from(stop.slots)).sum();
        let slot = match (alone, slots) {
            (true, ..=2) => 17.0,
            (true, 3) | (false, ..=2) => 15.0,
            (true, 4) | (false, 3) => 13.5,
            _ => 11.0,
        };
        let options = |stop: &Stop| {
            let sides: Vec<_> = stop.sides.iter().map(|&side| turned(side)).collect();
            options(stop, &sides, alone, slot, orientation)
        };
        let sites = spread(&layout.stops.iter().map(options).collect::<Vec<_>>(), &plain);
        let center = |stop: u8| sites.get(usize::from(stop)).map(|site| site.center);
        let shape = Shape::new(layout, rotation % 6);
        let lanes = |side: u8, end| lane_offsets(&shape, orientation, side, end);
        let mut through = Vec::new();
        for (&(a, b), &curve) in layout.track.iter().zip(&plain) {
            let (near, far) = (lanes(turned(a), End::Side(turned(b))), lanes(turned(b), End::Side(turned(a))));
            let gauge = [a, b].map(|side| layout.gauge(side)).into_iter().min_by_key(|&it| it == Gauge::Dual);
            through.extend((0..near.len().max(far.len())).map(|lane| Rail {
                curve: curve.shifted(near[lane % near.len()], far[far.len() - 1 - lane % far.len()]),
                gauge: gauge.unwrap_or(Gauge::Standard),
                is_lane: near.len() > 1 || far.len() > 1,
            }));
        }
        // A link has the gauge of the other track, if all of that has one.
        let mut gauges = (0..6).filter(|&side| layout.has_exit(side)).map(|side| layout.gauge(side));
        let common = gauges.next().filter(|&first| gauges.all(|other| other == first)).unwrap_or(Gauge::Standard);
        let links = layout.links.iter().filter_map(|&(a, b)| Some(Curve::line(center(a)?, center(b)?)));
        through.extend(links.map(|curve| Rail { curve, gauge: common, is_lane: false }));
        through.extend(layout.stubs.iter().map(|&side| {
            let curve = Curve::line(orientation.edge(turned(side)), orientation.edge(turned(side)) * 0.7);
            Rail { curve, gauge: layout.gauge(side), is_lane: false }
        }));
        let spokes_of = |(site, stop): (&Site, u8)| {
            let spokes = site.spokes.iter().flat_map(|&(side, curve)| {
                let (offsets, gauge) = (lanes(side, End::Stop(stop)), shape.gauge(side));
                let is_lane = offsets.len() > 1;
                let at_stop = move |offset: Point| if is_lane { offset } else { Point::ZERO };
                offsets
                    .into_iter()
                    .map(move |it| (side, Rail { curve: curve.shifted(it, at_stop(it)), gauge, is_lane }))
            });
            spokes.collect()
        };
        let spokes = sites.iter().zip(0..).map(spokes_of).collect();
        Track { sites, plain: through, spokes, terminals: shape.terminals, slot }
    }

    /// The middles of a stop's slots.
    pub(super) fn slots(&self, site: &Site, count: u8) -> Vec<Point> {
        let (ring, step) = (ring(count, self.slot), 360.0 / f32::from(count.max(1)));
        let start = if count == 3 { -90.0 } else { 90.0 + step / 2.0 };
        (0..count).map(|slot| site.center + Point::polar(start + step * f32::from(slot), ring)).collect()
    }
}

/// How far from the middle of a city its slots lie, so that they touch.
fn ring(count: u8, slot: f32) -> f32 {
    if count < 2 { 0.0 } else { (slot / (180.0 / f32::from(count)).to_radians().sin()).min(36.0) }
}

/// The places that a stop could have, the most usual first.
fn options(stop: &Stop, sides: &[u8], alone: bool, slot: f32, orientation: Orientation) -> Vec<Site> {
    let radius = if stop.slots > 0 { slot + ring(stop.slots, slot) } else { 9.0 };
    let free = |center: Point| {
        let spoke = |&side: &u8| {
            let edge = orientation.edge(side);
            let bend = edge - edge.sized((edge - center).length() * 0.45);
            (side, Curve([edge, bend, bend.toward(center, 0.5), center]))
        };
        Site { center, radius, spokes: sides.iter().map(spoke).collect() }
    };
    let on_arc = |a, b, t: f32| {
        let spokes = vec![(a, arc(orientation, a, b).until(t)), (b, arc(orientation, b, a).until(1.0 - t))];
        Site { center: spokes[0].1.end(), radius, spokes }
    };
    let middle = sides.iter().fold(Point::ZERO, |sum, &side| sum + orientation.edge(side));
    let far = (49.0 - radius).clamp(16.0, 30.0);
    match (sides, stop.kind) {
        (&[a, b], StopKind::Town) if alone => vec![on_arc(a, b, 0.5)],
        (_, StopKind::Offboard) if alone && stop.slots == 0 => {
            let spike = |&side: &u8| (side, Curve::line(orientation.edge(side), orientation.edge(side) * 0.55));
            vec![Site { center: Point::ZERO, radius, spokes: sides.iter().map(spike).collect() }]
        }
        _ if alone => vec![free(Point::ZERO)],
        (&[a, b], StopKind::Town | StopKind::City) => [0.5, 0.36, 0.64, 0.24, 0.76].map(|t| on_arc(a, b, t)).into(),
        ([], _) => {
            let ring = [180, 0, 210, 30, 150, 330, 240, 60, 120, 300, 270, 90_u16];
            ring.map(|bearing| free(Point::polar(bearing.into(), far - 5.0))).into()
        }
        _ => {
            let by_sides = sides.iter().map(|&side| orientation.edge(side).sized(far));
            [middle.sized(far), at(0.0, 0.0)].into_iter().chain(by_sides).map(free).collect()
        }
    }
}

/// Picks a place for each stop, so that it is clear of the other stops and of their track.
fn spread(options: &[Vec<Site>], plain: &[Curve]) -> Vec<Site> {
    let on = |site: &Site, curve: &Curve| {
        curve.samples().map(|point| site.radius + 6.0 - (point - site.center).length()).fold(0.0, f32::max)
    };
    let under = |site: &Site, other: &Site| other.spokes.iter().map(|(_, curve)| on(site, curve)).sum::<f32>();
    let clash = |a: &Site, b: &Site| {
        3.0 * (a.radius + b.radius + 5.0 - (a.center - b.center).length()).max(0.0) + under(a, b) + under(b, a)
    };
    let cost = |chosen: &[usize]| {
        let sites: Vec<_> = chosen.iter().zip(options).map(|(&choice, options)| &options[choice]).collect();
        let own = |(place, site): (usize, &&Site)| {
            let others = sites[..place].iter().map(|other| clash(site, other));
            others.chain(plain.iter().map(|curve| on(site, curve))).sum::<f32>() + 0.2 * chosen[place] as f32
        };
        sites.iter().enumerate().map(own).sum::<f32>()
    };
    let mut chosen = vec![0; options.len()];
    let mut least = cost(&chosen);
    // Two stops that cross must move together, so each is tried with the next.
    for first in 0..options.len() {
        let second = (first + 1) % options.len();
        for (a, b) in (0..options[first].len()).flat_map(|a| (0..options[second].len()).map(move |b| (a, b))) {
            let mut tried = chosen.clone();
            (tried[first], tried[second]) = (a, b);
            let found = cost(&tried);
            if found < least - 0.01 {
                (least, chosen) = (found, tried);
            }
        }
    }
    chosen.iter().zip(options).map(|(&choice, options)| options[choice].clone()).collect()
}
