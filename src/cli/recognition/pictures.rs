//! `--report` and `--charts`.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::cli::files::{Kind, Output};
use crate::report::{CHART_START, CHARTS, ChartFiles};

const CHART: Kind = Kind::starting("chart", CHART_START.as_bytes());

/// A report's path, unless its name promises a picture.
pub fn parse_report(path: &str) -> anyhow::Result<PathBuf> {
    let extension = Path::new(path).extension().unwrap_or_default();
    ensure!(
        !["svg", "png", "pdf"].iter().any(|it| extension.eq_ignore_ascii_case(it)),
        "a report is HTML; to save each chart as SVG, use --charts DIR"
    );
    Ok(path.into())
}

/// A file in one folder for each chart that there may be.
pub struct ChartFolder(Vec<Output>);

impl ChartFolder {
    pub fn claim(folder: &Path, inputs: &[&Path]) -> anyhow::Result<Self> {
        let claim = |name| Output::claim(&folder.join(format!("{name}.svg")), CHART, inputs);
        CHARTS.into_iter().map(claim).collect::<Result<_, _>>().map(Self)
    }

    pub fn write(self, charts: ChartFiles) -> anyhow::Result<()> {
        let mut drawn = self.0.iter().zip(charts).filter_map(|(file, svg)| Some((file, svg?)));
        drawn.try_for_each(|(file, svg)| file.write(svg.as_bytes()))
    }
}
