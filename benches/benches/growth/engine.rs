//! Rows for loading, stepping and drawing a world.

use crate::row::Row;

pub(crate) fn rows() -> Vec<Row> {
    Vec::new()
}
