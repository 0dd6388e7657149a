//! The decoder allocates for as many values as a page claims to hold, so a damaged file of a
//! kilobyte can ask for gigabytes. These checks come between the pages and the decoder.

use parquet::basic::Encoding;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};

/// A column's pages, none of which claims more values than it can hold.
pub(super) struct CheckedPages {
    pages: Box<dyn PageReader>,
    rows: u64,
    nullable: bool,
}

impl CheckedPages {
    pub fn new(pages: Box<dyn PageReader>, rows: u64, nullable: bool) -> Self {
        Self { pages, rows, nullable }
    }

    fn is_plausible(&self, page: &Page) -> Option<bool> {
        let bytes = &page.buffer()[..];
        let levels = match *page {
            Page::DictionaryPage { num_values, .. } => {
                return Some(num_values as usize <= bytes.len());
            }
            Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, .. } => {
                def_levels_byte_len as usize + rep_levels_byte_len as usize
            }
            Page::DataPage { .. } if !self.nullable => 0,
            Page::DataPage { def_level_encoding: Encoding::RLE, .. } => {
                4 + u32::from_le_bytes(*bytes.first_chunk()?) as usize
            }
            Page::DataPage { num_values, .. } => num_values.div_ceil(8) as usize,
        };
        // Delta-encoded text starts with one list of lengths, or with two.
        let lists = match page.encoding() {
            Encoding::DELTA_LENGTH_BYTE_ARRAY => 1,
            Encoding::DELTA_BYTE_ARRAY => 2,
            _ => return Some(true),
        };
        let mut values = bytes.get(levels..)?;
        Some((0..lists).all(|_| skip_deltas(&mut values, self.rows).is_some()))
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
