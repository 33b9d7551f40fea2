//! A progress bar on standard error. It shows only in a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar for so many things. `counted` is indicatif's template for how many are done.
pub(crate) fn bar(length: u64, counted: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {counted}, {{eta}} left"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
