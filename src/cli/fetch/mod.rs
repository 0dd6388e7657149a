mod sources;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;
use zip::ZipArchive;
use zip::read::{ExtractOptions, SymlinkExtractAction, root_dir_common_filter};

use self::sources::{Name, Source};
use super::files::Folder;
use super::{Globals, output};
use crate::dataset::{self, Dataset, ReadOptions, limits};

/// How long the server may stay silent. A slow download may take as long as it needs.
const PATIENCE: Option<Duration> = Some(Duration::from_secs(60));

/// Download a public dataset
#[derive(Args)]
#[command(after_help = "\
A proxy is taken from ALL_PROXY, HTTPS_PROXY or HTTP_PROXY, and NO_PROXY.

Example:
  cursorprint fetch sapimouse -o data/sapimouse")]
pub struct Fetch {
    /// The dataset
    name: Name,
    /// The folder to create [default: the dataset's name]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Download from a mirror instead
    #[arg(long)]
    url: Option<String>,
}

impl Fetch {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let source = self.name.source();
        let Source { name, terms, citation, .. } = source;
        let url = self.url.as_deref().unwrap_or(source.url);
        let folder = self.output.unwrap_or_else(|| name.into());
        let shown = folder.display().to_string();
        let folder = Folder::claim(&folder, &[])?;
        output::aside(format_args!("Source  {url}\nTerms   {terms}\nCite    {citation}"));

        let mut download = download(url).with_context(|| format!("cannot download {url}"))?;
        let dataset = install(&mut download, source.file, folder)
            .with_context(|| format!("cannot save {url} as {shown}"))?;
        let sessions = dataset.sessions.len();
        if globals.json {
            output::json(&json!({
                "name": name, "source": url, "terms": terms, "citation": citation,
                "output": shown, "sessions": sessions, "checksum": dataset.checksum(),
            }))
        } else {
            output::line(format_args!("Saved {sessions} sessions in {shown}"))
        }
    }
}

/// Downloads into a file with no name, which the system removes however the process ends.
fn download(url: &str) -> anyhow::Result<File> {
    let config =
        ureq::config::Config::builder().timeout_connect(PATIENCE).timeout_per_read(PATIENCE);
    let body = config.build().new_agent().get(url).call()?.into_body();
    let too_large = format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
    let length = body.content_length();
    ensure!(length.unwrap_or(0) <= limits::FILE_BYTES, too_large);

    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let style = ProgressStyle::with_template("Downloading {bar:32} {bytes} {bytes_per_sec}")?;
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    let mut file = tempfile::tempfile()?;
    let mut body = bar.wrap_read(body.into_reader()).take(limits::FILE_BYTES + 1);
    ensure!(io::copy(&mut body, &mut file)? <= limits::FILE_BYTES, too_large);
    file.rewind()?;
    Ok(file)
}

/// Fills the folder, which appears only once it reads as a dataset.
fn install(download: &mut File, file: Option<&str>, folder: Folder) -> anyhow::Result<Dataset> {
    let staged = folder.draft();
    if let Some(file) = file {
        io::copy(download, &mut File::create(staged.join(file))?)?;
    } else {
        let options = ExtractOptions::default()
            .with_root_dir_filter(root_dir_common_filter)
            .with_size_limit(limits::UNPACKED_BYTES)
            .symlink_action(SymlinkExtractAction::NoExtract);
        ZipArchive::new(BufReader::new(download))?.extract_with_options(&staged, options)?;
    }
    let dataset = dataset::read_path(&staged, &ReadOptions::default())?;
    folder.finish()?;
    Ok(dataset)
}
