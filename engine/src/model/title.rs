//! The whole of a title, and the edits that make its variants.

use serde::Serialize;

use super::*;
use crate::formula::{Formula, Raw, Thing};
use crate::ids::*;
use crate::vocabulary::{Section, section, with_kinds};

macro_rules! title {
    ($(#[cfg $family:tt] { $($field:ident $word:literal $kind:ident $id:ident $record:ident $edit:ident;)* })*) => {
        /// A game as its designer describes it: the base game, and patches for its options and player counts.
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        #[non_exhaustive]
        pub struct Title {
            /// The version of this format.
            pub format: u32,
            /// What the game is called.
            pub name: String,
            /// Changes whenever the meaning of the title does. A saved game carries it.
            pub fingerprint: String,
            pub settings: Settings,
            /// The stock market, top row first. A row has `null` where it has no cell.
            #[cfg(feature = "eighteen")]
            pub market: Vec<Vec<Option<MarketCell>>>,
            $($(
                #[cfg $family]
                #[doc = concat!("Every `", $word, "` of any variant, in order.")]
                pub $field: Table<$id, $record>,
            )*)*
            /// The borders that lie between hexes, each said once.
            #[cfg(feature = "eighteen")]
            pub edges: Vec<Edge>,
            /// The values that single rows give to a `define` of the title's own.
            #[doc(hidden)]
            pub columns: Vec<Column>,
            /// What the variants change, in the order in which it applies.
            #[doc(hidden)]
            pub patches: Vec<Patch>,
            #[cfg_attr(feature = "schemars", schemars(skip))]
            #[doc(hidden)]
            pub notes: SharedNotes,
        }

        impl Serialize for Title {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let family = self.settings.family;
                let length = 6 + family.kinds().count() + 2 * usize::from(family.has(Section::Eighteen));
                // The generator of Rust is the one serializer that is not for people.
                let has_notes = !serializer.is_human_readable();
                let mut title = serializer.serialize_struct("Title", length + usize::from(has_notes))?;
                title.serialize_field("format", &self.format)?;
                title.serialize_field("name", &self.name)?;
                title.serialize_field("fingerprint", &self.fingerprint)?;
                title.serialize_field("settings", &self.settings)?;
                #[cfg(feature = "eighteen")]
                if family.has(Section::Eighteen) {
                    title.serialize_field("market", &self.market)?;
                    title.serialize_field("edges", &self.edges)?;
                }
                $($(#[cfg $family] if family.has(section!($family)) {
                    title.serialize_field(stringify!($field), &self.$field)?;
                })*)*
                title.serialize_field("columns", &self.columns)?;
                title.serialize_field("patches", &self.patches)?;
                if has_notes {
                    title.serialize_field("notes", &self.notes)?;
                }
                title.end()
            }
        }

        #[doc(hidden)]
        impl Kind {
            pub fn doc(self) -> &'static str {
                match self {
                    $($(#[cfg $family] Kind::$kind => $record::DOC,)*)*
                }
            }

            pub fn fields(self) -> &'static [Field] {
                match self {
                    $($(#[cfg $family] Kind::$kind => $record::FIELDS,)*)*
                }
            }
        }

        /// Any row of any table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[doc(hidden)]
        pub enum Row {
            $($(#[cfg $family] $kind($id),)*)*
        }

        impl Row {
            #[doc(hidden)]
            pub fn new(kind: Kind, index: usize) -> Row {
                match kind {
                    $($(#[cfg $family] Kind::$kind => Row::$kind($id::at(index)),)*)*
                }
            }
        }

        /// One change to a title.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[doc(hidden)]
        pub enum Edit {
            /// Changes a setting.
            Setting(SettingField),
            /// Brings a row into play.
            Add(Row),
            /// Takes a row out of play.
            Remove(Row),
            /// Replaces the market.
            #[cfg(feature = "eighteen")]
            Market(Vec<Vec<Option<MarketCell>>>),
            /// Replaces one cell of the market.
            #[cfg(feature = "eighteen")]
            Cell(crate::vocabulary::Cell, MarketCell),
            /// Puts a border on one side of a hex.
            #[cfg(feature = "eighteen")]
            Edge(Edge),
            /// Gives one row its value in a column of the title's own.
            Column(Column),
            $($(
                #[cfg $family]
                #[doc = concat!("Changes one field of a `", $word, "`.")]
                $kind($id, $edit),
            )*)*
        }

        impl Edit {
            /// The kind of row that it changes. The market counts as zones, and a setting as none.
            #[doc(hidden)]
            pub fn kind(&self) -> Option<Kind> {
                match self {
                    Edit::Setting(_) => None,
                    #[cfg(feature = "eighteen")]
                    Edit::Market(_) | Edit::Cell(..) => Some(Kind::Zone),
                    #[cfg(feature = "eighteen")]
                    Edit::Edge(_) => Some(Kind::Border),
                    Edit::Column(_) => Some(Kind::Define),
                    $($(
                        #[cfg $family]
                        Edit::Add(Row::$kind(_)) | Edit::Remove(Row::$kind(_)) | Edit::$kind(..) => Some(Kind::$kind),
                    )*)*
                }
            }

            /// Reads the new value of a row's field.
            #[doc(hidden)]
            pub fn read(row: Row, field: &str, reader: &mut dyn Reader) -> Option<Edit> {
                match row {
                    $($(#[cfg $family] Row::$kind(id) => Some(Edit::$kind(id, $edit::read(field, reader)?)),)*)*
                }
            }
        }

        impl Title {
            /// The rows of a table, in order.
            pub fn entries(&self, kind: Kind) -> Box<dyn Iterator<Item = Entry<'_>> + '_> {
                match kind {
                    $($(#[cfg $family] Kind::$kind => Box::new(self.$field.rows().iter().map(|row| {
                        Entry { id: &row.id, name: &row.name, in_play: row.in_play }
                    })),)*)*
                }
            }

            /// Adds a blank row that is not yet in play.
            #[doc(hidden)]
            pub fn declare(&mut self, kind: Kind, id: String) {
                match kind {
                    $($(#[cfg $family] Kind::$kind => self.$field.rows_mut().push($record { id, ..Default::default() }),)*)*
                }
            }

            #[doc(hidden)]
            pub fn apply(&mut self, edit: &Edit) {
                match edit {
                    Edit::Setting(field) => self.settings.set(field),
                    $($(#[cfg $family] Edit::Add(Row::$kind(id)) => self.$field[*id].in_play = true,)*)*
                    $($(#[cfg $family] Edit::Remove(Row::$kind(id)) => self.$field[*id].in_play = false,)*)*
                    #[cfg(feature = "eighteen")]
                    Edit::Market(market) => self.market.clone_from(market),
                    #[cfg(feature = "eighteen")]
                    Edit::Cell(at, cell) => {
                        let row = self.market.get_mut(usize::from(at.row));
                        if let Some(place) = row.and_then(|row| row.get_mut(usize::from(at.column))) {
                            *place = Some(*cell);
                        }
                    }
                    #[cfg(feature = "eighteen")]
                    Edit::Edge(edge) => self.edges.push(*edge),
                    Edit::Column(column) => {
                        self.columns.retain(|old| (old.define, old.row) != (column.define, column.row));
                        self.columns.push(column.clone());
                    }
                    $($(#[cfg $family] Edit::$kind(id, field) => self.$field[*id].set(field),)*)*
                }
            }
        }

        $($(
            #[cfg $family]
            impl Table<$id, $record> {
                /// The rows that are in play, in order.
                pub fn in_play(&self) -> impl DoubleEndedIterator<Item = ($id, &$record)> + Clone {
                    self.iter().filter(|(_, row)| row.in_play)
                }

                /// The row with this `id`, in play or not.
                pub fn find(&self, id: &str) -> Option<$id> {
                    self.rows().iter().position(|row| row.id == id).map($id::at)
                }
            }
        )*)*
    };
}

with_kinds!(title);

impl Title {
    /// Runs `work`, during which serde writes and reads this title's ids as their names, and writes only the fields
    /// of its family. This holds on the calling thread, for a text format such as JSON.
    pub fn with_names<T>(&self, work: impl FnOnce() -> T) -> T {
        let names_of = |kind| self.entries(kind).map(|entry| entry.id.into()).collect();
        crate::ids::with_names(self.settings.family, names_of, work)
    }
}

/// One row's value in a column of the title's own.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[doc(hidden)]
pub struct Column {
    pub define: DefineId,
    pub row: Thing,
    pub value: Formula<Raw>,
}

/// Edits that apply to some games of a title.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[doc(hidden)]
pub struct Patch {
    pub when: Condition,
    pub edits: Vec<Edit>,
}

/// A test of how a game is set up.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[doc(hidden)]
pub enum Condition {
    /// This option is on.
    Option(OptionId),
    /// The number of players is one of these.
    Players(Vec<usize>),
    /// This scenario is played.
    #[cfg(feature = "eighteen")]
    Scenario(ScenarioId),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn holds(&self, variant: &Variant) -> bool {
        match self {
            Condition::Option(option) => variant.options.contains(option),
            Condition::Players(counts) => counts.contains(&variant.players),
            #[cfg(feature = "eighteen")]
            Condition::Scenario(scenario) => variant.scenario == Some(*scenario),
            Condition::Not(condition) => !condition.holds(variant),
            Condition::All(conditions) => conditions.iter().all(|condition| condition.holds(variant)),
            Condition::Any(conditions) => conditions.iter().any(|condition| condition.holds(variant)),
        }
    }
}
