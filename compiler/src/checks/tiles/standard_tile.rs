//! A tile that is spelt out under a standard number is the standard tile.

use railspec_engine::model::Id;

use super::{outline, shown, slots, values};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A tile with a number of the library is compared with the tile there: its colour, label, track, values and slots.
    /// Rotation makes no difference, but a mirror image does. Publishers do reuse numbers and reprice tiles, and a
    /// waiver says so.
    StandardTile,
    bad "tile 57 { yellow; city 30 to 0 3 }",
    good "tile 57 { yellow; city 20 to 1 4 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, tile) in game.box_tiles() {
        let Some(standard) = check.standard_tiles.get(&id.index()) else { continue };
        let (own, usual) = (&tile.layout, &standard.layout);
        let label = |label: &str| if label.is_empty() { "no label".into() } else { format!("the label {label}") };
        let (field, is, should) = if tile.color != standard.color {
            ("color", format!("is {}", tile.color.word()), format!("is {}", standard.color.word()))
        } else if outline(own) != outline(usual) {
            ("layout", "has other track or stops".into(), "is drawn as shown, in any rotation".into())
        } else if values(own) != values(usual) {
            ("layout", format!("pays {}", shown(&values(own))), format!("pays {}", shown(&values(usual))))
        } else if slots(own) != slots(usual) {
            ("layout", format!("has `slots {}`", slots(own)), format!("has {}", slots(usual)))
        } else if tile.label != standard.label {
            ("label", format!("has {}", label(&tile.label)), format!("has {}", label(&standard.label)))
        } else {
            continue;
        };
        let message = format!("tile {0} {is}, but the standard {0} {should}", tile.id);
        let help = "a standard tile needs only its count; if this game's really differs, say so with `waive standard-tile \"why\"`";
        check.flag(row(id), check.field(id, field), message, help).beside(
            "as this title has it",
            standard.span,
            "the standard tile",
        );
    }
}
