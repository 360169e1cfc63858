//! The geometry that drawing track needs.

use crate::frontend::draw::grid::APOTHEM;
use crate::frontend::draw::svg::{Font, Point, at};
use crate::model::Orientation;

impl Orientation {
    /// The middle of a side, from the middle of its hex.
    pub(crate) fn edge(self, side: u8) -> Point {
        Point::polar(self.bearing(side), APOTHEM)
    }
}

impl Point {
    pub(crate) fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The same direction with another length. Nothing has no direction, and stays as it is.
    pub(crate) fn sized(self, length: f32) -> Point {
        if self.length() < 0.01 { Point::ZERO } else { self * (length / self.length()) }
    }

    /// A quarter turn.
    pub(crate) fn across(self) -> Point {
        at(-self.y, self.x)
    }

    pub(crate) fn toward(self, other: Point, part: f32) -> Point {
        self + (other - self) * part
    }
}

impl Font<'_> {
    /// Its place is then where it begins, not its middle.
    pub(crate) const fn left_aligned(mut self) -> Self {
        self.from_left = true;
        self
    }
}
