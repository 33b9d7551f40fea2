//! Rows for reading, judging and explaining scenarios.

use crate::row::Row;

pub(crate) fn rows() -> Vec<Row> {
    Vec::new()
}
