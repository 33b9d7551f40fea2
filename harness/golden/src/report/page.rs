//! The report: one page, which needs no other file.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::{Captures, Failure, Trial};

/// Browsers struggle with a larger page. Images past this are left in their folder.
const MOST_IMAGE_BYTES: usize = 100 << 20;

#[derive(Serialize)]
struct Data<'a> {
    trials: &'a [Trial],
    /// In base 64, by path.
    images: BTreeMap<&'a str, String>,
    token: Option<&'a str>,
}

/// The report of every result in a folder. Given the token of the server that it comes from, it
/// has buttons to accept and reject.
pub fn page(captures: &Captures, token: Option<&str>) -> String {
    let unreadable = |error: crate::CapturesError| {
        let failure = Failure {
            message: error.to_string(),
            details: error.to_string(),
            ..Failure::default()
        };
        Trial::new("a result that cannot be read", "report", vec![failure])
    };
    let mut trials: Vec<_> =
        captures.own_results().map(|it| it.unwrap_or_else(unreadable)).collect();
    trials.iter_mut().for_each(|it| it.inputs.clear());
    let (mut images, mut room) = (BTreeMap::new(), MOST_IMAGE_BYTES);
    for file in trials.iter().flat_map(|it| &it.failures).flat_map(|it| it.pictures.all()) {
        if !images.contains_key(file)
            && let Ok(bytes) = captures.read(file)
            && let Some(left) = room.checked_sub(bytes.len())
        {
            room = left;
            images.insert(file, BASE64_STANDARD.encode(bytes));
        }
    }
    let data = serde_json::to_string(&Data { trials: &trials, images, token });
    // Without a `<`, nothing from a user's file can end the element that holds it.
    let data = data.expect("a result has only text for keys").replace('<', "\\u003c");
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        data = data,
        script =
            concat!(include_str!("viewer.js"), include_str!("plot.js"), include_str!("page.js")),
    )
}
