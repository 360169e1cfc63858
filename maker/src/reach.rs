//! How far a train goes. A file has no field for that, so it is in the train's name or its description.

use railspec_engine::formula::UNLIMITED;

use super::text::numbers_in;

/// What ends the description of a train that shares its cards with the one whose name follows.
pub(super) const BACK_OF: &str = " It is on the back of the ";

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Reach {
    pub(super) stops: i64,
    /// Whether that is a number of edges between hexes.
    pub(super) counts_edges: bool,
    pub(super) extra_towns: i64,
    pub(super) skips_towns: bool,
    /// How many of its stops it is paid for, if not all.
    pub(super) counts: Option<i64>,
}

impl Reach {
    /// What such a name usually means, and what it may also mean that a reach cannot say.
    pub(super) fn of_name(name: &str) -> (Reach, Option<&'static str>) {
        let ends = |letters: &[char]| name.ends_with(letters);
        let stops = |stops| Reach { stops, ..Reach::default() };
        match numbers_in(name)[..] {
            [] if matches!(name, "D" | "E" | "Diesel" | "∞") => (stops(UNLIMITED), None),
            [] => (stops(UNLIMITED), Some("how far it goes, which its name does not tell")),
            [counted, all] if name.contains('/') && counted < all => {
                (Reach { counts: Some(counted), ..stops(all) }, None)
            }
            [cities, towns] if name.contains('+') => (Reach { extra_towns: towns, ..stops(cities) }, None),
            [cities] if ends(&['+']) => (Reach { extra_towns: UNLIMITED, ..stops(cities) }, None),
            [cities] if ends(&['E', 'X']) => (Reach { skips_towns: true, ..stops(cities) }, None),
            [edges] if ends(&['H']) => (Reach { counts_edges: true, ..stops(edges) }, None),
            [count] if name == count.to_string() => (stops(count), None),
            [count, ..] => (stops(count), Some("whatever its name means besides a number of stops")),
        }
    }

    /// The sentence for a train's card.
    pub(super) fn description(self) -> String {
        let count = |count: i64| if count >= UNLIMITED / 2 { "any number of".into() } else { count.to_string() };
        let towns =
            if self.extra_towns > 0 { format!(", and {} more towns", count(self.extra_towns)) } else { String::new() };
        let passes = if self.skips_towns { ", and passes towns" } else { "" };
        let paid = self.counts.map_or(String::new(), |counts| format!(" The best {counts} pay."));
        let (verb, things) = if self.counts_edges { ("Crosses", "edges") } else { ("Visits", "stops") };
        format!("{verb} {} {things}{towns}{passes}.{paid}", count(self.stops))
    }

    /// Reads what [`Reach::description`] writes.
    pub(super) fn of_description(text: &str) -> Option<Reach> {
        let count = |part: &str| numbers_in(part).first().copied().unwrap_or(UNLIMITED);
        let (stops, rest) = text.split_once(" stops").or_else(|| text.split_once(" edges"))?;
        let (rest, paid) = rest.split_once('.')?;
        let extra_towns = if rest.contains("more towns") { count(rest) } else { 0 };
        let reach = Reach {
            stops: count(stops),
            counts_edges: text.starts_with("Crosses"),
            extra_towns,
            skips_towns: rest.contains("passes"),
            counts: numbers_in(paid).pop(),
        };
        Some(reach).filter(|reach| reach.description() == text)
    }
}
