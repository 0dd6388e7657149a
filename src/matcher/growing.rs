//! A set-up that is embedded as it grows.

use super::contents::{Contents, Scorer, embed};
use super::embed::{Embedding, Point};
use super::site::{Reach, Site};
use crate::profile::Profile;

/// Some movement and its embedding. Projecting is most of the work, and is linear, so the points of
/// two stretches give that of both.
pub(super) struct Growing<'a> {
    model: &'a Contents,
    site: Option<&'a Site>,
    profile: Profile,
    points: [Point; 3],
    pub embedding: Embedding,
}

impl<'a> Growing<'a> {
    /// It is part of a template, and so never meets the site of the model's own people.
    pub fn new(model: &'a Contents, profile: Profile) -> Self {
        let calibration = model.calibration.as_ref();
        let site = calibration.filter(|it| it.reach != Reach::OwnPeople);
        let (site, (points, embedding)) =
            (site.and_then(|it| it.site.as_ref()), Default::default());
        let mut growing = Self { model, site, profile, points, embedding };
        growing.embed(None);
        growing
    }

    pub fn absorb(&mut self, other: &Self) {
        let share = other.profile.windows / (self.profile.windows + other.profile.windows);
        let values = std::array::from_fn(|place| {
            let pairs = self.points[place].values.iter().zip(&other.points[place].values);
            pairs.map(|(own, other)| own + share * (other - own)).collect()
        });
        self.profile.merge(&other.profile);
        self.embed(Some(values));
    }

    fn embed(&mut self, values: Option<[Vec<f32>; 3]>) {
        self.embedding = match &self.model.scorer {
            Scorer::Forests(it) => {
                let row = it.space.layout.row(&self.profile);
                self.points =
                    it.space.points_at(&row, values.unwrap_or_else(|| it.space.project(&row)));
                embed(&it.space, self.site, row.seconds, &self.points)
            }
            Scorer::Rowwise(it) => it.embed(&self.profile),
        };
    }
}
