//! A report as HTML.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::document::{Body, Cell, Figure};
use super::{DrawError, Report, overview};

impl Report<'_> {
    /// One self-contained file, with no script and no outside request.
    pub fn html(&self) -> Result<String, DrawError> {
        let title = self.name.rsplit(['/', '\\']).find(|part| part.contains(char::is_alphanumeric));
        let (title, summary) = (title.unwrap_or("Mouse data"), self.summary);
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (title) " · " (self.kind) " · Cursorprint report" }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body { main {
                    header {
                        p.eyebrow { "Cursorprint report · " (self.kind) }
                        h1 { (title) }
                        p { (self.method) }
                        @if self.is_simulated {
                            p.warning { strong { "Simulated data." } " These figures say nothing about real people." }
                        }
                        @if let Some(warning) = overview::few_people(summary.headline.probed) {
                            p.warning { strong { "Few people were tested. " } (warning) }
                        }
                        @for caution in &summary.cautions { p.caution { (caution) } }
                        div.tiles { @for (value, note) in overview::tiles(summary) {
                            div { strong { (value) } small { (note) } }
                        } }
                        p { small { (overview::remarks(summary).join(" ")) } }
                    }
                    @for section in self.sections.iter().filter(|it| !it.figures.is_empty()) { section {
                        h2 { (section.title) }
                        p { (section.introduction) }
                        div.figures { @for it in &section.figures { (figure(it)?) } }
                    } }
                } }
            }
        };
        Ok(page.into_string())
    }
}

fn figure(Figure { title, note, body }: &Figure) -> Result<Markup, DrawError> {
    let text = |it: &Cell| html! { (it.text) @for aside in &it.asides { small { (aside) } } };
    let share = |cell: &Cell| cell.fill.map(|it| format!("--share:{:.1}%", 100.0 * it.1));
    Ok(html! { figure {
        figcaption { h3 { (title) } small { (note) } }
        @match body {
            // A table scrolls by itself on a narrow screen.
            Body::Table(rows) | Body::People(rows) => div.scroll role="group" aria-label=(title) tabindex="0" { table {
                thead { tr { @for cell in &rows[0] { th scope="col" { (cell.text) } } } }
                tbody { @for row in &rows[1..] { tr {
                    th scope="row" { (text(&row[0])) }
                    @for cell in &row[1..] { td class=[cell.fill.map(|it| it.0)] style=[share(cell)] { (text(cell)) } }
                } } }
            } },
            Body::Chart(_, chart) => (chart.html()?),
            Body::Trails(trails) => div.trails { @for (name, trail) in trails { div { (trail.html()?) small { (name) } } } },
            Body::Command(command) => pre { code { (command) } },
        }
    } })
}
