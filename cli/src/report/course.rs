//! How one game went, round by round.

use railspec_engine::frontend::Playable;
use railspec_engine::model::{Id, Table};
use railspec_engine::{CompanyId, Event, Game, GameOf, Holder, Money, Refusal, Round, TrainId, boom};

use crate::figures::sheet::{Cell, Sheet};
use crate::missed::{Audit, Missed};
use crate::output::counted;
use crate::page::{Page, Series};

/// One round of 18xx.
struct Chapter {
    /// Such as `SR 2`.
    name: String,
    is_operating: bool,
    /// These two are as it ended.
    worths: Vec<Money>,
    prices: Table<CompanyId, Money>,
    /// What each company that had a turn ran for.
    revenues: Table<CompanyId, Option<Money>>,
    /// The trains that left the bank, each with its buyer.
    trains: Vec<(TrainId, Option<Holder>)>,
}

impl Chapter {
    fn new(game: &Game, name: String, is_operating: bool) -> Chapter {
        let companies = &game.rules().companies;
        let (prices, revenues) = (companies.map(|_| 0), companies.map(|_| None));
        Chapter { name, is_operating, worths: Vec::new(), prices, revenues, trains: Vec::new() }
    }

    /// `later` are the events of the next round that have already happened, such as the incomes of privates.
    fn close(&mut self, game: &Game, later: &[Event]) {
        let gain_of = |player| {
            let gain = |event: &Event| match *event {
                Event::Paid { to, amount, .. } if to == Holder::Player(player) => amount,
                Event::Paid { from, amount, .. } if from == Holder::Player(player) => -amount,
                _ => 0,
            };
            later.iter().map(gain).sum::<Money>()
        };
        self.worths = game.rules().player_ids().map(|player| game.worth(player) - gain_of(player)).collect();
        self.prices = game.rules().companies.iter().map(|(company, _)| game.view().price(company)).collect();
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::TurnBegan { company, .. } => drop(self.revenues[company].get_or_insert(0)),
            Event::Ran { company, revenue, .. } => {
                self.revenues[company] = Some(self.revenues[company].unwrap_or(0).saturating_add(revenue));
            }
            Event::TrainMoved { train, from: Holder::Bank, to, .. } => self.trains.push((train, to)),
            _ => {}
        }
    }
}

fn chapters(whole: &Game) -> Result<Vec<Chapter>, Refusal> {
    let (mut chapters, mut known) = (vec![Chapter::new(whole, "Start".into(), false)], 0);
    whole.retrace::<Refusal>(|game| {
        for (place, &event) in game.log().iter().enumerate().skip(known) {
            let Some(chapter) = chapters.last_mut() else { break };
            chapter.note(event);
            if let Event::RoundBegan { round, number, id, .. } = event {
                chapter.close(game, &game.log()[place..]);
                let name = match round {
                    Round::Stock => format!("SR {number}"),
                    Round::Operating => format!("OR {number}"),
                    Round::Auction => "Auction".into(),
                    _ => format!("{} {number}", game.rules().rounds[id].id.chars().take(6).collect::<String>()),
                };
                chapters.push(Chapter::new(game, name, round == Round::Operating));
            }
        }
        known = game.log().len();
        Ok(())
    })?;
    chapters.last_mut().into_iter().for_each(|last| last.close(whole, &[]));
    Ok(chapters)
}

