//! The part of a step that gives input and lets frames pass.

use std::ops::Range;

use glam::{IVec2, Vec2};
use gullin_decay::SnippetKind;
use gullin_frame::Viewport;
use gullin_sim::{Control, InputEvent, MouseButton, PadAxis, Touch};
use gullin_world::{Problem, SourceFile};

use super::Reader;
use crate::scenario::Spanned;
use crate::scenario::devices::{
    Drag, Finger, Pad, PointerTable, PointerText, Press, PressTable, Short, Target, Wheel,
};
use crate::scenario::file::{Several, StepTable, each};
use crate::scenario::{Action, Scenario, check_in_frame};

/// Ten seconds.
const DEFAULT_WITHIN: u32 = 600;
const DEFAULT_DRAG: u32 = 10;

type Actions = Result<Vec<Action>, Problem>;

impl Reader<'_> {
    /// In this order, which is the one that a window gives one step's input in.
    pub(super) fn input(&mut self, file: &SourceFile, step: &mut StepTable) {
        self.add(file, step.viewport.take(), Self::resize);
        self.safe_area(file, step.safe_area.take());
        self.set_keys(file, step.up.take(), false);
        self.add(file, step.pointer.take(), |_, it| pointer(it));
        each(step.touch.take())
            .into_iter()
            .for_each(|it| _ = self.add(file, Some(it), Self::touch));
        each(step.gamepad.take())
            .into_iter()
            .for_each(|it| _ = self.add(file, Some(it), Self::gamepad));
        self.add(file, step.clipboard.take(), |_, it| {
            Ok(vec![Action::Feed(InputEvent::Clipboard(it.into()))])
        });
        let pulse = [
            step.wheel.as_ref().map(Spanned::span),
            step.r#type.as_ref().map(Spanned::span),
            step.press.as_ref().map(Spanned::span),
        ];
        self.add(file, step.wheel.take(), |_, it| wheel(it));
        self.add(file, step.r#type.take(), |_, it| typing(&it));
        self.set_keys(file, step.down.take(), true);
        let held = self.set_keys(file, step.hold.take(), true);
        let pressed = self.set_keys(file, step.press.take(), true);

        let pulse = pulse.into_iter().flatten().next().map(|span| Spanned::new(span, ()));
        let mut used = self.add(file, pulse, |_, ()| Ok(vec![Action::Frames(1)]));
        self.release(file, pressed);
        used += self.add(file, step.click.take(), |this, it| this.press(it, None));
        used += self.add(file, step.tap.take(), |this, it| {
            this.press(it, (1..).find(|id| !this.fingers.contains(id)))
        });
        used += self.add(file, step.drag.take(), Self::drag);
        let finger = step.finger.take().map(Spanned::into_inner);
        self.add(file, step.path.take(), |this, it| Ok(this.path(it, finger)));
        self.add(file, step.frames.take(), |_, frames| {
            let too_few = || {
                Problem::invalid(format!(
                    "`frames` is the length of the whole step, and this one needs {used}"
                ))
            };
            Ok(vec![Action::Frames(frame_count(frames)?.checked_sub(used).ok_or_else(too_few)?)])
        });
        if let Some(condition) = step.until.take() {
            let within = step.within.as_ref().map_or(DEFAULT_WITHIN, |within| {
                let count = frame_count(*within.get_ref())
                    .map_err(|it| self.problems.push(it.at(file.place(within.span()))));
                count.unwrap_or(DEFAULT_WITHIN)
            });
            let bot = step.drive.as_ref().and_then(|path| self.bot(file, path));
            self.code(SnippetKind::Condition, file, condition, |condition| Action::Until {
                bot,
                condition,
                within,
            });
        }
        self.release(file, held);
    }

    pub(in crate::scenario) fn safe_area(
        &mut self,
        file: &SourceFile,
        insets: Option<Spanned<[u32; 4]>>,
    ) {
        self.add(file, insets, |this, insets @ [top, right, bottom, left]| {
            if left.saturating_add(right) >= this.viewport.width()
                || top.saturating_add(bottom) >= this.viewport.height()
            {
                return Err(Problem::invalid("this leaves nothing of the frame")
                    .help("give the pixels to keep out of, as [top, right, bottom, left]"));
            }
            Ok(vec![Action::Feed(InputEvent::SafeArea(insets))])
        });
    }

    /// Adds what a key of the step comes to, and returns how many frames that takes.
    fn add<T>(
        &mut self,
        file: &SourceFile,
        written: Option<Spanned<T>>,
        read: impl FnOnce(&mut Self, T) -> Actions,
    ) -> u32 {
        let Some((span, value)): Option<(Range<usize>, T)> =
            written.map(|it| (it.span(), it.into_inner()))
        else {
            return 0;
        };
        let actions = read(self, value)
            .map_err(|it| self.push(file, span.clone(), Err(it)))
            .unwrap_or_default();
        let frames = actions
            .iter()
            .map(|it| {
                if let Action::Frames(frames) | Action::Glide { frames, .. } = it {
                    *frames
                } else {
                    0
                }
            })
            .sum();
        actions.into_iter().for_each(|it| self.push(file, span.clone(), Ok(it)));
        frames
    }

    fn resize(&mut self, [width, height]: [u32; 2]) -> Actions {
        self.viewport =
            Viewport::new(width, height).map_err(|it| Problem::invalid(it.to_string()))?;
        Ok(vec![Action::Feed(InputEvent::Viewport(self.viewport))])
    }

    fn press(&mut self, written: Press, finger: Option<u32>) -> Actions {
        let PressTable { at, within, button, hold } = match written {
            Short::At(at) => PressTable { at, within: None, button: None, hold: None },
            Short::Table(table) => table,
        };
        self.stroke(
            at.within(within)?,
            finger,
            button,
            vec![Action::Frames(frame_count(hold.unwrap_or(1))?)],
        )
    }

    fn drag(&mut self, Drag { from, within, to, by, over, button, finger }: Drag) -> Actions {
        if to.is_some() == by.is_some() {
            return Err(Problem::invalid("a drag needs either `to` or `by`"));
        }
        let (by, frames) = (
            IVec2::from(by.unwrap_or_default()).as_vec2(),
            frame_count(over.unwrap_or(DEFAULT_DRAG))?,
        );
        self.stroke(
            from.within(within)?,
            finger,
            button,
            vec![Action::Frames(1), Action::Glide { finger, to, by, frames }],
        )
    }

    /// Goes down, does something, comes up, and lets one frame see that.
    fn stroke(
        &mut self,
        target: Target,
        finger: Option<u32>,
        button: Option<String>,
        meanwhile: Vec<Action>,
    ) -> Actions {
        if let Target::Pixel(pixel) = target {
            if pixel.min_element() < 0.0 {
                return Err(Problem::invalid("a press cannot be above the frame, or to its left"));
            }
            check_in_frame(pixel.as_uvec2().into(), self.viewport)?;
        }
        let [down, up] = match (finger, button) {
            (Some(_), Some(_)) => return Err(Problem::invalid("a finger has no `button`")),
            (Some(id), _) if self.fingers.contains(&id) => {
                return Err(Problem::invalid(format!("finger {id} is already down")));
            }
            (Some(id), _) => [None, Some(InputEvent::Touch(id, Touch::Lifted))],
            (None, name) => {
                let button = Control::Mouse(
                    name.map_or(Ok(MouseButton::Left), |it| MouseButton::from_name(&it))?,
                );
                if self.down.contains(&button) {
                    return Err(Problem::invalid(format!("`{button}` is already down"))
                        .help("let it `up` first"));
                }
                [true, false].map(|is_down| Some(InputEvent::Control(button.clone(), is_down)))
            }
        };
        let start = [Action::Point { finger, target }].into_iter().chain(down.map(Action::Feed));
        Ok(start.chain(meanwhile).chain(up.map(Action::Feed)).chain([Action::Frames(1)]).collect())
    }

    fn path(&mut self, pixels: Vec<[i32; 2]>, finger: Option<u32>) -> Vec<Action> {
        self.fingers.extend(finger);
        let visit = |pixel| {
            [
                Action::Point { finger, target: Target::Pixel(IVec2::from(pixel).as_vec2()) },
                Action::Frames(1),
            ]
        };
        pixels.into_iter().flat_map(visit).collect()
    }

    fn touch(&mut self, Finger { id, at, up, cancel }: Finger) -> Actions {
        let id = id.unwrap_or(1);
        let end = match (at, up, cancel) {
            (Some(target), false, false) => {
                self.fingers.insert(id);
                return Ok(vec![Action::Point { finger: Some(id), target }]);
            }
            (None, true, false) => Touch::Lifted,
            (None, false, true) => Touch::Cancelled,
            _ => {
                return Err(Problem::invalid(
                    "a touch needs one of `at`, `up = true` and `cancel = true`",
                ));
            }
        };
        match self.fingers.remove(&id) {
            true => Ok(vec![Action::Feed(InputEvent::Touch(id, end))]),
            false => Err(Problem::invalid(format!("finger {id} is not down"))),
        }
    }

    fn gamepad(&mut self, pad: Pad) -> Actions {
        let number = pad.id.map_or(1, u8::from);
        let values =
            [pad.left_x, pad.left_y, pad.right_x, pad.right_y, pad.left_trigger, pad.right_trigger];
        let mut events =
            Vec::from_iter(pad.connected.map(|it| InputEvent::PadConnected(number, it)));
        for (axis, value) in
            PadAxis::ALL.into_iter().zip(values).filter_map(|(axis, it)| Some((axis, it?)))
        {
            let least = if axis.as_button().is_some() { 0.0 } else { -1.0 };
            if !(least..=1.0).contains(&value) || pad.connected == Some(false) {
                return Err(Problem::invalid(format!(
                    "`{}` is from {least} to 1, on a pad that is connected",
                    axis.name()
                )));
            }
            events.push(InputEvent::PadAxis(number, axis, value));
        }
        self.down.retain(|it| !matches!(it, Control::Pad(own, _) if *own == number && pad.connected == Some(false)));
        feeding(
            events,
            "give it an axis such as `left_x`, or `connected`; a button is pressed as `press = \"gamepad.south\"`",
        )
    }

    /// A key that is already where it is being put is a mistake: the step would do nothing.
    fn set_keys(
        &mut self,
        file: &SourceFile,
        names: Several<String>,
        down: bool,
    ) -> Vec<Spanned<Control>> {
        let mut keys = Vec::new();
        for (span, name) in each(names).into_iter().map(|name| (name.span(), name.into_inner())) {
            let action = match Control::from_name(&name, self.actions) {
                Err(problem) => Err(problem),
                Ok(key) if down && !self.down.insert(key.clone()) => {
                    Err(Problem::invalid(format!("`{name}` is already down"))
                        .help("let it `up` first"))
                }
                Ok(key) if !down && !self.down.remove(&key) => {
                    Err(Problem::invalid(format!("`{name}` is not down"))
                        .help("only `down` keeps a key down after its step"))
                }
                Ok(key) => {
                    keys.push(Spanned::new(span.clone(), key.clone()));
                    Ok(Action::Feed(InputEvent::Control(key, down)))
                }
            };
            self.push(file, span, action);
        }
        keys
    }

    fn release(&mut self, file: &SourceFile, keys: Vec<Spanned<Control>>) {
        for key in keys {
            self.down.remove(key.get_ref());
            self.push(
                file,
                key.span(),
                Ok(Action::Feed(InputEvent::Control(key.into_inner(), false))),
            );
        }
    }
}

