//! Words about decks, cards and the train that is running.

use crate::boom::view::scope_of;
use crate::core::PlayerId;
use crate::formula::{Context, List, Scalar, Scope, Value, Var, words};
use crate::ids::*;
use crate::model::{CardTiming, Role};

words! { CARD_WORDS |context, view|
    /// The cards of this game, wherever they are.
    "cards" cards() -> {CardId} { view.rules.cards.in_play().map(|(id, _)| id) }
    /// The objective of this round, or `none`.
    "objective" objective() -> CardId { view.objective() }
    /// The cards of the train that is running, from its locomotive back to the one that has just run.
    "train.cards" train_cards() -> [CardId] { view.train().iter().copied() }
    /// The resource tiles that this last card sees, as the setting `tiles_in_view` says.
    "train.tiles" train_tiles() -> {ResourceId} { view.in_view() }
    /// How many of them are of one resource.
    "train.count" train_count(resource: ResourceId) -> Value { view.in_view().filter(|&tile| tile == resource).count() as Value }

    /// The cards that the player holds.
    ".cards" player_cards(player: PlayerId) -> {CardId} { view.hand(player) }

    /// All the cards of the deck, wherever they are.
    ".cards" deck_cards(deck: DeckId) -> {CardId} { view.rules.cards_of(deck) }
    /// Those that are on show.
    ".shown" deck_shown(deck: DeckId) -> [CardId] { view.shown(deck) }
    /// Those in one row, counted from 1.
    ".row" deck_row(deck: DeckId, row: Value) -> [CardId] {
        view.shown(deck).filter(|&card| view.row_of(card).map(|its| Value::from(its) + 1) == Some(row))
    }
    /// How many rows are on show.
    ".rows" deck_rows(deck: DeckId) -> Value { view.rows(deck).len() as Value }
    /// How many cards are face down.
    ".hidden" deck_hidden(deck: DeckId) -> Value { view.hidden(deck).count() as Value }
    /// How many are revealed at a time.
    ".reveal" deck_reveal(deck: DeckId) -> Value { view.rules.decks[deck].reveal.get(view, &Scope::EMPTY) }
    /// The resource in which they are paid for, or `none`.
    ".priced_in" deck_priced_in(deck: DeckId) -> ResourceId { view.rules.decks[deck].priced_in }

    /// The card's deck.
    ".deck" card_deck(card: CardId) -> DeckId { view.rules.cards[card].deck }
    /// The role of that deck.
    ".role" card_role(card: CardId) -> Role { view.rules.role(card) }
    /// Its printed price.
    ".cost" card_cost(card: CardId) -> Value { view.rules.cards[card].cost }
    /// The fuel that it burns.
    ".fuel" card_fuel(card: CardId) -> Value { view.rules.cards[card].fuel }
    /// How many tiles it holds.
    ".room" card_room(card: CardId) -> Value { view.rules.cards[card].room }
    /// When it takes effect.
    ".timing" card_timing(card: CardId) -> CardTiming { view.rules.cards[card].timing }
    /// Its cities.
    ".cities" card_cities(card: CardId) -> {HexId} { view.rules.cards[card].cities.iter().copied() }
    /// What it pays for joining them, from the first player on.
    ".rewards" card_rewards(card: CardId) -> [Value] { view.rules.cards[card].rewards.iter().copied() }
    /// The resource that is bid for it, or `none`.
    ".resource" card_resource(card: CardId) -> ResourceId { view.rules.cards[card].resource }
    /// The resource tiles on it.
    ".tiles" card_tiles(card: CardId) -> {ResourceId} { view.load(card) }
    /// Whether it has run in this phase, has been activated in this round, or has had its one effect.
    ".used" card_used(card: CardId) -> bool { view.is_used(card) }
    /// The players with a cube on it, from the first.
    ".cubes" card_cubes(card: CardId) -> [PlayerId] { view.cubes(card) }
    /// The multipliers on its spaces, from the highest.
    ".multipliers" card_multipliers(card: CardId) -> [Value] { view.multipliers(card) }
    /// The one under a player's cube, or 0.
    ".multiplier" card_multiplier(card: CardId, player: PlayerId) -> Value { view.multiplier(player, card) }
    /// How much a player has of what it counts.
    ".counts" card_counts(card: CardId, player: PlayerId) -> Value {
        view.rules.cards[card].counts.as_ref().map(|counts| counts.get(view, &scope_of(player).with(Var::Card, card)))
    }
    /// What it would score a player now, by the setting `objective_points`.
    ".points" card_points(card: CardId, player: PlayerId) -> Value {
        view.rules.settings.objective_points.get(view, &scope_of(player).with(Var::Card, card))
    }
}
