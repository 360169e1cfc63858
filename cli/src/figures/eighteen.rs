//! The figures of many games of 18xx.

use std::collections::BTreeSet;

use railspec_engine::PlayerId;
use railspec_engine::model::{Kind, Row, Title};
use serde::Serialize;

use super::facts::Facts;
use super::sheet::{Cell, Sheet};
use super::statistics::{Estimate, mean, share};

/// The figures of 18xx games.
#[derive(Serialize)]
pub(crate) struct Figures {
    length: Length,
    /// The mean score of a game's players.
    final_worth: Option<Estimate>,
    /// How often a player sold shares, on average.
    sales_per_player: Option<Estimate>,
    endings: Vec<Frequency>,
    last_phases: Vec<Frequency>,
    seats: Vec<Seats>,
    companies: Vec<Company>,
    privates: Vec<Private>,
    /// How many games each bonus, trigger and action came up in.
    rules: Vec<Frequency>,
}

#[derive(Serialize)]
struct Length {
    decisions: Option<Estimate>,
    stock_rounds: Option<Estimate>,
    operating_rounds: Option<Estimate>,
}

#[derive(Serialize)]
struct Frequency {
    id: String,
    games: usize,
    share: Option<Estimate>,
}

/// The games of one number of players.
#[derive(Serialize)]
pub(super) struct Seats {
    players: usize,
    games: usize,
    wins: Vec<Option<Estimate>>,
}

/// All but `floated` are of the games in which it floated.
#[derive(Serialize)]
struct Company {
    id: String,
    floated: Estimate,
    revenue: Option<Estimate>,
    final_price: Option<Estimate>,
    president_won: Option<Estimate>,
}

#[derive(Serialize)]
struct Private {
    id: String,
    price: Option<Estimate>,
    sold_to_company: Estimate,
    buyer_won: Option<Estimate>,
}

impl Figures {
    pub(crate) fn new(title: &Title, games: &[Facts]) -> Figures {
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
            final_worth: mean(games.iter().map(Facts::mean_score)),
            sales_per_player: mean(games.iter().map(Facts::sales_per_player)),
            endings: endings.collect(),
            last_phases: phases.collect(),
            seats: seats(&games.iter().map(wins).collect::<Vec<_>>()),
            companies: companies(title, games),
            privates: privates(title, games),
            rules: rules(title, games),
        }
    }

    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        use Cell::{Mean, Share};
        let whole = [
            ("decisions", self.length.decisions),
            ("stock rounds", self.length.stock_rounds),
            ("operating rounds", self.length.operating_rounds),
            ("final worth of a player", self.final_worth),
            ("sales by a player", self.sales_per_player),
        ];
        let frequency = |it: &Frequency| [Cell::text(&it.id), Cell::text(it.games), Share(it.share)];
        let company = |it: &Company| {
            [
                Cell::text(&it.id),
                Share(Some(it.floated)),
                Mean(it.revenue),
                Mean(it.final_price),
                Share(it.president_won),
            ]
        };
        let private =
            |it: &Private| [Cell::text(&it.id), Mean(it.price), Share(Some(it.sold_to_company)), Share(it.buyer_won)];
        vec![
            Sheet::new(["Game", "Mean"], whole.map(|(name, mean)| [Cell::text(name), Mean(mean)])).without_charts(),
            Sheet::new(["Ending", "Games", "Share"], self.endings.iter().map(frequency)),
            Sheet::new(["Last phase", "Games", "Share"], self.last_phases.iter().map(frequency)),
            seat_sheet(&self.seats),
            Sheet::new(
                ["Company", "Floated", "Revenue", "Final price", "President won"],
                self.companies.iter().map(company),
            ),
            Sheet::new(["Private", "First price", "Sold to a company", "Buyer won"], self.privates.iter().map(private)),
            Sheet::new(["Came up", "Games", "Share"], self.rules.iter().map(frequency)).without_charts(),
        ]
    }
}

pub(super) fn seat_sheet(seats: &[Seats]) -> Sheet {
    let rows = seats.iter().flat_map(|it| {
        let row = |(&wins, seat): (_, u8)| {
            [Cell::text(format!("{seat} of {}", it.players)), Cell::text(it.games), Cell::Share(wins)]
        };
        it.wins.iter().zip(1..).map(row)
    });
    Sheet::new(["Seat", "Games", "Wins"], rows)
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
        title.entries(kind).enumerate().filter_map(move |(index, entry)| {
            let came_up = games.iter().map(|game| game.rules.contains(&(kind, index)));
            let id = format!("{} {}", kind.word(), entry.id);
            let games = came_up.clone().filter(|&it| it).count();
            // That a rule never came up is news only if it is the title's own.
            let is_of_interest = games > 0 || !title.notes.0.usual.contains(&Row::new(kind, index));
            is_of_interest.then(|| Frequency { id, games, share: share(came_up.map(f64::from)) })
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
