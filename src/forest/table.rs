/// Twice a count of rows must be exact in an `f32`.
const MOST_ROWS: usize = 1 << 23;

/// Why rows can't be trained on.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    /// There is no row, or no feature.
    #[error("a forest needs at least one row and one feature")]
    Empty,
    /// The rows differ in length, or in number from the labels.
    #[error("every row needs a label and the same number of features")]
    Ragged,
    /// There are more rows than can be counted exactly.
    #[error("a forest takes at most {MOST_ROWS} rows")]
    TooManyRows,
}

/// As many places in a column as a word has bits.
pub(super) const BLOCK: usize = 64;

/// One feature's values in rising order.
#[derive(Debug)]
pub(super) struct Column {
    /// Each row's place in `sorted`.
    pub places: Vec<u32>,
    pub sorted: Vec<f32>,
    /// For each place, the first place that has the same value.
    pub ranks: Vec<[u32; BLOCK]>,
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
        if rows.len() > MOST_ROWS {
            return Err(TableError::TooManyRows);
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
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut places = vec![0; sorted.len()];
        let (mut ranks, mut rank) = (vec![[0; BLOCK]; sorted.len().div_ceil(BLOCK)], 0);
        for (place, &(value, row)) in sorted.iter().enumerate() {
            rank = if value > sorted[rank].0 { place } else { rank };
            places[row as usize] = place as u32;
            ranks[place / BLOCK][place % BLOCK] = rank as u32;
        }
        Self { places, sorted: sorted.iter().map(|&(value, _)| value).collect(), ranks }
    }

    pub fn is_constant_in(&self, rows: &[u32]) -> bool {
        let rank = |&row: &u32| self.ranks.as_flattened()[self.places[row as usize] as usize];
        let first = rank(&rows[0]);
        self.sorted.first() == self.sorted.last() || rows[1..].iter().all(|row| rank(row) == first)
    }
}
