//! The set-up of each game. It follows from the seed and the game's number alone, so the order of play is free.

use railspec_compiler::internal::find_options;
use railspec_engine::Dice;
use railspec_engine::model::Title;
use railspec_engine::playtest::Style;
use railspec_engine::{Edition, Family, OptionId, Refusal, SetupOf, limits};
use railspec_formats::site::SITE;

use super::{Arguments, Bots};
use crate::output::Stop;

pub(super) struct Plan<'a> {
    title: &'a Title,
    pub(super) arguments: &'a Arguments,
    pub(super) seed: u64,
    options: Vec<OptionId>,
    player_counts: Vec<usize>,
}

pub(super) struct Fixture<G> {
    pub(super) setup: SetupOf<G>,
    pub(super) style: Style,
}

impl<'a> Plan<'a> {
    pub(super) fn new(title: &'a Title, arguments: &'a Arguments, options: &[String], seed: u64) -> Result<Self, Stop> {
        let is_for_site = arguments.export.is_some() && title.settings.family == Family::Eighteen;
        let names = options.iter().map(String::as_str).chain(is_for_site.then_some(SITE));
        let mut options =
            find_options(title, &Vec::from_iter(names)).map_err(|refusal| Stop::BadCall(refusal.message))?;
        options.sort();
        options.dedup();
        let listed = title.players.iter().filter_map(|(_, row)| row.id.parse().ok());
        let counts: Vec<_> = arguments.players.map_or_else(|| listed.collect(), |count| vec![count]);
        let refusal =
            |&count: &usize| -> Option<Refusal> { Edition::new(title, title.settings.family, count, &options).err() };
        let player_counts: Vec<_> = counts.iter().copied().filter(|count| refusal(count).is_none()).collect();
        if player_counts.is_empty() {
            let none = || format!("the title lists no number of players up to {}", limits::PLAYERS);
            return Err(Stop::BadCall(counts.iter().find_map(refusal).map_or_else(none, |refusal| refusal.message)));
        }
        Ok(Plan { title, arguments, seed, options, player_counts })
    }

    /// Keeps both to the numbers of players that they share, so that their games make pairs.
    pub(super) fn pair_with(&mut self, other: &mut Plan) -> Result<(), Stop> {
        self.player_counts.retain(|count| other.player_counts.contains(count));
        other.player_counts.clone_from(&self.player_counts);
        match self.player_counts.is_empty() {
            true => Err(Stop::BadCall("there is no number of players that can play both variants".into())),
            false => Ok(()),
        }
    }

    /// The options that every game has.
    pub(super) fn option_names(&self) -> Vec<String> {
        self.options.iter().map(|&option| self.title.options[option].id.clone()).collect()
    }

    /// Game `number`, counted from 1.
    pub(super) fn fixture<G>(&self, number: u32) -> Fixture<G> {
        let mut dice = Dice::new(Dice::new(self.seed).roll().wrapping_add(number.into()));
        let (place, counts) = (number as usize - 1, self.player_counts.len());
        let (players, lap) = (self.player_counts[place % counts], place / counts);
        // A record's seed has 31 bits.
        let seed = dice.roll() >> 33;
        let mut options = self.options.clone();
        for (option, _) in self.title.options.in_play().filter(|_| self.arguments.mix_options) {
            let with_it = [options.as_slice(), &[option]].concat();
            if dice.one_in(2)
                && !options.contains(&option)
                && Edition::new(self.title, self.title.settings.family, players, &with_it).is_ok()
            {
                options = with_it;
            }
        }
        let style = match (self.arguments.bot, lap % 2) {
            (Bots::Lookahead, _) => Style::Lookahead,
            (Bots::Sensible, _) | (Bots::Both, 0) => Style::Sensible,
            (Bots::Random | Bots::Both, _) => Style::Random,
        };
        let names = (1..=players).map(|seat| format!("Player {seat}"));
        Fixture { setup: SetupOf { options, seed, ..SetupOf::new(names) }, style }
    }
}
