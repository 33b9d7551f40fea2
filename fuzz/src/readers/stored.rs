//! The files that Gullin writes and later reads, and that a merge, a disk or a person may have damaged.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::{Arc, LazyLock};

use gullin_frame::Viewport;
use gullin_golden::{Captures, Image, report};
use gullin_project::{Bundle, Ledger};
use gullin_runner::{Freshness, Suite, record_changes, snapshot_changes};
use gullin_scenario::{Count, Counter, FrameCosts, cost_changes};
use gullin_sim::{SaveStatus, SaveStore};

use super::write;
use crate::playing::show;
use crate::samples;

/// Reads a save, which must then be the same once it is written and read again.
pub(crate) fn save(bytes: &[u8]) -> bool {
    let store = SaveStore::read(bytes);
    let is_loaded = store.status() == SaveStatus::Loaded;
    if is_loaded {
        assert_eq!(SaveStore::read(store.to_text().as_bytes()), store);
    }
    is_loaded
}

/// Reads the ledger of an export of two small files, and starts its game.
pub(crate) fn bundle(bytes: &[u8]) -> bool {
    let Ok(ledger) = Ledger::parse(bytes).map_err(show) else { return false };
    let mut bundle = Bundle::awaiting(ledger);
    let files: [(_, &[u8]); 2] = [
        ("main.scene", br#"{ "format_version": 10, "entities": [] }"#),
        ("ui/menu.weave", b"text { color: #fff }"),
    ];
    let added = files.map(|(id, file)| bundle.add(id, file.to_vec()).map_err(show).is_ok());
    let started =
        gullin_host::start_shipped(&Arc::new(bundle), SaveStore::default(), Viewport::default());
    started.map_err(show).is_ok() && added == [true; 2]
}

/// Reads a golden's record, and explains how it differs from the sample that has the same header.
pub(crate) fn record(bytes: &[u8]) -> bool {
    static SAMPLES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
        let files = samples::ending_with(&[".record"]).into_iter();
        files.filter_map(|(_, file)| header_and_body(&file)).collect()
    });
    static IMAGES: LazyLock<[Image; 2]> =
        LazyLock::new(|| [0, u8::MAX].map(|level| Image::from_pixel(64, 48, [level; 4].into())));
    let Some((header, then)) = header_and_body(bytes) else { return false };
    let Some(now) = SAMPLES.get(&header) else { return false };
    black_box(record_changes([&then, now], IMAGES.each_ref())).is_some()
}

fn header_and_body(record: &[u8]) -> Option<(String, String)> {
    let (header, body) = str::from_utf8(record).ok()?.split_once('\n')?;
    Some((header.to_owned(), body.to_owned()))
}

/// Explains how a snapshot differs from a sample, and the sample from it. It must not differ from itself.
pub(crate) fn snapshot(bytes: &[u8]) -> bool {
    static SAMPLE: LazyLock<String> = LazyLock::new(|| {
        std::fs::read_to_string(samples::path("compatibility/0.1/goldens/visit/yard.txt"))
            .expect("the snapshot is there")
    });
    let text = &*String::from_utf8_lossy(bytes);
    black_box([[text, &SAMPLE], [&SAMPLE, text]].map(snapshot_changes));
    assert_eq!(snapshot_changes([text, text]), [""; 0]);
    true
}

/// Compares a run with a list of accepted costs.
pub(crate) fn costs(bytes: &[u8]) -> bool {
    let mut count = Count::default();
    count.most = 20;
    let counters = [Counter::DrawCalls, Counter::ScriptOperations];
    let run = FrameCosts { frames: 900, counts: counters.map(|one| (one, count.clone())).into() };
    black_box(cost_changes(&String::from_utf8_lossy(bytes), &run)).is_some()
}

/// Reads a result, as if from a folder that CI left, and makes every report of it.
pub(crate) fn result(bytes: &[u8]) -> bool {
    let folder = write("captures/a.scenario.result.json", bytes).with_file_name("");
    let (captures, suite) = (Captures::at(&folder), Suite::at(&folder.join("..")));
    black_box(report::page(&captures, None));
    let Ok(results) = captures.results().map_err(show) else { return false };
    let mut trials: Vec<_> = results.into_iter().map(|(_, trial)| trial).collect();
    for trial in &mut trials {
        Freshness::of(&suite).fail_if_stale(trial);
    }
    black_box([report::json(&trials), report::junit(&trials), report::markdown(&trials, "main")]);
    black_box(report::annotations(&trials, suite.root()));
    true
}
