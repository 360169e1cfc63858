//! The tiles that 18xx-maker knows by their ids, as the catalogue that comes with railspec has them.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::face::Face;
use super::text::word;

/// What a title calls the catalogue.
pub(super) const NAME: &str = "18xx-maker";

/// What starts the comment on a tile of which something could not be converted.
const LOST: &str = " # Left out: ";

pub(super) struct Catalogue(HashMap<String, (Face, Vec<String>)>);

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::load);

impl Catalogue {
    fn load() -> Catalogue {
        let tile = |line: &str| {
            let tile = railspec_dsl::parse(line, 0).statements.pop().filter(|it| it.keyword() == Some("tile"))?;
            let losses = line.split_once(LOST).into_iter().flat_map(|(_, lost)| lost.split("; ")).map(String::from);
            Some((tile.rest().first()?.word()?.into(), (Face::read(tile.body())?, losses.collect())))
        };
        Catalogue(railspec_titles::catalogue(NAME).unwrap_or_default().lines().filter_map(tile).collect())
    }

    /// The tile with exactly this id, and what was left out of it.
    pub(super) fn get(&self, id: &str) -> Option<&(Face, Vec<String>)> {
        self.0.get(&word(id))
    }

    /// As 18xx-maker looks: for the whole id, and then for the part before a bar.
    pub(super) fn find(&self, id: &str) -> Option<&(Face, Vec<String>)> {
        self.get(id).or_else(|| self.get(id.split_once('|')?.0))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use railspec_engine::model::Color;
    use serde_json::{Map, Value};

    use super::*;
    use crate::drawing::{self, Layers, Setting};
    use crate::face::NUMBERED;
    use crate::json::Ledger;
    use crate::palette::Palette;

    const HEAD: &str = "\
# The tiles of 18xx-maker 1.0.0-beta.116, for a title that says `catalogue \"18xx-maker\"`. A bar in an id is `_` here.
# The geometry is converted from the drawings of https://github.com/18xx-maker/18xx-maker, copyright 2024 18xx Maker,
# MIT licence. Where a tile has several stops, their positions decide which track and value each has.
# `RAILSPEC_BLESS=1 cargo test -p railspec-maker -- --ignored` rewrites this file.
library \"18xx-maker\"

";

    fn convert(id: &str, tile: &Value) -> String {
        let ledger = Ledger::default();
        let setting = Setting { palette: Palette(&Value::Null), is_pointy: false, trains: &[] };
        let mut drawn = drawing::read(&Layers(vec![ledger.root(tile)]), setting);
        drawn
            .losses
            .extend(drawn.doubts.color.take().map(|_| format!("the colour {}", tile["color"].as_str().unwrap())));
        drawn.losses.extend(tile["broken"].as_bool().map(|_| "something, as 18xx-maker calls the tile broken".into()));
        let symbols = ["icons", "goods", "shapes", "tunnelEntrances"].into_iter().filter(|&key| !tile[key].is_null());
        drawn.losses.extend(symbols.map(|key| format!("its {key}")));
        if drawn.face.color == Color::White {
            drawn.face.color = Color::Gray;
        }
        drawn.face.stops.iter_mut().for_each(|stop| stop.name.clear());
        let lost = if drawn.losses.is_empty() { String::new() } else { format!("{LOST}{}", drawn.losses.join("; ")) };
        format!("tile {} {{ {} }}{lost}\n", word(id), drawn.face.statements(NUMBERED, &Default::default()).join("; "))
    }

    #[test]
    #[ignore = "needs the tiles of 18xx-maker in ../shared"]
    fn the_catalogue_is_the_conversion_of_the_tiles() {
        let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
        let mut tiles = Map::new();
        for file in ["yellow", "green", "brown", "gray", "other"] {
            let text = fs::read(format!("{root}/../shared/reference/18xx-maker/tiles/{file}.json")).unwrap();
            tiles.extend(serde_json::from_slice::<Map<_, _>>(&text).unwrap());
        }
        let text = HEAD.to_owned() + &tiles.iter().map(|(id, tile)| convert(id, tile)).collect::<String>();
        let path = format!("{root}/titles/catalogues/{NAME}.rail");
        if std::env::var_os("RAILSPEC_BLESS").is_some_and(|value| value == "1") {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap().lines().eq(text.lines()), "run this test with RAILSPEC_BLESS=1");
    }

    #[test]
    fn every_tile_of_the_catalogue_is_read() {
        assert_eq!(Catalogue::load().0.len(), 793);
    }
}
