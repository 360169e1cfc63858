//! Legal actions in words.

use super::counted;
use super::panels::SHARES;
use crate::eighteen::finance::Parcel;
use crate::eighteen::{Action, Decision, DraftCard, Game, Move, Offer, TextValues};
use crate::formula::{Money, Thing};
use crate::frontend::{Choice, Prices, Spot, name_or_id};
use crate::ids::*;
use crate::vocabulary::{Actor, Bounds, Holder, MoveKind, Round};

/// A label, a group and a brief.
type Words = [String; 3];

fn alone(label: String) -> Words {
    [label.clone(), String::new(), label]
}

impl Game {
    pub(super) fn choice(&self, Offer { mut action, bounds }: Offer) -> Choice<Move> {
        if let (Actor::Company(company), Move::Run { routes }) = (action.by, &mut action.play) {
            *routes = self.quick_run(company).routes;
            // A short search can miss the only run that the title allows.
            if self.check(&action).is_err() {
                action.play = Move::Run { routes: self.best_routes(company).routes };
            }
        }
        let prices = match bounds {
            Some(Bounds::Price { min, max, step }) => Some(Prices { min, max, step }),
            _ => None,
        };
        let cost = self.cost(&action).unwrap_or(0);
        let mut values = self.values_of_move(&action);
        if let (Some(Prices { max, .. }), Move::Use { .. }) = (prices, &action.play) {
            let mut dearest = action.clone();
            dearest.play.price_mut().into_iter().for_each(|price| *price = max);
            values = values.shared_with(self.values_of_move(&dearest));
        }
        let [label, group, brief] = self.words(action.by, &action.play, cost, prices.is_some(), values);
        let (hex, piece) = match action.play {
            Move::Lay { hex, tile, rotation, .. } => {
                (Some(hex), Some(format!("tile/{}/{rotation}", self.rules().tiles[tile].id)))
            }
            Move::Station { hex, .. } => (Some(hex), None),
            Move::Use { ref choices, .. } => {
                (choices.iter().find_map(|&thing| if let Thing::Hex(hex) = thing { Some(hex) } else { None }), None)
            }
            _ => (None, None),
        };
        let player = self.decider(action.by);
        let (spot, grave) = (self.spot(&action), action.play == Move::Bankrupt);
        Choice { group, brief, hex, piece, cost, prices, spot, grave, ..Choice::plain(action, player, label) }
    }

    /// A player's dealings in a company belong to its line of the shares.
    fn spot(&self, action: &Action) -> Option<Spot> {
        let view = self.view();
        let (company, verb) = match action.play {
            Move::Start { company, .. } if !matches!(view.decision(), Decision::Start(..)) => (company, "Start"),
            Move::Buy { company, .. } | Move::BuyOdd { company, .. } => (company, "Buy"),
            Move::Sell { company, .. } | Move::SellOdd { company, .. } => (company, "Sell"),
            Move::Use { action, ref choices } if view.round() == Round::Stock && !view.decision().is_question() => {
                let Some(&Thing::Company(company)) = choices.first() else { return None };
                let starts_it = self.rules().actions[action].counts_as == Some(MoveKind::Start);
                (company, if starts_it { "Start" } else { "More" })
            }
            _ => return None,
        };
        let spot = Spot { panel: SHARES.into(), item: self.company_name(company).into(), verb: verb.into() };
        (!view.is_minor(company)).then_some(spot)
    }

