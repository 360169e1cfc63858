//! Why a decision has come up, and what is lacking if a move is forced.

use super::counted;
use crate::core::PlayerId;
use crate::eighteen::{Decision, Game, Move};
use crate::frontend::{list, name_or_id};
use crate::ids::*;
use crate::vocabulary::{Actor, Holder, MoveKind, Round, Rule};

impl Game {
    pub(super) fn reasons(&self) -> Vec<String> {
        let view = self.view();
        let Some(actor) = view.acting() else { return self.winners().into_iter().collect() };
        let mut reasons = vec![self.means_of(actor)];
        reasons.extend(view.state.agenda.extra_turn().map(|extra| {
            let extra = &self.rules().extra_turns[extra];
            format!("This is an extra turn: {}.", name_or_id(&extra.name, &extra.id))
        }));
        reasons.extend(self.occasion());
        reasons.extend(self.compulsion(actor));
        reasons
    }

    fn winners(&self) -> Option<String> {
        let (places, scores) = (self.places()?, self.result()?);
        let winners: Vec<_> = self.rules().player_ids().filter(|player| places[player.index()] == 1).collect();
        let names = list(winners.iter().map(|&player| self.player_name(player)), " and ");
        let verb = if winners.len() == 1 { "wins" } else { "share the win" };
        Some(format!("{names} {verb}, with {}.", self.rules().money(scores[winners.first()?.index()])))
    }

    fn means_of(&self, actor: Actor) -> String {
        let view = self.view();
        let has = format!("{} has {}", self.called(actor), self.rules().money(view.cash(actor.into())));
        match actor {
            Actor::Company(company) => {
                let trains = match *view.trains(company) {
                    [] => "no train".into(),
                    [train] => format!("one {}", self.train_name(train)),
                    ref all => format!(
                        "{} trains ({})",
                        all.len(),
                        list(all.iter().map(|&it| &self.rules().trains[it].id), ", ")
                    ),
                };
                format!("{has} and {trains}. Its train limit is {}.", view.train_limit(company))
            }
            Actor::Player(player) if view.round() == Round::Stock => {
                let (held, limit) = (view.certificates(player, true), view.certificate_limit(player));
                if limit < 999 {
                    format!("{has}, and holds {held} of at most {limit} certificates.")
                } else {
                    has + "."
                }
            }
            Actor::Player(_) => has + ".",
        }
    }

    /// What has brought the decision about.
    fn occasion(&self) -> Option<String> {
        let (view, rules) = (self.view(), self.rules());
        match view.decision() {
            Decision::Start(_, company) => {
                Some(format!("The presidency of {} has come with a private.", self.company_name(company)))
            }
            Decision::FollowUp(action) => {
                let card = &rules.privates[rules.actions[action].private?];
                Some(format!("This comes from {}. {}", name_or_id(&card.name, &card.id), card.text).trim_end().into())
            }
            Decision::Auction(_) if !view.is_draft() => {
                let top_bids = view.lots().filter_map(|private| view.top_bid(private)).map(|bid| {
                    let (name, price) = (self.player_name(bid.player), rules.money(bid.price));
                    format!("{name} leads with {price} for {}.", self.private_name(bid.private))
                });
                Some(list(top_bids, " ")).filter(|text| !text.is_empty())
            }
            Decision::Step(_) if view.protection_on_offer().is_some() => {
                let sale = view.state.agenda.sales().next()?;
                let (seller, shares) = (self.player_name(sale.seller), counted(sale.shares, "share"));
                let id = self.company_name(sale.company);
                Some(format!("{seller} has sold {shares} of {id}. Its president can buy that many to keep its price."))
            }
            Decision::Step(_) if view.step_allows(MoveKind::Dividend) && view.state.turn.revenue > 0 => {
                Some(format!("Its trains have earned {}.", rules.money(view.state.turn.revenue)))
            }
            Decision::Step(_) if view.step_allows(MoveKind::Lay) && view.can(MoveKind::Lay) => {
                Some(format!("Tiles up to {} can be laid.", view.color().word()))
            }
            _ => None,
        }
    }

    /// Why he cannot pass, where the prompt does not say.
    fn compulsion(&self, actor: Actor) -> Vec<String> {
        let view = self.view();
        let is_at_a_step = matches!(view.decision(), Decision::Step(_));
        match actor {
            Actor::Player(player) if view.must_raise_cash(player) => {
                let debt = self.rules().money(-view.cash(actor.into()));
                vec![format!("{} must raise {debt}.", self.player_name(player)), self.could_raise(player)]
            }
            Actor::Company(company) if is_at_a_step && view.must_buy_train(company) => self.need_of_a_train(company),
            _ => match view.check(&Move::Pass.by(actor)) {
                Err(refusal) if refusal.code == Rule::MustSell.word() => self.need_to_sell(self.decider(actor)),
                Err(refusal) if self.rules().forbids.find(&refusal.code).is_some() => vec![refusal.message],
                _ => Vec::new(),
            },
        }
    }

    fn need_of_a_train(&self, company: CompanyId) -> Vec<String> {
        let (view, money) = (self.view(), |amount| self.rules().money(amount));
        let (id, cost) = (self.company_name(company), view.cheapest_train_cost());
        let mut reasons = vec![format!("{id} must buy a train. The cheapest on sale costs {}.", money(cost))];
        let lacking = cost - view.cash(Holder::Company(company));
        match view.helper(company) {
            _ if lacking <= 0 => {}
            None => reasons.push(format!("It lacks {}.", money(lacking))),
            Some(president) => {
                let (name, cash) = (self.player_name(president), money(view.cash(Holder::Player(president))));
                reasons.push(format!("It lacks {}, which its president must add. {name} has {cash}.", money(lacking)));
                if let shortfall @ 1.. = view.shortfall(company) {
                    reasons.push(format!(
                        "So {} more must be raised. {}",
                        money(shortfall),
                        self.could_raise(president)
                    ));
                }
            }
        }
        reasons
    }

    fn could_raise(&self, player: PlayerId) -> String {
        match self.view().most_from_sales(player) {
            0 => format!("{} can sell no share.", self.player_name(player)),
            most => format!("All that {} can sell would bring {}.", self.player_name(player), self.rules().money(most)),
        }
    }

    fn need_to_sell(&self, player: PlayerId) -> Vec<String> {
        let (view, name) = (self.view(), self.player_name(player));
        let excess = view.certificates(player, true) - view.certificate_limit(player);
        let mut reasons = vec![format!("{name} must sell before doing anything else.")];
        reasons.extend((excess > 0).then(|| format!("The certificates are {excess} over the limit.")));
        for company in view.companies() {
            let (held, limit) =
                (view.percent_held(Holder::Player(player), company).0, view.holding_limit(player, company));
            if held > limit && !view.is_minor(company) {
                reasons.push(format!("{held}% of {} is over the limit of {limit}%.", self.company_name(company)));
            }
        }
        reasons
    }
}
