//! A progress bar on standard error, drawn only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1000;

/// A bar to pass wherever progress is reported. It clears itself when dropped.
pub fn bar() -> impl Fn(&'static str, f32) + Sync {
    let style = ProgressStyle::with_template("{msg:24} {bar:32} {percent:>3}%  {elapsed}");
    let bar = ProgressBar::new(STEPS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    move |stage, done| {
        if !bar.is_hidden() {
            bar.set_position((done * STEPS as f32) as u64);
            if bar.message() != stage {
                bar.set_message(stage);
            }
        }
    }
}
