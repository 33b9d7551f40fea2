/// The state of a key or a button, and how it has changed since the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Switch {
    /// Whether it is held.
    pub is_down: bool,
    /// Whether it has gone down.
    pub was_pressed: bool,
    /// Whether it has come up.
    pub was_released: bool,
}

impl Switch {
    /// Records the switch going down or up. A repeat of the same state is not a second press.
    pub(crate) fn set(&mut self, is_down: bool) {
        if std::mem::replace(&mut self.is_down, is_down) != is_down {
            *if is_down { &mut self.was_pressed } else { &mut self.was_released } = true;
        }
    }

    pub(crate) fn end_step(&mut self) {
        (self.was_pressed, self.was_released) = (false, false);
    }

    /// Combines two switches that act as one, such as the same button on two gamepads.
    pub(crate) fn or(self, other: Self) -> Self {
        let is_kept_down = [self, other].iter().any(|switch| switch.is_down && !switch.was_pressed);
        Self {
            is_down: self.is_down || other.is_down,
            was_pressed: self.was_pressed || other.was_pressed,
            was_released: (self.was_released || other.was_released) && !is_kept_down,
        }
    }
}
