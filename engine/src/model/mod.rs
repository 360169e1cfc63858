//! What a title is made of. Each field is declared once, with its type, default and documentation; the checker, the
//! schemas and the language reference all read that declaration.

mod components;
mod field;
mod logic;
mod map;
mod settings;
mod table;
mod title;

pub use components::*;
#[doc(hidden)]
pub use field::{Field, FieldValue, Keywords, Reader};
pub(crate) use field::{keywords, record};
pub use logic::*;
pub use map::*;
pub use settings::*;
pub use table::{Entry, Id, Table};
pub use title::*;

// @Boom

mod boom;

pub use boom::*;

// @Both

/// Calls a macro with every kind of named thing: its table in a title, its word in the language, and its types.
macro_rules! with_kinds {
    ($callback:ident) => {
        $callback! {
            options "option" Option OptionId GameOption OptionField;
            players "players" Players PlayersId Players PlayersField;
            @Eighteen
            scenarios "scenario" Scenario ScenarioId Scenario ScenarioField;
            @Both
            phases "phase" Phase PhaseId Phase PhaseField;
            @Eighteen
            trains "train" Train TrainId Train TrainField;
            companies "company" Company CompanyId Company CompanyField;
            sizes "size" Size SizeId Size SizeField;
            privates "private" Private PrivateId Private PrivateField;
            zones "zone" Zone ZoneId Zone ZoneField;
            tiles "tile" Tile TileId Tile TileField;
            @Both
            hexes "hex" Hex HexId Hex HexField;
            @Boom
            resources "resource" Resource ResourceId Resource ResourceField;
            decks "deck" Deck DeckId Deck DeckField;
            cards "card" Card CardId Card CardField;
            scores "score" Score ScoreId Score ScoreField;
            @Eighteen
            terrains "terrain" Terrain TerrainId Terrain TerrainField;
            borders "border" Border BorderId Border BorderField;
            barriers "barrier" Barrier BarrierId Barrier BarrierField;
            markers "marker" Marker MarkerId Marker MarkerField;
            dividends "dividend" Dividend DividendId Dividend DividendField;
            steps "step" Step StepId Step StepField;
            extra_turns "extra_turn" ExtraTurn ExtraTurnId ExtraTurn ExtraTurnField;
            @Both
            actions "action" Action ActionId OwnAction ActionField;
            @Eighteen
            bonuses "bonus" Bonus BonusId Bonus BonusField;
            @Both
            triggers "trigger" Trigger TriggerId Trigger TriggerField;
            forbids "forbid" Forbid ForbidId Forbid ForbidField;
            @Eighteen
            permits "permit" Permit PermitId Permit PermitField;
            endings "ending" Ending EndingId Ending EndingField;
            @Both
            defines "define" Define DefineId Define DefineField;
            variables "state" Variable VariableId Variable VariableField;
        }
    };
}
pub(crate) use with_kinds;
