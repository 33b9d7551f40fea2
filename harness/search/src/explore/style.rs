//! Making up moves at random.

use glam::{DVec2, Vec2};
use gullin_session::Session;
use gullin_sim::{Control, PadAxis, Rng};

use super::devices::Devices;
use super::moves::{ControlSet, Extra, Move};

/// A way of playing: which controls it favours, how long it holds them, and how many at once. Uniform
/// play would never get far from where it starts, nor tap out a long sequence.
pub(super) struct Style<'d> {
    devices: &'d Devices,
    rng: Rng,
    /// Controls are drawn from this, so one that is in it four times is four times as likely.
    pool: Vec<usize>,
    longest_hold: u32,
    most_held: u32,
    points: bool,
    touches: bool,
    pushes_axes: bool,
    previous: Move,
}

impl<'d> Style<'d> {
    /// Any style, from single taps to holds of some seconds.
    pub(super) fn any(seed: u64, devices: &'d Devices) -> Self {
        Self::with_holds(seed, devices, &[1, 4, 16, 16, 48, 48, 160, 400])
    }

    /// A style with few and long moves, which read well.
    pub(super) fn steady(seed: u64, devices: &'d Devices) -> Self {
        Self::with_holds(seed, devices, &[8, 30, 60, 120])
    }

    fn with_holds(seed: u64, devices: &'d Devices, longest_holds: &[u32]) -> Self {
        let mut rng = Rng::gameplay(seed);
        let is_mouse = |index: &usize| matches!(devices.controls[*index], Control::Mouse(_));
        let all = 0..devices.controls.len();
        let has_mouse = all.clone().any(|index| is_mouse(&index));
        let mut pool = Vec::new();
        if has_mouse && one_in(&mut rng, 4) {
            pool.extend(all.clone().filter(is_mouse));
        } else if one_in(&mut rng, 2) {
            for index in all.clone() {
                pool.extend(std::iter::repeat_n(index, pick(&mut rng, &[0, 1, 1, 4])));
            }
        }
        if pool.is_empty() {
            pool.extend(all);
        }
        Self {
            longest_hold: pick(&mut rng, longest_holds),
            most_held: 1 + rng.below(3),
            points: has_mouse && (pool.iter().any(is_mouse) || one_in(&mut rng, 2)),
            touches: devices.touches && (pool.is_empty() || one_in(&mut rng, 3)),
            pushes_axes: !devices.axes.is_empty() && (pool.is_empty() || one_in(&mut rng, 5)),
            previous: Move::default(),
            devices,
            rng,
            pool,
        }
    }

    /// The next move for the game as it is now.
    pub(super) fn next(&mut self, session: &Session) -> Move {
        let longest = if one_in(&mut self.rng, 10) { 60 } else { self.longest_hold };
        let frames = 1 + self.rng.below(longest);
        self.previous = match self.typing_or_scrolling(session) {
            // Such a move holds nothing, since a scenario cannot both type and `press` in one step.
            Some(extra) => Move { extra: Some(extra), ..Move::idle(1) },
            None => Move {
                held: self.held(),
                frames,
                mouse: self.mouse(session),
                finger: (self.touches && one_in(&mut self.rng, 2)).then(|| self.pixel(session)),
                axes: self.axes(),
                extra: self.motion(session),
            },
        };
        self.previous
    }

    fn typing_or_scrolling(&mut self, session: &Session) -> Option<Extra> {
        let (texts, rng) = (&self.devices.texts, &mut self.rng);
        if !texts.is_empty() && session.sim().ui.is_typing(session.world()) && one_in(rng, 3) {
            // The likeliest texts come first, so the search leans toward them.
            let count = texts.len() as u32;
            return Some(Extra::Text(rng.below(count).min(rng.below(count)) as usize));
        }
        (self.devices.scrolls && one_in(rng, 12))
            .then(|| Extra::Wheel(pick(rng, &[-400.0, -40.0, 40.0, 400.0])))
    }

    fn held(&mut self) -> ControlSet {
        let is_idle =
            self.pool.is_empty() || one_in(&mut self.rng, if self.pushes_axes { 2 } else { 8 });
        let count = if is_idle { 0 } else { 1 + self.rng.below(self.most_held) };
        (0..count).map(|_| pick(&mut self.rng, &self.pool)).collect()
    }

    fn mouse(&mut self, session: &Session) -> Option<Vec2> {
        let is_mouse = |index: usize| matches!(self.devices.controls[index], Control::Mouse(_));
        // A click counts only if the button comes up where it went down.
        let chance = if self.previous.held.iter().any(is_mouse) { 1 } else { 3 };
        (self.points && self.rng.below(4) < chance).then(|| self.pixel(session))
    }

    fn motion(&mut self, session: &Session) -> Option<Extra> {
        let is_captured = session.sim().input.pointer.is_locked();
        (is_captured && one_in(&mut self.rng, 2)).then(|| {
            let distances = [-200.0, -40.0, -5.0, 0.0, 0.0, 5.0, 40.0, 200.0];
            Extra::Motion(Vec2::from([(); 2].map(|()| pick(&mut self.rng, &distances))))
        })
    }

    fn axes(&mut self) -> [i8; PadAxis::ALL.len()] {
        let mut axes = [0; PadAxis::ALL.len()];
        if self.pushes_axes {
            for &axis in &self.devices.axes {
                let quarters: i8 =
                    pick(&mut self.rng, &[-4, -4, -3, -2, -1, 0, 0, 0, 0, 1, 2, 3, 4, 4]);
                let is_trigger = matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger);
                axes[axis as usize] = if is_trigger { quarters.max(0) } else { quarters };
            }
        }
        axes
    }

    /// Mostly the middle of a widget that is showing, and otherwise anywhere in the frame.
    fn pixel(&mut self, session: &Session) -> Vec2 {
        let widgets = if one_in(&mut self.rng, 3) { Vec::new() } else { session.widget_pixels() };
        if !widgets.is_empty() {
            return pick(&mut self.rng, &widgets);
        }
        let fraction = DVec2::from([(); 2].map(|()| f64::from(self.rng.below(4096)) / 4096.0));
        (fraction * session.sim().viewport.size()).floor().as_vec2()
    }
}

/// One of some choices, of which there must be at least one.
pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize]
}

pub(super) fn one_in(rng: &mut Rng, chances: u32) -> bool {
    rng.below(chances) == 0
}

/// A seed for another stream of random numbers.
pub(super) fn new_seed(rng: &mut Rng) -> u64 {
    u64::from(rng.next_u32()) << 32 | u64::from(rng.next_u32())
}
