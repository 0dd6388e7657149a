//! What a model file of the full features holds.

use serde::{Deserialize, Serialize};

use super::embed::{Embedding, Point};
use super::norms::Norms;
use super::policy::{Against, Policy, Thresholds};
use super::released;
use super::score::{Forests, PERSON_STEPS};
use super::site::{Calibration, Reach, Site};
use crate::profile::Profile;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub credit: String,
    pub names: Vec<String>,
    /// Whether those people are only there to be compared with.
    pub is_reference: bool,
    pub scorer: Scorer,
    /// Lacking in a model that can only rank.
    pub limits: Option<Limits>,
    pub calibration: Option<Calibration>,
    pub norms: Norms,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scorer {
    Forests(Box<Forests>),
    /// That of a model from an earlier format.
    Released(Box<released::Scorer>),
}

/// The scores that accept and reject. Each pair is for `anyone`, then for `remote`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub accepting: [Thresholds; 2],
    /// What calibrating leans on while a site has few accounts.
    pub on_a_site: [Thresholds; 2],
    /// A claim is rejected when its score and its hand's are both below these.
    pub rejecting: [f32; 2],
}

impl Contents {
    pub fn is_well_formed(&self) -> bool {
        match &self.scorer {
            Scorer::Forests(it) => {
                let fits = |(_, points): &(f32, [Point<i32>; 3])| {
                    points
                        .iter()
                        .zip(&it.space.subspaces)
                        .all(|(a, b)| a.values.len() == b.ratios.len())
                };
                it.space.is_well_formed()
                    && it.people.len() == self.names.len()
                    && it.people.iter().all(fits)
                    && self.site().is_none_or(|site| site.fits(&it.space))
            }
            Scorer::Released(it) => it.is_well_formed(self.names.len()),
        }
    }

    fn site(&self) -> Option<&Site> {
        self.calibration.as_ref()?.site.as_ref()
    }

    /// The calibration, if it judges a claim to this template against this impostor.
    pub fn calibration(&self, against: Against, template: &Embedding) -> Option<&Calibration> {
        self.calibration.as_ref().filter(|it| match it.reach {
            Reach::OwnPeople => against == Against::Remote && template.is_fitted,
            Reach::Remote => against == Against::Remote,
            Reach::Anyone => true,
        })
    }

    pub fn threshold(
        &self,
        Policy { against, false_accept }: Policy,
        template: &Embedding,
    ) -> Option<f32> {
        let usual = &self.limits.as_ref()?.accepting[against as usize];
        Some(
            self.calibration(against, template).map_or(usual, |it| &it.thresholds).at(false_accept),
        )
    }

    pub fn embed(&self, profile: &Profile) -> Embedding {
        match &self.scorer {
            Scorer::Forests(it) => {
                let points = it.space.points(&it.space.layout.row(profile));
                it.space.embed(profile.seconds, &points, self.site())
            }
            Scorer::Released(it) => it.embed(profile),
        }
    }

    /// The person whom the model was fitted on, at this place among its names.
    pub fn person(&self, place: usize) -> Embedding {
        match &self.scorer {
            Scorer::Forests(it) => {
                let (seconds, points) = &it.people[place];
                let points = points.each_ref().map(|Point { values, shown, noise }| Point {
                    values: values.iter().map(|&steps| steps as f32 / PERSON_STEPS).collect(),
                    shown: *shown,
                    noise: *noise,
                });
                Embedding { is_fitted: true, ..it.space.embed(*seconds, &points, self.site()) }
            }
            Scorer::Released(it) => it.person(place),
        }
    }

    #[cfg(feature = "calibrate")]
    pub fn without_people(mut self) -> Self {
        self.names.clear();
        self.calibration.take_if(|it| it.reach == Reach::OwnPeople);
        match &mut self.scorer {
            Scorer::Forests(it) => it.people.clear(),
            Scorer::Released(it) => it.people.clear(),
        }
        self
    }
}
