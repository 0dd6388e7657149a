//! What a model file of the full features holds.

use serde::{Deserialize, Serialize};

use super::embed::{Embedding, Point, Space};
use super::limits::{Limits, Scale};
use super::norms::Norms;
use super::policy::Against;
use super::rowwise::Rowwise;
use super::score::{Angle, Forests, PERSON_STEPS, Question};
use super::site::{Calibration, Reach, Site};
use crate::profile::Profile;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub credit: String,
    pub names: Vec<String>,
    /// Whether those people are only there to be compared with.
    pub is_reference: bool,
    pub scorer: Scorer,
    pub limits: Limits,
    pub calibration: Option<Calibration>,
    pub norms: Norms,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scorer {
    Forests(Box<Forests>),
    Rowwise(Box<Rowwise>),
}

pub(crate) fn embed(
    space: &Space,
    site: Option<&Site>,
    seconds: f32,
    points: &[Point; 3],
) -> Embedding {
    let mut embedding = space.embed(seconds, points);
    site.inspect(|site| site.locate(points, &mut embedding));
    embedding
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
            Scorer::Rowwise(it) => it.is_well_formed(self.names.len()),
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

    /// The site that the owner of this template is of, if the model knows it.
    pub fn site_of(&self, template: &Embedding) -> Option<&Site> {
        self.calibration(Against::Remote, template)?.site.as_ref()
    }

    /// The limits for a claim to this template against this impostor.
    pub fn scale(&self, against: Against, template: &Embedding) -> &Scale {
        &self.limits.scales[usize::from(self.calibration(against, template).is_some())]
    }

    pub fn score(&self, probe: &Embedding, template: &Embedding, question: Question) -> f32 {
        let against = if let Question::Claim(it) = question { it } else { Against::Remote };
        let has_site = self.calibration(against, template).is_some_and(|it| it.site.is_some());
        let angle = if has_site { Angle::OnSite } else { Angle::Guarded };
        match &self.scorer {
            Scorer::Forests(it) => it.score(probe, template, question, angle),
            Scorer::Rowwise(it) => it.score(probe, template, question),
        }
    }

    pub fn embed(&self, profile: &Profile) -> Embedding {
        match &self.scorer {
            Scorer::Forests(it) => {
                let points = it.space.points(&it.space.layout.row(profile));
                embed(&it.space, self.site(), profile.seconds, &points)
            }
            Scorer::Rowwise(it) => it.embed(profile),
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
                Embedding { is_fitted: true, ..embed(&it.space, self.site(), *seconds, &points) }
            }
            Scorer::Rowwise(it) => it.person(place),
        }
    }

    #[cfg(feature = "calibrate")]
    pub fn without_people(mut self) -> Self {
        self.names.clear();
        self.calibration.take_if(|it| it.reach == Reach::OwnPeople);
        match &mut self.scorer {
            Scorer::Forests(it) => it.people.clear(),
            Scorer::Rowwise(it) => it.people.clear(),
        }
        self
    }
}
