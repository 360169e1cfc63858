//! Where 18xx-maker draws things in a hex.
//!
//! Everything here is in the frame of a flat-topped hex, with its centre at the origin and `y` going down. Side 0 is at
//! the bottom, and the others follow clockwise.

use super::json::Node;

/// From the centre to the middle of a side.
const RADIUS: f64 = 75.0;
/// The straight parts of a curve.
const STEPS: u8 = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Point(f64, f64);

impl Point {
    /// `angle` is in degrees, clockwise from straight down, and a `part` of 1 reaches a side.
    pub(super) fn polar(angle: f64, part: f64) -> Point {
        Point(0.0, RADIUS * part).turned(angle)
    }

    /// Where a stop or value is. `turn` is how far the track is turned, which positions are not.
    pub(super) fn of(node: Node, turn: f64) -> Point {
        let real = |key| node.get(key).real().unwrap_or(0.0);
        let Point(x, y) = Point::polar(real("angle"), real("percent"));
        Point(x + real("x"), y + real("y")).turned(-turn)
    }

    /// The point on a side that is some way clockwise from its middle.
    pub(super) fn beside(side: u8, offset: f64) -> Point {
        Point(-offset, RADIUS).turned(60.0 * f64::from(side))
    }

    /// This point, moved square to a side toward the centre.
    pub(super) fn inward(self, side: u8, length: f64) -> Point {
        let Point(x, y) = Point(0.0, length).turned(60.0 * f64::from(side));
        Point(self.0 - x, self.1 - y)
    }

    fn turned(self, angle: f64) -> Point {
        let (sine, cosine) = angle.to_radians().sin_cos();
        Point(self.0 * cosine - self.1 * sine, self.0 * sine + self.1 * cosine)
    }

    /// The `angle` and `percent` that put something here, where track is turned by `turn`.
    pub(super) fn position(self, turn: f64) -> (f64, f64) {
        let angle = ((-self.0).atan2(self.1).to_degrees() + turn).round().rem_euclid(360.0);
        (angle, (self.distance(Point::default()) / RADIUS * 100.0).round() / 100.0)
    }

    pub(super) fn distance(self, other: Point) -> f64 {
        (self.0 - other.0).hypot(self.1 - other.1)
    }

    fn toward(self, other: Point, part: f64) -> Point {
        Point(self.0 + (other.0 - self.0) * part, self.1 + (other.1 - self.1) * part)
    }

    fn side(self) -> Option<u8> {
        (0..6).find(|&side| self.distance(middle(side)) < 12.0)
    }
}

fn middle(side: u8) -> Point {
    Point::polar(60.0 * f64::from(side), 1.0)
}

/// The point some part of the way along the track from `side` to the one that is `span` further clockwise.
pub(super) fn along(side: u8, span: u8, part: f64) -> Point {
    // A curve is an arc around the corner between its sides, or around the centre of the hex between them.
    let (centre, sweep) = match span {
        1 => (Point::polar(60.0 * f64::from(side) + 30.0, 2.0 / 3f64.sqrt()), 120.0),
        2 => (Point::polar(60.0 * f64::from(side) + 60.0, 2.0), 60.0),
        3 => return middle(side).toward(middle(side + 3), part),
        _ => return along((side + span) % 6, 6 - span, 1.0 - part),
    };
    let Point(x, y) = Point(middle(side).0 - centre.0, middle(side).1 - centre.1).turned(-sweep * part);
    Point(centre.0 + x, centre.1 + y)
}

/// One piece of track.
pub(super) struct Piece {
    /// The side at each end, if that end reaches one.
    pub(super) ends: [Option<u8>; 2],
    /// Whether it runs from its side to the centre, where it meets the others that do.
    pub(super) is_spoke: bool,
    points: Vec<Point>,
}

impl Piece {
    fn new(ends: [Option<u8>; 2], point: impl Fn(f64) -> Point) -> Piece {
        let points = (0..=STEPS).map(|step| point(f64::from(step) / f64::from(STEPS))).collect();
        Piece { ends, is_spoke: false, points }
    }

    /// Track from a side toward the centre, for some part of the way.
    pub(super) fn spoke(side: u8, length: f64) -> Piece {
        let piece = Piece::new([Some(side), None], |part| middle(side).toward(Point::default(), part * length));
        Piece { is_spoke: length >= 1.0, ..piece }
    }

    pub(super) fn curve(side: u8, span: u8, start: f64, end: f64) -> Piece {
        let ends = [(start <= 0.0).then_some(side), (end >= 1.0).then_some((side + span) % 6)];
        Piece::new(ends, |part| along(side, span, start + (end - start) * part))
    }

    /// An SVG path, as the straight line between its ends, if it has absolute coordinates and reaches a side.
    pub(super) fn path(path: &str, side: u8) -> Option<Piece> {
        let numbers = path.split(|c: char| c.is_alphabetic() || c == ',' || c.is_whitespace());
        let numbers: Vec<f64> = numbers.filter_map(|number| number.parse().ok()).collect();
        let is_absolute = path.trim().chars().skip(1).all(|c| !c.is_alphabetic() || "ACLMQST".contains(c));
        let (&[a, b, .., c, d], true) = (&numbers[..], is_absolute) else { return None };
        let [from, to] = [Point(a, b), Point(c, d)].map(|point| point.turned(60.0 * f64::from(side)));
        Some(Piece::new([from.side(), to.side()], |part| from.toward(to, part))).filter(|it| it.ends != [None; 2])
    }

    /// How near it comes to a point, and how far along it that is.
    pub(super) fn approach(&self, point: Point) -> (f64, usize) {
        let distances = self.points.iter().map(|on| on.distance(point)).zip(0..);
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }
}

/// As an SVG path has it.
impl std::fmt::Display for Point {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} {}", self.0.round() as i64, self.1.round() as i64)
    }
}
