//! The figures of a game, which a save must come to again.

use super::View;
use crate::core::PlayerId;
use crate::game::{Figures, Of};
use crate::ids::*;

impl View<'_> {
    pub(super) fn note_figures(&self, figures: &mut Figures) {
        let (rules, state) = (self.rules, self.state);
        let players = |players: &[PlayerId]| players.iter().map(|it| it.0.to_string()).collect::<Vec<_>>().join(" ");
        figures.note(Of::Game, "round", state.round);
        figures.note(Of::Game, "phase", rules.phases[state.phase].id.as_str());
        figures.note(Of::Game, "stage", state.stage.word());
        rules.player_ids().for_each(|player| self.note_player(player, figures));
        for (deck, _) in rules.decks.iter() {
            let shown =
                self.shown(deck).map(|it| format!("{} row {}", rules.cards[it].id, self.row_of(it).unwrap_or(0)));
            figures.note_all(Of::row(deck), "display", shown);
        }
        for (card, _) in rules.cards.iter() {
            figures.note(Of::row(card), "row_of_cubes", players(&self.cubes(card).collect::<Vec<_>>()));
            figures.note_all(Of::row(card), "load", self.load(card).map(|resource| &rules.resources[resource].id));
        }
        figures.note_states(rules, &state.variables);
        figures.note(Of::Game, "power", state.turn.power);
        figures.note(Of::Game, "order_of_play", players(&state.order));
        figures.note(Of::Game, "turn", self.acting().map(|player| format!("player/{}", player.0)));
    }

    fn note_player(&self, player: PlayerId, figures: &mut Figures) {
        let (of, rules) = (Of::Player(player), self.rules);
        let per_resource = |amount: &dyn Fn(ResourceId) -> i64| {
            let amounts = rules.resources.in_play().map(|(id, resource)| (amount(id), &resource.id));
            amounts.filter(|&(amount, _)| amount != 0).map(|(amount, id)| format!("{amount} {id}")).collect::<Vec<_>>()
        };
        figures.note_all(of, "stock", per_resource(&|it| self.holds(player, it)).into_iter());
        figures.note_all(of, "income", per_resource(&|it| self.income(player, it)).into_iter());
        figures.note_all(of, "stock_of_tiles", per_resource(&|it| self.stock(player, it).tiles.into()).into_iter());
        figures.note(of, "bid", self.bid(player));
        figures.note_all(of, "hand", self.hand(player).map(|card| &rules.cards[card].id));
        figures.note_all(of, "network_of_stations", self.stations(player).map(|hex| &rules.hexes[hex].id));
        figures.note_all(of, "network_of_tokens", self.tokens(player).map(|hex| &rules.hexes[hex].id));
    }
}
