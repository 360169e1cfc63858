//! Events in words.

use super::counted;
use crate::eighteen::{Event, Game};
use crate::frontend::{Emphasis, capital, name_or_id};
use crate::ids::*;
use crate::model::Row;
use crate::vocabulary::Holder;

/// The rules pay before they hand over, but a payment reads better beneath what it is for.
pub(super) fn put_payments_after_their_cause(events: &mut [(&Event, usize)]) {
    // The payments before this place have their cause.
    let mut placed = 0;
    for place in 1..events.len() {
        let parties = match *events[place].0 {
            Event::SharesMoved { from, to, .. } | Event::TrainMoved { from, to, .. } => [Some(from), to],
            Event::CertificateMoved { from, to, .. } => [Some(from), Some(to)],
            Event::PrivateMoved { to, .. } => [Some(to), None],
            Event::StationPlaced { company, .. } => [Some(Holder::Company(company)), None],
            Event::TileLaid { .. } => [None, None],
            _ => continue,
        };
        let is_party =
            |holder: Holder| parties == [None, None] || (holder.actor().is_some() && parties.contains(&Some(holder)));
        let is_for_it =
            |event: &&Event| matches!(**event, Event::Paid { from, to, .. } if is_party(from) || is_party(to));
        let first = place - events[placed..place].iter().map(|it| it.0).rev().take_while(is_for_it).count();
        let earlier = events[..first].iter().map(|it| it.0).rfind(|event| !matches!(event, Event::Paid { .. }));
        let pays_afterwards = |event: &Event| {
            matches!(
                event,
                Event::Started { .. } | Event::Floated { .. } | Event::Dividend { .. } | Event::RoundBegan { .. }
            )
        };
        if !earlier.is_some_and(pays_afterwards) {
            events[first..=place].rotate_right(1);
        }
        placed = place + 1;
    }
}

impl Game {
    pub(super) fn emphasis(&self, event: Event) -> Emphasis {
        let rules = self.rules();
        match event {
            Event::RoundBegan { .. } | Event::PhaseBegan { .. } | Event::GameEnded { .. } => Emphasis::Heading,
            Event::Triggered { trigger, .. } if rules.triggers[trigger].name.is_empty() => Emphasis::Silent,
            Event::Called { procedure } if rules.procedures[procedure].name.is_empty() => Emphasis::Silent,
            Event::Paid { .. }
            | Event::PriceMoved { .. }
            | Event::BonusEarned { .. }
            | Event::Triggered { .. }
            | Event::Called { .. } => Emphasis::Detail,
            _ => Emphasis::Normal,
        }
    }

