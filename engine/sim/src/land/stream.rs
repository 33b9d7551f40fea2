//! The random numbers of one patch of a scatter. Stored scenes depend on every bit of them.

use glam::IVec2;
use gullin_voxel::mix_bits;

/// SplitMix64, started from a seed, a patch, and the number of a rule or a site.
pub(super) struct Stream(u64);

impl Stream {
    pub(super) fn new(seed: u64, patch: IVec2, number: u32) -> Self {
        let [column, row] = patch.to_array().map(|index| u64::from(index.cast_unsigned()));
        let of_number = u64::from(number).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        Self(seed ^ column.rotate_left(17) ^ row.rotate_left(41) ^ of_number)
    }

    pub(super) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        mix_bits(self.0)
    }

    /// A number from 0 up to 1.
    pub(super) fn fraction(&mut self) -> f32 {
        (self.next() >> 40) as f32 / 16_777_216.0
    }

    /// A square whose column, and then whose row, is from 0 up to `side`.
    pub(super) fn square_below(&mut self, side: i32) -> IVec2 {
        IVec2::from([(); 2].map(|()| (self.next() % side as u64) as i32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_starts_with_the_numbers_that_the_format_gives() {
        let mut stream = Stream::new(7, IVec2::new(-1, 2), 1);
        assert_eq!([stream.next(), stream.next()], [0xe8ba_c252_8aa3_d98b, 0x7e80_0337_bd7f_b8c1]);
    }
}
