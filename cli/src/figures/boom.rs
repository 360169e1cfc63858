//! What is kept and reported of games of the family `boom`.

use railspec_engine::boom::{Event, Game};
use railspec_engine::formula::Value;
use railspec_engine::model::{Id, Title};
use serde::Serialize;

use super::comparison::Sample;
use super::eighteen::{Seats, seat_sheet, seats};
use super::sheet::{Cell, Sheet};
use super::statistics::{Estimate, mean};

pub(crate) struct Facts {
    decisions: usize,
    /// 1 for the winner's seat, and 0 for the others.
    wins: Vec<f64>,
    scores: Vec<Value>,
    winning_score: Value,
    /// What all the players got together: from route cards, in other play, and from each item of the final scoring.
    points: Vec<Value>,
}

impl Facts {
    pub(crate) fn of(game: &Game, decisions: usize) -> Facts {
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
        Facts { decisions, wins, scores: game.result().unwrap_or_default(), winning_score: view.points(winner), points }
    }

    /// Its figures by their names, for comparing with a game of another title.
    pub(crate) fn sample(&self, title: &Title) -> Sample {
        let mut sample = Sample::default();
        sample.mean("decisions", self.decisions as f64);
        sample.mean("winning score", self.winning_score as f64);
        sample.seats(&self.wins, &self.scores);
        for (source, &points) in sources(title).zip(&self.points) {
            sample.mean(format!("points from {source}"), points as f64 / self.wins.len() as f64);
        }
        sample
    }
}

fn sources(title: &Title) -> impl Iterator<Item = String> {
    let scores = title.scores.rows().iter().map(|score| format!("score {}", score.id));
    ["route cards".into(), "other play".into()].into_iter().chain(scores)
}

#[derive(Serialize)]
pub(crate) struct Figures {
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
    pub(crate) fn new(title: &Title, games: &[Facts]) -> Figures {
        let source = |(at, source): (usize, String)| Source {
            source,
            per_player: mean(games.iter().map(|game| game.points[at] as f64 / game.wins.len() as f64)),
        };
        Figures {
            length: Length { decisions: mean(games.iter().map(|game| game.decisions as f64)) },
            winning_score: mean(games.iter().map(|game| game.winning_score as f64)),
            seats: seats(&games.iter().map(|game| game.wins.clone()).collect::<Vec<_>>()),
            points: sources(title).enumerate().map(source).collect(),
        }
    }

    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        let whole = [("decisions", self.length.decisions), ("winning score", self.winning_score)];
        let points = self.points.iter().map(|it| [Cell::text(&it.source), Cell::Mean(it.per_player)]);
        vec![
            Sheet::new(["Game", "Mean"], whole.map(|(name, mean)| [Cell::text(name), Cell::Mean(mean)]))
                .without_charts(),
            seat_sheet(&self.seats),
            Sheet::new(["Points from", "For each player"], points),
        ]
    }
}
