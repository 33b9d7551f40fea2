//! Input as the steps that would give it.

use glam::Vec2;
use gullin_sim::{Control, InputEvent, MouseButton, Touch};

use crate::sequel::written;

/// The longest that a pointer rests within one `path`.
const LONGEST_REST: u64 = 4;
const PIXELS_TO_A_LINE: usize = 8;

/// One `[[step]]`: some input, and the frames that follow it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Beat {
    events: Vec<InputEvent>,
    /// What is down for just these frames.
    pub(crate) held: Vec<Control>,
    pub(crate) frames: u64,
    /// The entity that it points at the middle of.
    pub(super) target: Option<String>,
    /// Whether it points at a pixel that a `click` could name.
    pub(super) is_in_frame: bool,
}

/// The bodies of the steps for a run of beats.
pub(super) fn steps(mut beats: Vec<Beat>) -> Vec<String> {
    for at in 1..beats.len() {
        let [beat, next] = &mut beats[at - 1..=at] else { continue };
        for event in std::mem::take(&mut beat.events) {
            let InputEvent::Control(control, true) = event else {
                beat.events.push(event);
                continue;
            };
            match next
                .events
                .extract_if(.., |it| *it == InputEvent::Control(control.clone(), false))
                .count()
            {
                0 => beat.events.push(InputEvent::Control(control, true)),
                _ => beat.held.push(control),
            }
        }
    }
    let (mut steps, mut rest) = (Vec::new(), &beats[..]);
    while let Some(first) = rest.first() {
        let (lines, count) =
            press(rest).or_else(|| path(rest)).unwrap_or_else(|| (first.lines(), 1));
        steps.push(lines.join("\n"));
        rest = &rest[count..];
    }
    steps
}

/// A click or a tap, and how many beats it stands for.
fn press(beats: &[Beat]) -> Option<(Vec<String>, usize)> {
    let [down, up, ..] = beats else { return None };
    let (verb, at, button) = match (&down.events[..], &down.held[..], &up.events[..]) {
        ([InputEvent::Pointer(Some(at))], [Control::Mouse(button)], []) => ("click", at, *button),
        ([InputEvent::Touch(1, Touch::At(at))], [], [InputEvent::Touch(1, Touch::Lifted)])
            if down.target.is_some() =>
        {
            ("tap", at, MouseButton::Left)
        }
        _ => return None,
    };
    if !up.held.is_empty() || !down.is_in_frame {
        return None;
    }
    let mut fields = vec![format!("at = {}", down.place(*at))];
    fields.extend((button != MouseButton::Left).then(|| format!("button = \"{}\"", button.name())));
    fields.extend((down.frames > 1).then(|| format!("hold = {}", down.frames)));
    let mut lines = vec![format!(
        "{verb} = {}",
        if fields.len() == 1 { down.place(*at) } else { table(&fields) }
    )];
    lines.extend((up.frames > 1).then(|| format!("frames = {}", down.frames + up.frames)));
    Some((lines, 2))
}

/// Several short beats in which only the mouse, or only one finger, moves.
fn path(beats: &[Beat]) -> Option<(Vec<String>, usize)> {
    let moved = |beat: &Beat| match beat.events[..] {
        _ if !beat.held.is_empty() || beat.frames > LONGEST_REST || beat.target.is_some() => None,
        [InputEvent::Pointer(Some(at))] => Some((None, at, beat.frames)),
        [InputEvent::Touch(id, Touch::At(at))] => Some((Some(id), at, beat.frames)),
        _ => None,
    };
    let (finger, ..) = moved(beats.first()?)?;
    let run: Vec<_> = beats.iter().map_while(moved).take_while(|it| it.0 == finger).collect();
    let pixels: Vec<_> =
        run.iter().flat_map(|&(_, at, frames)| (0..frames).map(move |_| pair(at))).collect();
    let rows: Vec<_> = pixels.chunks(PIXELS_TO_A_LINE).map(|it| it.join(", ")).collect();
    let list = if let [row] = &rows[..] {
        format!("[{row}]")
    } else {
        format!("[\n  {},\n]", rows.join(",\n  "))
    };
    let lines =
        finger.map(|id| format!("finger = {id}")).into_iter().chain([format!("path = {list}")]);
    (run.len() > 1).then(|| (lines.collect(), run.len()))
}

