//! What the steps that give input share while they are read.

use std::collections::BTreeSet;
use std::mem;
use std::ops::Range;

use glam::Vec2;
use gullin_frame::Viewport;
use gullin_sim::{Control, InputEvent, MouseButton, Touch};
use gullin_world::Problem;

use super::{Reader, Spanned, Target};
use crate::Scenario;
use crate::play::{Feed, Frames, Point};

/// The state that input will be in at some point of a scenario.
pub(crate) struct InputState {
    pub(crate) down: BTreeSet<Control>,
    pub(crate) fingers: BTreeSet<u32>,
    pub(crate) viewport: Viewport,
    /// How many frames the step being read takes so far.
    pub(crate) frames_in_step: u32,
    /// The key that asked for the step's first frame, until that frame has been added.
    first_frame: Option<Range<usize>>,
    released_after_first_frame: Vec<Spanned<Control>>,
    released_after_step: Vec<Spanned<Control>>,
}

impl InputState {
    pub(super) fn new(viewport: Viewport) -> Self {
        Self {
            down: BTreeSet::new(),
            fingers: BTreeSet::new(),
            viewport,
            frames_in_step: 0,
            first_frame: None,
            released_after_first_frame: Vec::new(),
            released_after_step: Vec::new(),
        }
    }
}

impl Reader<'_> {
    pub(crate) fn add_input(&mut self, input: InputEvent) {
        self.add_effect(Feed(input));
    }

    /// Says that a key's input lasts for one frame. All such keys of a step share that frame.
    pub(crate) fn ask_for_first_frame<T>(&mut self, key: &Option<Spanned<T>>) {
        if self.input.first_frame.is_none() {
            self.input.first_frame = key.as_ref().map(Spanned::span);
        }
    }

    /// Adds the frame that was asked for, if any, and then releases what was pressed for it alone.
    pub(crate) fn add_first_frame(&mut self) {
        if let Some(span) = self.input.first_frame.take() {
            self.span = span;
            self.add_effect(Frames(1));
        }
        let pressed = mem::take(&mut self.input.released_after_first_frame);
        self.release(pressed);
    }

    pub(crate) fn release_after_first_frame(&mut self, control: Control) {
        self.input.released_after_first_frame.push(Spanned::new(self.span.clone(), control));
    }

    pub(crate) fn release_after_step(&mut self, control: Control) {
        self.input.released_after_step.push(Spanned::new(self.span.clone(), control));
    }

    /// Adds a press of a mouse button or a finger, whatever `meanwhile` adds, the release, and one
    /// frame in which the game sees the release.
    pub(crate) fn add_stroke(
        &mut self,
        target: Target,
        finger: Option<u32>,
        button: Option<String>,
        meanwhile: impl FnOnce(&mut Self),
    ) -> Result<(), Problem> {
        if let Target::Pixel(pixel) = target {
            if pixel.min_element() < 0.0 {
                return Err(Problem::invalid("a press cannot be above the frame, or to its left"));
            }
            check_in_frame(pixel.as_uvec2().into(), self.input.viewport)?;
        }
        // Pointing a finger puts it down, so only a mouse has a press of its own.
        let (press, release) = match (finger, button) {
            (Some(_), Some(_)) => return Err(Problem::invalid("a finger has no `button`")),
            (Some(id), None) if self.input.fingers.contains(&id) => {
                return Err(Problem::invalid(format!("finger {id} is already down")));
            }
            (Some(id), None) => (None, InputEvent::Touch(id, Touch::Lifted)),
            (None, name) => {
                let button =
                    name.map_or(Ok(MouseButton::Left), |name| MouseButton::from_name(&name))?;
                let button = Control::Mouse(button);
                if self.input.down.contains(&button) {
                    return Err(Problem::invalid(format!("`{button}` is already down"))
                        .help("let it `up` first"));
                }
                (
                    Some(InputEvent::Control(button.clone(), true)),
                    InputEvent::Control(button, false),
                )
            }
        };
        self.add_effect(Point { finger, target });
        if let Some(press) = press {
            self.add_input(press);
        }
        meanwhile(self);
        self.add_input(release);
        self.add_effect(Frames(1));
        Ok(())
    }

    /// Adds whatever the keys of a step have left to its end.
    pub(super) fn end_step(&mut self) {
        self.add_first_frame();
        let held = mem::take(&mut self.input.released_after_step);
        self.release(held);
        self.input.frames_in_step = 0;
    }

    fn release(&mut self, controls: Vec<Spanned<Control>>) {
        for control in controls {
            self.span = control.span();
            self.input.down.remove(control.get_ref());
            self.add_input(InputEvent::Control(control.into_inner(), false));
        }
    }
}

pub(crate) fn check_in_frame([x, y]: [u32; 2], viewport: Viewport) -> Result<(), Problem> {
    let (width, height) = (viewport.width(), viewport.height());
    if x >= width || y >= height {
        let message = format!("pixel ({x}, {y}) is outside the {width}x{height} frame");
        return Err(Problem::invalid(message).help("pixels count from (0, 0) at the top left"));
    }
    Ok(())
}

pub(crate) fn distance_in_pixels(written: [f32; 2]) -> Result<Vec2, Problem> {
    let distance = Vec2::from(written);
    if distance.is_finite() && distance.abs().max_element() < 1e9 {
        return Ok(distance);
    }
    Err(Problem::invalid("this is not a distance in pixels"))
}

pub(crate) fn frame_count(count: u32) -> Result<u32, Problem> {
    let most = Scenario::MOST_FRAMES;
    if (1..=most).contains(&count) {
        return Ok(count);
    }
    Err(Problem::invalid(format!("a number of frames must be from 1 to {most}")))
}
