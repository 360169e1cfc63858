//! The figures of an 18xx game, which a save must come to again.

use crate::core::PlayerId;
use crate::eighteen::{DraftCard, View};
use crate::formula::UNLIMITED;
use crate::game::{Figures, Of};
use crate::ids::*;
use crate::vocabulary::Round;
use crate::vocabulary::{Actor, Holder};

/// A player is named by his place in the set-up's list.
fn player_key(player: PlayerId) -> String {
    format!("player/{}", player.0)
}

impl View<'_> {
    pub(crate) fn note_figures(&self, figures: &mut Figures) {
        self.note_course(figures);
        for player in self.rules.player_ids() {
            self.note_player(player, figures);
        }
        for (company, _) in self.rules.companies.iter() {
            self.note_company(company, figures);
        }
        for (id, _) in self.rules.holders.iter() {
            let holder = Holder::Own(id);
            figures.note(Of::row(id), "cash", self.cash(holder));
            figures.note_all(Of::row(id), "holding", self.holding_keys(holder));
            figures.note_all(Of::row(id), "fleet", self.trains_of(holder).iter().map(|&it| &self.rules.trains[it].id));
        }
        for (id, private) in self.rules.privates.iter() {
            let bids = self.bids_on(id).map(|bid| format!("{} {}", player_key(bid.player), bid.price));
            figures.note(Of::row(id), "owner", self.private_owner(id).map(|holder| self.holder_key(holder)));
            figures.note(Of::row(id), "closure", private.in_play && self.private_closed(id));
            figures.note(Of::row(id), "fall_in_price", self.state.privates[id].dropped);
            figures.note_all(Of::row(id), "bidding", bids);
        }
        for (train, stock) in self.state.trains.iter() {
            figures.note(Of::row(train), "number_in_the_pool", stock.pool);
        }
        for (hex, _) in self.rules.hexes.iter() {
            let tile = self.tile(hex);
            figures.note(Of::row(hex), "tile", tile.map(|(tile, _)| self.rules.tiles[tile].id.as_str()));
            figures.note(Of::row(hex), "rotation", tile.map(|(_, rotation)| rotation));
        }
        for (marker, _) in self.rules.markers.iter() {
            let placed = self.state.markers.iter().filter(|placed| placed.marker == marker);
            figures.note_all(Of::row(marker), "place", placed.map(|placed| &self.rules.hexes[placed.hex].id));
        }
        figures.note_states(self.rules, &self.state.variables);
        for player in self.rules.player_ids() {
            figures.note(Of::Player(player), "worth", self.worth(player));
        }
        figures.note(Of::Game, "cash_of_the_bank", Some(self.state.bank).filter(|&cash| cash < UNLIMITED / 2));
        figures.note(Of::Game, "turn", self.acting().map(|actor: Actor| self.holder_key(actor.into())));
    }

    fn holder_key(&self, holder: Holder) -> String {
        match holder {
            Holder::Player(player) => player_key(player),
            Holder::Company(company) => self.rules.companies[company].id.clone(),
            Holder::Own(own) => self.rules.holders[own].id.clone(),
            Holder::Bank | Holder::Ipo | Holder::Pool => "bank".into(),
        }
    }

    /// Where the game stands.
    fn note_course(&self, figures: &mut Figures) {
        let (rules, state) = (self.rules, self.state);
        let ending = state.ending.filter(|_| state.round == Round::Over);
        let hand = self.hand().iter().filter_map(|card| DraftCard::private(*card));
        figures.note(Of::Game, "revenue", state.turn.revenue);
        figures.note(Of::Game, "phase", rules.phases[state.phase].id.as_str());
        figures.note(Of::Game, "round", rules.rounds[self.round_id()].id.as_str());
        figures.note(Of::Game, "count_of_stock_rounds", state.stock_rounds);
        figures.note(Of::Game, "count_of_operating_rounds", state.operating_rounds);
        figures.note(Of::Game, "ending", ending.map(|ending| rules.endings[ending].id.as_str()));
        figures.note(Of::Game, "priority_deal", player_key(state.priority));
        figures.note_all(Of::Game, "hand", hand.map(|private| &rules.privates[private].id));
    }

    /// A holder's shares and shorts of each company, and then his odd certificates.
    fn holding_keys(&self, holder: Holder) -> impl Iterator<Item = String> {
        let name = |company| &self.rules.companies[company].id;
        let net = self.companies().map(move |it| (it, self.net_shares(holder, it))).filter(|&(_, net)| net != 0);
        let odd = self.state.odd_certificates.iter().filter(move |it| it.holder == holder);
        let odd = odd.map(move |it| format!("{}% {}", it.percent, name(it.company)));
        net.map(move |(company, net)| format!("{net} {}", name(company))).chain(odd)
    }

    fn note_player(&self, player: PlayerId, figures: &mut Figures) {
        let (of, holder) = (Of::Player(player), Holder::Player(player));
        figures.note(of, "cash", self.cash(holder));
        figures.note_all(of, "holding", self.holding_keys(holder));
        figures.note(of, "seat", self.state.seats.iter().position(|&it| it == player).map(|place| place + 1));
        figures.note(of, "bankruptcy", self.state.players[player.index()].bankrupt);
    }

    fn note_company(&self, id: CompanyId, figures: &mut Figures) {
        let (of, company, rules) = (Of::row(id), self.company(id), self.rules);
        let stations = self.stations(id).filter(|_| company.floated);
        let stations = stations.map(|(hex, stop)| format!("{} stop {stop}", rules.hexes[hex].id));
        figures.note(of, "cash", company.cash);
        figures.note(of, "price", self.price(id));
        figures.note(of, "par_price", company.par);
        figures.note(of, "president", company.president.map(player_key));
        figures.note(of, "flotation", company.floated);
        figures.note(of, "closure", rules.companies[id].in_play && company.closed);
        figures.note(of, "number_of_shares", company.cell.map(|_| self.size(id).shares));
        figures.note(of, "holding_of_the_pool", self.net_shares(Holder::Pool, id));
        figures.note(of, "own_holding", company.treasury);
        figures.note_all(of, "fleet", company.trains.iter().map(|&train| &rules.trains[train].id));
        figures.note_all(of, "network_of_stations", stations);
    }
}
