//! The order of the quads in one stage.

/// Below this, counting bytes costs more than comparing keys.
const FEW: usize = 200;

/// Where a quad comes in its stage: by layer, then by group, then farthest first, then by index.
///
/// Quads that tie on all of these keep the order they were queued in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    pub(crate) layer: i32,
    pub(crate) group: Group,
    pub(crate) distance: f64,
    pub(crate) index: u32,
}

/// In the order they draw within a layer. Only images go by distance.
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

    pub(crate) fn after_images(layer: i32, group: Group, index: u32) -> Self {
        Self { layer, group, distance: 0.0, index }
    }

    /// Layer, nearness and index, each as a word that sorts upward.
    #[inline]
    pub(crate) fn key(&self) -> [u32; 3] {
        // Narrowing makes equal distances tie whatever their rounding; adding zero turns -0 to 0.
        let nearness = (-self.distance as f32 + 0.0).to_bits();
        let nearness = if nearness >> 31 == 0 { nearness | 1 << 31 } else { !nearness };
        // The other groups take the highest words, which no number has.
        let nearness =
            if self.group == Group::Images { nearness } else { u32::MAX - 3 + self.group as u32 };
        [self.layer.cast_unsigned() ^ 1 << 31, nearness, self.index]
    }
}

/// An order's key, and then a position.
type Key = [u32; 4];

/// Sorts positions by their [`Order`], reusing its memory.
///
/// It is a radix sort, over only the bytes that vary: a comparison sort was half of a frame.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    keys: Vec<Key>,
    spare: Vec<Key>,
}

impl Sorter {
    pub(crate) fn clear(&mut self) {
        self.keys.clear();
    }

    /// Each position must be greater than the last.
    #[inline]
    pub(crate) fn push(&mut self, order: Order, position: u32) {
        let [layer, nearness, index] = order.key();
        self.keys.push([layer, nearness, index, position]);
    }

    /// The positions in draw order. The sorter is left empty.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = u32> {
        if self.keys.len() < FEW {
            self.keys.sort_unstable();
        } else {
            self.spare.resize(self.keys.len(), Key::default());
            self.sort_by_word::<2>();
            self.sort_by_word::<1>();
            self.sort_by_word::<0>();
        }
        self.keys.drain(..).map(|[.., position]| position)
    }

    /// Stable, so each word settles only the ties of those sorted after it.
    fn sort_by_word<const WORD: usize>(&mut self) {
        if self.keys.is_sorted_by_key(|key| key[WORD]) {
            return;
        }
        let first = self.keys[0][WORD];
        let varying = self.keys.iter().fold(0, |bits, key| bits | (key[WORD] ^ first));
        for shift in [0, 8, 16, 24].into_iter().filter(|shift| (varying >> shift) as u8 != 0) {
            let digit = |key: &Key| usize::from((key[WORD] >> shift) as u8);
            let mut next = [0_u32; 256];
            self.keys.iter().for_each(|key| next[digit(key)] += 1);
            next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            for key in &self.keys {
                let slot = &mut next[digit(key)];
                self.spare[*slot as usize] = *key;
                *slot += 1;
            }
            std::mem::swap(&mut self.keys, &mut self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn it_agrees_with_a_plain_stable_sort(
            orders in prop::collection::vec(
                (
                    prop_oneof![-1..2, any::<i32>()],
                    prop_oneof![Just(0.0), Just(-0.0), -1e6_f32..1e6],
                    prop_oneof![0..3_u32, any::<u32>()],
                ),
                0..FEW * 3,
            ),
        ) {
            let mut sorter = Sorter::default();
            for (position, &(layer, distance, index)) in (0..).zip(&orders) {
                sorter.push(Order::new(layer, distance.into(), index), position);
            }
            let key = |position: &u32| {
                let (layer, distance, index) = orders[*position as usize];
                (layer, -distance, index)
            };
            let mut expected: Vec<u32> = (0..orders.len() as u32).collect();
            expected.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
            prop_assert_eq!(sorter.drain().collect::<Vec<_>>(), expected);
        }
    }
}
