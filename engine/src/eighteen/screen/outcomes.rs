//! What a choice leads to, in a few sentences.

use crate::eighteen::{Event, Game, Move, State};
use crate::frontend::{Choice, Emphasis, Line};
use crate::vocabulary::Holder;

/// So many sentences are told of one choice.
const MOST: usize = 12;

impl Game {
    /// What happens until the next turn or round, without what the label says.
    pub(super) fn outcome(&self, choice: &Choice<Move>, lines: &[Line<Event>], after: Option<&State>) -> Vec<String> {
        let begins_anew = |line: &Line<Event>| matches!(line.event, Event::TurnBegan { .. } | Event::RoundBegan { .. });
        let (own, later) = lines.split_at(lines.iter().position(begins_anew).unwrap_or(lines.len()));
        let news = own.iter().filter(|line| line.emphasis != Emphasis::Silent && !is_in_label(choice, line.event));
        let mut sentences: Vec<_> = news.map(|line| line.text.clone()).collect();
        sentences.dedup();
        if sentences.len() > MOST {
            sentences.truncate(MOST - 1);
            sentences.push("And more".into());
        }
        if let (Move::Start { company, .. }, Some(after)) = (&choice.action.play, after) {
            let view = self.rules().view(after);
            sentences.extend(
                (!view.company(*company).floated).then(|| format!("Floats at {}% sold", view.float_at(*company).0)),
            );
        }
        let mover = choice.action.by.into();
        let cash_after =
            after.filter(|_| later.is_empty() && choice.prices.is_none()).map(|it| self.rules().view(it).cash(mover));
        if let Some(cash) = cash_after.filter(|&cash| cash != self.view().cash(mover)) {
            sentences.push(format!("{} then has {}", self.called(mover), self.rules().money(cash)));
        }
        let next_round = later.first().filter(|line| line.emphasis == Emphasis::Heading);
        sentences.extend(next_round.map(|line| format!("Next: {}", line.text)));
        sentences
    }
}

/// Whether an event is the move itself. Payments at an open price are left out too, being those of the lowest.
fn is_in_label(choice: &Choice<Move>, event: Event) -> bool {
    let (mover, play) = (Holder::from(choice.action.by), &choice.action.play);
    match (event, play) {
        (Event::Paid { .. }, _) if choice.prices.is_some() => true,
        (Event::Paid { to, .. }, Move::Sell { .. } | Move::SellOdd { .. }) => to == mover,
        (Event::Paid { from, amount, .. }, _) => from == mover && amount == choice.cost,
        (Event::SharesMoved { company, .. }, Move::Buy { company: named, .. } | Move::Sell { company: named, .. })
        | (Event::Started { company, .. } | Event::PriceMoved { company, .. }, Move::Start { company: named, .. }) => {
            company == *named
        }
        (Event::TrainMoved { train, to, .. }, Move::BuyTrain { train: named, .. }) => {
            (train, to) == (*named, Some(mover))
        }
        (Event::PrivateMoved { private, .. }, Move::BuyPrivate { private: named, .. }) => private == *named,
        (Event::Used { action, .. }, _) => play.using() == Some(action),
        (Event::Dividend { .. }, Move::Dividend { .. }) | (Event::Ran { .. }, Move::Run { .. }) => true,
        (Event::Passed { .. } | Event::Bid { .. } | Event::Kept { .. } | Event::Protected { .. }, _) => true,
        _ => false,
    }
}
