use std::collections::BTreeMap;

use serde::Serialize;

use gullin_world::Easing;

/// The tweens of a run, each under a number. A number is never reused.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tweens {
    all: BTreeMap<u64, Tween>,
    made: u64,
}

/// Up to four numbers, on their way from one value to another.
#[derive(Clone, Debug, Serialize)]
pub struct Tween {
    ends: [[f64; 4]; 2],
    duration: f64,
    easing: Easing,
    /// How many seconds the tween waits before it starts.
    pub delay: f64,
    /// How many times the tween plays. Zero means for ever.
    pub loops: f64,
    /// Whether every other play runs backward.
    pub yoyo: bool,
    /// Whether the tween is stopped until it is resumed.
    pub paused: bool,
    /// Whether the tween is stopped until it is restarted.
    pub cancelled: bool,
    elapsed: f64,
    after: Option<u64>,
    /// The step on which it last moved.
    moved_in: Option<u64>,
}

impl Tweens {
    /// The most tweens that can exist at once.
    pub const MOST: usize = 8192;

    /// Adds a tween and returns its number, or `None` if there are too many.
    pub fn add(&mut self, tween: Tween) -> Option<u64> {
        (self.all.len() < Self::MOST).then(|| {
            self.made += 1;
            self.all.insert(self.made, tween);
            self.made
        })
    }

    /// The tween with this number, unless it has been removed.
    pub fn get(&self, number: u64) -> Option<&Tween> {
        self.all.get(&number)
    }

    /// The tween with this number, for changing.
    pub fn get_mut(&mut self, number: u64) -> Option<&mut Tween> {
        self.all.get_mut(&number)
    }

    /// Removes a tween. Any tween that was waiting for it starts to play.
    pub fn remove(&mut self, number: u64) {
        self.all.remove(&number);
    }

    /// Makes a tween wait until `previous` is done. Returns false if that would make the tween wait
    /// for itself, or if the tween does not exist.
    pub fn chain(&mut self, number: u64, previous: u64) -> bool {
        let is_cycle = std::iter::successors(Some(previous), |waiting| self.get(*waiting)?.after)
            .any(|earlier| earlier == number);
        self.get_mut(number)
            .filter(|_| !is_cycle)
            .map(|tween| tween.after = Some(previous))
            .is_some()
    }

    /// Advances a tween during a step, and returns whether the tween still exists.
    pub fn advance(&mut self, number: u64, seconds: f64, step: u64) -> bool {
        let previous = self.get(number).and_then(|tween| self.get(tween.after?));
        let waits =
            previous.is_some_and(|previous| !previous.is_done() || previous.moved_in == Some(step));
        let Some(tween) = self.get_mut(number) else { return false };
        if !(waits || tween.paused || tween.cancelled || tween.is_done()) {
            tween.elapsed += seconds;
            tween.moved_in = Some(step);
        }
        true
    }
}

impl Tween {
    /// Makes a tween that plays once, starting now.
    pub fn new(ends: [[f64; 4]; 2], duration: f64, easing: Easing) -> Self {
        Self {
            ends,
            duration,
            easing,
            delay: 0.0,
            loops: 1.0,
            yoyo: false,
            paused: false,
            cancelled: false,
            elapsed: 0.0,
            after: None,
            moved_in: None,
        }
    }

    /// Goes back to the start of its delay, and plays.
    pub fn restart(&mut self) {
        (self.elapsed, self.paused, self.cancelled) = (0.0, false, false);
    }

    /// Whether it has played to its end, and has not been cancelled.
    pub fn is_done(&self) -> bool {
        !self.cancelled && self.is_at_end()
    }

    /// How far through the current play it is, before easing. It falls on a yoyo's way back.
    pub fn progress(&self) -> f64 {
        let plays = (self.elapsed - self.delay) / self.duration;
        let (play, fraction) = if self.is_at_end() {
            (self.loops - 1.0, 1.0)
        } else if self.elapsed < self.delay {
            (0.0, 0.0)
        } else if !plays.is_finite() {
            (0.0, 1.0)
        } else {
            (plays.floor(), plays.fract())
        };
        if self.yoyo && play % 2.0 == 1.0 { 1.0 - fraction } else { fraction }
    }

    /// The tween's current value. At either end, it is exactly that end's value.
    pub fn value(&self) -> [f64; 4] {
        let ([from, to], share) = (self.ends, self.easing.apply(self.progress()));
        std::array::from_fn(|at| {
            if from[at] == to[at] { to[at] } else { from[at] * (1.0 - share) + to[at] * share }
        })
    }

    fn is_at_end(&self) -> bool {
        self.loops > 0.0 && self.elapsed >= self.delay + self.duration * self.loops
    }
}
