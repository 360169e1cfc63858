//! What a field takes, found by asking it to read a value.

use railspec_engine::formula::{Formula, Raw, Type, Value};
use railspec_engine::model::*;

/// What can be written as a field's value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted {
    /// The type of the value, or of the keys of its pairs. Free text has none.
    pub(crate) ty: Option<Type>,
    pub(crate) is_formula: bool,
    /// Whether it is free text or a colour, in which no word means anything.
    pub(crate) is_text: bool,
    pub(crate) is_list: bool,
    pub(crate) is_effects: bool,
}

impl Wanted {
    pub(crate) fn by(kind: Option<Kind>, field: &str) -> Wanted {
        let mut wanted = Wanted::default();
        match kind {
            Some(kind) => drop(Edit::read(Row::new(kind, 0), field, &mut wanted)),
            None => drop(SettingField::read(field, &mut wanted)),
        }
        wanted
    }

    fn note<T>(&mut self, ty: Option<Type>, is_formula: bool) -> Option<T> {
        *self = Wanted { ty, is_formula, ..*self };
        None
    }
}

impl Reader for Wanted {
    fn is_none(&self) -> bool {
        false
    }

    fn text(&mut self) -> Option<String> {
        self.is_text = true;
        None
    }

    fn paint(&mut self) -> Option<Paint> {
        self.is_text = true;
        None
    }

    fn constant(&mut self, wanted: Type) -> Option<Value> {
        self.note(Some(wanted), false)
    }

    fn constants(&mut self, wanted: Type) -> Option<Vec<Value>> {
        self.is_list = true;
        self.note(Some(wanted), false)
    }

    fn pairs(&mut self, keys: Type, _: Option<Type>) -> Option<Vec<(Value, Value, String)>> {
        self.note(Some(keys), false)
    }

    fn formula(&mut self, wanted: Type, is_list: bool) -> Option<Formula<Raw>> {
        self.is_list = is_list;
        self.note(Some(wanted), true)
    }

    fn effects(&mut self) -> Option<Vec<Effect>> {
        self.is_effects = true;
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
