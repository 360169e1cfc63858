//! Which track serves which stop.

use std::collections::{BTreeMap, BTreeSet};

use railspec_engine::model::{Color, StopKind};
use railspec_engine::{Gauge, limits};

use super::Reader;
use crate::geometry::Piece;
use crate::json::Node;

/// Track passes through the stops that are this near it.
const ON: f64 = 9.0;
/// Track that passes through no stop serves the nearest, if that is this near: a city is drawn wide.
const NEAR: f64 = 34.0;

/// The track that reaches one side.
#[derive(Default)]
struct Arrivals {
    gauges: Vec<Gauge>,
    /// How far from the middle of the side each piece is.
    offsets: BTreeSet<i64>,
    /// Whether any is more than the arrow that marks the end of a route.
    goes_through: bool,
}

/// A type of track without the word for a lane, and how far to one side that lane is.
fn lane_of(kind: &str) -> (&str, i64) {
    let lanes = [("Left", -17), ("Inner", -17), ("Right", 17), ("Outer", 17)];
    lanes.into_iter().find_map(|(word, offset)| Some((kind.strip_suffix(word)?, offset))).unwrap_or((kind, 0))
}

impl Reader<'_, '_> {
    pub(super) fn track(&mut self) {
        let (mut spokes, mut arrivals) = (Vec::new(), BTreeMap::<u8, Arrivals>::new());
        let spurs = self.layers.get("offBoardTrack").objects().into_iter().map(|node| (node, "offboard".into()));
        let typed =
            self.layers.get("track").objects().into_iter().map(|it| (it, it.get("type").text().unwrap_or_default()));
        // A bent track goes round a stop if other track joins its sides through it.
        let (bent, others): (Vec<_>, Vec<_>) = typed.chain(spurs).partition(|(_, kind)| kind == "bent");
        for (node, kind) in others.into_iter().chain(bent) {
            let ((kind, offset), gauge) = (lane_of(&kind), self.gauge(node));
            let offset = node.get("trackOffset").real().map_or(offset, |offset| offset as i64);
            if self.is_marking(node, kind) {
                continue;
            }
            for piece in self.pieces(node, kind) {
                // The pieces are drawn for a flat top.
                let ends = piece.ends.map(|end| end.map(|side| self.setting.side(side + 1)));
                for (side, offset) in ends.into_iter().zip([offset, offset.saturating_neg()]) {
                    let Some(arrivals) = side.map(|side| arrivals.entry(side).or_default()) else { continue };
                    arrivals.gauges.push(gauge);
                    arrivals.offsets.insert(offset);
                    arrivals.goes_through |= kind != "offboard";
                }
                let face = &self.drawn.face;
                let is_bypass = kind == "bent" && ends.iter().flatten().all(|&side| face.has_exit(side));
                let is_stub = kind == "stub" || face.color == Color::White && ends.contains(&None) && !piece.is_spoke;
                let served = if is_stub || is_bypass { Vec::new() } else { self.served(&piece) };
                let face = &mut self.drawn.face;
                match (&served[..], ends) {
                    ([], [Some(a), Some(b)]) => face.track.push((a, b)),
                    ([], [Some(side), None]) if piece.is_spoke => spokes.push(side),
                    ([], _) => face.stubs.extend(ends.into_iter().flatten()),
                    (all, [a, b]) => {
                        face.stops[all[0]].sides.extend(a);
                        face.stops[all[all.len() - 1]].sides.extend(b);
                        face.links.extend(all.windows(2).map(|pair| (pair[0] as u8, pair[1] as u8)));
                    }
                }
            }
        }
        let face = &mut self.drawn.face;
        face.track.extend(spokes.iter().flat_map(|&a| spokes.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b));
        face.stubs.extend(spokes.iter().filter(|&&side| spokes.iter().all(|&other| other == side)));
        self.mark_sides(arrivals);
    }

    fn gauge(&mut self, node: Node) -> Gauge {
        match node.get("gauge").words().as_deref() {
            None => Gauge::Standard,
            Some("narrow") => Gauge::Narrow,
            Some("dual") => Gauge::Dual,
            Some(other) => {
                self.lose(format!("that track is drawn as `{other}`: it is ordinary track"));
                Gauge::Standard
            }
        }
    }

