use super::accounts::MOST_ACCOUNTS;
use super::error::TrainError;
use super::forests::{Fitted, Halves};
use super::material::{self, Material};
use super::people::{Trainee, trainees};
use super::space::{self, Statistics};
use super::{limits, site, trials};
use crate::event::Session;
use crate::features::FeatureSet;
use crate::matcher::Matcher;
use crate::matcher::contents::{Contents, Scorer};
use crate::matcher::embed::{Point, Space};
use crate::matcher::norms::Norms;
use crate::matcher::projection::coarse;
use crate::matcher::score::{Forests, PERSON_STEPS};
use crate::matcher::site::{Calibration, Reach, Site};
use crate::model::Model;
use crate::observe::{self, traits, window};
use crate::paper::PaperModel;
use crate::parallel;
use crate::progress::Progress;
use crate::select::evenly;

/// What to train.
#[derive(Clone, Debug, Default)]
pub struct TrainOptions<'a> {
    /// The paper's forest, or the full model.
    pub set: FeatureSet,
    /// Fixes every random choice.
    pub seed: u64,
    /// Whose data it is; stored in the model.
    pub credit: String,
    /// Further datasets, each of one task. They teach the scorer; their people are not in the model.
    pub background: Vec<&'a [Session]>,
    /// More of them, in which everybody has a computer of their own. Like the main dataset, they
    /// also set the thresholds against remote impostors.
    pub remote_background: Vec<&'a [Session]>,
    /// Whether the model's people are only a reference population, to be ranked but not named.
    /// Otherwise they are a site's, and the model comes calibrated to them.
    pub reference: bool,
    /// [Families](space::families) of features to leave out.
    pub without: Vec<String>,
}

/// Trains a model of everyone who has a session of their own with enough movement. Sessions that
/// only claim an account are left out.
pub fn train<'a>(
    sessions: impl IntoIterator<Item = &'a Session>,
    options: &TrainOptions,
    progress: Progress,
) -> Result<Model, TrainError> {
    let mut datasets = vec![trainees(sessions, progress)];
    let background = options.background.iter().chain(&options.remote_background);
    datasets.extend(background.map(|sessions| trainees(*sessions, progress)));
    if let Some(few) = datasets.iter().find(|people| people.len() < 2) {
        return Err(TrainError::TooFewPeople(few.len()));
    }
    match options.set {
        FeatureSet::Full => fit(&datasets, options, progress).map(Model::Full),
        FeatureSet::Paper if datasets.len() > 1 || !options.without.is_empty() => {
            Err(TrainError::Unsupported(
                "the paper's forest takes all its features and only its own people; this needs --set full",
            ))
        }
        FeatureSet::Paper => {
            let people: Vec<_> = datasets[0].iter().map(|it| (it.name, &it.sessions[..])).collect();
            Ok(Model::Paper(PaperModel::fit(
                &people,
                options.credit.clone(),
                options.seed,
                progress,
            )?))
        }
    }
}

fn fit(
    datasets: &[Vec<Trainee>],
    options: &TrainOptions,
    progress: Progress,
) -> Result<Matcher, TrainError> {
    let (seed, people) = (options.seed, &datasets[0]);
    let layout = space::layout(&options.without);
    if layout.0.is_empty() {
        return Err(TrainError::Unsupported("a model needs at least one family of features"));
    }
    let prepare = |(dataset, people): (usize, &Vec<_>)| {
        material::prepare(people, &layout, seed, dataset, progress)
    };
    let material: Vec<Material> = datasets.iter().enumerate().map(prepare).collect();
    progress("Finding how people differ", 0.0);
    let statistics = Statistics::new(&material, layout);
    let space = statistics.space(|_, _| true)?;
    let trials = trials::run(&material, &statistics, seed, progress)?;
    progress("Learning to score matches", 0.0);
    let halves = Halves::fit(&trials, seed);
    let is_remote: Vec<_> =
        (0..datasets.len()).map(|it| it == 0 || it > options.background.len()).collect();
    let (limits, Fitted { claims, hand, computer }) =
        (limits::fit(&trials, &halves, &is_remote), halves.mean());
    // The space has seen these people, so the limits stay those of people whom it had not.
    let reach = if options.reference { Reach::OwnPeople } else { Reach::Remote };
    let calibration = Some(Calibration { site: Some(own_site(&space, people)?), reach })
        .filter(|_| limits.can_accept);
    let stored = |person: &Trainee| {
        let points = space.points(&space.layout.row(&person.profile));
        let rounded = |Point { values, shown, noise }: Point| Point {
            values: values.iter().map(|value| (value * PERSON_STEPS).round() as i32).collect(),
            shown,
            noise: coarse(noise.into()),
        };
        (person.profile.seconds, points.map(rounded))
    };
    let forests = Forests { people: parallel::map(people, stored), space, claims, hand, computer };
    progress("Learning to score matches", 1.0);
    Ok(Matcher::new(Contents {
        credit: options.credit.clone(),
        names: people.iter().map(|person| person.name.into()).collect(),
        is_reference: options.reference,
        scorer: Scorer::Forests(forests.into()),
        limits,
        calibration,
        norms: norms(people),
    }))
}

/// With whole recordings at hand, many short pieces show a person's noise better than a template does.
fn own_site(space: &Space, people: &[Trainee]) -> Result<Site, TrainError> {
    const PIECE_MS: u64 = 10_000;
    const MOST_PIECES: usize = 24;
    let visits = parallel::map(&evenly(people.iter().collect(), MOST_ACCOUNTS), |person| {
        let pieces =
            person.sessions.iter().flat_map(|it| window::cut_or_whole(it, PIECE_MS, PIECE_MS));
        let row = |events| space.layout.row(&observe::profile(events));
        let rows: Vec<_> = evenly(pieces.collect(), MOST_PIECES).into_iter().map(row).collect();
        site::visits(space, &rows)
    });
    site::fit(space, &visits.iter().collect::<Vec<_>>())
}

fn norms(people: &[Trainee]) -> Norms {
    let measured: Vec<_> = people.iter().map(|person| traits::measure(&person.profile)).collect();
    let quantiles = |which: usize| {
        let mut values: Vec<f32> =
            measured.iter().map(|all| all[which]).filter(|value| value.is_finite()).collect();
        values.sort_by(f32::total_cmp);
        evenly(values, 50)
    };
    Norms((0..traits::NAMES.len()).map(quantiles).collect())
}
