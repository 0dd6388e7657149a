//! The commands that train, recognise, evaluate and defend.

use super::Globals;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _globals: &Globals) -> anyhow::Result<()> {
        match self {}
    }
}