impl Beat {
    pub(crate) fn instant(events: Vec<InputEvent>) -> Self {
        Self { events, ..Self::default() }
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        let (mut lines, mut controls) = (Vec::new(), [Vec::new(), Vec::new()]);
        let (mut pointer, mut touches, mut pads) = (Vec::new(), Vec::new(), Vec::new());
        let text = |text: &str| toml_edit::Value::from(text).to_string();
        let pad = |number: u8, field| {
            table(&Vec::from_iter(
                (number != 1).then(|| format!("id = {number}")).into_iter().chain([field]),
            ))
        };
        for event in &self.events {
            match event {
                InputEvent::Viewport(size) => {
                    lines.push(format!("viewport = [{}, {}]", size.width(), size.height()))
                }
                InputEvent::SafeArea(insets) => lines.push(format!("safe_area = {insets:?}")),
                InputEvent::Control(control, is_down) => {
                    controls[usize::from(*is_down)].push(control.clone())
                }
                InputEvent::PointerLocked(is_locked) => {
                    pointer.push(format!("locked = {is_locked}"))
                }
                InputEvent::Pointer(at) => pointer.push(
                    at.map_or("away = true".to_owned(), |it| format!("at = {}", self.place(it))),
                ),
                InputEvent::PointerMotion(by) => pointer.push(format!("by = {}", pair(*by))),
                InputEvent::Wheel(by) => lines.push(format!(
                    "wheel = {}",
                    if by.x == 0.0 { by.y.to_string() } else { pair(*by) }
                )),
                InputEvent::Touch(id, touch) => touches.push(table(&[
                    format!("id = {id}"),
                    match touch {
                        Touch::At(at) => format!("at = {}", pair(*at)),
                        Touch::Lifted => "up = true".to_owned(),
                        Touch::Cancelled => "cancel = true".to_owned(),
                    },
                ])),
                InputEvent::PadAxis(number, axis, value) => {
                    pads.push(pad(*number, format!("{} = {value}", axis.name())))
                }
                InputEvent::PadConnected(number, is_connected) => {
                    pads.push(pad(*number, format!("connected = {is_connected}")))
                }
                InputEvent::Clipboard(held) => lines.push(format!("clipboard = {}", text(held))),
                InputEvent::Text(typed) => lines.push(format!("type = {}", text(typed))),
                _ => {}
            }
        }
        let [up, down] = controls;
        lines.extend((!up.is_empty()).then(|| format!("up = {}", written(&up))));
        match &pointer[..] {
            [] => {}
            [only] if only.starts_with("at = ") => lines.push(only.replacen("at", "pointer", 1)),
            fields => lines.push(format!("pointer = {}", table(fields))),
        }
        for (key, tables) in [("touch", touches), ("gamepad", pads)] {
            match &tables[..] {
                [] => {}
                [only] => lines.push(format!("{key} = {only}")),
                _ => lines.push(format!("{key} = [{}]", tables.join(", "))),
            }
        }
        lines.extend((!down.is_empty()).then(|| format!("down = {}", written(&down))));
        let verb = if self.frames == 1 { "press" } else { "hold" };
        lines.extend((!self.held.is_empty()).then(|| format!("{verb} = {}", written(&self.held))));
        let takes_one = !self.held.is_empty()
            || self
                .events
                .iter()
                .any(|it| matches!(it, InputEvent::Text(_) | InputEvent::Wheel(_)));
        lines.extend((self.frames > takes_one.into()).then(|| format!("frames = {}", self.frames)));
        lines
    }

    fn place(&self, pixel: Vec2) -> String {
        self.target
            .as_ref()
            .map_or_else(|| pair(pixel), |it| toml_edit::Value::from(it).to_string())
    }
}

fn pair(Vec2 { x, y }: Vec2) -> String {
    format!("[{}, {}]", x + 0.0, y + 0.0)
}

fn table(fields: &[String]) -> String {
    format!("{{ {} }}", fields.join(", "))
}
