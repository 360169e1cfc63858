//! The commands for seeing and playing a title.

mod render;

use crate::output::Stop;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Draws the map, market and tiles of a title, even a half-written one, with a page to proof-read it by
    Render(render::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Stop> {
        match self {
            Command::Render(arguments) => render::run(&arguments),
        }
    }
}
