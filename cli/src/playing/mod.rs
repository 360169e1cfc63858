//! The commands for seeing and playing a title.

mod files;
mod lines;
mod play;
mod prompt;
mod render;
mod terminal;

use crate::output::Stop;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Draws the map, market and tiles of a title, even a half-written one, with a page to proof-read it by
    Render(render::Arguments),
    /// Plays a game at the terminal or, with --json, through calls from a program in any language
    Play(play::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Stop> {
        match self {
            Command::Render(arguments) => render::run(&arguments),
            Command::Play(arguments) => play::run(&arguments),
        }
    }
}
