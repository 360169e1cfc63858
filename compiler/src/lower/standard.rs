//! The library's tiles, for comparing with those that a title spells out under the same number.

use foldhash::HashMap;
use railspec_dsl::{Span, Statement};
use railspec_engine::model::{Color, Kind, Layout};

use super::files::PARSED_LIBRARY;
use super::{Key, LAYOUT_WORDS, Lowering};
use crate::lower::typing::Typer;

pub(crate) struct StandardTile {
    pub(crate) color: Color,
    pub(crate) label: String,
    pub(crate) layout: Layout,
    /// Its block in the library.
    pub(crate) span: Span,
}

fn library_tiles() -> impl Iterator<Item = &'static Statement> {
    PARSED_LIBRARY.iter().flat_map(|(_, parsed)| &parsed.statements).filter(|it| it.keyword() == Some("tile"))
}

pub(crate) fn is_standard_tile(id: &str) -> bool {
    library_tiles().any(|tile| tile.rest().first().and_then(|name| name.word()) == Some(id))
}

impl Lowering {
    /// The standard tile for each tile, by index, that has a standard number and whose face the title gives itself.
    pub(crate) fn respelt_tiles(&mut self) -> HashMap<usize, StandardTile> {
        library_tiles().filter_map(|tile| self.respelt(tile)).collect()
    }

    fn respelt(&mut self, tile: &Statement) -> Option<(usize, StandardTile)> {
        let index = self.names.find(Kind::Tile, tile.rest().first()?.word()?)?;
        let origins = |field: &str| self.origins.values.get(&Key::Field(Some((Kind::Tile, index)), field.into()));
        ["layout", "color", "label"].into_iter().filter_map(origins).flatten().find(|origin| !origin.is_library())?;
        let given = |word: &str| tile.body().iter().find(|part| part.keyword() == Some(word));
        let is_layout = |part: &&Statement| part.keyword().is_some_and(|word| LAYOUT_WORDS.contains(&word));
        let parts: Vec<_> = tile.body().iter().filter(is_layout).cloned().collect();
        let standard = StandardTile {
            color: Color::ALL.iter().copied().find(|color| given(color.word()).is_some())?,
            label: given("label").and_then(|label| label.rest().first()?.word()).unwrap_or_default().into(),
            layout: Typer::new(self, Vec::new(), String::new()).layout(&parts, None)?,
            span: tile.block.as_ref()?.span,
        };
        Some((index, standard))
    }
}
