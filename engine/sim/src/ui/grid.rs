//! Lays children out in a grid. Unlike CSS, the format sizes tracks in one pass, and never stretches
//! an `auto` track.

use std::sync::Arc;

use glam::Vec2;
use gullin_world::components::{Align, TrackSize, UiGrid};

use super::cells::{self, Area};
use super::layout::{Item, Slot, around, sides};

/// A grid's last layout, cached with the inputs that gave it. Solving again allocates.
#[derive(Debug, Default)]
pub(super) struct Solved {
    tracks: Option<Tracks>,
    children: Vec<Child>,
    /// The total size of the grid's columns and rows.
    pub(super) size: Vec2,
    /// Each child's position and size.
    pub(super) slots: Vec<Slot>,
}

/// What the solver is told of a grid.
#[derive(Debug, PartialEq)]
struct Tracks {
    columns: Arc<[TrackSize]>,
    rows: Arc<[TrackSize]>,
    gap: [f32; 2],
    room: [Option<f32>; 2],
}

/// What the solver is told about a child.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Child {
    size: Vec2,
    aligns: [Align; 2],
    margin: [f32; 4],
    min_size: [f32; 2],
    max_size: [f32; 2],
    /// Its first column and how many it spans, and then the same for rows.
    cells: [[u16; 2]; 2],
}

impl Solved {
    /// Solves the grid again if its inputs have changed. On an axis where `room` is `None`, the
    /// grid takes the size of its content.
    pub(super) fn update(
        &mut self,
        grid: &UiGrid,
        items: &[Item],
        room: [Option<f32>; 2],
    ) -> &Self {
        let tracks =
            Tracks { columns: grid.columns.clone(), rows: grid.rows.clone(), gap: grid.gap, room };
        let children = items.iter().map(|item| Child {
            size: item.size,
            aligns: [grid.justify_items, item.rules.align_self.or(grid.align_items)],
            margin: item.rules.margin,
            min_size: item.rules.min_size,
            max_size: item.rules.max_size,
            cells: [item.rules.grid_column, item.rules.grid_row],
        });
        if self.tracks.as_ref() != Some(&tracks)
            || children.clone().ne(self.children.iter().copied())
        {
            self.children = children.collect();
            (self.size, self.slots) = solve(&tracks, &self.children);
            self.tracks = Some(tracks);
        }
        self
    }
}

fn solve(grid: &Tracks, children: &[Child]) -> (Vec2, Vec<Slot>) {
    let wishes: Vec<_> = children.iter().map(|child| child.cells).collect();
    let areas = cells::place(&wishes, grid.columns.len());
    let (mut size, mut slots) = (Vec2::ZERO, vec![Slot::default(); children.len()]);
    for axis in 0..2 {
        let gap = grid.gap[axis].max(0.0);
        let mut starts = vec![0.0];
        for track in track_sizes(grid, children, &areas, axis) {
            starts.push(starts[starts.len() - 1] + track + gap);
        }
        size[axis] = (starts[starts.len() - 1] - gap).max(0.0);
        for ((child, area), slot) in children.iter().zip(&areas).zip(&mut slots) {
            let start = starts[area[axis].start];
            let room = starts[area[axis].end] - gap - start - around(child.margin)[axis];
            let (wanted, share) = match child.aligns[axis] {
                Align::Stretch => (room, 0.0),
                Align::Start => (child.size[axis], 0.0),
                Align::Center => (child.size[axis], 0.5),
                Align::End => (child.size[axis], 1.0),
            };
            let most = if child.max_size[axis] > 0.0 { child.max_size[axis] } else { f32::MAX };
            slot.size[axis] = wanted.min(most).max(child.min_size[axis]).max(0.0);
            slot.corner[axis] =
                start + sides(child.margin)[0][axis] + (room - slot.size[axis]) * share;
        }
    }
    (size, slots)
}

/// The size of each column, or of each row.
fn track_sizes(grid: &Tracks, children: &[Child], areas: &[Area], axis: usize) -> Vec<f32> {
    let (mut tracks, room) = ([&grid.columns, &grid.rows][axis].to_vec(), grid.room[axis]);
    let count = areas.iter().map(|area| area[axis].end).fold(tracks.len(), usize::max);
    tracks.resize(count, TrackSize::Auto);

    let mut sizes = vec![0.0_f32; count];
    for (child, area) in children.iter().zip(areas).filter(|(_, area)| area[axis].len() == 1) {
        let track = area[axis].start;
        // A scale of 1 is what an entity has when nobody has sized it. Half of the screen's height
        // is seldom meant, so a child that will be stretched does not hold a share open with that.
        let is_unsized = child.size[axis] == 1.0
            && child.aligns[axis] == Align::Stretch
            && room.is_some()
            && matches!(tracks[track], TrackSize::Share(_));
        let own = if is_unsized { child.min_size[axis] } else { child.size[axis] };
        sizes[track] = sizes[track].max(own + around(child.margin)[axis]);
    }

    let (mut taken, mut shares) = (grid.gap[axis].max(0.0) * count.saturating_sub(1) as f32, 0.0);
    for (track, size) in tracks.iter().zip(&mut sizes) {
        match (*track, room) {
            (TrackSize::Share(share), _) => {
                shares += share;
                continue;
            }
            (TrackSize::Length(length), _) => *size = length,
            (TrackSize::Percent(percent), Some(room)) => *size = room * percent / 100.0,
            (TrackSize::Auto | TrackSize::Percent(_), _) => {}
        }
        taken += *size;
    }
    let free = room.map_or(0.0, |room| (room - taken).max(0.0));
    for (track, size) in tracks.iter().zip(&mut sizes) {
        if let TrackSize::Share(share) = *track
            && share > 0.0
        {
            *size = size.max(free * share / shares);
        }
    }
    sizes
}
