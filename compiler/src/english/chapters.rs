//! The order in which a rule book tells things, and which settings a title has any use for.

use railspec_engine::Family;
use railspec_engine::model::{Id, Kind, Title};

use super::English;
use crate::lower::{Key, Origin};

/// A part of a rule book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chapter {
    SetUp,
    Privates,
    Companies,
    Trains,
    Cards,
    Market,
    Map,
    Tiles,
    Auction,
    StockRound,
    OperatingRound,
    End,
    SpecialRules,
    Options,
}

/// The first setting of each chapter, in the order of their declaration.
const FIRST_SETTINGS: [(&str, Chapter); 5] = [
    ("auction", Chapter::Auction),
    ("stock_turn", Chapter::StockRound),
    ("operating_order", Chapter::OperatingRound),
    ("certificate_value", Chapter::End),
    ("draws_as_site", Chapter::Options),
];

/// Settings that say how a title is written down, and are no rule.
const NOT_RULES: [&str; 5] = ["family", "designer", "orientation", "letters", "currency"];

impl Chapter {
    pub fn heading(self) -> &'static str {
        match self {
            Chapter::SetUp => "Setting up",
            Chapter::Privates => "Private companies",
            Chapter::Companies => "Companies",
            Chapter::Trains => "Trains and phases",
            Chapter::Cards => "Cards and resources",
            Chapter::Market => "The stock market",
            Chapter::Map => "The map",
            Chapter::Tiles => "Tiles",
            Chapter::Auction => "The opening auction",
            Chapter::StockRound => "The stock round",
            Chapter::OperatingRound => "The operating round",
            Chapter::End => "The end of the game",
            Chapter::SpecialRules => "Special rules",
            Chapter::Options => "Optional rules",
        }
    }

    pub(crate) fn of_setting(family: Family, name: &str) -> Chapter {
        let names: Vec<_> = family.fields(None).map(|field| field.name).collect();
        let so_far = &names[..names.iter().position(|&it| it == name).map_or(0, |place| place + 1)];
        let begun = FIRST_SETTINGS.iter().rfind(|(first, _)| family == Family::Eighteen && so_far.contains(first));
        begun.map_or(Chapter::SetUp, |&(_, chapter)| chapter)
    }

    pub(crate) fn of_row(title: &Title, kind: Kind, index: usize) -> Chapter {
        match kind {
            Kind::Action if title.actions.rows()[index].private.is_some() => Chapter::Privates,
            Kind::Players | Kind::Scenario => Chapter::SetUp,
            Kind::Private => Chapter::Privates,
            Kind::Company | Kind::Size => Chapter::Companies,
            Kind::Train | Kind::Phase => Chapter::Trains,
            Kind::Card | Kind::Deck | Kind::Resource => Chapter::Cards,
            Kind::Zone => Chapter::Market,
            Kind::Hex | Kind::Terrain | Kind::Border | Kind::Barrier => Chapter::Map,
            Kind::Tile => Chapter::Tiles,
            Kind::Dividend | Kind::Bonus => Chapter::OperatingRound,
            Kind::Ending | Kind::Score => Chapter::End,
            Kind::Option => Chapter::Options,
            _ => Chapter::SpecialRules,
        }
    }
}

impl English<'_> {
    /// Whether a setting is a rule that can make a difference to this title. One about drafts cannot without a draft.
    pub(crate) fn has_use_for(&self, setting: &str) -> bool {
        let title = self.title;
        let says = |setting: &str, word: &str| {
            let written = self.given(None, setting).map(|it| crate::input::syntax::show_all(&it.items));
            written.is_some_and(|text| text.contains(word))
        };
        let has_minors = || title.companies.in_play().any(|(_, it)| it.minor || it.minor_of.is_some());
        let has_zone = |test: fn(&railspec_engine::model::Zone) -> bool| {
            title.cells().filter_map(|(_, cell)| cell.zone).any(|zone| test(&title.zones[zone]))
        };
        match setting {
            _ if NOT_RULES.contains(&setting) => false,
            "auction" => self.title.rounds.find("auction").is_some_and(|round| {
                let effects = Key::Field(Some((Kind::Round, round.index())), "do".into());
                self.origins.values.get(&effects).is_some_and(|origins| origins.iter().all(Origin::is_library))
            }),
            "draft_hand" | "draft_blanks" => says("auction", "draft"),
            "minor_turn" | "minor_keeps" => has_minors(),
            "blocks_apply" => title.privates.in_play().any(|(_, it)| !it.blocks.is_empty()),
            "reservations_apply" => title.privates.in_play().any(|(_, it)| it.reserves.is_some()),
            "powers_work" => title.actions.in_play().any(|(_, it)| it.private.is_some() && it.works.is_none()),
            "may_buy_again" => self.given(None, setting).is_some() || has_zone(|zone| zone.buy_several),
            "closed_trains_to_pool" => self.given(None, setting).is_some() || has_zone(|zone| zone.closes),
            "lifted_station_city" | "lay_needs_consent_of" | "leased_train" | "credit" | "forced_dividend" => {
                self.given(None, setting).is_some()
            }
            _ => true,
        }
    }
}
