use super::error::TrainError;
use super::material::Material;
use super::parameters::Parameters;
use super::people::{Trainee, trainees};
use super::space::{self, Statistics};
use super::{evidence, judge, trials};
use crate::event::Session;
use crate::features::FeatureSet;
use crate::matcher::Matcher;
use crate::matcher::contents::Contents;
use crate::matcher::fitted::Fitted;
use crate::matcher::norms::Norms;
use crate::model::Model;
use crate::observe::traits;
use crate::paper::PaperModel;
use crate::profile::Profile;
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
    /// Whether the model's people are only a reference population, to be ranked but not named.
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
    datasets.extend(options.background.iter().map(|sessions| trainees(*sessions, progress)));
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
    let (parameters, seed, people) = (&Parameters::default(), options.seed, &datasets[0]);
    let layout = space::layout(&options.without);
    if layout.0.is_empty() {
        return Err(TrainError::Unsupported("a model needs at least one family of features"));
    }
    let prepare = |(dataset, people): (usize, &Vec<_>)| {
        Material::new(people, &layout, parameters, (seed, dataset), progress)
    };
    let material: Vec<Material> = datasets.iter().enumerate().map(prepare).collect();
    let everyone = Profile::merged(people.iter().map(|person| &person.profile));
    progress("Fitting the space", 0.0);
    let statistics = Statistics::new(&material, &layout, &everyone, parameters);
    let space = statistics.space(|_, _| true)?;
    let trials = trials::run(&material, &statistics, parameters, seed, progress)?;
    progress("Growing the pair forests", 0.0);
    let contents = Contents {
        credit: options.credit.clone(),
        names: people.iter().map(|person| person.name.into()).collect(),
        is_reference: options.reference,
        people: people.iter().map(|it| Fitted::new(&space, &layout.row(&it.profile))).collect(),
        people_scale: parameters.people_scale,
        evidence: evidence::fit(&trials, parameters)?,
        judge: judge::fit(&trials.claims, parameters, seed),
        norms: norms(people),
        space,
    };
    progress("Growing the pair forests", 1.0);
    Ok(Matcher(contents.into()))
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
