//! `catalogue "NAME"`: further tiles that need only a count. A catalogue is parsed only for a title that asks for it.

use railspec_dsl::Statement;
use railspec_titles::{CATALOGUES, catalogue, catalogues};

use super::Lowering;
use crate::input::source::File;
use crate::input::syntax::text_of;
use crate::report::{Code, Diagnostic, suggest};

impl Lowering {
    /// Takes the `catalogue` statements out of a title and those that it extends, and gives the tiles that they bring.
    pub(super) fn take_catalogues(&mut self, layers: &mut [Vec<Statement>]) -> Vec<Statement> {
        let (mut names, mut tiles) = (Vec::new(), Vec::new());
        let asks = |statement: &mut Statement| statement.keyword() == Some("catalogue");
        for statement in layers.iter_mut().flat_map(|layer| layer.extract_if(.., asks)).filter(|it| !it.broken) {
            let name = match statement.rest() {
                [name] if statement.block.is_none() && statement.table.is_none() => text_of(name).or(name.word()),
                _ => None,
            };
            let Some((name, text)) = name.and_then(|name| Some((name.to_owned(), catalogue(name)?))) else {
                let help = suggest(name.unwrap_or_default(), catalogues().map(|(name, _)| name), "catalogues");
                let place = statement.rest().first().map_or(statement.span, |name| name.span);
                self.report(Diagnostic::new(Code::UnknownName, place, "this names no catalogue of tiles", help));
                continue;
            };
            if !names.contains(&name) {
                let file = self.sources.add(File::new(format!("(bundled) {CATALOGUES}/{name}.rail"), text));
                tiles.extend(
                    railspec_dsl::parse(text, file).statements.into_iter().filter(|it| it.keyword() == Some("tile")),
                );
                names.push(name);
            }
        }
        tiles
    }
}
