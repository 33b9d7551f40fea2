//! A progress bar on standard error. It shows only in a terminal.

use gullin_search::explore::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const STEPS: u64 = 1000;

/// A bar for so many things. `counted` is indicatif's template for how many are done.
pub(crate) fn bar(length: u64, counted: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {counted}, {{eta}} left"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Does a search under a bar that shows how much of its budget is spent.
pub(crate) fn of_search<T>(search: impl FnOnce(Progress<'_>) -> T) -> T {
    let bar = bar(STEPS, "{percent}% of the search");
    let result = search(&|spent| bar.set_position((spent * STEPS as f64) as u64));
    bar.finish_and_clear();
    result
}
