//! The sheet of an Aseprite file: its frames and slices as sprites, and its tags as clips.

use std::collections::BTreeSet;

use super::AsepriteError::{self, TooMany};
use super::{AsepriteFile, Slice, SliceKey, Tag};
use crate::document::SheetClip;
use crate::{Problem, Sheet};

/// The most sprites that a file's slices make, and the most frames in all of its clips.
const MOST_NAMED: usize = 1 << 20;
/// The most text in the names of those sprites. A slice's name is copied for each frame.
const MOST_NAME_BYTES: usize = 64 << 20;

/// The clip of a file that has several frames and no tags.
const WHOLE_CLIP: &str = "all";

impl AsepriteFile<'_> {
    /// `name` is what warnings call the file.
    pub(in crate::assets) fn sheet(&self, name: &str) -> Result<Sheet, AsepriteError> {
        let mut sheet = Sheet::of_frames(self.texture_size().map(f64::from), self.frames.len());
        let [width, height] = self.size.map(i64::from);
        for frame in 0..self.frames.len() {
            sheet.sprites.insert(frame.to_string(), self.fractions(frame, [0, 0, width, height]));
        }
        if self.slices.len().saturating_mul(self.frames.len()) > MOST_NAMED {
            return Err(TooMany(MOST_NAMED as u64, "slices over all its frames"));
        }
        let name_bytes: usize = self.slices.iter().map(|slice| slice.name.len()).sum();
        if name_bytes.saturating_mul(self.frames.len()) > MOST_NAME_BYTES {
            let what = "bytes of slices' names over all its frames";
            return Err(TooMany(MOST_NAME_BYTES as u64, what));
        }
        let left_out = |kind: &str, own_name: &str| {
            Problem::warning(format!(
                "the {kind} `{own_name}` of {name} is left out, because its name is taken"
            ))
            .help("rename it in Aseprite")
        };
        let mut slice_names = BTreeSet::new();
        for slice in &self.slices {
            if slice.name.is_empty() {
                continue;
            }
            if sheet.sprites.contains_key(&slice.name) || !slice_names.insert(&slice.name) {
                sheet.warnings.push(left_out("slice", &slice.name));
            } else {
                self.add_slice(&mut sheet, slice);
            }
        }
        sheet.anchor = self.only_pivot().unwrap_or(sheet.anchor);

        let whole = Tag {
            name: WHOLE_CLIP.to_owned(),
            first: 0,
            last: self.frames.len() - 1,
            starts_backwards: false,
            bounces: false,
            passes: 0,
        };
        let is_untagged = self.tags.is_empty() && self.frames.len() > 1;
        let mut room = MOST_NAMED;
        for tag in self.tags.iter().chain(is_untagged.then_some(&whole)) {
            if sheet.clips.contains_key(&tag.name) {
                sheet.warnings.push(left_out("tag", &tag.name));
                continue;
            }
            let clip = self.clip(tag, room)?;
            room -= clip.frames.len();
            sheet.clips.insert(tag.name.clone(), clip);
        }
        Ok(sheet)
    }

    /// Adds the sprite `name` for the first frame that has the slice, and `name/N` for each frame
    /// of an animation.
    fn add_slice(&self, sheet: &mut Sheet, slice: &Slice) {
        for frame in 0..self.frames.len() {
            let Some((_, key)) = slice.keys.range(..=frame).next_back() else { continue };
            let Some(key) = key.within(self.size) else { continue };
            let mut names = Vec::new();
            if !sheet.sprites.contains_key(&slice.name) {
                names.push(slice.name.clone());
            }
            if self.frames.len() > 1 {
                names.push(format!("{}/{frame}", slice.name));
            }
            let [.., width, height] = key.bounds;
            for name in names {
                if let Some(border) = key.border() {
                    sheet.borders.insert(name.clone(), border);
                }
                let anchor = key
                    .pivot
                    .map_or([0.5; 2], |[x, y]| [x as f32 / width as f32, y as f32 / height as f32]);
                sheet.anchors.insert(name.clone(), anchor);
                sheet.sprites.insert(name, self.fractions(frame, key.bounds));
            }
        }
    }

    /// If exactly one slice has a pivot, that point as fractions of a frame.
    fn only_pivot(&self) -> Option<[f32; 2]> {
        let mut pivots = self.slices.iter().filter_map(|slice| {
            let key = slice.keys.values().next()?;
            let pivot = key.pivot?;
            Some(
                [0, 1].map(|axis| (key.bounds[axis] + pivot[axis]) as f32 / self.size[axis] as f32),
            )
        });
        pivots.next().filter(|_| pivots.next().is_none())
    }

    /// A tag's frames in the order that they show. There must be `room` for them.
    fn clip(&self, tag: &Tag, room: usize) -> Result<SheetClip, AsepriteError> {
        let last = tag.last.min(self.frames.len() - 1);
        let mut pass: Vec<usize> = (tag.first.min(last)..=last).collect();
        if tag.starts_backwards {
            pass.reverse();
        }
        // A bounce does not show the frame at its turn twice.
        let bounces = tag.bounces && pass.len() > 1;
        let turn = usize::from(bounces);
        let looping = tag.passes == 0;
        let count = if looping { 1 + turn } else { tag.passes } * (pass.len() - turn);
        let count = if looping { count } else { count + turn };
        if count > room {
            return Err(TooMany(MOST_NAMED as u64, "frames over all its tags and their repeats"));
        }
        let mut cycle = pass.clone();
        if bounces {
            cycle.extend(pass[1..pass.len() - 1].iter().rev());
        }
        let timed = |&frame: &usize| (frame, f32::from(self.frames[frame].milliseconds) / 1000.0);
        Ok(SheetClip { frames: cycle.iter().cycle().take(count).map(timed).collect(), looping })
    }

    /// A rectangle of one frame, as fractions of the texture.
    fn fractions(&self, frame: usize, [x, y, width, height]: [i64; 4]) -> [f64; 4] {
        let [left, top] = self.corner_of(frame).map(i64::from);
        let [across, down] = self.texture_size().map(f64::from);
        [
            (left + x) as f64 / across,
            (top + y) as f64 / down,
            width as f64 / across,
            height as f64 / down,
        ]
    }
}

impl SliceKey {
    /// The part of it that is on a canvas of this size, if any is.
    fn within(mut self, canvas: [u32; 2]) -> Option<Self> {
        for axis in 0..2 {
            let start = self.bounds[axis].max(0);
            let end = (self.bounds[axis] + self.bounds[axis + 2]).min(canvas[axis].into());
            if end <= start {
                return None;
            }
            let cut = start - self.bounds[axis];
            (self.bounds[axis], self.bounds[axis + 2]) = (start, end - start);
            if let Some(centre) = &mut self.centre {
                centre[axis] -= cut;
            }
            if let Some(pivot) = &mut self.pivot {
                pivot[axis] -= cut;
            }
        }
        Some(self)
    }

    /// The left, top, right and bottom border of a nine-slice.
    fn border(&self) -> Option<[f64; 4]> {
        let centre = self.centre?;
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let length = self.bounds[axis + 2];
            let start = centre[axis].clamp(0, length);
            let end = (centre[axis] + centre[axis + 2]).clamp(start, length);
            [start as f64, (length - end) as f64]
        });
        Some([left, top, right, bottom])
    }
}