    /// With `open`, the move's price is only the lowest of several. `values` are for the name of its action.
    fn words(&self, by: Actor, play: &Move, cost: Money, open: bool, values: TextValues) -> Words {
        let (view, rules) = (self.view(), self.rules());
        let money = |amount| rules.money(amount);
        let priced = |word: &str| if cost == 0 || open { String::new() } else { format!(" {word} {}", money(cost)) };
        let (for_cost, tag) = (priced("for"), priced("·"));
        let with = |using: Option<ActionId>, [label, group, brief]: Words| match using
            .map(|it| self.action_text(it, values))
        {
            Some(using) => [format!("{using}: {label}"), using, brief],
            None => [label, group, brief],
        };
        match *play {
            Move::Pass => alone(if self.has_acted() { "Done" } else { "Pass" }.into()),
            Move::Bid { private, price } => {
                let name = self.private_name(private);
                match (open, price == view.asking_price(private)) {
                    (false, true) => alone(format!("Buy {name} for {}", money(price))),
                    (false, false) => [format!("Bid {} on {name}", money(price)), "Bid".into(), name + &tag],
                    (true, _) => [format!("Bid on {name}"), "Bid".into(), name],
                }
            }
            Move::Keep { card } => {
                let (name, price) = (self.card_name(card), card.private().map(|it| money(view.draft_price(it))));
                let priced = |word| price.as_ref().map_or(name.clone(), |price| format!("{name} {word} {price}"));
                [format!("Keep {}", priced("for")), "Keep".into(), priced("·")]
            }
            Move::Start { company, cell } => {
                let price = money(rules.cell(cell).map_or(0, |cell| cell.price));
                let group = format!("Start {}", self.company_name(company));
                [format!("{group} at {price}"), group, price]
            }
            Move::Buy { company, source } => {
                let (id, source) = (self.company_name(company), self.called(source));
                [
                    format!("Buy a share of {id} from {source}{for_cost}"),
                    format!("Buy from {source}"),
                    format!("{id}{tag}"),
                ]
            }
            Move::Sell { company, shares } => {
                let (id, count) = (self.company_name(company), counted(shares, "share"));
                let proceeds = money(view.sale_price(company).saturating_mul(shares.into()));
                [
                    format!("Sell {count} of {id} for {proceeds}"),
                    format!("Sell {id}"),
                    format!("{shares} for {proceeds}"),
                ]
            }
            Move::BuyOdd { company, source, percent, as_change } => {
                let (id, source) = (self.company_name(company), self.called(source));
                let what = if as_change {
                    format!("a share of {id}, giving {percent}% back,")
                } else {
                    format!("{percent}% of {id}")
                };
                [format!("Buy {what} from {source}{for_cost}"), format!("Buy from {source}"), format!("{what}{tag}")]
            }
            Move::SellOdd { company, shares, percent, as_change } => {
                let (id, count) = (self.company_name(company), counted(shares, "share"));
                let what = match (shares, as_change) {
                    (0, _) => format!("{percent}%"),
                    (_, false) => format!("{count} and {percent}%"),
                    (_, true) => format!("{count}, taking {percent}% back,"),
                };
                let proceeds = money(view.proceeds(company, Parcel::of(play)));
                [format!("Sell {what} of {id} for {proceeds}"), format!("Sell {id}"), format!("{what} for {proceeds}")]
            }
            Move::Protect { company } => {
                let shares = counted(view.protection_on_offer().map_or(0, |(_, shares)| shares), "share");
                alone(format!("Protect the price of {} by buying {shares}{for_cost}", self.company_name(company)))
            }
            Move::BuyPrivate { private, .. } => {
                let seller = self.called(view.private_owner(private).unwrap_or(Holder::Bank));
                let what = format!("{} from {seller}", self.private_name(private));
                [format!("Buy {what}{for_cost}"), "Buy a private".into(), what + &tag]
            }
            Move::Lay { hex, tile, rotation, using } => {
                let sides =
                    rules.exits(tile, rotation).map(|side| rules.settings.orientation.sides()[usize::from(side)]);
                let (id, sides) = (&rules.tiles[tile].id, sides.collect::<Vec<_>>().join(" "));
                let looks_alike =
                    |other: u8| other != rotation && rules.exits(tile, other).eq(rules.exits(tile, rotation));
                let turned = if rules.distinct_rotations(tile).any(looks_alike) {
                    format!(", rotation {rotation}")
                } else {
                    String::new()
                };
                let label = format!("Lay tile {id} on {} to {sides}{turned}{for_cost}", self.hex_name(hex));
                with(using, [label, "Lay a tile".into(), id.clone()])
            }
            Move::Station { hex, stop, using } => {
                let place = self.hex_name(hex) + &self.which_city(hex, stop);
                let verb = if matches!(view.decision(), Decision::City(_)) { "Put the" } else { "Place a" };
                with(using, [format!("{verb} station on {place}{for_cost}"), format!("{verb} station"), place + &tag])
            }
            Move::Run { ref routes } => {
                let values = view.operating().and_then(|company| self.price_routes(company, routes).ok());
                let values = values.into_iter().flatten().map(|value| value.revenue);
                let each = routes
                    .iter()
                    .zip(values.clone())
                    .map(|(it, value)| format!("{} {}", self.train_name(it.train), money(value)));
                let (each, total) = (each.collect::<Vec<_>>().join(", "), money(values.sum()));
                alone(if routes.is_empty() { "Run no train".into() } else { format!("Run for {total}: {each}") })
            }
            Move::Dividend { dividend } => {
                let (kind, revenue) = (&rules.dividends[dividend], view.state.turn.revenue);
                let kept = view.kept_by(dividend);
                let parts =
                    [(revenue - kept, "to the shares"), (kept, "to the company")].into_iter().filter(|it| it.0 > 0);
                let parts: Vec<_> = parts.map(|(amount, whom)| format!("{} {whom}", money(amount))).collect();
                let name = name_or_id(&kind.name, &kind.id);
                alone(if parts.is_empty() { name } else { format!("{name}: {}", parts.join(", ")) })
            }
            Move::BuyTrain { train, source, trade_in, .. } => {
                let (train, from) = (self.train_name(train), self.called(source));
                let trade = trade_in.map_or(String::new(), |old| format!(", trading in a {}", self.train_name(old)));
                let help = if cost > view.cash(by.into()) { ", with the president's help" } else { "" };
                let label = format!("Buy a {train} from {from}{for_cost}{trade}{help}");
                match source {
                    Holder::Company(_) => {
                        [label, "Buy from a company".into(), format!("{train} from {from}{tag}{help}")]
                    }
                    _ => [label, format!("Buy from {from}"), format!("{train}{tag}{trade}{help}")],
                }
            }
            Move::Discard { train } => {
                let (owner, train) = (self.called(by), self.train_name(train));
                [format!("Discard a {train} of {owner}"), format!("{owner} discards"), train]
            }
            Move::Bankrupt => alone("Go bankrupt".into()),
            Move::Use { action, ref choices } => {
                let (name, group) = (self.action_text(action, values), self.action_text(action, TextValues::HIDDEN));
                let chosen = self.things_named(&choices[..choices.len() - usize::from(open)]);
                match (chosen.is_empty(), name == group) {
                    (true, _) => alone(name + &for_cost),
                    (false, true) => [format!("{name}: {chosen}{for_cost}"), group, chosen + &tag],
                    (false, false) => [name + &for_cost, group, chosen + &tag],
                }
            }
            Move::EndGame => alone("End the game by agreement".into()),
            Move::Accept => alone(format!("{} accepts", self.called(by))),
            Move::Decline if self.proposal().is_some_and(|proposal| Actor::Player(proposal.by) == by) => {
                alone("Take back the proposal".into())
            }
            Move::Decline => alone(format!("{} declines", self.called(by))),
        }
    }

    pub(super) fn card_name(&self, card: DraftCard) -> String {
        match card {
            DraftCard::Private(private) => self.private_name(private),
            DraftCard::Blank(number) => format!("blank card {number}"),
        }
    }

    /// Whether a pass would end a stock turn in which the player has dealt, and so be no pass at all.
    fn has_acted(&self) -> bool {
        let last = self.history().last().filter(|_| matches!(self.view().decision(), Decision::Step(_)));
        last.is_some_and(|it| Some(it.action.by) == self.acting() && it.action.play != Move::Pass)
            && self.view().operating().is_none()
    }

    /// Tells the cities of a hex apart, by their track.
    pub(super) fn which_city(&self, hex: HexId, stop: u8) -> String {
        let (view, names) = (self.view(), self.rules().settings.orientation.sides());
        let sides = (0..6).filter(|&side| view.stops_from(hex, side).any(|it| it == stop));
        let sides: Vec<_> = sides.map(|side| names[usize::from(side)]).collect();
        match view.stops(hex).iter().filter(|stop| stop.slots > 0).count() {
            ..=1 => String::new(),
            _ if sides.is_empty() => format!(", city {}", stop + 1),
            _ => format!(", the city with track to {}", sides.join(" ")),
        }
    }
}
