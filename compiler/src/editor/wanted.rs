//! What a field takes, found by asking it to read a value.

use railspec_engine::formula::{Formula, Raw, Type, Value};
use railspec_engine::model::*;

/// What can be written as a field's value.
#[derive(Clone, Copy, Default)]
pub(super) struct Wanted {
    /// The type of the value, or of the keys of its pairs. Free text has none.
    pub(super) ty: Option<Type>,
    pub(super) is_formula: bool,
}

impl Wanted {
    pub(super) fn by(kind: Option<Kind>, field: &str) -> Wanted {
        let mut wanted = Wanted::default();
        match kind {
            Some(kind) => drop(Edit::read(Row::new(kind, 0), field, &mut wanted)),
            None => drop(SettingField::read(field, &mut wanted)),
        }
        wanted
    }

    fn note<T>(&mut self, ty: Option<Type>, is_formula: bool) -> Option<T> {
        *self = Wanted { ty, is_formula };
        None
    }
}

impl Reader for Wanted {
    fn is_none(&self) -> bool {
        false
    }

    fn text(&mut self) -> Option<String> {
        None
    }

    fn paint(&mut self) -> Option<Paint> {
        None
    }

    fn constant(&mut self, wanted: Type) -> Option<Value> {
        self.note(Some(wanted), false)
    }

    fn constants(&mut self, wanted: Type) -> Option<Vec<Value>> {
        self.note(Some(wanted), false)
    }

    fn pairs(&mut self, keys: Type, _: Option<Type>) -> Option<Vec<(Value, Value, String)>> {
        self.note(Some(keys), false)
    }

    fn formula(&mut self, wanted: Type, _: bool) -> Option<Formula<Raw>> {
        self.note(Some(wanted), true)
    }

    fn effects(&mut self) -> Option<Vec<Effect>> {
        None
    }

    fn choices(&mut self) -> Option<Vec<Choice>> {
        self.note(None, true)
    }

    fn layout(&mut self) -> Option<Layout> {
        None
    }

    fn terrain(&mut self) -> Option<TerrainCost> {
        self.note(Some(Type::Row(Kind::Terrain)), false)
    }

    fn banks(&mut self) -> Option<Banks> {
        self.note(Some(Type::Row(Kind::Barrier)), false)
    }
}
