//! A seeded source of chance.

/// The SplitMix64 generator. It is spelt out so that a seed plays the same game on every platform, and whichever
/// versions of other crates are in the build.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dice(pub(crate) u64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(seed)
    }

    /// Any number.
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number from 0 to just below `bound`, or 0 if there is none.
    pub fn below(&mut self, bound: i64) -> i64 {
        (self.roll() % bound.max(1).unsigned_abs()) as i64
    }

    /// True once in so many times.
    pub fn one_in(&mut self, times: i64) -> bool {
        self.below(times) == 0
    }
}
