//! Text that is stored as a dictionary and codes, read as its codes. Asked for the text itself,
//! the decoder counts a reference for every cell, which takes longer than all else on a row.

use bytes::Bytes;
use parquet::basic::{Encoding, Type};
use parquet::column::page::Page;
use parquet::file::metadata::ColumnChunkMetaData;

const CODED: [Encoding; 2] = [Encoding::RLE_DICTIONARY, Encoding::PLAIN_DICTIONARY];

/// Whether the file says that all of a column's values are codes for text.
pub(super) fn is_coded_text(chunk: &ColumnChunkMetaData) -> bool {
    let encodings = chunk.page_encoding_stats_mask();
    chunk.column_type() == Type::BYTE_ARRAY
        && chunk.dictionary_page_offset().is_some()
        && encodings.is_some_and(|used| CODED.iter().any(|&coded| used.is_only(coded)))
}

pub(super) fn holds_codes(page: &Page) -> bool {
    page.is_data_page() && CODED.contains(&page.encoding())
}

/// A dictionary's texts, and a dictionary of integers in which each code stands for itself.
pub(super) fn split(page: Page) -> Option<(Vec<Bytes>, Page)> {
    let Page::DictionaryPage { mut buf, num_values, encoding, is_sorted } = page else {
        return None;
    };
    let next_text = |_| {
        let length = u32::from_le_bytes(*buf.first_chunk()?) as usize;
        (length <= buf.len() - 4).then(|| buf.split_to(4 + length).slice(4..))
    };
    let texts = (0..num_values).map(next_text).collect::<Option<_>>()?;
    let buf = (0..num_values).flat_map(u32::to_le_bytes).collect();
    Some((texts, Page::DictionaryPage { buf, num_values, encoding, is_sorted }))
}
