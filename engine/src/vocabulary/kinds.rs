//! The kinds of named thing that a title has.

use super::{Id, Scalar, Section, Type, Value, section};
use crate::core::limits;
use crate::ids::*;

/// Calls a macro with every kind: its table in a title, its word in the language, and its types.
macro_rules! with_kinds {
    ($callback:ident) => {
        $callback! {
            #[cfg(true)] {
                options "option" Option OptionId GameOption OptionField;
                players "players" Players PlayersId Players PlayersField;
            }
            #[cfg(feature = "eighteen")] {
                scenarios "scenario" Scenario ScenarioId Scenario ScenarioField;
            }
            #[cfg(true)] {
                phases "phase" Phase PhaseId Phase PhaseField;
            }
            #[cfg(feature = "eighteen")] {
                trains "train" Train TrainId Train TrainField;
                companies "company" Company CompanyId Company CompanyField;
                holders "holder" Holder HolderId OwnHolder HolderField;
                sizes "size" Size SizeId Size SizeField;
                privates "private" Private PrivateId Private PrivateField;
                zones "zone" Zone ZoneId Zone ZoneField;
                tiles "tile" Tile TileId Tile TileField;
            }
            #[cfg(true)] {
                hexes "hex" Hex HexId Hex HexField;
            }
            #[cfg(feature = "boom")] {
                resources "resource" Resource ResourceId Resource ResourceField;
                decks "deck" Deck DeckId Deck DeckField;
                cards "card" Card CardId Card CardField;
                scores "score" Score ScoreId Score ScoreField;
            }
            #[cfg(feature = "eighteen")] {
                terrains "terrain" Terrain TerrainId Terrain TerrainField;
                borders "border" Border BorderId Border BorderField;
                barriers "barrier" Barrier BarrierId Barrier BarrierField;
                markers "marker" Marker MarkerId Marker MarkerField;
                dividends "dividend" Dividend DividendId Dividend DividendField;
                steps "step" Step StepId Step StepField;
                extra_turns "extra_turn" ExtraTurn ExtraTurnId ExtraTurn ExtraTurnField;
                rounds "round" Round RoundId OwnRound RoundField;
                procedures "procedure" Procedure ProcedureId Procedure ProcedureField;
            }
            #[cfg(true)] {
                actions "action" Action ActionId OwnAction ActionField;
            }
            #[cfg(feature = "eighteen")] {
                bonuses "bonus" Bonus BonusId Bonus BonusField;
            }
            #[cfg(true)] {
                triggers "trigger" Trigger TriggerId Trigger TriggerField;
                forbids "forbid" Forbid ForbidId Forbid ForbidField;
            }
            #[cfg(feature = "eighteen")] {
                permits "permit" Permit PermitId Permit PermitField;
                endings "ending" Ending EndingId Ending EndingField;
            }
            #[cfg(true)] {
                defines "define" Define DefineId Define DefineField;
                variables "state" Variable VariableId Variable VariableField;
            }
        }
    };
}
pub(crate) use with_kinds;

macro_rules! kinds {
    ($(#[cfg $family:tt] { $($field:ident $word:literal $kind:ident $id:ident $record:ident $edit:ident;)* })*) => {
        /// The kinds of named thing that a title has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[cfg $family] $kind,)*)*
        }

        impl Kind {
            pub const ALL: &[Kind] = &[$($(#[cfg $family] Kind::$kind,)*)*];

            #[doc(hidden)]
            pub fn section(self) -> Section {
                match self {
                    $($(#[cfg $family] Kind::$kind => section!($family),)*)*
                }
            }

            /// The word that starts its block.
            pub fn word(self) -> &'static str {
                match self {
                    $($(#[cfg $family] Kind::$kind => $word,)*)*
                }
            }

            /// The word that heads its table.
            pub fn plural(self) -> &'static str {
                match self {
                    $($(#[cfg $family] Kind::$kind => stringify!($field),)*)*
                }
            }
        }

        $($(
            #[cfg $family]
            impl Scalar for $id {
                const TYPE: Type = Type::Row(Kind::$kind);

                #[inline]
                fn from_value(value: Value) -> Option<Self> {
                    (0..limits::ROWS as Value).contains(&value).then(|| Self::at(value as usize))
                }

                #[inline]
                fn value(self) -> Value {
                    self.index() as Value
                }
            }
        )*)*
    };
}

with_kinds!(kinds);
