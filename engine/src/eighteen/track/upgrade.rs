//! Which tile can replace which. It follows from colours, labels, stops and track alone.

use super::{Face, bits};
use crate::eighteen::Rules;
use crate::eighteen::state::Laid;
use crate::ids::*;
use crate::model::{Color, Hex, StopKind};
use crate::vocabulary::Rule;
use crate::vocabulary::eighteen::limits::STOPS;

/// For each stop of the old face, the stop of the new one that takes it over.
pub(crate) type StopMap = [u8; STOPS];

/// The colour of the tiles that can replace a face. A colour that the title's `colors` lack is skipped.
pub(crate) fn next_color(rules: &Rules, old: Face) -> Option<Color> {
    const LADDER: [Color; 5] = [Color::White, Color::Yellow, Color::Green, Color::Brown, Color::Gray];
    let Some(step) = LADDER.iter().position(|&color| color == old.color) else {
        return old.printed.then_some(old.color);
    };
    let later = &LADDER[step + 1..];
    later.iter().find(|color| rules.settings.colors.contains(color)).or(later.first()).copied()
}

/// Whether `old` has a place for stations of a kind that is missing from `new`.
pub(crate) fn loses_stop(old: Face, new: Face) -> bool {
    // A marker that is a station stands in the first stop.
    let mut places = old.stops.iter().enumerate().filter(|&(place, stop)| stop.slots > 0 || place == 0);
    places.any(|(_, was)| new.stops.iter().all(|is| is.kind != was.kind))
}

/// The rules of matching, each with whether `new` meets it on `hex`. None depends on rotation.
pub(crate) fn matches(rules: &Rules, hex: HexId, old: Face, new: Face) -> [(Rule, bool); 3] {
    let later_label = rules.hexes[hex].later_labels.iter().find(|(color, _)| *color == new.color);
    let label = later_label.map_or(old.label, |(_, label)| label);
    let count = |face: Face, kind| face.stops.iter().filter(|stop| stop.kind == kind).count();
    let (had, has) = (count(old, StopKind::City), count(new, StopKind::City));
    // Cities may merge or split only under a label, and only once they have been built.
    let cities_free = !label.is_empty() && had > 0 && has > 0 && old.color != Color::White;
    let same = |kind| count(old, kind) == count(new, kind);
    [
        (Rule::ColorOrder, next_color(rules, old) == Some(new.color)),
        (Rule::WrongLabel, label == new.label || shares_another_label(&rules.hexes[hex], label, new)),
        (Rule::WrongStops, same(StopKind::Town) && same(StopKind::Offboard) && (had == has || cities_free)),
    ]
}

/// Whether a tile fits a hex that asks for `label`, by the `other_labels` of either.
fn shares_another_label(hex: &Hex, label: &str, new: Face) -> bool {
    if hex.other_labels.is_empty() && new.other_labels.is_empty() {
        return false;
    }
    let printed = (!hex.other_labels.is_empty()).then_some(hex.label.as_str());
    let mut asked = [label].into_iter().chain(printed).chain(hex.other_labels.split_whitespace());
    asked.any(|asked| asked == new.label || new.other_labels.split_whitespace().any(|other| other == asked))
}

/// Where the old stops go, if `new` keeps all the track of `old` as it is turned. A stop with no track may be lost,
/// which only the rule `wrong_stops` forbids.
pub(crate) fn keeps_track(old: Face, new: Face) -> Option<StopMap> {
    let (was, is) = (old.shape, new.shape);
    if !is.has_rails_of(was) || (0..6).any(|side| was.across[side] & !is.across[side] != 0) {
        return None;
    }
    let has_track = |face: Face, stop: &usize| face.shape.sides_of[*stop] != 0;
    let same_kind = |from: usize| (0..new.stops.len()).filter(move |&to| new.stops[to].kind == old.stops[from].kind);
    let mut map = [0; STOPS];
    let mut taken = 0u8;
    for from in (0..old.stops.len()).filter(|stop| has_track(old, stop)) {
        let mut heirs = same_kind(from).filter(|&to| was.sides_of[from] & !is.sides_of[to] == 0);
        let to = heirs.next().filter(|_| heirs.next().is_none())?;
        (map[from], taken) = (to as u8, taken | 1 << to);
    }
    // Two old stops may become one only on a tile that does not also bring a stop of its own.
    let with_track = |face: Face| (0..face.stops.len()).filter(|stop| has_track(face, stop)).count();
    let fresh = (0..new.stops.len()).filter(|to| has_track(new, to) && taken & 1 << to == 0).count();
    if fresh > with_track(new).saturating_sub(with_track(old)) {
        return None;
    }
    for from in (0..old.stops.len()).filter(|stop| !has_track(old, stop)) {
        let Some(to) = same_kind(from).find(|to| taken & 1 << to == 0).or(same_kind(from).next()) else { continue };
        (map[from], taken) = (to as u8, taken | 1 << to);
    }
    let joined = |a: u8, b: u8| a == b || is.links[usize::from(a)] & 1 << b != 0;
    (0..old.stops.len()).all(|a| bits(was.links[a]).all(|b| joined(map[a], map[usize::from(b)]))).then_some(map)
}

/// The same where the rule `keeps_track` is lifted, so that it is enough to keep the exits.
pub(crate) fn keeps_exits(old: Face, new: Face) -> Option<StopMap> {
    keeps_track(old, new).or(new.shape.has_rails_of(old.shape).then_some([0; STOPS]))
}

impl Rules {
    /// The rotations at which `tile` can replace what is on `hex`: the tile `old` at rotation 0, or else what is
    /// printed. Phase, supply, neighbours and reach are not considered.
    pub fn upgrades(&self, hex: HexId, old: Option<TileId>, tile: TileId) -> Vec<u8> {
        self.upgrades_despite(hex, old, tile, &[])
    }

    /// As [`Self::upgrades`], for a power or permit that lifts some rules.
    #[doc(hidden)]
    pub fn upgrades_despite(&self, hex: HexId, old: Option<TileId>, tile: TileId, lifted: &[Rule]) -> Vec<u8> {
        let old = self.face(hex, old.map(|tile| Laid { tile, rotation: 0 }));
        let new = |rotation| self.face(hex, Some(Laid { tile, rotation }));
        let matched = matches(self, hex, old, new(0)).iter().all(|(rule, met)| *met || lifted.contains(rule));
        let keeps = if lifted.contains(&Rule::KeepsTrack) { keeps_exits } else { keeps_track };
        (0..6).filter(|&rotation| matched && keeps(old, new(rotation)).is_some()).collect()
    }
}
