use std::env;
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use serde_json::json;

use super::stored::open_matcher;
use crate::cli::{Globals, output};
use crate::eval::parse_rate;
use crate::guard::{self, Settings};
use crate::matcher::FalseAccept;
use crate::service;

/// Serve the guard over HTTP: it tells a site when to ask for a second proof
#[derive(Args)]
#[command(after_help = "\
Every route but /health needs `Authorization: Bearer` with the value of CURSORPRINT_TOKEN.
/openapi.json describes the routes.

Examples:
  export CURSORPRINT_TOKEN=$(openssl rand -hex 32)
  cursorprint guard --shadow
  cursorprint guard --database postgres://guard@db/shop --listen 0.0.0.0:8470")]
pub struct Guard {
    /// An SQLite file, or a postgres:// address, which several replicas can share
    #[arg(
        long,
        value_name = "FILE|ADDRESS",
        env = "CURSORPRINT_DATABASE",
        hide_env_values = true,
        default_value = "cursorprint.sqlite"
    )]
    database: String,
    /// The host and the port to listen on; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8470")]
    listen: String,
    /// Ask at every check, and only record what would have been said
    #[arg(long)]
    shadow: bool,
    /// The share of impostors to let in
    #[arg(long, value_name = "SHARE", default_value = "0.01", value_parser = parse_rate)]
    false_accept: FalseAccept,
    /// Calibrate for people who all use one computer, as at a kiosk
    #[arg(long)]
    same_computer: bool,
    /// The model to start from [default: the shipped one]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

impl Guard {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let token = env::var("CURSORPRINT_TOKEN").unwrap_or_default();
        let token = token.trim();
        ensure!(
            !token.is_empty() && token.bytes().all(|it| it == b' ' || it.is_ascii_graphic()),
            "set CURSORPRINT_TOKEN to a long secret in ASCII, such as `openssl rand -hex 32` prints"
        );
        let Self { shadow, false_accept, same_computer, .. } = self;
        let settings = Settings { shadow, false_accept, same_computer };
        let guard = guard::Guard::new(open_matcher(self.model.as_deref())?, settings);
        service::serve(guard, &self.database, &self.listen, token, |address| {
            let address = format!("http://{address}");
            // With nobody reading, there is still a site to serve.
            _ = match globals.json {
                true => output::json(&json!({ "address": address })),
                false => output::line(format_args!("The guard listens on {address}")),
            };
        })
    }
}
