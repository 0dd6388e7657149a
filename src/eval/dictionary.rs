use crate::dataset::{Sheet, Value};
use crate::features::FeatureSet;
use crate::observe::catalogue::Feature;

/// The columns of [`dictionary`].
pub const DICTIONARY_COLUMNS: [&str; 5] = ["name", "family", "channel", "unit", "meaning"];

/// What each feature of a set measures.
pub fn dictionary(set: FeatureSet) -> Sheet<'static> {
    let row = |Feature { name, family, channel, unit, meaning }| {
        let channel = format!("{channel:?}").to_lowercase();
        [&*name, family, &channel, unit, &meaning].map(Value::text).into()
    };
    Sheet::new(DICTIONARY_COLUMNS, set.describe().into_iter().map(row))
}
