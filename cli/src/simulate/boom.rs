//! What is kept and reported of games of the family `boom`.

use railspec_engine::boom::{Event, Game};
use railspec_engine::formula::Value;
use railspec_engine::model::{Id, Title};
use serde::Serialize;

use super::statistics::{Estimate, mean};
use super::summary::{Seats, seats};
use super::text::{number, seat_table, table};

pub(super) struct Facts {
    decisions: usize,
    /// 1 for the winner's seat, and 0 for the others.
    wins: Vec<f64>,
    winning_score: Value,
    /// What all the players got together: from route cards, in other play, and from each item of the final scoring.
    points: Vec<Value>,
}

impl Facts {
    pub(super) fn of(game: &Game, decisions: usize) -> Facts {
        let (view, rules) = (game.view(), game.rules());
        let (mut points, winner) = (vec![0; 2 + rules.scores.rows().len()], view.ranking()[0]);
        for event in game.log() {
            match *event {
                Event::RouteJoined { points: won, .. } => points[0] += won,
                Event::Scored { score, points: won, .. } => points[2 + score.index()] += won,
                _ => {}
            }
        }
        points[1] = rules.player_ids().map(|player| view.points(player)).sum::<Value>() - points.iter().sum::<Value>();
        let wins = rules.player_ids().map(|player| (player == winner).into()).collect();
        Facts { decisions, wins, winning_score: view.points(winner), points }
    }
}

#[derive(Serialize)]
pub(super) struct Figures {
    length: Length,
    winning_score: Option<Estimate>,
    seats: Vec<Seats>,
    points: Vec<Source>,
}

#[derive(Serialize)]
struct Length {
    decisions: Option<Estimate>,
}

#[derive(Serialize)]
struct Source {
    source: String,
    per_player: Option<Estimate>,
}

impl Figures {
    pub(super) fn new(title: &Title, games: &[Facts]) -> Figures {
        let scores = title.scores.rows().iter().map(|score| format!("score {}", score.id));
        let source = |(at, source): (usize, String)| Source {
            source,
            per_player: mean(games.iter().map(|game| game.points[at] as f64 / game.wins.len() as f64)),
        };
        Figures {
            length: Length { decisions: mean(games.iter().map(|game| game.decisions as f64)) },
            winning_score: mean(games.iter().map(|game| game.winning_score as f64)),
            seats: seats(&games.iter().map(|game| game.wins.clone()).collect::<Vec<_>>()),
            points: ["route cards".into(), "other play".into()]
                .into_iter()
                .chain(scores)
                .enumerate()
                .map(source)
                .collect(),
        }
    }

    pub(super) fn tables(&self) -> Vec<String> {
        let whole = [("decisions", self.length.decisions), ("winning score", self.winning_score)];
        vec![
            table(["Game", "Mean"], whole.into_iter().map(|(name, mean)| [name.into(), number(mean)])),
            seat_table(&self.seats),
            table(
                ["Points from", "For each player"],
                self.points.iter().map(|it| [it.source.clone(), number(it.per_player)]),
            ),
        ]
    }
}
