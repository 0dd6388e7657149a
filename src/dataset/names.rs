//! Names of people and sessions are anybody's text. These keep them text in a spreadsheet, a path
//! and a terminal; the readers undo the first two.

use std::borrow::Cow;

use percent_encoding::{percent_decode_str, percent_encode_byte};

use crate::unicode::composed;

/// What a spreadsheet takes as the start of a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// What no file name may hold on at least one system, and the escape character itself.
const NOT_IN_FILE_NAMES: &str = "/\\:*?\"<>|%";

/// The name as a CSV cell: with an apostrophe before it if a spreadsheet would run it.
pub fn to_cell(name: &str) -> Cow<'_, str> {
    if looks_like_formula(name) { format!("'{name}").into() } else { name.into() }
}

pub(super) fn from_cell(cell: &str) -> String {
    let cell = cell.trim();
    composed(cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell))
}

fn looks_like_formula(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

/// The name as one visible file or folder name, percent-encoded where it has to be.
pub fn to_file_name(name: &str) -> String {
    let last = name.chars().count().saturating_sub(1);
    let mut file_name = String::new();
    for (index, character) in name.chars().enumerate() {
        let is_misleading = (index == 0 && (matches!(character, '.' | '_') || is_reserved(name)))
            || (index == last && matches!(character, '.' | ' '))
            || (character == '=' && partition(name).is_some());
        let is_unsafe = character.is_ascii_control() || NOT_IN_FILE_NAMES.contains(character);
        match is_unsafe || is_misleading && character.is_ascii() {
            true => file_name.push_str(percent_encode_byte(character as u8)),
            false => file_name.push(character),
        }
    }
    file_name
}

/// Only what [`to_file_name`] could have written is decoded, so `100%` and `a%20b` stay as typed.
pub(super) fn from_file_name(file_name: &str) -> String {
    let decoded = percent_decode_str(file_name).decode_utf8_lossy();
    let name = if to_file_name(&decoded) == file_name { &decoded } else { file_name };
    composed(name)
}

/// The column and the value that a folder such as `user=ann` stands for in a partitioned table.
/// A missing value is empty.
pub(super) fn partition(folder: &str) -> Option<(String, String)> {
    let (key, value) = folder.split_once('=')?;
    let is_pair = key.starts_with(char::is_alphabetic) && !value.is_empty() && !value.contains('=');
    let decode = |text| composed(&percent_decode_str(text).decode_utf8_lossy());
    let value = if value == "__HIVE_DEFAULT_PARTITION__" { "" } else { value };
    is_pair.then(|| (decode(key), decode(value)))
}

/// Windows's device names, and the names that mean something else in a dataset's folder.
fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    matches!(&*stem, "con" | "prn" | "aux" | "nul" | "public_labels" | "test_files")
        || matches!(
            stem.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}

/// The text with its control characters spelt out, so that it cannot command a terminal.
pub fn printable(text: &str) -> String {
    let shown =
        |it: char| if it.is_control() { it.escape_default().collect() } else { it.to_string() };
    text.chars().map(shown).collect()
}

/// Cuts text from a file to a length that suits a message.
pub(super) fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_mislead_is_changed() {
        assert_eq!(["=1+1", "'=1", "'tis"].map(to_cell), ["'=1+1", "''=1", "'tis"]);
        assert_eq!(["../x", "NUL", "Zoë 1"].map(to_file_name), ["%2E.%2Fx", "%4EUL", "Zoë 1"]);
        assert_eq!(["%4EUL", "a%20b"].map(from_file_name), ["NUL", "a%20b"]);
    }

    #[test]
    fn escape_sequences_are_spelt_out() {
        assert_eq!(printable("a\u{1b}[2Jé\n"), "a\\u{1b}[2Jé\\n");
    }
}
