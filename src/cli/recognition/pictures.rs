//! `--report` and `--charts`.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::cli::files::{Kind, Output};
use crate::report::{CHART_START, CHARTS, Report};

const CHART: Kind = Kind::starting("chart", CHART_START.as_bytes());

#[derive(clap::Args)]
pub struct Pictures {
    /// Also write a report with charts, as one self-contained HTML file
    #[arg(long, value_name = "FILE.html", value_parser = parse_report)]
    pub report: Option<PathBuf>,
    /// Also write each chart into this folder as SVG, such as det.svg
    #[arg(long, value_name = "DIR")]
    pub charts: Option<PathBuf>,
}

/// A report's path, unless its name promises a picture.
fn parse_report(path: &str) -> anyhow::Result<PathBuf> {
    let extension = Path::new(path).extension().unwrap_or_default();
    ensure!(
        !["svg", "png", "pdf"].iter().any(|it| extension.eq_ignore_ascii_case(it)),
        "a report is HTML; to save each chart as SVG, use --charts DIR"
    );
    Ok(path.into())
}

impl Pictures {
    pub fn are_wanted(&self) -> bool {
        self.report.is_some() || self.charts.is_some()
    }

    /// A file for each chart that there may be, if they are wanted.
    pub fn claim_charts(&self, inputs: &[&Path]) -> anyhow::Result<Vec<Output>> {
        let paths =
            self.charts.iter().flat_map(|it| CHARTS.map(|name| it.join(format!("{name}.svg"))));
        paths.map(|path| Output::claim(&path, CHART, inputs)).collect()
    }
}

pub fn write(report: &Report, page: Option<Output>, charts: &[Output]) -> anyhow::Result<()> {
    if let Some(page) = page {
        page.write(report.html()?.as_bytes())?;
    }
    if charts.is_empty() {
        return Ok(());
    }
    let drawn = report.charts()?;
    let mut files = charts.iter().zip(CHARTS).filter_map(|(it, name)| Some((it, drawn.get(name)?)));
    files.try_for_each(|(file, svg)| file.write(svg.as_bytes()))
}
