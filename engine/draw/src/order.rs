//! The order of the quads in one stage.

/// With fewer keys than this, a comparison sort is faster than the radix sort.
const FEW: usize = 200;
const WIDEST_DIGIT: u32 = 11;
const DIGITS: usize = 1 << WIDEST_DIGIT;

/// Where a quad comes in its stage: by layer, then farthest first, then by group, then by index.
///
/// Quads that tie on all of these keep the order they were queued in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    pub(crate) layer: i32,
    pub(crate) group: Group,
    pub(crate) distance: f64,
    pub(crate) index: u32,
}

/// The kinds of quad, in the order they draw when they are equally far away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Images,
    Shapes,
    AddedShapes,
    Text,
}

impl Order {
    #[inline]
    pub(crate) fn new(layer: i32, distance: f64, index: u32) -> Self {
        Self { layer, group: Group::Images, distance, index }
    }

    /// Text is drawn over everything else in its layer, however far away it is.
    pub(crate) fn of_text(layer: i32, index: u32) -> Self {
        Self { layer, group: Group::Text, distance: f64::NEG_INFINITY, index }
    }

    /// A debugging mark is drawn over everything in the world.
    pub(crate) fn of_mark(index: u32) -> Self {
        Self::of_text(i32::MAX, index)
    }

    #[inline]
    pub(crate) fn key(&self) -> Key {
        Key([self.layer.cast_unsigned() ^ 1 << 31, 0, self.group as u32, self.index])
            .with_distance(self.distance)
    }
}

/// An [`Order`]'s layer, nearness, group and index as four words, whose ascending order is the draw
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key([u32; 4]);

impl Key {
    #[inline]
    pub(crate) fn with_distance(mut self, distance: f64) -> Self {
        // Narrowing to `f32` makes distances that differ only by rounding tie. Adding zero turns -0
        // into 0.
        let nearness = (-distance as f32 + 0.0).to_bits();
        self.0[1] = if nearness >> 31 == 0 { nearness | 1 << 31 } else { !nearness };
        self
    }

    #[inline]
    pub(crate) fn index(self) -> u32 {
        self.0[3]
    }
}

/// Sorts the quads of one stage by their [`Order`], reusing its memory.
///
/// Things mostly move without changing depth, so the last result is reused while the keys stay the
/// same.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    keys: Vec<Key>,
    /// The keys of the previous sort, whose result `radix` still holds.
    last: Vec<Key>,
    radix: RadixSort,
}

/// A stable sort over only the bits that vary between keys. A comparison sort would take half of a
/// frame's time.
#[derive(Debug, Default)]
pub(crate) struct RadixSort {
    /// Each item has an index into the keys in its low 32 bits, and the value that it was last
    /// sorted by in its high 32 bits.
    sorted: Vec<u64>,
    spare: Vec<u64>,
}

/// The range of bits, in one word of a key, that differs between the keys.
#[derive(Clone, Copy)]
struct Varying {
    word: usize,
    shift: u32,
    bits: u32,
}

impl Sorter {
    pub(crate) fn clear(&mut self) {
        self.keys.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, order: Order) {
        self.keys.push(order.key());
    }

    /// Returns the index and the key of each pushed order, in draw order, and leaves the sorter empty.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = (u32, Key)> {
        if self.keys != self.last {
            _ = self.radix.sort(&self.keys);
        }
        std::mem::swap(&mut self.keys, &mut self.last);
        self.keys.clear();
        self.radix.result().map(|index| (index, self.last[index as usize]))
    }
}

