//! Finding room for words and figures among what a hex already shows.

use crate::frontend::draw::grid::APOTHEM;
use crate::frontend::draw::svg::{Point, at};
use crate::model::Orientation;

/// The places that are tried lie this far apart.
const STEP: f32 = 4.0;

/// What is taken in one hex.
pub(crate) struct Space {
    /// Which way three of its sides face.
    normals: [Point; 3],
    /// Each shape, with how bad it is to cover it.
    taken: Vec<(Shape, f32)>,
}

/// A middle, half of a rectangle's size, and a margin round that.
type Shape = (Point, Point, f32);

impl Space {
    pub(crate) fn new(orientation: Orientation) -> Space {
        Space { normals: [0, 1, 2].map(|side| orientation.edge(side).sized(1.0)), taken: Vec::new() }
    }

    pub(crate) fn take_circle(&mut self, center: Point, radius: f32) {
        self.taken.push(((center, Point::ZERO, radius), 40.0));
    }

    /// Points along track or a river, which words may cross if they must.
    pub(crate) fn take_line(&mut self, points: impl Iterator<Item = Point>) {
        self.taken.extend(points.map(|point| ((point, Point::ZERO, 4.5), 5.0)));
    }

    /// Takes the best place for a rectangle: free if possible, inside the hex, and near where it is wanted.
    pub(crate) fn find(&mut self, size: Point, wanted: Point) -> Point {
        self.settle(size * 0.5, 0.0, wanted)
    }

    /// The same for a circle.
    pub(crate) fn find_round(&mut self, radius: f32, wanted: Point) -> Point {
        self.settle(Point::ZERO, radius, wanted)
    }

    fn settle(&mut self, half: Point, margin: f32, wanted: Point) -> Point {
        let steps = || (-12..=12_i8).map(|step| f32::from(step) * STEP);
        let mut best = (f32::MAX, wanted);
        for place in [wanted].into_iter().chain(steps().flat_map(|y| steps().map(move |x| at(x, y)))) {
            let reach = |normal: &Point| {
                (place.x * normal.x + place.y * normal.y).abs() + half.x * normal.x.abs() + half.y * normal.y.abs()
            };
            let outside = self.normals.iter().map(reach).fold(0.0, f32::max) + margin + 2.0 - APOTHEM;
            let mut cost = (place - wanted).length() + 14.0 * outside.max(0.0);
            if cost < best.0 {
                let covered = |&(other, weight): &(Shape, f32)| weight * overlap((place, half, margin + 0.5), other);
                cost += self.taken.iter().map(covered).sum::<f32>();
            }
            if cost < best.0 {
                best = (cost, place);
            }
        }
        self.taken.push(((best.1, half, margin), 40.0));
        best.1
    }
}

/// How deep two shapes are in each other.
fn overlap((a, a_half, a_margin): Shape, (b, b_half, b_margin): Shape) -> f32 {
    let gap = at((a.x - b.x).abs(), (a.y - b.y).abs()) - a_half - b_half;
    let apart = at(gap.x.max(0.0), gap.y.max(0.0)).length() + gap.x.max(gap.y).min(0.0);
    (a_margin + b_margin - apart).max(0.0)
}
