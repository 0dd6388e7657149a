//! Sorting a template's parts into set-ups. Nothing of this is stored, so a template suits any model.

use super::contents::Contents;
use super::continuity::sides;
use super::embed::Embedding;
use super::evidence::{can_decide, place};
use super::growing::Growing;
use super::model::Matcher;
use super::policy::Against;
use super::score::Question;
use crate::gallery::Template;
use crate::select::best;

impl Contents {
    /// The score of two stretches, of which neither is a template.
    pub(super) fn likeness(&self, a: &Embedding, b: &Embedding) -> f32 {
        let [probe, template] = sides(a, b);
        self.score(probe, template, Question::Claim(Against::Anyone))
    }

    fn are_one_setup(&self, a: &Embedding, b: &Embedding, likeness: f32) -> bool {
        let [probe, template] = sides(a, b);
        likeness >= self.scale(Against::Anyone, template).apart.at(place(probe, template))
            && !self.are_other_computers(probe, template)
    }
}

impl Matcher {
    /// The parts of each set-up, and its embedding. The first takes all until it can decide.
    pub(crate) fn setups(&self, template: &Template) -> (Vec<Vec<usize>>, Vec<Embedding>) {
        let model = &*self.contents;
        let (mut members, mut setups): (Vec<Vec<_>>, Vec<Growing>) = Default::default();
        for part in 0..template.parts().len() {
            let own = Growing::new(model, template.faded(part));
            let scores: Vec<f32> =
                setups.iter().map(|it| model.likeness(&own.embedding, &it.embedding)).collect();
            let belongs = |&it: &usize| {
                !can_decide(&setups[0].embedding)
                    || model.are_one_setup(&own.embedding, &setups[it].embedding, scores[it])
            };
            match best(&scores, scores.len()).into_iter().find(belongs) {
                Some(setup) => {
                    members[setup].push(part);
                    setups[setup].absorb(&own);
                }
                None => {
                    members.push(vec![part]);
                    setups.push(own);
                }
            }
        }
        (members, setups.into_iter().map(|it| it.embedding).collect())
    }
}