    pub(super) fn sentence(&self, event: Event) -> String {
        let rules = self.rules();
        let (money, id, name) = (|amount| rules.money(amount), |id| self.company_name(id), |id| self.player_name(id));
        let marker_name = |id: MarkerId| name_or_id(&rules.markers[id].name, &rules.markers[id].id);
        // Only our own words get a capital: a player's name stays as it was typed.
        let subject =
            |holder: Holder| holder.actor().map_or_else(|| capital(self.called(holder)), |it| self.called(it).into());
        match event {
            Event::RoundBegan { id, values, .. } => self.round_text(id, values),
            Event::TurnBegan { company, extra: None } => format!("{} operates", id(company)),
            Event::TurnBegan { company, extra: Some(extra) } => {
                let extra = &rules.extra_turns[extra];
                format!("{} has an extra turn: {}", id(company), name_or_id(&extra.name, &extra.id))
            }
            Event::Passed { player } => format!("{} passes", name(player)),
            Event::Bid { player, private, price } => {
                format!("{} bids {} on {}", name(player), money(price), self.private_name(private))
            }
            Event::Kept { player, card } => {
                format!("{} keeps {}", name(player), card.map_or("a card".into(), |card| self.card_name(card)))
            }
            Event::PriceDropped { private, price } => {
                format!("{} falls to {}", self.private_name(private), money(price))
            }
            Event::Paid { from, to, amount } => format!("{} pays {} {}", subject(from), self.called(to), money(amount)),
            Event::Started { company, player, price } => {
                format!("{} starts {} at {}", name(player), id(company), money(price))
            }
            Event::SharesMoved { company, from, to, shares } => {
                let shares = format!("{} of {}", counted(shares, "share"), id(company));
                match to {
                    Some(Holder::Pool) if from.actor().is_some() => format!("{} sells {shares}", subject(from)),
                    Some(to) => format!("{} gets {shares} from {}", subject(to), self.called(from)),
                    None => format!("{} gives up {shares}", subject(from)),
                }
            }
            Event::PresidentChanged { company, president: Some(player) } => {
                format!("{} becomes president of {}", name(player), id(company))
            }
            Event::PresidentChanged { company, president: None } => format!("{} has no president", id(company)),
            Event::Protected { company, player } => format!("{} protects the price of {}", name(player), id(company)),
            Event::Formed { company, price } => format!("{} is formed at {}", id(company), money(price)),
            Event::WentShort { company, holder, shares } => {
                format!("{} goes short of {} of {}", subject(holder), counted(shares, "share"), id(company))
            }
            Event::CertificateMoved { company, from, to, percent } => {
                format!("{} gets a {percent}% certificate of {} from {}", subject(to), id(company), self.called(from))
            }
            Event::SharesExchanged { old, company } => {
                format!("The shares of {} become shares of {}", id(old), id(company))
            }
            Event::CompanyReset { company, .. } => format!("{} is wound up, and can be started again", id(company)),
            Event::StationTaken { company } => format!("{} gives up a station from its charter", id(company)),
            Event::StationHandedOver { company, hex, to, .. } => {
                format!("{} takes over the station of {} on {}", id(to), id(company), self.hex_name(hex))
            }
            Event::Floated { company } => format!("{} floats", id(company)),
            Event::Resized { company, size, .. } => {
                format!("{} now has {} shares", id(company), rules.sizes[size].shares)
            }
            Event::PriceMoved { company, price, .. } => format!("The price of {} is {}", id(company), money(price)),
            Event::CompanyClosed { company } => format!("{} leaves the game", id(company)),
            Event::Absorbed { minor, company, .. } => format!("{} absorbs {}", id(company), id(minor)),
            Event::PrivateMoved { private, to } => format!("{} gets {}", subject(to), self.private_name(private)),
            Event::PrivateClosed { private } => format!("{} closes", self.private_name(private)),
            Event::Used { by, action, values, .. } => {
                format!("{}: {}", self.called(by), self.action_text(action, values))
            }
            Event::Triggered { trigger, values } => {
                let crate::model::Trigger { id, name, .. } = &rules.triggers[trigger];
                self.text_with(Row::Trigger(trigger), &name_or_id(name, id), values)
            }
            Event::Called { procedure } => {
                name_or_id(&rules.procedures[procedure].name, &rules.procedures[procedure].id)
            }
            Event::Said { phrase, values } => self.phrase_with(&rules.notes.0.phrases[phrase as usize], values),
            Event::InDebt { player, debt } => format!("{} owes the bank {}", name(player), money(debt)),
            Event::RevenueSet { amount } => format!("The revenue becomes {}", money(amount)),
            Event::SlotFilled { hex, neutral: true, .. } => format!("A neutral station goes on {}", self.hex_name(hex)),
            Event::SlotFilled { hex, .. } => format!("A slot on {} is blocked", self.hex_name(hex)),
            Event::SlotAdded { hex, .. } => format!("A city on {} gains a slot", self.hex_name(hex)),
            Event::TrainTurned { company, train, side } => {
                format!("{} turns a {} into a {}", id(company), self.train_name(train), self.train_name(side))
            }
            Event::StationMoved { company, from, to, .. } => {
                format!("A station of {} moves from {} to {}", id(company), self.hex_name(from), self.hex_name(to))
            }
            Event::StationRemoved { company, hex, .. } => {
                format!("{} loses its station on {}", id(company), self.hex_name(hex))
            }
            Event::TrainAdded { train, to } => format!("{} gets an additional {}", subject(to), self.train_name(train)),
            Event::TileLaid { hex, tile, .. } => {
                format!("Tile {} is laid on {}", rules.tiles[tile].id, self.hex_name(hex))
            }
            Event::TileRemoved { hex } => format!("The tile on {} is taken off", self.hex_name(hex)),
            Event::StationGiven { company, price } => {
                format!("{} gains a station that costs {}", id(company), money(price))
            }
            Event::CityChosen { company, hex, stop } => {
                format!("The station of {} on {} goes to city {}", id(company), self.hex_name(hex), stop + 1)
            }
            Event::ParSet { company, price } => format!("The par price of {} is {}", id(company), money(price)),
            Event::Seated { player } => format!("{} takes the next seat", name(player)),
            Event::StationPlaced { company, hex, .. } => {
                format!("{} places a station on {}", id(company), self.hex_name(hex))
            }
            Event::MarkerPlaced { marker, hex } => {
                format!("The marker “{}” goes on {}", marker_name(marker), self.hex_name(hex))
            }
            Event::MarkersRemoved { marker } => format!("The marker “{}” leaves the map", marker_name(marker)),
            Event::Ran { company, train, revenue } => {
                format!("{} runs a {} for {}", id(company), self.train_name(train), money(revenue))
            }
            Event::BonusEarned { bonus, amount } => {
                format!(
                    "Bonus of {}: {}",
                    money(amount),
                    name_or_id(&rules.bonuses[bonus].name, &rules.bonuses[bonus].id)
                )
            }
            Event::Dividend { company, kept, paid, .. } => match (paid, kept) {
                (0, 0) => format!("{} has nothing to pay out", id(company)),
                (0, _) => format!("{} withholds {}", id(company), money(kept)),
                (_, 0) => format!("{} pays out {}", id(company), money(paid)),
                _ => format!("{} pays out {} and keeps {}", id(company), money(paid), money(kept)),
            },
            Event::TrainMoved { train, from, to: Some(to) } => {
                format!("{} gets a {} from {}", subject(to), self.train_name(train), self.called(from))
            }
            Event::TrainMoved { train, from, to: None } => {
                format!("{} loses a {}", subject(from), self.train_name(train))
            }
            Event::TrainExported { train } => format!("A {} is exported", self.train_name(train)),
            Event::PhaseBegan { phase } => format!("Phase {} begins", rules.phases[phase].id),
            Event::Bankrupt { player } => format!("{} is bankrupt", name(player)),
            Event::GameEnded { ending } => format!("The game is over: {}", self.ending_name(ending)),
        }
    }
}
