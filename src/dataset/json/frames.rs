//! Which document each of rrweb's nodes lies in. A position is measured from the corner of the
//! document that holds its target, so inside an iframe it is in other coordinates.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::records::parse;
use crate::dataset::table::Object;

/// `NodeType.Document`.
const DOCUMENT: u8 = 0;
/// Browsers' parsers nest elements no deeper.
const DEEPEST: usize = 512;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Node<'a> {
    id: i64,
    r#type: u8,
    /// The id of its document, where that is not the page's.
    root_id: Option<i64>,
    #[serde(default, borrow)]
    child_nodes: Vec<&'a RawValue>,
}

/// For each node outside the page's own document, its document's id.
#[derive(Default)]
pub(super) struct Frames(HashMap<i64, i64>);

impl Frames {
    /// Starts again from a full snapshot of the page.
    pub fn reset(&mut self, page: &RawValue) {
        self.0.clear();
        if page.get().contains("\"rootId\"") {
            self.walk(page, true);
        }
    }

    /// Takes a mutation's `adds`. PostHog may have compressed them, and they then tell nothing.
    pub fn add(&mut self, additions: &RawValue) {
        let additions: Vec<Object> = parse(additions).unwrap_or_default();
        additions.iter().filter_map(|it| it.get("node")).for_each(|node| self.walk(node, false));
    }

    pub fn of(&self, node: i64) -> Option<i64> {
        self.0.get(&node).copied()
    }

    fn walk(&mut self, top: &RawValue, is_page: bool) {
        let mut waiting = vec![(top, None, 0)];
        while let Some((json, around, depth)) = waiting.pop() {
            let Ok(node) = parse::<Node>(json) else { continue };
            let is_frame = node.r#type == DOCUMENT && !(is_page && depth == 0);
            let frame = if is_frame { Some(node.id) } else { node.root_id.or(around) };
            self.0.extend(frame.map(|frame| (node.id, frame)));
            if depth < DEEPEST {
                waiting.extend(node.child_nodes.into_iter().map(|child| (child, frame, depth + 1)));
            }
        }
    }
}
