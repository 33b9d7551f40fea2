//! Writing input as the steps that would give it.

use glam::Vec2;
use gullin_sim::{Control, InputEvent, MouseButton, Touch};
use toml_edit::{Array, Value};

/// The most frames that a pointer rests for within one `path`.
const LONGEST_REST: u64 = 4;
const PIXELS_TO_A_LINE: usize = 8;

/// One `[[step]]` that is being written: some input, and the frames that follow it.
#[derive(Clone, Debug, Default)]
pub struct InputStep {
    events: Vec<InputEvent>,
    /// What is down for just these frames.
    pub held: Vec<Control>,
    /// How many frames it takes.
    pub frames: u64,
    /// The entity that it points at the middle of, which is written in place of the pixel.
    pub target: Option<String>,
    /// Whether it points at a pixel that a `click` could name.
    pub is_in_frame: bool,
}

/// The lines of some consecutive steps, shortened with `hold`, `click`, `tap` and `path` where possible.
pub fn compact_steps(mut steps: Vec<InputStep>) -> Vec<String> {
    for index in 1..steps.len() {
        if let [step, next] = &mut steps[index - 1..=index] {
            hold_what_is_released_next(step, next);
        }
    }
    let (mut bodies, mut rest) = (Vec::new(), &steps[..]);
    while let Some(first) = rest.first() {
        let (lines, count) =
            as_click_or_tap(rest).or_else(|| as_path(rest)).unwrap_or_else(|| (first.lines(), 1));
        bodies.push(lines.join("\n"));
        rest = &rest[count..];
    }
    bodies
}

/// Turns each press that the next step releases into a `hold`.
fn hold_what_is_released_next(step: &mut InputStep, next: &mut InputStep) {
    for event in std::mem::take(&mut step.events) {
        if let InputEvent::Control(control, true) = &event {
            let release = InputEvent::Control(control.clone(), false);
            if next.events.contains(&release) {
                next.events.retain(|later| *later != release);
                step.held.push(control.clone());
                continue;
            }
        }
        step.events.push(event);
    }
}