impl RadixSort {
    /// Returns the indices of some keys, in draw order.
    pub(crate) fn sort<'a>(&'a mut self, keys: &[Key]) -> impl Iterator<Item = u32> + use<'a> {
        self.sorted.clear();
        self.sorted.extend(0..keys.len() as u64);
        if keys.len() < FEW {
            self.sorted.sort_unstable_by_key(|&at| (keys[at as usize], at));
        } else {
            self.sort_many(keys);
        }
        self.result()
    }

    fn result(&self) -> impl Iterator<Item = u32> {
        self.sorted.iter().map(|&packed| packed as u32)
    }

    /// Radix-sorts the keys, starting with the least significant word. Each round is stable, and
    /// handles as many words as have varying bits that fit in 32 bits.
    fn sort_many(&mut self, keys: &[Key]) {
        let Key(first) = keys[0];
        let mut differences = keys
            .iter()
            .fold([0; 4], |all, Key(key)| [0, 1, 2, 3].map(|at| all[at] | (key[at] ^ first[at])));
        if keys.is_sorted_by_key(|Key(key)| (key[2], key[3])) {
            (differences[2], differences[3]) = (0, 0);
        }
        let words = [3, 2, 1, 0].map(|word| {
            let shift = differences[word].trailing_zeros() % 32;
            Varying { word, shift, bits: 32 - (differences[word] >> shift).leading_zeros() }
        });
        let mut rest = &words[..];
        while !rest.is_empty() {
            let bits = |count: usize| rest[..count].iter().map(|field| field.bits).sum::<u32>();
            let count = (1..=rest.len()).rfind(|&count| bits(count) <= 32).unwrap_or(1);
            for item in &mut self.sorted {
                let Key(key) = &keys[*item as u32 as usize];
                let packed = rest[..count].iter().rfold(0, |packed: u64, field| {
                    packed << field.bits
                        | u64::from(key[field.word] >> field.shift) & ((1 << field.bits) - 1)
                });
                *item = packed << 32 | u64::from(*item as u32);
            }
            self.sort_by_high_half(bits(count));
            rest = &rest[count..];
        }
    }

    fn sort_by_high_half(&mut self, bits: u32) {
        self.spare.resize(self.sorted.len(), 0);
        let passes = bits.div_ceil(WIDEST_DIGIT);
        for pass in 0..passes {
            let width = bits.div_ceil(passes);
            let digit = |item: u64| (item >> (32 + pass * width)) as usize % (1 << width) % DIGITS;
            let mut next = [0_u32; DIGITS];
            for &item in &self.sorted {
                next[digit(item)] += 1;
            }
            next[..1 << width]
                .iter_mut()
                .fold(0, |start, count| start + std::mem::replace(count, start));
            let spare = &mut self.spare[..];
            for &item in &self.sorted {
                let slot = &mut next[digit(item)];
                spare[*slot as usize] = item;
                *slot += 1;
            }
            std::mem::swap(&mut self.sorted, &mut self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Some lists draw from narrow ranges only, so that several words share a round.
    fn orders() -> impl Strategy<Value = Vec<(i32, f32, u32)>> {
        let list = |(layers, farthest, indices): (i32, f32, u32)| {
            let distance = prop_oneof![Just(farthest * 0.0), Just(-0.0), -farthest..=farthest];
            prop::collection::vec((-layers.min(1)..=layers, distance, 0..=indices), 0..FEW * 3)
        };
        let near = prop::collection::vec((0..4, 5.0_f32..10.0, 0..3_u32), 0..FEW * 3);
        let ranges = (
            prop::sample::select(&[0, 2, i32::MAX][..]),
            prop::sample::select(&[0.0, 1e6][..]),
            prop::sample::select(&[0, 2, u32::MAX][..]),
        );
        prop_oneof![1 => near, 4 => ranges.prop_flat_map(list)]
    }

    proptest! {
        #[test]
        fn it_agrees_with_a_plain_stable_sort_frame_after_frame(first in orders(), second in orders(), kinds in 0..2_usize) {
            let mut sorter = Sorter::default();
            for orders in [&first, &first, &second, &first] {
                let group = |position: usize| [Group::Images, Group::Shapes][position * kinds / 3 % 2];
                for (position, &(layer, distance, index)) in orders.iter().enumerate() {
                    sorter.push(Order { group: group(position), ..Order::new(layer, distance.into(), index) });
                }
                let key = |position: &u32| {
                    let (layer, distance, index) = orders[*position as usize];
                    (layer, -distance, group(*position as usize) as u32, index)
                };
                let mut expected: Vec<u32> = (0..orders.len() as u32).collect();
                expected.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
                prop_assert_eq!(sorter.drain().map(|(index, _)| index).collect::<Vec<_>>(), expected);
            }
        }
    }
}
