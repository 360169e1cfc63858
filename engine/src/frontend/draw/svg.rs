//! Points, and the few SVG elements that the pictures are made of.

use std::fmt::{self, Display, Write};
use std::ops::{Add, Mul, Sub};

pub(crate) const INK: &str = "#1c1c1c";
pub(crate) const OUTLINE: &str = r##"stroke="#1c1c1c" stroke-width="1.2""##;

/// For players, routes, and whatever else has no colour of its own.
pub(crate) const PALETTE: [&str; 8] =
    ["#d81b60", "#1565c0", "#00a152", "#8e24aa", "#ef6c00", "#00acc1", "#6d4c41", "#546e7a"];

/// Text that stays text in SVG and HTML, in an element or in a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => formatter.write_str("&amp;"),
            '<' => formatter.write_str("&lt;"),
            '>' => formatter.write_str("&gt;"),
            '"' => formatter.write_str("&quot;"),
            '\'' => formatter.write_str("&#39;"),
            // XML cannot hold these at all.
            '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                formatter.write_char('\u{fffd}')
            }
            _ => formatter.write_char(character),
        })
    }
}

/// A place in a picture. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

pub(crate) const fn at(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) const ZERO: Point = at(0.0, 0.0);

    /// `degrees` go clockwise from the east.
    pub(crate) fn polar(degrees: f32, length: f32) -> Point {
        let (sin, cos) = degrees.to_radians().sin_cos();
        at(cos, sin) * length
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;

    fn mul(self, factor: f32) -> Point {
        at(self.x * factor, self.y * factor)
    }
}

/// A length, to a tenth.
struct Short(f32);

impl Display for Short {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i64;
        let (sign, size) = (if tenths < 0 { "-" } else { "" }, tenths.unsigned_abs());
        match size % 10 {
            0 => write!(formatter, "{sign}{}", size / 10),
            rest => write!(formatter, "{sign}{}.{rest}", size / 10),
        }
    }
}

impl Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}", Short(self.x), Short(self.y))
    }
}

/// How a line of text looks.
#[derive(Clone, Copy)]
pub(crate) struct Font<'a> {
    size: f32,
    color: &'a str,
    bold: bool,
    /// An outline that keeps it legible on anything.
    halo: Option<&'a str>,
    pub(crate) from_left: bool,
}

impl<'a> Font<'a> {
    pub(crate) const fn new(size: f32) -> Self {
        Font { size, color: INK, bold: false, halo: None, from_left: false }
    }

    pub(crate) const fn bold(self) -> Self {
        Font { bold: true, ..self }
    }

    pub(crate) const fn color(self, color: &'a str) -> Self {
        Font { color, ..self }
    }

    pub(crate) const fn halo(self, color: &'a str) -> Self {
        Font { halo: Some(color), ..self }
    }

    /// About how much room a text takes.
    pub(crate) fn measure(self, text: &str) -> Point {
        let width = |character| match character {
            'i' | 'j' | 'l' | 't' | 'f' | 'r' | 'I' | ' ' | '.' | ',' | '\'' => 0.3,
            'M' | 'W' | 'm' | 'w' => 0.86,
            'A'..='Z' | '&' => 0.7,
            '\u{1100}'.. => 1.0,
            _ => 0.56,
        };
        at(text.chars().map(width).sum::<f32>() * self.size * if self.bold { 1.07 } else { 1.0 }, self.size)
    }

    /// Made smaller if need be, so that a text is no wider than `width`.
    pub(crate) fn fitted(self, text: &str, width: f32) -> Self {
        Font { size: self.size * (width / self.measure(text).x).min(1.0), ..self }
    }
}

/// Elements in the order in which they are painted. A `style` is a list of attributes, with any text in it escaped.
#[derive(Default)]
pub(crate) struct Layer(String);

impl Layer {
    pub(crate) fn put(&mut self, markup: impl Display) {
        // Writing to a string cannot fail.
        write!(self.0, "{markup}").ok();
    }

    pub(crate) fn path(&mut self, path: impl Display, color: &str, width: f32, style: &str) {
        let (color, width) = (Escaped(color), Short(width));
        self.put(format_args!(r#"<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" {style}/>"#));
    }

    pub(crate) fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, fill: &str, style: &str) {
        let corners: Vec<_> = corners.into_iter().map(|corner| corner.to_string()).collect();
        self.put(format_args!(r#"<polygon points="{}" fill="{}" {style}/>"#, corners.join(" "), Escaped(fill)));
    }

    pub(crate) fn circle(&mut self, center: Point, radius: f32, fill: &str, style: &str) {
        let (x, y, radius, fill) = (Short(center.x), Short(center.y), Short(radius), Escaped(fill));
        self.put(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {style}/>"#));
    }

    pub(crate) fn rectangle(&mut self, center: Point, size: Point, fill: &str, style: &str) {
        let (corner, fill) = (center - size * 0.5, Escaped(fill));
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(Short);
        self.put(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" {style}/>"#));
    }

    pub(crate) fn text(&mut self, center: Point, text: &str, font: Font) {
        let [x, y, size] = [center.x, center.y + font.size * 0.35, font.size].map(Short);
        self.put(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{}""#, Escaped(font.color)));
        self.put(if font.bold { r#" font-weight="bold""# } else { "" });
        self.put(if font.from_left { r#" text-anchor="start""# } else { "" });
        if let Some(halo) = font.halo {
            let (halo, width) = (Escaped(halo), Short(font.size / 4.5));
            self.put(format_args!(r#" stroke="{halo}" stroke-width="{width}" paint-order="stroke""#));
        }
        self.put(format_args!(">{}</text>", Escaped(text)));
    }

    /// Adds another layer, whose origin goes to `place`.
    pub(crate) fn add(&mut self, place: Point, other: &Layer) {
        if !other.0.is_empty() {
            self.put(format_args!("<g transform=\"translate({place})\">{}</g>\n", other.0));
        }
    }

    /// The whole picture, from its top left corner to its bottom right one. `name` is for those who cannot see it.
    pub(crate) fn picture(&self, name: &str, [from, to]: [Point; 2]) -> String {
        let [x, y, width, height] = [from.x, from.y, to.x - from.x, to.y - from.y].map(Short);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\" width=\"{width}\" \
             height=\"{height}\" role=\"img\" aria-label=\"{}\" font-family=\"Helvetica, Arial, sans-serif\" \
             text-anchor=\"middle\" stroke-linejoin=\"round\">\n{}</svg>\n",
            Escaped(name),
            self.0
        )
    }
}
