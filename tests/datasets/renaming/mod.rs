//! Renaming a table's columns gives the same data, or questions whose right answers lead to it.

mod layouts;

use cursorprint::dataset::{
    Builder, Dataset, Mapping, Question, ReadOptions, Reading, Role, Setting,
};
use serde_json::json;

use self::layouts::{LAYOUTS, Layout, visits};
use crate::support::Outcome;

/// The time and the position come first, then what divides the rows, then who the sessions are.
const MOST_ROUNDS: usize = 3;

fn read(mapping: &Mapping, file: &str, bytes: &[u8]) -> Outcome {
    let mut builder = Builder::new(ReadOptions { mapping: mapping.clone(), sessions: None });
    builder.add_file(file, bytes).and_then(|()| builder.finish(file))
}

/// Somebody who knows what the table's columns were called, and how the clean table is read.
struct Owner<'a> {
    layout: &'a Layout,
    clean: &'a Reading,
    /// Each column's old name and its new one.
    names: &'a [(String, String)],
}

impl Owner<'_> {
    fn role(&self, name: &str) -> Option<Role> {
        let old = &self.names.iter().find(|it| it.1 == name)?.0;
        self.clean.columns.iter().find(|it| it.0 == *old).map(|it| it.1)
    }

    /// Takes the first of a question's answers that is true.
    fn answer(&self, question: &Question, to: &mut Mapping) {
        let mut options = question.answers.iter().map(|answer| &answer.options[..]);
        let restores = |options: &[_]| matches!(options, [(Setting::RenameColumn, _)]);
        if self.layout.is_known_by_names && options.clone().any(restores) {
            let changed = self.names.iter().filter(|it| it.0 != it.1);
            return to.renamed.extend(changed.map(|it| (it.1.clone(), it.0.clone())));
        }
        let is_true = |(option, value): &(Setting, Option<String>)| match (option, value) {
            (Setting::Column(role), Some(name)) => self.role(name) == Some(*role),
            (Setting::IgnoreColumn, Some(name)) => self.role(name).is_none(),
            (Setting::Column(_) | Setting::TimeUnit, None) => true,
            _ => false,
        };
        let right = options.find(|options| options.iter().all(is_true));
        for (option, value) in right.unwrap_or_else(|| panic!("no answer is right: {question:?}")) {
            let column = |role| self.names.iter().find(|it| self.role(&it.1) == Some(role));
            match (*option, value.clone()) {
                (Setting::Column(Role::Label), Some(name)) => to.labels.push(name),
                (Setting::Column(role), name) => {
                    to.columns
                        .insert(role, name.unwrap_or_else(|| column(role).unwrap().1.clone()));
                }
                (Setting::IgnoreColumn, name) => to.ignored.extend(name),
                _ => to.unit = serde_json::from_value(json!(self.clean.time_unit)).unwrap(),
            }
        }
    }

    fn read(&self, rows: &[Vec<String>]) -> Dataset {
        let names: Vec<_> = self.names.iter().map(|it| it.1.clone()).collect();
        let (bytes, mut mapping) = (self.layout.write(&names, rows), Mapping::default());
        for _ in 0..=MOST_ROUNDS {
            match read(&mapping, self.layout.file, &bytes) {
                Ok(dataset) => return dataset,
                Err(error) => {
                    assert!(!error.questions().is_empty(), "{names:?}: {error}");
                    error.questions().iter().for_each(|it| self.answer(it, &mut mapping));
                }
            }
        }
        panic!("{names:?}: the questions do not end, with {mapping:?}");
    }
}

#[test]
fn renaming_any_column_or_all_gives_the_same_data_or_a_question_that_leads_to_it() {
    let mut differences = Vec::new();
    for (seed, layout) in (0..4).flat_map(|seed| LAYOUTS.iter().map(move |it| (seed, it))) {
        let old: Vec<_> = layout.header.split(',').map(String::from).collect();
        let rows = layout.rows(&visits(seed), seed);
        let clean = read(&Mapping::default(), layout.file, &layout.write(&old, &rows));
        let clean = clean.unwrap_or_else(|error| panic!("{}: {error}", layout.header));
        let reading = &clean.inspect().readings[0];
        for chosen in (0..old.len()).map(Some).chain([None]) {
            let is_renamed = |at| chosen.is_none_or(|chosen| chosen == at);
            let name = |at: usize| if is_renamed(at) { format!("c{at}") } else { old[at].clone() };
            let names: Vec<_> = (0..old.len()).map(|at| (old[at].clone(), name(at))).collect();
            let found = Owner { layout, clean: reading, names: &names }.read(&rows);
            let loses_a_name = chosen.is_some_and(|at| layout.only_names == Some(&old[at]));
            let [own, expected] =
                [&found, &clean].map(|it| it.sessions.iter().map(|it| &it.events));
            let is_same =
                own.eq(expected) && (loses_a_name || found.checksum() == clean.checksum());
            differences.extend((!is_same).then(|| format!("{} {chosen:?} {seed}", layout.header)));
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}