fn pointer(written: PointerText) -> Actions {
    let PointerTable { locked, at, within, away, by } = match written {
        Short::At(at) => PointerTable { at: Some(at), ..PointerTable::default() },
        Short::Table(table) => table,
    };
    let point = match (at, away == Some(true)) {
        (Some(_), true) => {
            return Err(Problem::invalid("the pointer cannot be both `at` a place and `away`"));
        }
        (Some(at), _) => Some(Action::Point { finger: None, target: at.within(within)? }),
        (None, _) if within.is_some() => return Err(Problem::invalid("`within` needs `at`")),
        (None, is_away) => is_away.then_some(Action::Feed(InputEvent::Pointer(None))),
    };
    let motion = by.map(finite).transpose()?.map(|it| Action::Feed(InputEvent::PointerMotion(it)));
    let all: Vec<_> = [locked.map(|it| Action::Feed(InputEvent::PointerLocked(it))), point, motion]
        .into_iter()
        .flatten()
        .collect();
    if all.is_empty() {
        feeding(Vec::new(), "give it `at`, `away = true`, `locked` or `by`")
    } else {
        Ok(all)
    }
}

fn wheel(wheel: Wheel) -> Actions {
    let by = match wheel {
        Wheel::Down(down) => [0.0, down],
        Wheel::Both(both) => both,
    };
    Ok(vec![Action::Feed(InputEvent::Wheel(finite(by)?))])
}

fn typing(text: &str) -> Actions {
    if text.contains(char::is_control) {
        return Err(Problem::invalid("only what can be printed can be typed")
            .help("press Enter, Tab and Backspace with `press`"));
    }
    Ok(vec![Action::Feed(InputEvent::Text(text.into()))])
}

fn feeding(events: Vec<InputEvent>, help: &str) -> Actions {
    match events.is_empty() {
        true => Err(Problem::invalid("this does nothing").help(help)),
        false => Ok(events.into_iter().map(Action::Feed).collect()),
    }
}

fn finite(pixels: [f32; 2]) -> Result<Vec2, Problem> {
    Some(Vec2::from(pixels))
        .filter(|it| it.abs().max_element() < 1e9 && it.is_finite())
        .ok_or_else(|| Problem::invalid("this is not a distance in pixels"))
}

fn frame_count(count: u32) -> Result<u32, Problem> {
    const MOST_FRAMES: u32 = Scenario::MOST_FRAMES;
    Some(count).filter(|count| (1..=MOST_FRAMES).contains(count)).ok_or_else(|| {
        Problem::invalid(format!("a number of frames must be from 1 to {MOST_FRAMES}"))
    })
}
