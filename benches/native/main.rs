//! The native side of the benchmark. `benches/run.sh` calls it with a job and a path.

mod accounts;
mod guard;
mod measurement;
mod paper;
mod search;

use std::path::Path;

use anyhow::bail;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let [job, path] = &arguments[..] else { bail!("run this through `./build.sh bench`") };
    let job = match job.as_str() {
        "accounts" => accounts::write,
        "paper" => paper::run,
        "search" => search::run,
        "guard" => guard::run,
        _ => bail!("there is no job `{job}`"),
    };
    job(Path::new(path))
}
