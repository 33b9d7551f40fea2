//! The report: one page, which needs no other file.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::document;
use crate::coverage::Coverage;
use crate::{Captures, Trial};

/// Browsers struggle with a larger page. Images past this are left in their folder.
const MOST_IMAGE_BYTES: usize = 100 << 20;

/// What a page has besides its results.
#[derive(Default, Serialize)]
struct Setting<'a> {
    /// When each owner's latest run began. A result from before that is shown apart.
    latest_runs: BTreeMap<String, u64>,
    coverage: Option<Coverage>,
    token: Option<&'a str>,
    /// If the failures stand for goldens that have changed, the revision that they are compared with.
    since: Option<&'a str>,
}

#[derive(Serialize)]
struct Data<'a> {
    trials: &'a [Trial],
    /// The images in base 64, by path.
    images: BTreeMap<&'a str, String>,
    #[serde(flatten)]
    setting: Setting<'a>,
}

/// The report of every result in a folder. Given the token of the server that it comes from, it
/// has buttons to accept and reject.
pub fn page(captures: &Captures, token: Option<&str>) -> String {
    let results =
        captures.own_results_in_brief().map(|result| result.unwrap_or_else(Trial::unreadable));
    let results: Vec<_> = results.map(|trial| (captures.clone(), trial)).collect();
    let owners: BTreeSet<_> = results.iter().map(|(_, trial)| &trial.owner).collect();
    let start = |owner: &String| Some((owner.clone(), captures.start_of_latest_run(owner)?));
    let latest_runs = owners.into_iter().filter_map(start).collect();
    render(&results, Setting { latest_runs, coverage: captures.coverage(), token, since: None })
}

/// The report of these results, each with the folder that its images are in.
pub fn page_of(results: &[(Captures, Trial)], token: Option<&str>) -> String {
    let (latest_runs, coverage) =
        results.first().map_or_else(Default::default, |(captures, trial)| {
            let start = captures
                .start_of_latest_run(&trial.owner)
                .map(|start| (trial.owner.clone(), start));
            (BTreeMap::from_iter(start), captures.coverage())
        });
    render(results, Setting { latest_runs, coverage, token, since: None })
}

/// The report of the goldens that have changed since a revision, each given as a failure.
pub fn page_since(results: &[(Captures, Trial)], revision: &str) -> String {
    render(results, Setting { since: Some(revision), ..Setting::default() })
}

pub(crate) fn page_with_coverage(
    results: &[(Captures, Trial)],
    coverage: Option<Coverage>,
) -> String {
    render(results, Setting { coverage, ..Setting::default() })
}

fn render(results: &[(Captures, Trial)], setting: Setting<'_>) -> String {
    let without_files = |(_, trial): &(Captures, Trial)| Trial {
        inputs: BTreeMap::new(),
        goldens: BTreeMap::new(),
        coverage: None,
        ..trial.clone()
    };
    let trials: Vec<_> = results.iter().map(without_files).collect();
    let (mut images, mut room) = (BTreeMap::new(), MOST_IMAGE_BYTES);
    let files = results.iter().flat_map(|(captures, trial)| {
        let files = trial.failures.iter().flat_map(|failure| failure.pictures.all());
        files.map(move |file| (captures, file))
    });
    for (captures, file) in files {
        if !images.contains_key(file)
            && let Ok(bytes) = captures.read(file)
            && let Some(left) = room.checked_sub(bytes.len())
        {
            room = left;
            images.insert(file, BASE64_STANDARD.encode(bytes));
        }
    }
    let data = serde_json::to_string(&Data { trials: &trials, images, setting });
    // Without a `<`, nothing from a user's file can end the element that holds it.
    let data = data.expect("a result has only text for keys").replace('<', "\\u003c");
    let script = concat!(
        include_str!("results.js"),
        include_str!("viewer.js"),
        include_str!("decisions.js"),
        include_str!("card.js"),
        include_str!("overview.js"),
        include_str!("plot.js"),
        include_str!("coverage.js"),
        include_str!("page.js")
    );
    document("Gullin report", "", format_args!(include_str!("page.html"), data = data), script)
}
