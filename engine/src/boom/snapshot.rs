//! A position as the players see it: plain data, with names for everything, and only the size of each deck.

use super::state::Whereabouts;
use super::{Stage, View};
use crate::core::{PlayerId, shown};
use crate::formula::Value;
use crate::ids::*;
use crate::model::StateSnapshot;
use crate::vocabulary::Actor;

shown! {
    /// A position. It is the same for every player, since only the cards that are still to come are secret.
    Snapshot {
        /// The round, counted from 1.
        round: u32,
        phase: PhaseId,
        stage: Stage,
        /// Who is to move.
        acting: Option<Actor>,
        /// The action that he must use before anything else.
        required: Option<ActionId>,
        /// Every action that is required of anybody, in order.
        due: Vec<DueSnapshot>,
        /// Whose turn it is, which an action that is required of another does not change.
        turn_of: PlayerId,
        /// The cards that have been taken or have run in this turn.
        cards_of_turn: Vec<CardId>,
        /// The order of play, first place first. It is also that of the discs on the 0 spaces, from right to left.
        order: Vec<PlayerId>,
        /// What the auction is bid with, while there is one.
        bid_with: Option<ResourceId>,
        /// The players, in the order of the set-up.
        players: Vec<PlayerSnapshot>,
        decks: Vec<DeckSnapshot>,
        /// The objective of this round.
        objective: Option<CardId>,
        /// The cities that wait for a station.
        marked: Vec<HexId>,
        /// The station that has been placed in this turn.
        station: Option<HexId>,
        /// What is left of its power.
        power: Value,
        /// The train that is running, from its locomotive back.
        train: Vec<CardId>,
        /// The players from the winner down, once the game is over.
        ranking: Option<Vec<PlayerId>>,
        /// What the title remembers.
        state: Vec<StateSnapshot>,
    }

    /// An action that a player must use.
    DueSnapshot {
        player: PlayerId,
        action: ActionId,
    }

    /// A player in a position.
    PlayerSnapshot {
        name: String,
        /// Each resource, and points.
        resources: Vec<ResourceSnapshot>,
        /// The space of his disc.
        bid: Value,
        /// Whether that bid is final.
        locked: bool,
        cards: Vec<HeldSnapshot>,
        /// The hexes of his stations.
        stations: Vec<HexId>,
        /// The hexes of his tokens.
        tokens: Vec<HexId>,
    }

    /// What a player has of one resource.
    ResourceSnapshot {
        id: ResourceId,
        amount: Value,
        /// The level of his income track, counted from 1.
        level: u8,
        /// What that level yields.
        income: Value,
        /// How many such tiles he has yet to load.
        tiles: u32,
    }

    /// A card that a player holds.
    HeldSnapshot {
        id: CardId,
        /// Whether it has run in this phase, has been activated in this round, or has had its one effect.
        used: bool,
        /// The resource tiles on it.
        tiles: Vec<ResourceId>,
    }

    /// A deck in a position.
    DeckSnapshot {
        id: DeckId,
        /// How many cards are face down.
        hidden: usize,
        /// The rows that have been chosen in this phase, counted from 0, each with its player.
        chosen_rows: Vec<(u8, PlayerId)>,
        /// The cards on show, in the order in which they lie.
        shown: Vec<ShownSnapshot>,
    }

    /// A card on show.
    ShownSnapshot {
        id: CardId,
        /// Its row, counted from 0.
        row: u8,
        /// The player who has chosen that row.
        chosen_by: Option<PlayerId>,
        /// The players with a cube on it, from the first.
        cubes: Vec<PlayerId>,
    }
}

impl View<'_> {
    pub(super) fn snapshot(&self, names: &[String]) -> Snapshot {
        let (rules, state) = (self.rules, self.state);
        Snapshot {
            round: state.round,
            phase: state.phase,
            stage: state.stage,
            acting: self.acting().map(Actor::Player),
            required: state.due.first().map(|&(_, action)| action),
            due: state.due.iter().map(|&(player, action)| DueSnapshot { player, action }).collect(),
            turn_of: state.turn.player,
            cards_of_turn: state.turn.cards.clone(),
            order: state.order.to_vec(),
            bid_with: self.bid_with(),
            players: rules.player_ids().zip(names).map(|(player, name)| self.player_snapshot(player, name)).collect(),
            decks: rules.decks.in_play().map(|(deck, _)| self.deck_snapshot(deck)).collect(),
            objective: self.objective(),
            marked: self.marked().collect(),
            station: state.turn.station,
            power: state.turn.power,
            train: self.train().to_vec(),
            ranking: (state.stage == Stage::Over).then(|| self.ranking()),
            state: rules.state_snapshots(&state.variables),
        }
    }

    fn player_snapshot(&self, player: PlayerId, name: &str) -> PlayerSnapshot {
        let resource = |(id, _)| ResourceSnapshot {
            id,
            amount: self.holds(player, id),
            level: self.level(player, id),
            income: self.income(player, id),
            tiles: self.stock(player, id).tiles,
        };
        let held = |id| HeldSnapshot { id, used: self.is_used(id), tiles: self.load(id).collect() };
        PlayerSnapshot {
            name: name.into(),
            resources: self.rules.resources.in_play().map(resource).collect(),
            bid: self.bid(player),
            locked: self.is_locked(player),
            cards: self.cards_at(Whereabouts::Held(player)).map(held).collect(),
            stations: self.stations(player).collect(),
            tokens: self.tokens(player).collect(),
        }
    }

    fn deck_snapshot(&self, deck: DeckId) -> DeckSnapshot {
        let shown = |id| {
            let row = self.row_of(id).unwrap_or(0);
            let chosen_by = self.state.rows.iter().find(|it| (it.0, it.1) == (deck, row)).map(|it| it.2);
            ShownSnapshot { id, row, chosen_by, cubes: self.cubes(id).collect() }
        };
        let chosen_rows = self.state.rows.iter().filter(|it| it.0 == deck).map(|it| (it.1, it.2)).collect();
        DeckSnapshot {
            id: deck,
            chosen_rows,
            hidden: self.hidden(deck).count(),
            shown: self.shown(deck).map(shown).collect(),
        }
    }
}
