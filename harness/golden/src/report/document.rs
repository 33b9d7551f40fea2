//! The HTML document around the report and the trace viewer.

use std::fmt::Display;

/// A whole page, which needs no other file. `style` comes after the report's style sheet, and
/// `script` after its helpers for building elements.
pub fn document(title: &str, style: &str, body: impl Display, script: &str) -> String {
    format!(
        include_str!("document.html"),
        title = title,
        style = [include_str!("page.css"), style].concat(),
        body = body,
        script = [include_str!("dom.js"), script].concat(),
    )
}
