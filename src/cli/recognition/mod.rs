//! The commands that train, recognise, evaluate and defend.

mod answers;
mod calibrate;
mod defend;
mod enrol;
mod eval;
mod eval_text;
mod guard;
mod identify;
mod movement;
mod people;
mod pictures;
mod sample;
mod score;
mod stored;
mod train;
mod verify;

use super::Globals;

#[derive(clap::Subcommand)]
pub enum Command {
    Train(train::Train),
    Calibrate(calibrate::Calibrate),
    Identify(identify::Identify),
    #[command(alias = "enroll")]
    Enrol(enrol::Enrol),
    People(people::People),
    Verify(verify::Verify),
    Guard(guard::Guard),
    Sample(sample::Sample),
    Eval(Box<eval::Eval>),
    Score(score::Score),
    Compare(score::Compare),
    Defend(defend::Defend),
}

impl Command {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        match self {
            Self::Train(command) => command.run(globals),
            Self::Calibrate(command) => command.run(globals),
            Self::Sample(command) => command.run(globals),
            Self::Identify(command) => command.run(globals),
            Self::Enrol(command) => command.run(globals),
            Self::People(command) => command.run(globals),
            Self::Verify(command) => command.run(globals),
            Self::Guard(command) => command.run(globals),
            Self::Eval(command) => command.run(globals),
            Self::Score(command) => command.run(globals),
            Self::Compare(command) => command.run(globals),
            Self::Defend(command) => command.run(globals),
        }
    }
}
