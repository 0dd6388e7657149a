//! The decoder allocates for as many values as a page claims to hold, so a damaged file of a
//! kilobyte can ask for gigabytes. These checks come between the pages and the decoder.

use bytes::Buf;
use parquet::basic::{Encoding, Type};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::RowGroupReader;

/// A column's pages, none of which claims more values than it can hold.
pub(super) struct CheckedPages {
    pages: Box<dyn PageReader>,
    /// How many values the column has yet to give.
    values: u64,
    /// How many lists of levels start a page: one for nulls, and one for lists.
    levels: usize,
    put_back: Option<Page>,
}

impl CheckedPages {
    pub fn open(group: &dyn RowGroupReader, place: usize) -> Result<Self> {
        let (chunk, pages) = (group.metadata().column(place), group.get_column_page_reader(place)?);
        let column = chunk.column_descr();
        let (has_nulls, has_lists) = (column.max_def_level() > 0, column.max_rep_level() > 0);
        let values =
            if has_lists { chunk.num_values() } else { group.metadata().num_rows() } as u64;
        let levels = usize::from(has_nulls) + usize::from(has_lists);
        Ok(Self { pages, values, levels, put_back: None })
    }

    /// Takes the dictionary out of a column of coded text, and leaves one in which each code stands
    /// for itself. Asked for the text, the decoder would count a reference for every cell.
    pub fn take_texts(&mut self, chunk: &ColumnChunkMetaData) -> Result<Option<Vec<String>>> {
        let coded = [Encoding::RLE_DICTIONARY, Encoding::PLAIN_DICTIONARY];
        let (used, stored) = (chunk.page_encoding_stats_mask(), chunk.column_type());
        let is_coded = used.is_some_and(|used| coded.iter().any(|&it| used.is_only(it)));
        self.put_back = self.get_next_page()?;
        let page = self.put_back.as_mut().filter(|_| is_coded && stored == Type::BYTE_ARRAY);
        let Some(Page::DictionaryPage { buf, num_values, .. }) = page else { return Ok(None) };
        let mut rest = &buf[..];
        let next = |_| {
            let length = rest.try_get_u32_le().ok()? as usize;
            Some(String::from_utf8_lossy(rest.split_off(..length)?).into_owned())
        };
        let texts: Option<_> = (0..*num_values).map(next).collect();
        if texts.is_some() {
            *buf = (0..*num_values).flat_map(u32::to_le_bytes).collect();
        }
        Ok(texts)
    }

    fn is_plausible(&mut self, page: &Page) -> Option<bool> {
        let bytes = &page.buffer()[..];
        let levels = match *page {
            Page::DictionaryPage { num_values, .. } => {
                return Some(num_values as usize <= bytes.len());
            }
            Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, .. } => {
                def_levels_byte_len as usize + rep_levels_byte_len as usize
            }
            Page::DataPage { def_level_encoding: Encoding::RLE, .. } => {
                let length = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
                (0..self.levels).try_fold(0, |at, _| Some(at + 4 + length(at)? as usize))?
            }
            Page::DataPage { num_values, .. } => self.levels * num_values.div_ceil(8) as usize,
        };
        let most = self.values;
        self.values = most.checked_sub(page.num_values().into())?;
        // Delta-encoded text starts with one list of lengths, or with two.
        let lists = match page.encoding() {
            Encoding::DELTA_LENGTH_BYTE_ARRAY => 1,
            Encoding::DELTA_BYTE_ARRAY => 2,
            _ => return Some(true),
        };
        let mut values = bytes.get(levels..)?;
        Some((0..lists).all(|_| skip_deltas(&mut values, most).is_some()))
    }
}

/// Passes over a `DELTA_BINARY_PACKED` list of at most `most` values.
fn skip_deltas(bytes: &mut &[u8], most: u64) -> Option<()> {
    let [block, miniblocks, count, _first] = [(); 4].map(|()| varint(bytes));
    let (miniblocks, count) = (miniblocks?, count.filter(|&count| count <= most)?);
    let per_miniblock = block?.checked_div(miniblocks).filter(|&size| size > 0)?;
    let mut left = count.saturating_sub(1);
    while left > 0 {
        let _least = varint(bytes)?;
        for &bits in bytes.split_off(..miniblocks as usize)? {
            if left > 0 {
                bytes.split_off(..(per_miniblock.checked_mul(bits.into())? / 8) as usize)?;
                left = left.saturating_sub(per_miniblock);
            }
        }
    }
    Some(())
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(bytes.split_off(..length)?.iter().rfold(0, |n, byte| n << 7 | u64::from(byte & 0x7f)))
}

impl PageReader for CheckedPages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        if self.put_back.is_some() {
            return Ok(self.put_back.take());
        }
        match self.pages.get_next_page()? {
            Some(page) if self.is_plausible(&page) != Some(true) => {
                Err(ParquetError::General("a page claims more values than it holds".into()))
            }
            page => Ok(page),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }
}

impl Iterator for CheckedPages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
