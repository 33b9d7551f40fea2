//! Decides which cells of a grid each child takes.

use std::ops::Range;

/// The columns and the rows that a child covers, counted from 0.
pub(super) type Area = [Range<usize>; 2];

/// For each row, the runs of columns that are taken.
#[derive(Default)]
struct Taken(Vec<Vec<Range<usize>>>);

/// Places children in a grid that has at least so many columns. Each child asks for a first column and
/// a span, and the same for rows. A first line counts from 1, and 0 asks for the next that is free.
///
/// Those that ask for both go first, then those that ask for a row, and then the rest.
pub(super) fn place(wishes: &[[[u16; 2]; 2]], columns: usize) -> Vec<Area> {
    let wish = |child: usize| {
        wishes[child]
            .map(|[first, span]| (usize::from(first).checked_sub(1), usize::from(span.max(1))))
    };
    let mut order: Vec<_> = (0..wishes.len()).collect();
    order.sort_by_key(|&child| {
        let [(column, _), (row, _)] = wish(child);
        (row.is_none(), row.is_some() && column.is_none())
    });
    let widest =
        order.iter().map(|&child| wish(child)[0]).map(|(first, span)| first.unwrap_or(0) + span);
    let mut columns = widest.fold(columns, usize::max);

    let (mut taken, mut areas) = (Taken::default(), vec![[0..0, 0..0]; wishes.len()]);
    let mut cursor = [0, 0];
    for child in order {
        let [(column, width), (row, height)] = wish(child);
        let area_at = |[column, row]: [usize; 2]| [column..column + width, row..row + height];
        let corner = match (column, row) {
            (Some(column), Some(row)) => [column, row],
            (None, Some(row)) => {
                let mut column = 0;
                while let Some(past) = taken.past_obstacle(&area_at([column, row])) {
                    column = past;
                }
                columns = columns.max(column + width);
                [column, row]
            }
            (Some(column), None) => {
                cursor = [column, cursor[1] + usize::from(column < cursor[0])];
                while taken.past_obstacle(&area_at(cursor)).is_some() {
                    cursor[1] += 1;
                }
                cursor
            }
            (None, None) => loop {
                if cursor[0] + width > columns {
                    cursor = [0, cursor[1] + 1];
                }
                match taken.past_obstacle(&area_at(cursor)) {
                    Some(past) => cursor[0] = past,
                    None => break cursor,
                }
            },
        };
        areas[child] = area_at(corner);
        taken.add(&areas[child]);
    }
    areas
}

impl Taken {
    /// The column after some run that overlaps an area, if any does.
    fn past_obstacle(&self, [columns, rows]: &Area) -> Option<usize> {
        let mut runs = self.0.iter().take(rows.end).skip(rows.start).flatten();
        runs.find(|run| run.start < columns.end && columns.start < run.end).map(|run| run.end)
    }

    fn add(&mut self, [columns, rows]: &Area) {
        if self.0.len() < rows.end {
            self.0.resize_with(rows.end, Vec::new);
        }
        for runs in &mut self.0[rows.clone()] {
            match runs.last_mut() {
                Some(last) if last.end == columns.start => last.end = columns.end,
                _ => runs.push(columns.clone()),
            }
        }
    }
}
