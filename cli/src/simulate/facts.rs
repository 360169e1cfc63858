//! What is kept of one finished game.

use std::collections::BTreeSet;

use railspec_engine::formula::Money;
use railspec_engine::model::{Kind, Table};
use railspec_engine::{CompanyId, EndingId, Event, Game, Holder, PhaseId, PlayerId, PrivateId, Round};

pub(super) struct Facts {
    pub(super) decisions: usize,
    pub(super) stock_rounds: u32,
    pub(super) operating_rounds: u32,
    pub(super) ending: Option<EndingId>,
    pub(super) phase: PhaseId,
    pub(super) scores: Vec<Money>,
    places: Vec<usize>,
    /// `None` for those that were not in this game.
    pub(super) companies: Table<CompanyId, Option<CompanyFacts>>,
    pub(super) privates: Table<PrivateId, Option<PrivateFacts>>,
    /// The bonuses, triggers and actions that came up.
    pub(super) rules: BTreeSet<(Kind, usize)>,
}

#[derive(Default)]
pub(super) struct CompanyFacts {
    pub(super) floated: bool,
    /// What its trains earned in the whole game.
    pub(super) revenue: Money,
    /// It is 0 if the company has closed.
    pub(super) price: Money,
    /// Its last, even if it has closed since.
    pub(super) president: Option<PlayerId>,
}

#[derive(Default)]
pub(super) struct PrivateFacts {
    /// Its first player.
    pub(super) buyer: Option<PlayerId>,
    /// What he paid for it.
    pub(super) price: Money,
    pub(super) reached_company: bool,
}

impl Facts {
    pub(super) fn of(game: &Game, decisions: usize) -> Facts {
        let (view, rules) = (game.view(), game.rules());
        let company = |id| CompanyFacts { price: view.price(id), ..Default::default() };
        let mut facts = Facts {
            decisions,
            stock_rounds: 0,
            operating_rounds: 0,
            ending: view.ending(),
            phase: view.phase(),
            scores: game.result().unwrap_or_default(),
            places: game.places().unwrap_or_default(),
            companies: rules.companies.iter().map(|(id, it)| it.in_play.then(|| company(id))).collect(),
            privates: rules.privates.map(|private| private.in_play.then(PrivateFacts::default)),
            rules: game.log().iter().filter_map(|event| event.rule()).collect(),
        };
        let mut has_begun = false;
        for (place, event) in game.log().iter().enumerate() {
            match *event {
                Event::CompanyClosed { company, .. } if !has_begun => facts.companies[company] = None,
                Event::PrivateClosed { private, .. } if !has_begun => facts.privates[private] = None,
                _ => facts.note(event, game.log()[..place].last().filter(|_| has_begun)),
            }
            has_begun |= matches!(event, Event::RoundBegan { .. });
        }
        facts
    }

    fn note(&mut self, event: &Event, before: Option<&Event>) {
        match *event {
            Event::RoundBegan { round: Round::Stock, number, .. } => self.stock_rounds = number,
            Event::RoundBegan { round: Round::Operating, number, .. } => self.operating_rounds = number,
            Event::Started { company, player, .. }
            | Event::PresidentChanged { company, president: Some(player), .. } => {
                self.companies[company].iter_mut().for_each(|it| it.president = Some(player));
            }
            Event::Floated { company, .. } => self.companies[company].iter_mut().for_each(|it| it.floated = true),
            Event::Ran { company, revenue, .. } => {
                self.companies[company].iter_mut().for_each(|it| it.revenue = it.revenue.saturating_add(revenue));
            }
            Event::PrivateMoved { private, to, .. } => match (&mut self.privates[private], to) {
                (Some(private), Holder::Player(player)) if private.buyer.is_none() => {
                    private.buyer = Some(player);
                    private.price = match before {
                        Some(&Event::Paid { from, to: Holder::Bank, amount, .. }) if from == to => amount,
                        _ => 0,
                    };
                }
                (Some(private), Holder::Company(_)) => private.reached_company = true,
                _ => {}
            },
            _ => {}
        }
    }

    /// A player's part of the win: 1 for a sole winner, and equal parts in a tie.
    pub(super) fn win(&self, player: PlayerId) -> f64 {
        let winners = self.places.iter().filter(|&&place| place == 1).count();
        if self.places.get(player.index()) == Some(&1) { 1.0 / winners as f64 } else { 0.0 }
    }
}
