//! Runs that earned less than they could have.

use railspec_engine::{CompanyId, Event, Game, Money, MoveKind, Refusal, State, View};
use railspec_formats::site::{Entry, Replay};

/// A run that earned less than it could have.
#[derive(serde::Serialize)]
pub(crate) struct Missed {
    pub(crate) action: u64,
    pub(crate) company: String,
    pub(crate) played: Money,
    pub(crate) best: Money,
    pub(crate) proved: bool,
}

/// Compares each run of a replay with the best.
#[derive(Default)]
pub(crate) struct Audit {
    /// The position before the entry, and the length of its log.
    before: Option<(State, usize)>,
    pub(crate) runs: usize,
    pub(crate) missed: Vec<Missed>,
}

/// What the run among some events earned. Subsidies are paid even if the rest of it earns less than nothing.
fn earned(view: View, company: CompanyId, events: &[Event]) -> Money {
    let (mut total, mut subsidy): (Money, Money) = (0, 0);
    for event in events {
        match *event {
            Event::Ran { company: runner, revenue, .. } if runner == company => total = total.saturating_add(revenue),
            Event::BonusEarned { bonus, amount, .. } if view.rules().bonuses[bonus].subsidy => {
                subsidy = subsidy.saturating_add(amount)
            }
            _ => {}
        }
    }
    total.max(subsidy).max(0)
}

impl Audit {
    /// Looks at the entry of a record that has just been played.
    pub(crate) fn follow(&mut self, replay: &Replay, entry: Option<&Entry>) {
        self.note(replay.game(), entry.filter(|it| it.kind == "run_routes").map(|it| it.id));
    }

    /// That of a saved game, whose actions are numbered from 1.
    pub(crate) fn of_save(game: &Game) -> Result<Audit, Refusal> {
        let mut audit = Audit::default();
        game.retrace::<Refusal>(|game| {
            let is_a_run = game.history().last().is_some_and(|played| played.action.play.kind() == MoveKind::Run);
            audit.note(game, is_a_run.then_some(game.history().len() as u64));
            Ok(())
        })?;
        Ok(audit)
    }

    /// `run` is the number of the last action, if that was a run.
    fn note(&mut self, game: &Game, run: Option<u64>) {
        let before = self.before.replace((game.state().clone(), game.log().len()));
        let (Some((state, known)), Some(action)) = (before, run) else { return };
        let view = game.rules().view(&state);
        let Some(company) = view.operating() else { return };
        let (played, best) = (earned(view, company, &game.log()[known..]), view.best_routes(company));
        self.runs += 1;
        if played < best.revenue {
            let company = game.rules().companies[company].id.clone();
            self.missed.push(Missed { action, company, played, best: best.revenue, proved: best.proved });
        }
    }
}
