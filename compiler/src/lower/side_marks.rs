//! What a hex or tile says about the track at its sides: `gauge`, `lanes` and `terminal`.

use railspec_dsl::{Expr, Span, Statement};
use railspec_engine::model::{Layout, Orientation};
use railspec_engine::{Gauge, limits};

use super::layout::Compass;
use crate::input::syntax::show;
use crate::lower::typing::Typer;
use crate::report::Code;

impl Typer<'_> {
    /// Adds them to a layout that has all its track.
    pub(super) fn side_marks(&mut self, parts: &[Statement], compass: Compass, layout: &mut Layout) -> Option<()> {
        let mut marked: Vec<(&str, u8, Span)> = Vec::new();
        for part in parts {
            let (keyword, span) = (part.keyword()?, part.span);
            let sides = match (keyword, part.rest()) {
                ("gauge", [gauge, sides @ ..]) => {
                    let (gauge, sides) =
                        (self.scalar::<Gauge>(gauge)?, self.sides_with_track(sides, compass, span, layout)?);
                    layout.gauges.extend(sides.iter().filter(|_| gauge != Gauge::Standard).map(|&side| (side, gauge)));
                    sides
                }
                ("lanes", [count, sides @ ..]) => {
                    let count = self.number_within(count, 2, limits::LANES)? as u8;
                    let sides = self.sides_with_track(sides, compass, span, layout)?;
                    layout.lanes.extend(sides.iter().map(|&side| (side, count)));
                    sides
                }
                ("terminal", sides @ [_, ..]) => {
                    let sides = self.sides_with_track(sides, compass, span, layout)?;
                    if !sides.iter().all(|side| layout.stops.iter().any(|stop| stop.sides.contains(side))) {
                        let help = "a route ends at a stop, so name only sides that a stop has track to";
                        return self.fail(
                            Code::Malformed,
                            span,
                            "this `terminal` has a side that leads to no stop",
                            help,
                        );
                    }
                    layout.terminals.extend(&sides);
                    sides
                }
                ("gauge" | "lanes" | "terminal", []) => {
                    let help = "write `gauge narrow SIDES`, `lanes 2 SIDES` or `terminal SIDES`; the first two need no sides \
                                if they are for all the track";
                    return self.fail(Code::Malformed, span, format!("this `{keyword}` is not finished"), help);
                }
                _ => continue,
            };
            if let Some(&(.., first)) = marked.iter().find(|(word, side, _)| *word == keyword && sides.contains(side)) {
                return self.twice(&format!("the `{keyword}` of a side"), span, first);
            }
            marked.extend(sides.into_iter().map(|side| (keyword, side, span)));
        }
        layout.gauges.sort_unstable();
        layout.lanes.sort_unstable();
        layout.terminals.sort_unstable();
        let breaks = |&&(a, b): &&(u8, u8)| {
            layout.gauge(a) != layout.gauge(b) && ![a, b].map(|it| layout.gauge(it)).contains(&Gauge::Dual)
        };
        let Some(&(a, b)) = layout.track.iter().find(breaks) else { return Some(()) };
        let span = marked.iter().find(|&&(word, side, _)| word == "gauge" && [a, b].contains(&side))?.2;
        let message = format!("the track from {} to {} changes its gauge", name(compass, a), name(compass, b));
        self.fail(Code::Malformed, span, message, "a gauge changes only at a stop, so give it for both sides")
    }

    /// The sides that are written, which must have track, or else all that have.
    fn sides_with_track(&mut self, items: &[Expr], compass: Compass, span: Span, layout: &Layout) -> Option<Vec<u8>> {
        if items.is_empty() {
            let all =
                Some((0..6).filter(|&side| layout.has_exit(side)).collect::<Vec<_>>()).filter(|all| !all.is_empty());
            return all
                .or_else(|| self.fail(Code::Malformed, span, "there is no track here", "draw it in the same block"));
        }
        let sides = self.sides(items, compass, span)?;
        let Some(&bare) = sides.iter().find(|&&side| !layout.has_exit(side)) else { return Some(sides) };
        let message = format!("no track leads to side {}", name(compass, bare));
        self.fail(
            Code::Malformed,
            span,
            message,
            "compare this with the sides of the stops and track in the same block",
        )
    }
}

fn name(compass: Compass, side: u8) -> &'static str {
    compass.map_or(["0", "1", "2", "3", "4", "5"], Orientation::sides)[usize::from(side)]
}

/// Those of the three words that a title defines for hexes itself. In the block of a hex they are then its own.
pub(super) fn defined_as_columns<'s>(statements: impl Iterator<Item = &'s Statement>) -> Vec<&'static str> {
    let defined: Vec<_> =
        statements.filter(|it| it.keyword() == Some("define")).filter_map(|it| it.rest().first()).map(show).collect();
    ["gauge", "lanes", "terminal"].into_iter().filter(|word| defined.contains(&format!("hex.{word}"))).collect()
}
