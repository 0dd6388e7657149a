//! Galleries and templates of simulated people, for the table of every call.

use std::fs;
use std::path::Path;

use cursorprint::dataset::Population;
use cursorprint::gallery::{Gallery, Template};
use cursorprint::observe::profile;

const GALLERIES: [usize; 3] = [3, 300, 10_000];
const SITES: [usize; 2] = [10, 10_000];

/// A gallery's people have one session each, and a site's accounts three.
pub fn write(folder: &Path) -> anyhow::Result<()> {
    let population = Population { people: SITES[1], seconds: vec![35; 3], seed: 7 };
    let mut gallery = Gallery::default();
    for person in 0..population.people {
        let mut template = Template::default();
        for session in population.person(person) {
            template.add(profile(&session.events), 1, Some(0));
            if template.sessions() == 1 {
                gallery.set(session.owner().unwrap_or_default(), template.clone())?;
            }
        }
        if GALLERIES.contains(&(person + 1)) {
            fs::write(folder.join(format!("{}.cpg", person + 1)), gallery.to_bytes())?;
        }
        for accounts in SITES.into_iter().filter(|&accounts| person < accounts) {
            let site = folder.join(format!("{accounts}-templates"));
            fs::create_dir_all(&site)?;
            fs::write(site.join(format!("{person}.cpt")), template.to_bytes())?;
        }
    }
    Ok(())
}