/// If the steps start with a click or a tap, its lines and how many of the steps it stands for.
fn as_click_or_tap(steps: &[InputStep]) -> Option<(Vec<String>, usize)> {
    let [down, up, ..] = steps else { return None };
    let (key, at, button) = match (&down.events[..], &down.held[..], &up.events[..]) {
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
    if button != MouseButton::Left {
        fields.push(format!("button = \"{}\"", button.name()));
    }
    if down.frames > 1 {
        fields.push(format!("hold = {}", down.frames));
    }
    let value = if fields.len() == 1 { down.place(*at) } else { table(&fields) };
    let mut lines = vec![format!("{key} = {value}")];
    if up.frames > 1 {
        lines.push(format!("frames = {}", down.frames + up.frames));
    }
    Some((lines, 2))
}

/// If the steps start with several short ones in which only the mouse or only one finger moves, the
/// lines of a `path` and how many of the steps it stands for.
fn as_path(steps: &[InputStep]) -> Option<(Vec<String>, usize)> {
    let (finger, _) = steps.first()?.only_movement()?;
    let (mut pixels, mut count) = (Vec::new(), 0);
    for step in steps {
        let Some((_, at)) = step.only_movement().filter(|(moved, _)| *moved == finger) else {
            break;
        };
        pixels.extend((0..step.frames).map(|_| pair(at)));
        count += 1;
    }
    if count < 2 {
        return None;
    }
    let rows: Vec<_> = pixels.chunks(PIXELS_TO_A_LINE).map(|row| row.join(", ")).collect();
    let mut lines = Vec::from_iter(finger.map(|id| format!("finger = {id}")));
    lines.push(match &rows[..] {
        [row] => format!("path = [{row}]"),
        _ => format!("path = [\n  {},\n]", rows.join(",\n  ")),
    });
    Some((lines, count))
}

impl InputStep {
    /// A step that gives these events, and so far takes no frame.
    pub fn new(events: Vec<InputEvent>) -> Self {
        Self { events, ..Self::default() }
    }

    /// A line for each of its keys.
    pub fn lines(&self) -> Vec<String> {
        let (mut lines, mut up, mut down) = (Vec::new(), Vec::new(), Vec::new());
        let (mut pointer, mut touches, mut pads) = (Vec::new(), Vec::new(), Vec::new());
        for event in &self.events {
            match event {
                InputEvent::Viewport(size) => {
                    lines.push(format!("viewport = [{}, {}]", size.width(), size.height()));
                }
                InputEvent::SafeArea(insets) => lines.push(format!("safe_area = {insets:?}")),
                InputEvent::PixelRatio(ratio) => lines.push(format!("pixel_ratio = {ratio}")),
                InputEvent::Control(control, true) => down.push(control.clone()),
                InputEvent::Control(control, false) => up.push(control.clone()),
                InputEvent::PointerLocked(is_locked) => {
                    pointer.push(format!("locked = {is_locked}"))
                }
                InputEvent::Pointer(Some(at)) => pointer.push(format!("at = {}", self.place(*at))),
                InputEvent::Pointer(None) => pointer.push("away = true".to_owned()),
                InputEvent::PointerMotion(by) => pointer.push(format!("by = {}", pair(*by))),
                InputEvent::Wheel(by) if by.x == 0.0 => lines.push(format!("wheel = {}", by.y)),
                InputEvent::Wheel(by) => lines.push(format!("wheel = {}", pair(*by))),
                InputEvent::Touch(id, touch) => touches.push(touch_table(*id, touch)),
                InputEvent::PadAxis(number, axis, value) => {
                    pads.push(pad_table(*number, format!("{} = {value}", axis.name())));
                }
                InputEvent::PadConnected(number, is_connected) => {
                    pads.push(pad_table(*number, format!("connected = {is_connected}")));
                }
                InputEvent::Clipboard(text) => lines.push(format!("clipboard = {}", quoted(text))),
                InputEvent::Text(text) => lines.push(format!("type = {}", quoted(text))),
                _ => {}
            }
        }
        lines.extend(controls_line("up", &up));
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
        lines.extend(controls_line("down", &down));
        lines.extend(controls_line(if self.frames == 1 { "press" } else { "hold" }, &self.held));

        let takes_a_frame =
            |event: &InputEvent| matches!(event, InputEvent::Text(_) | InputEvent::Wheel(_));
        let implied_frames =
            u64::from(!self.held.is_empty() || self.events.iter().any(takes_a_frame));
        if self.frames > implied_frames {
            lines.push(format!("frames = {}", self.frames));
        }
        lines
    }

    /// If it is short and only moves the mouse or one finger: that finger, and where it goes.
    fn only_movement(&self) -> Option<(Option<u32>, Vec2)> {
        if !self.held.is_empty() || self.frames > LONGEST_REST || self.target.is_some() {
            return None;
        }
        match self.events[..] {
            [InputEvent::Pointer(Some(at))] => Some((None, at)),
            [InputEvent::Touch(id, Touch::At(at))] => Some((Some(id), at)),
            _ => None,
        }
    }

    fn place(&self, pixel: Vec2) -> String {
        self.target.as_deref().map_or_else(|| pair(pixel), quoted)
    }
}

/// A line such as `hold = ["A", "B"]`, unless there are no controls.
fn controls_line(key: &str, controls: &[Control]) -> Option<String> {
    let value = match controls {
        [] => return None,
        [only] => quoted(&only.to_string()),
        _ => controls.iter().map(Control::to_string).collect::<Array>().to_string(),
    };
    Some(format!("{key} = {value}"))
}

fn touch_table(id: u32, touch: &Touch) -> String {
    let field = match touch {
        Touch::At(at) => format!("at = {}", pair(*at)),
        Touch::Lifted => "up = true".to_owned(),
        Touch::Cancelled => "cancel = true".to_owned(),
    };
    table(&[format!("id = {id}"), field])
}

fn pad_table(number: u8, field: String) -> String {
    if number == 1 { table(&[field]) } else { table(&[format!("id = {number}"), field]) }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn pair(Vec2 { x, y }: Vec2) -> String {
    // Adding zero turns -0 into 0.
    format!("[{}, {}]", x + 0.0, y + 0.0)
}

fn table(fields: &[String]) -> String {
    format!("{{ {} }}", fields.join(", "))
}
