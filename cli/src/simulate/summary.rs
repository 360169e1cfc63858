//! The report on all the games, as data. It is also the JSON.

use railspec_engine::model::Title;
use serde::Serialize;

use super::Bots;
use super::plan::Plan;
use super::unfinished::Unfinished;

pub(super) const CAUTION: &str = "These games were played by bots. They plan little and never bargain, so check what \
                                  the figures suggest against games of people.";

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

#[derive(Serialize)]
pub(super) struct Failure {
    pub(super) game: u32,
    pub(super) code: &'static str,
    pub(super) message: String,
    pub(super) file: Option<String>,
}

impl<F> Summary<F> {
    pub(super) fn new(
        title: &Title,
        plan: &Plan,
        failures: Vec<Failure>,
        unfinished_games: Vec<Unfinished>,
        never_ends: Option<String>,
        figures: F,
    ) -> Self {
        let arguments = plan.arguments;
        Summary {
            games: arguments.games,
            finished: arguments.games as usize - failures.len() - unfinished_games.len(),
            unfinished: unfinished_games.len(),
            violations: failures.len(),
            title: title.name.clone(),
            seed: plan.seed,
            bot: arguments.bot,
            options: plan.option_names(),
            mix_options: arguments.mix_options,
            caution: CAUTION,
            failures,
            unfinished_games,
            never_ends,
            figures,
        }
    }
}
