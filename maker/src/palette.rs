//! The colours that a file names or invents.

use color::{Hsl, parse_color};
use railspec_engine::model::Color;
use serde_json::Value;

/// What 18xx-maker calls each colour.
const NAMES: [(&str, Color); 12] = [
    ("plain", Color::White),
    ("yellow", Color::Yellow),
    ("green", Color::Green),
    ("brown", Color::Brown),
    ("gray", Color::Gray),
    ("grey", Color::Gray),
    ("offboard", Color::Red),
    ("red", Color::Red),
    ("water", Color::Blue),
    ("blue", Color::Blue),
    ("purple", Color::Purple),
    ("orange", Color::Orange),
];

pub(super) fn name_of(color: Color) -> &'static str {
    NAMES.iter().find(|(_, named)| *named == color).map_or("plain", |(name, _)| name)
}

/// A file's `colors`.
#[derive(Clone, Copy)]
pub(super) struct Palette<'a>(pub(super) &'a Value);

impl Palette<'_> {
    /// The colour of a hex, tile or phase, with the reason if it is only the likeliest.
    pub(super) fn color(self, name: &str) -> Option<(Color, Option<String>)> {
        if let Some(&(_, color)) = NAMES.iter().find(|(known, _)| *known == name) {
            return Some((color, None));
        }
        let lower = name.to_lowercase();
        let within = NAMES.iter().filter_map(|&(known, color)| Some((lower.find(known)?, color))).min_by_key(|it| it.0);
        let color = within.map(|(_, color)| color).or_else(|| by_hue(&self.paint(name)?))?;
        Some((color, Some(format!("the file has the colour {name}"))))
    }

    /// The colour of a company or zone, as a code or a name that a title can use.
    pub(super) fn paint(self, name: &str) -> Option<String> {
        let own = &self.0[name];
        let written = own.as_str().or(own["default"].as_str()).unwrap_or(name).trim().replace("grey", "gray");
        // 18xx-maker has shades such as `brightGreen`, which the web has not.
        let last_word = &written[written.rfind(char::is_uppercase).unwrap_or(0)..];
        let (paint, parsed) = [&written, last_word].into_iter().find_map(|it| Some((it, parse_color(it).ok()?)))?;
        let rgba = parsed.to_alpha_color::<color::Srgb>().to_rgba8();
        Some(match paint.strip_prefix('#') {
            Some(code) if code.len() == 6 => paint.into(),
            None if paint.chars().all(|c| c.is_ascii_alphabetic()) => paint.to_lowercase(),
            _ => format!("#{:02x}{:02x}{:02x}", rgba.r, rgba.g, rgba.b),
        })
    }
}

fn by_hue(paint: &str) -> Option<Color> {
    let [hue, saturation, lightness, _] = parse_color(paint).ok()?.to_alpha_color::<Hsl>().components;
    Some(match hue as u16 {
        _ if lightness > 87.0 => Color::White,
        _ if saturation < 15.0 => Color::Gray,
        15..40 if saturation > 80.0 => Color::Orange,
        15..40 => Color::Brown,
        40..70 => Color::Yellow,
        70..170 => Color::Green,
        170..255 => Color::Blue,
        255..325 => Color::Purple,
        _ => Color::Red,
    })
}
