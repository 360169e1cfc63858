//! Every phase but the first has a train of its own that starts it.

use railspec_engine::PhaseId;
use railspec_engine::model::Verb;

use crate::checks::context::row;
use crate::checks::course::fixed_arguments;
use crate::checks::{Check, Game};

lesson! {
    /// The game starts in the first phase, and each other begins with the first copy of its `starts_on` train. A phase
    /// is never played if it has no such train, if there are no copies of it, or if that train starts another phase
    /// too. One that the effect `begin phase` starts needs no train.
    IdlePhase,
    bad "phase late { starts_on none }",
    good "phase late { starts_on 4 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let begun: Vec<Option<PhaseId>> = fixed_arguments(game, Verb::BeginPhase);
    let is_left_to_trains = |id| begun.iter().all(|phase| phase.is_some_and(|phase| phase != id));
    for (id, phase) in game.phases.in_play().skip(1).filter(|&(id, _)| is_left_to_trains(id)) {
        let here = || check.field(id, "starts_on");
        let Some(train) = phase.starts_on else {
            let help = "give it `starts_on`, with the train whose first copy begins it";
            check.flag(row(id), here(), format!("nothing starts phase {}", phase.id), help);
            continue;
        };
        let name = &game.trains[train].id;
        if let Some((first, other)) =
            game.phases.in_play().find(|&(it, other)| it < id && other.starts_on == Some(train))
        {
            let message = format!("the {name}-train starts both phase {} and phase {}", other.id, phase.id);
            let (here, there) = (here(), check.field(first, "starts_on"));
            check.flag(row(id), here, message, "give each phase a train of its own").beside(
                "again here",
                there,
                "first here",
            );
        } else if game.trains[game.card(train)].count.constant() == Some(0) {
            let message = format!("phase {} starts on the {name}-train, of which there are none", phase.id);
            let (here, there) = (here(), check.field(train, "count"));
            check.flag(row(id), here, message, "correct the count, or remove the phase too").beside(
                "needed here",
                there,
                "none here",
            );
        }
    }
}
