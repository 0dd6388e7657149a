//! Names of people and sessions are anybody's text. These keep them text in a spreadsheet, a path
//! and a terminal; the readers undo the first two.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::unicode::composed;

/// What a spreadsheet takes as the start of a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// What no file name may hold on at least one system, and the escape character itself.
const NOT_IN_FILE_NAMES: &AsciiSet = &CONTROLS
    .add(b'/')
    .add(b'\\')
    .add(b':')
    .add(b'*')
    .add(b'?')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'|')
    .add(b'%');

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
        if !character.is_ascii() {
            file_name.push(character);
        } else if is_misleading {
            file_name.push_str(percent_encoding::percent_encode_byte(character as u8));
        } else {
            let mut buffer = [0];
            let text = character.encode_utf8(&mut buffer);
            file_name.extend(utf8_percent_encode(text, NOT_IN_FILE_NAMES));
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
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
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
    fn formulas_become_text_and_come_back() {
        for (name, cell) in [("=1+1", "'=1+1"), ("'=1", "''=1"), ("'tis", "'tis"), ("ann", "ann")] {
            assert_eq!(to_cell(name), cell);
            assert_eq!(from_cell(cell), name);
        }
    }

    #[test]
    fn file_names_cannot_leave_their_folder_and_come_back() {
        let cases = [("../x", "%2E.%2Fx"), ("..", "%2E%2E"), ("NUL", "%4EUL"), ("Zoë 1", "Zoë 1")];
        for (name, file_name) in cases {
            assert_eq!(to_file_name(name), file_name);
            assert_eq!(from_file_name(file_name), name);
        }
        assert_eq!(from_file_name("a%20b"), "a%20b");
    }

    #[test]
    fn escape_sequences_are_spelt_out() {
        assert_eq!(printable("a\u{1b}[2Jé\n"), "a\\u{1b}[2Jé\\n");
    }
}
