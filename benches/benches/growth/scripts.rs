//! Rows for the values and the output of scripts.

use crate::row::Row;

pub(crate) fn rows() -> Vec<Row> {
    Vec::new()
}