    /// Whether it is drawn across open ground in a colour of its own. It then shows where to build, and carries no train.
    fn is_marking(&mut self, node: Node, kind: &str) -> bool {
        let is_whole = matches!(kind, "straight" | "gentle" | "sharp") && !node.get("end").exists();
        let color = node.get("color").words().filter(|color| !["track", "black"].contains(&color.as_str()));
        let color = color.filter(|_| is_whole && self.drawn.face.color == Color::White);
        color
            .map(|color| {
                self.lose(format!("the line in the colour {color}, which is taken for a marking and not for track"))
            })
            .is_some()
    }

    fn mark_sides(&mut self, arrivals: BTreeMap<u8, Arrivals>) {
        let face = &mut self.drawn.face;
        for (side, Arrivals { gauges, offsets, goes_through }) in arrivals {
            let gauge = if gauges.iter().all(|&it| it == gauges[0]) { gauges[0] } else { Gauge::Dual };
            face.gauges.extend((gauge != Gauge::Standard).then_some((side, gauge)));
            face.lanes.extend((offsets.len() > 1).then(|| (side, offsets.len().min(limits::LANES) as u8)));
            let leads_to_city =
                face.stops.iter().any(|stop| stop.kind != StopKind::Offboard && stop.sides.contains(&side));
            face.terminals.extend((leads_to_city && !goes_through).then_some(side));
        }
        // Where spokes of two gauges meet, no train goes from one to the other.
        let gauges = [0, 1, 2, 3, 4, 5].map(|side| face.gauge(side));
        let is_joined = |[a, b]: [Gauge; 2]| a == b || a == Gauge::Dual || b == Gauge::Dual;
        let parted: Vec<_> =
            face.track.extract_if(.., |&mut (a, b)| !is_joined([a, b].map(|it| gauges[usize::from(it)]))).collect();
        let loose: Vec<_> = parted.into_iter().flat_map(|(a, b)| [a, b]).filter(|&side| !face.has_exit(side)).collect();
        face.stubs.extend(loose);
    }

    /// The stops that a piece runs through, in order.
    fn served(&mut self, piece: &Piece) -> Vec<usize> {
        if self.places.len() < 2 {
            return (0..self.places.len()).collect();
        }
        self.doubt("track goes with the stops that are drawn on it");
        let mut stops: Vec<_> = self.places.iter().map(|&place| piece.approach(place)).zip(0..).collect();
        stops.sort_by(|((a, _), _), ((b, _), _)| a.total_cmp(b));
        let is_near = stops[0].0.0 <= NEAR || piece.ends.contains(&None);
        stops.truncate(stops.iter().filter(|((distance, _), _)| *distance <= ON).count().max(is_near.into()));
        stops.sort_by_key(|&((_, along), stop)| (along, stop));
        stops.into_iter().map(|(_, stop)| stop).collect()
    }

    fn pieces(&mut self, node: Node, kind: &str) -> Vec<Piece> {
        let side_of = |node: Node| {
            Some(node).filter(|it| it.value.as_f64().is_some_and(|side| (1.0..=6.0).contains(&side)))?.number()
        };
        let Some(side) = (if node.get("side").exists() { side_of(node.get("side")) } else { Some(1) }) else {
            return Vec::new();
        };
        let side = side as u8 - 1;
        let part = |key, usual| node.get(key).real().unwrap_or(usual);
        let curve = |span| vec![Piece::curve(side, span, part("start", 0.0), part("end", 1.0))];
        match kind {
            "" | "city" | "lawson" => vec![Piece::spoke(side, part("end", 1.0))],
            "sharp" => curve(1),
            "gentle" => curve(2),
            "straight" | "bent" => curve(3),
            "offboard" | "stub" | "stop" => vec![Piece::spoke(side, 0.5)],
            _ if kind.contains("Stop") => vec![Piece::spoke(side, 0.5)],
            "mid" | "custom" => {
                let exits: Vec<_> = node.get("sides").items().into_iter().filter_map(side_of).collect();
                let path = node.get("path").text().and_then(|path| Piece::path(&path, side));
                let pieces: Vec<_> = match exits[..] {
                    [] => path.into_iter().collect(),
                    [a, b] if a != b => vec![Piece::curve(a as u8 - 1, (b - a).rem_euclid(6) as u8, 0.0, 1.0)],
                    _ => exits.iter().map(|&side| Piece::spoke(side as u8 - 1, 1.0)).collect(),
                };
                if pieces.is_empty() {
                    self.lose(format!("a `{kind}` track that reaches no side"));
                } else {
                    self.doubt("a track is drawn freehand");
                }
                pieces
            }
            _ => {
                self.doubt(format!("the track type {kind} leads to the centre"));
                vec![Piece::spoke(side, 1.0)]
            }
        }
    }
}
