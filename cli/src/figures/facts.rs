//! What is kept of one finished game.

use std::collections::BTreeSet;

use railspec_engine::formula::Money;
use railspec_engine::model::{Kind, Table, Title};
use railspec_engine::{CompanyId, EndingId, Event, Game, Holder, MoveKind, PhaseId, PlayerId, PrivateId, Round};

use super::comparison::Sample;

pub(crate) struct Facts {
    pub(super) decisions: usize,
    pub(super) stock_rounds: u32,
    pub(super) operating_rounds: u32,
    pub(super) ending: Option<EndingId>,
    pub(super) phase: PhaseId,
    pub(super) scores: Vec<Money>,
    places: Vec<usize>,
    sales: usize,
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
    pub(crate) fn of(game: &Game, decisions: usize) -> Facts {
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
            sales: game.history().iter().filter(|played| played.action.play.kind() == MoveKind::Sell).count(),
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

    pub(super) fn mean_score(&self) -> f64 {
        self.scores.iter().map(|&score| score as f64).sum::<f64>() / self.scores.len() as f64
    }

    pub(super) fn sales_per_player(&self) -> f64 {
        self.sales as f64 / self.scores.len() as f64
    }

    /// Its figures by their names, for comparing with a game of another title.
    pub(crate) fn sample(&self, title: &Title) -> Sample {
        let mut sample = Sample::default();
        sample.mean("decisions", self.decisions as f64);
        sample.mean("stock rounds", self.stock_rounds);
        sample.mean("operating rounds", self.operating_rounds);
        sample.mean("final worth of a player", self.mean_score());
        sample.mean("sales by a player", self.sales_per_player());
        self.ending.into_iter().for_each(|ending| sample.happened(format!("ending {}", title.endings[ending].id)));
        sample.happened(format!("last phase {}", title.phases[self.phase].id));
        let wins: Vec<_> = (0..self.scores.len() as u8).map(|seat| self.win(PlayerId(seat))).collect();
        sample.seats(&wins, &self.scores);
        for (id, company) in self.companies.iter().filter_map(|(id, it)| Some((&title.companies[id].id, it.as_ref()?)))
        {
            sample.share(format!("{id} floated"), company.floated);
            if !company.floated {
                continue;
            }
            sample.mean(format!("revenue of {id}"), company.revenue as f64);
            sample.mean(format!("final price of {id}"), company.price as f64);
            sample.share(format!("president of {id} won"), company.president.map_or(0.0, |player| self.win(player)));
        }
        for (id, private) in self.privates.iter().filter_map(|(id, it)| Some((&title.privates[id].id, it.as_ref()?))) {
            sample.share(format!("private {id} sold to a company"), private.reached_company);
            if let Some(buyer) = private.buyer {
                sample.mean(format!("first price of private {id}"), private.price as f64);
                sample.share(format!("buyer of private {id} won"), self.win(buyer));
            }
        }
        for &(kind, index) in &self.rules {
            title
                .entries(kind)
                .nth(index)
                .into_iter()
                .for_each(|it| sample.happened(format!("{} {} came up", kind.word(), it.id)));
        }
        sample
    }

    /// A player's part of the win: 1 for a sole winner, and equal parts in a tie.
    pub(super) fn win(&self, player: PlayerId) -> f64 {
        let winners = self.places.iter().filter(|&&place| place == 1).count();
        if self.places.get(player.index()) == Some(&1) { 1.0 / winners as f64 } else { 0.0 }
    }
}
