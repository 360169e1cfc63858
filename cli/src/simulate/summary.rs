//! The report on all the games, as data. It is also the JSON.

use std::collections::BTreeSet;

use railspec_engine::PlayerId;
use railspec_engine::model::{Kind, Title};
use serde::Serialize;

use super::facts::Facts;
use super::statistics::{Estimate, mean, share};
use super::unfinished::Unfinished;
use super::{Arguments, Bots};

const CAUTION: &str = "These games were played by simple bots. The figures show how the rules behave under such play, \
                       not how people play or whether the title is balanced.";

#[derive(Serialize)]
pub(super) struct Summary<F> {
    pub(super) games: u32,
    pub(super) finished: usize,
    pub(super) unfinished: usize,
    pub(super) violations: usize,
    pub(super) title: String,
    pub(super) seed: u64,
    pub(super) bot: Bots,
    pub(super) options: Vec<String>,
    pub(super) mix_options: bool,
    pub(super) caution: &'static str,
    pub(super) failures: Vec<Failure>,
    pub(super) unfinished_games: Vec<Unfinished>,
    /// What is wrong, if those are more than a few.
    pub(super) never_ends: Option<String>,
    /// What the title's family has to report.
    #[serde(flatten)]
    pub(super) figures: F,
}

/// The figures of 18xx games.
#[derive(Serialize)]
pub(super) struct Figures {
    pub(super) length: Length,
    pub(super) endings: Vec<Frequency>,
    pub(super) last_phases: Vec<Frequency>,
    pub(super) seats: Vec<Seats>,
    pub(super) companies: Vec<Company>,
    pub(super) privates: Vec<Private>,
    /// How many games each bonus, trigger and action came up in.
    pub(super) rules: Vec<Frequency>,
}

#[derive(Serialize)]
pub(super) struct Failure {
    pub(super) game: u32,
    pub(super) code: &'static str,
    pub(super) message: String,
    pub(super) file: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Length {
    pub(super) decisions: Option<Estimate>,
    pub(super) stock_rounds: Option<Estimate>,
    pub(super) operating_rounds: Option<Estimate>,
}

#[derive(Serialize)]
pub(super) struct Frequency {
    pub(super) id: String,
    pub(super) games: usize,
    pub(super) share: Option<Estimate>,
}

/// The games of one number of players.
#[derive(Serialize)]
pub(super) struct Seats {
    pub(super) players: usize,
    pub(super) games: usize,
    pub(super) wins: Vec<Option<Estimate>>,
}

/// All but `floated` are of the games in which it floated.
#[derive(Serialize)]
pub(super) struct Company {
    pub(super) id: String,
    pub(super) floated: Estimate,
    pub(super) revenue: Option<Estimate>,
    pub(super) final_price: Option<Estimate>,
    pub(super) president_won: Option<Estimate>,
}

#[derive(Serialize)]
pub(super) struct Private {
    pub(super) id: String,
    pub(super) price: Option<Estimate>,
    pub(super) sold_to_company: Estimate,
    pub(super) buyer_won: Option<Estimate>,
}

impl<F> Summary<F> {
    pub(super) fn new(
        title: &Title,
        arguments: &Arguments,
        options: Vec<String>,
        failures: Vec<Failure>,
        unfinished_games: Vec<Unfinished>,
        never_ends: Option<String>,
        figures: F,
    ) -> Self {
        Summary {
            games: arguments.games,
            finished: arguments.games as usize - failures.len() - unfinished_games.len(),
            unfinished: unfinished_games.len(),
            violations: failures.len(),
            title: title.name.clone(),
            seed: arguments.seed,
            bot: arguments.bot,
            options,
            mix_options: arguments.mix_options,
            caution: CAUTION,
            failures,
            unfinished_games,
            never_ends,
            figures,
        }
    }
}

impl Figures {
    pub(super) fn new(title: &Title, games: &[Facts]) -> Figures {
        let frequency = |id: &String, holds: &dyn Fn(&Facts) -> bool| {
            let (count, share) =
                (games.iter().filter(|it| holds(it)).count(), share(games.iter().map(|it| holds(it).into())));
            (count > 0).then(|| Frequency { id: id.clone(), games: count, share })
        };
        let endings = title.endings.iter().filter_map(|(id, row)| frequency(&row.id, &|it| it.ending == Some(id)));
        let phases = title.phases.iter().filter_map(|(id, row)| frequency(&row.id, &|it| it.phase == id));
        let wins = |game: &Facts| (0..game.scores.len() as u8).map(|seat| game.win(PlayerId(seat))).collect();
        Figures {
            length: Length {
                decisions: mean(games.iter().map(|it| it.decisions as f64)),
                stock_rounds: mean(games.iter().map(|it| it.stock_rounds.into())),
                operating_rounds: mean(games.iter().map(|it| it.operating_rounds.into())),
            },
            endings: endings.collect(),
            last_phases: phases.collect(),
            seats: seats(&games.iter().map(wins).collect::<Vec<_>>()),
            companies: companies(title, games),
            privates: privates(title, games),
            rules: rules(title, games),
        }
    }
}

/// Each game is given as each seat's part of the win.
pub(super) fn seats(games: &[Vec<f64>]) -> Vec<Seats> {
    let of = |players: usize| {
        let games = games.iter().filter(move |game| game.len() == players);
        let wins = (0..players).map(|seat| share(games.clone().map(|game| game[seat]))).collect();
        Seats { players, games: games.count(), wins }
    };
    games.iter().map(Vec::len).collect::<BTreeSet<_>>().into_iter().map(of).collect()
}

fn rules(title: &Title, games: &[Facts]) -> Vec<Frequency> {
    let rows = [Kind::Bonus, Kind::Trigger, Kind::Action].into_iter().flat_map(|kind| {
        title.entries(kind).enumerate().map(move |(index, entry)| {
            let came_up = games.iter().map(|game| game.rules.contains(&(kind, index)));
            let id = format!("{} {}", kind.word(), entry.id);
            Frequency { id, games: came_up.clone().filter(|&it| it).count(), share: share(came_up.map(f64::from)) }
        })
    });
    rows.collect()
}

fn companies(title: &Title, games: &[Facts]) -> Vec<Company> {
    let rows = title.companies.iter().filter_map(|(id, company)| {
        let present = games.iter().filter_map(|game| Some((game, game.companies[id].as_ref()?)));
        let floated = present.clone().filter(|(_, it)| it.floated);
        Some(Company {
            id: company.id.clone(),
            floated: share(present.map(|(_, it)| it.floated.into()))?,
            revenue: mean(floated.clone().map(|(_, it)| it.revenue as f64)),
            final_price: mean(floated.clone().map(|(_, it)| it.price as f64)),
            president_won: share(floated.map(|(game, it)| it.president.map_or(0.0, |player| game.win(player)))),
        })
    });
    rows.collect()
}

fn privates(title: &Title, games: &[Facts]) -> Vec<Private> {
    let rows = title.privates.iter().filter_map(|(id, private)| {
        let present = games.iter().filter_map(|game| Some((game, game.privates[id].as_ref()?)));
        let bought = present.clone().filter_map(|(game, it)| Some((game.win(it.buyer?), it.price)));
        Some(Private {
            id: private.id.clone(),
            price: mean(bought.clone().map(|(_, price)| price as f64)),
            sold_to_company: share(present.map(|(_, it)| it.reached_company.into()))?,
            buyer_won: share(bought.map(|(win, _)| win)),
        })
    });
    rows.collect()
}
