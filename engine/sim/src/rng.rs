use serde::Serialize;

/// The PCG-XSH-RR 64/32 generator. The scene format specifies its exact output, so a seed gives the
/// same run everywhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rng {
    state: u64,
    increment: u64,
}

impl Rng {
    /// The stream that scripts share.
    pub fn gameplay(seed: u64) -> Self {
        Self::new(seed, 1_442_695_040_888_963_407)
    }

    /// The stream for visual effects.
    pub(crate) fn effects(seed: u64) -> Self {
        Self::new(seed, 0xE77E_C750)
    }

    fn new(seed: u64, stream: u64) -> Self {
        let mut rng = Self { state: 0, increment: stream << 1 | 1 };
        rng.reseed(seed);
        rng
    }

    /// Starts the same stream again from another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.state = 0;
        self.next_u32();
        self.state = self.state.wrapping_add(seed);
        self.next_u32();
    }

    /// The next 32 bits.
    pub fn next_u32(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(self.increment);
        ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// A number from 0 up to, but never, 1.
    pub fn fraction(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A whole number below `bound`. A bound of zero gives zero, and does not advance the stream.
    pub fn below(&mut self, bound: u32) -> u32 {
        if bound == 0 {
            return 0;
        }
        // This is the format's rejection limit, which differs from the textbook one. Another limit
        // would reject different numbers, and change the stream.
        let limit = if bound < 1 << 31 {
            u32::MAX - u32::MAX % bound - (bound - 1)
        } else {
            // The format's limit is 1 here, which would take billions of draws to give 0 or 1.
            bound - 1
        };
        loop {
            let draw = self.next_u32();
            if draw <= limit {
                return draw % bound;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_three(mut rng: Rng) -> [u32; 3] {
        std::array::from_fn(|_| rng.next_u32())
    }

    #[test]
    fn each_stream_starts_with_its_published_outputs() {
        assert_eq!(first_three(Rng::gameplay(0)), [0x348a_463f, 0x4f20_5a1b, 0x2946_c488]);
        assert_eq!(first_three(Rng::gameplay(7)), [0x50a0_129b, 0xdcee_7ac9, 0x826f_933c]);
        assert_eq!(first_three(Rng::effects(0)), [0x0fb1_4232, 0xd5f0_9f91, 0xffbf_43a3]);
    }

    #[test]
    fn a_fraction_is_the_top_24_bits() {
        assert_eq!(Rng::gameplay(0).fraction(), 0x34_8a46 as f32 / 16_777_216.0);
    }

    #[test]
    fn below_takes_no_draw_for_zero_one_for_one_and_rejects_past_its_limit() {
        let mut rng = Rng::gameplay(7);
        assert_eq!((rng.below(0), rng.below(1)), (0, 0));
        // The limit for this bound is 0xa000_0001, which the second output exceeds.
        assert_eq!(rng.below(0x5000_0000), 0x826f_933c % 0x5000_0000);
    }

    #[test]
    fn a_bound_of_half_the_range_or_more_takes_the_first_draw_below_it() {
        let mut rng = Rng::gameplay(7);
        assert_eq!((rng.below(1 << 31), rng.below(u32::MAX)), (0x50a0_129b, 0xdcee_7ac9));
    }
}
