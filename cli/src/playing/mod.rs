//! The commands for seeing and playing a title.

use crate::output::Stop;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> Result<(), Stop> {
        match self {}
    }
}
