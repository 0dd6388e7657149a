use clap::Args;

/// The options that every command takes.
#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Global options", next_display_order = 900)]
pub struct Globals {
    /// Print only JSON on standard output
    #[arg(long, global = true)]
    pub json: bool,
    /// Fix every random choice
    #[arg(long, global = true, value_name = "NUMBER")]
    pub seed: Option<u64>,
}
