/// Why rows can't be trained on.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    /// There is no row, or no feature.
    #[error("a forest needs at least one row and one feature")]
    Empty,
    /// The rows differ in length, or in number from the labels.
    #[error("every row needs a label and the same number of features")]
    Ragged,
}

/// One feature's values in rising order.
#[derive(Debug)]
pub(super) struct Column {
    /// Each row's place in `sorted`.
    pub places: Vec<u32>,
    /// Each value with its row.
    pub sorted: Vec<(f32, u32)>,
}

/// Labelled rows, checked and sorted once for all trees.
#[derive(Debug)]
pub struct Table {
    pub(super) columns: Vec<Column>,
    pub(super) labels: Vec<u32>,
    pub(super) classes: u32,
}

impl Table {
    /// Takes one class number a row. NaN counts as the lowest value.
    pub fn new<Row: AsRef<[f32]> + Sync>(rows: &[Row], labels: &[u32]) -> Result<Self, TableError> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        if width == 0 {
            return Err(TableError::Empty);
        }
        if rows.len() != labels.len() || rows.iter().any(|row| row.as_ref().len() != width) {
            return Err(TableError::Ragged);
        }
        let features: Vec<usize> = (0..width).collect();
        let columns = crate::parallel::map(&features, |&feature| {
            Column::new(rows.iter().map(|row| row.as_ref()[feature]))
        });
        let classes = labels.iter().max().map_or(0, |last| last + 1);
        Ok(Self { columns, labels: labels.to_vec(), classes })
    }
}

impl Column {
    fn new(values: impl Iterator<Item = f32>) -> Self {
        let finite =
            |value: f32| if value.is_nan() { f32::MIN } else { value.clamp(f32::MIN, f32::MAX) };
        let mut sorted: Vec<(f32, u32)> = values.map(finite).zip(0..).collect();
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut places = vec![0; sorted.len()];
        for (place, &(_, row)) in (0..).zip(&sorted) {
            places[row as usize] = place;
        }
        Self { places, sorted }
    }
}
