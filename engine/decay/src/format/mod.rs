//! The formatter. It changes only the white space between tokens, so it can neither lose a comment
//! nor change what a program means.
//!
//! `gap` reads what the author wrote between the tokens, `plan` follows the grammar to say what may
//! go in each gap, and `printer` chooses where lines end.
//!
//! Formatting twice gives the same text because of two rules, which every change must keep. A line
//! break that the printer adds is one that the plan keeps when an author writes it. And whatever
//! fits on its line still fits once there are more breaks after it.

mod gap;
mod layout;
mod plan;
mod printer;

use crate::Diagnostic;
use crate::diagnostic::Report;
use crate::syntax::parse_file;

/// Lays out a file in the standard way. Its lines end in CRLF if its first line did.
///
/// ```
/// let formatted = gullin_decay::format("fn half(n:number)->number{\nreturn n/2;}");
/// assert_eq!(formatted.unwrap(), "fn half(n: number) -> number {\n    return n / 2;\n}\n");
/// ```
///
/// # Errors
///
/// Returns the file's syntax errors, if it has any. Other mistakes, such as an unknown name, do not
/// stop a file from being formatted.
pub fn format(source: &str) -> Result<String, Vec<Diagnostic>> {
    let mut report = Report::new(0);
    parse_file(source, &mut report);
    if report.has_syntax_errors() {
        let mut errors = report.finish();
        errors.retain(|diagnostic| diagnostic.code.starts_with("decay-syntax/"));
        return Err(errors);
    }
    let uses_crlf = source.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    Ok(printer::print(&plan::of_file(source), if uses_crlf { "\r\n" } else { "\n" }))
}