pub(super) fn of_eighteen(page: &mut Page, game: &Game, audit: &Audit) -> Result<(), Refusal> {
    let (chapters, rules) = (chapters(game)?, game.rules());
    let all: Vec<_> = chapters.iter().collect();
    let operating: Vec<_> = chapters.iter().filter(|chapter| chapter.is_operating).collect();
    let names = |chapters: &[&Chapter]| chapters.iter().map(|chapter| chapter.name.clone()).collect::<Vec<_>>();
    let by_company = |chapters: &[&Chapter], value: fn(&Chapter, CompanyId) -> Option<Money>| {
        let series = |id| Series {
            name: rules.companies[id].id.clone(),
            values: chapters.iter().map(|it| value(it, id)).collect(),
        };
        let all = (0..rules.companies.rows().len()).map(CompanyId::at).map(series);
        all.filter(|series| series.values.iter().any(Option::is_some)).collect::<Vec<_>>()
    };
    let worths: Vec<_> = chapters.iter().map(|chapter| chapter.worths.clone()).collect();
    page.lines("Each player's worth as each round ended", &names(&all), &by_player(game, &worths));
    page.lines(
        "Share prices",
        &names(&all),
        &by_company(&all, |it, id| Some(it.prices[id]).filter(|&price| price > 0)),
    );
    page.lines(
        "What each company's trains earned",
        &names(&operating),
        &by_company(&operating, |it, id| it.revenues[id]),
    );
    page.text("h3", "Trains");
    page.sheet(&trains(game, &chapters));
    page.text("h3", &format!("{} of {} fell short of the best", audit.missed.len(), counted(audit.runs, "run")));
    let row = |it: &Missed| {
        let best = rules.money(it.best) + if it.proved { "" } else { " or more" };
        [it.action.to_string(), it.company.clone(), rules.money(it.played), best].map(Cell::Text)
    };
    page.sheet(&Sheet::new(["Action", "Company", "Ran for", "Could have had"], audit.missed.iter().map(row)));
    page.figure("map", "The map at the end", &game.draw("map")?);
    Ok(())
}

/// `worths` has each player's, for each round.
fn by_player<R: Playable>(game: &GameOf<R>, worths: &[Vec<Money>]) -> Vec<Series> {
    let series = |(seat, name): (usize, &String)| Series {
        name: name.clone(),
        values: worths.iter().map(|it| it.get(seat).copied()).collect(),
    };
    game.setup().players.iter().enumerate().map(series).collect()
}

fn trains(game: &Game, chapters: &[Chapter]) -> Sheet {
    let rules = game.rules();
    let first_of = |train: Option<TrainId>| {
        let is_it = |&(left, _): &(TrainId, _)| Some(rules.card(left)) == train.map(|train| rules.card(train));
        chapters
            .iter()
            .find(|chapter| chapter.trains.iter().any(is_it))
            .map_or(String::new(), |chapter| chapter.name.clone())
    };
    let rows = rules.trains.in_play().filter_map(|(id, train)| {
        let sales = chapters.iter().filter_map(|chapter| {
            let buyers = chapter
                .trains
                .iter()
                .filter(|it| it.0 == id)
                .map(|it| it.1.map_or("out of the game", |to| game.name_of(to)));
            Some(buyers.collect::<Vec<_>>().join(", "))
                .filter(|it| !it.is_empty())
                .map(|it| format!("{}: {it}", chapter.name))
        });
        let sales = Some(sales.collect::<Vec<_>>().join("; ")).filter(|sales| !sales.is_empty())?;
        let obsolete = Some(first_of(train.obsolete_on)).filter(|round| !round.is_empty());
        let end = obsolete.map_or(String::new(), |round| format!("(obsolete in {round}) ")) + &first_of(train.rusts_on);
        Some([train.id.clone(), sales, end].map(Cell::Text))
    });
    Sheet::new(["Train", "Bought", "Rusted"], rows)
}

pub(super) fn of_boom(page: &mut Page, whole: &boom::Game) -> Result<(), Refusal> {
    let worths_in = |game: &boom::Game| game.rules().player_ids().map(|player| game.worth(player)).collect();
    let mut worths: Vec<Vec<Money>> = Vec::new();
    whole.retrace::<Refusal>(|game| {
        // The last position that is seen in a round stands for it.
        worths.resize(game.view().round() as usize, Vec::new());
        worths.last_mut().into_iter().for_each(|last| *last = worths_in(game));
        Ok(())
    })?;
    let rounds: Vec<_> = (1..=worths.len()).map(|round| format!("Round {round}")).collect();
    page.lines("What each player would have scored as each round ended", &rounds, &by_player(whole, &worths));
    page.figure("map", "The map at the end", &whole.draw("map")?);
    Ok(())
}
