//! Making a recording shorter and sturdier. Each change is kept only if a replay shows that the game
//! cannot tell the difference, in its state or in what it draws, at any moment that is checked.

use std::collections::BTreeMap;

use glam::Vec2;
use gullin_draw::Drawer;
use gullin_frame::{MeshInstance, Quad};
use gullin_scenario::{check_input, draw};
use gullin_session::{RecordedPlay, Session, TrailHash};
use gullin_sim::{Control, InputEvent, Key, MouseButton, Touch};
use gullin_world::components::UiSlider;

pub(super) type Events = Vec<(u64, InputEvent)>;

/// What a moment's checks can see.
type Look = (TrailHash, Option<(Vec<Quad>, Vec<MeshInstance>)>);

pub(super) fn simplify(played: &RecordedPlay) -> Events {
    let wanted: Vec<_> = played.moments.iter().map(|(_, session)| look(session)).collect();
    let changes: [fn(&RecordedPlay, &Events) -> Events; 7] = [
        without_pixel_ratios,
        without_mouse,
        without_hovering,
        without_idle_pads,
        on_widgets,
        typed_at_once,
        without_idle_modifiers,
    ];
    changes.iter().fold(played.events.clone(), |events, change| {
        let mut changed = change(played, &events);
        changed.sort_by_key(|(step, event)| (*step, event.rank()));
        if changed != events && looks(played, &changed).is_some_and(|seen| seen == wanted) {
            changed
        } else {
            events
        }
    })
}

/// Only a stylesheet notices how dense the display is.
fn without_pixel_ratios(_: &RecordedPlay, events: &Events) -> Events {
    without(events, |event| matches!(event, InputEvent::PixelRatio(_)))
}

/// Replays a recording with other input, showing the game as it begins and after each step.
pub(super) fn replay(
    played: &RecordedPlay,
    events: &Events,
    mut look: impl FnMut(u64, &mut Session),
) {
    let mut session = played.start.clone();
    look(0, &mut session);
    session.replay(events, 0..played.moments.last().map_or(0, |moment| moment.0), look);
}

/// The id, or else the name, of the widget that a press at a pixel would reach, and its middle.
pub(super) fn widget_at(session: &Session, pixel: Vec2) -> Option<(String, Vec2)> {
    let (world, entity) = (session.world(), session.widget_at(pixel)?);
    let name = world.scene_id(entity).or(world.name(entity))?;
    let middle = session
        .aim(name, [0.5; 2])
        .ok()
        .filter(|pixel| session.widget_at(*pixel) == Some(entity))?;
    Some((name.to_owned(), middle))
}

fn look(session: &Session) -> Look {
    let drawn = draw(&mut Drawer::default(), session)
        .ok()
        .map(|list| (list.drawn_quads().collect(), list.drawn_meshes().cloned().collect()));
    (session.trail_hash(), drawn)
}

/// There are none if a scenario could not give this input.
fn looks(played: &RecordedPlay, events: &Events) -> Option<Vec<Look>> {
    let (mut session, mut events, mut step) = (played.start.clone(), events.iter().peekable(), 0);
    let look_at = |(moment, _): &(u64, Session)| {
        for step in std::mem::replace(&mut step, *moment)..*moment {
            while let Some((_, event)) = events.next_if(|next| next.0 == step) {
                check_input(&session, event).and_then(|()| session.feed(event)).ok()?;
            }
            session.step();
            session.take_output();
        }
        Some(look(&session))
    };
    played.moments.iter().map(look_at).collect()
}

fn without(events: &Events, mut is_dropped: impl FnMut(&InputEvent) -> bool) -> Events {
    events.iter().filter(|(_, event)| !is_dropped(event)).cloned().collect()
}

fn without_mouse(_: &RecordedPlay, events: &Events) -> Events {
    without(events, |event| {
        matches!(
            event,
            InputEvent::Pointer(_)
                | InputEvent::Wheel(_)
                | InputEvent::Control(Control::Mouse(_), _)
        )
    })
}

fn without_idle_pads(_: &RecordedPlay, events: &Events) -> Events {
    without(events, |event| {
        matches!(event, InputEvent::PadAxis(..) | InputEvent::PadConnected(_, true))
    })
}

/// Shift is held for capitals, and Alt or Super for leaving the window.
fn without_idle_modifiers(_: &RecordedPlay, events: &Events) -> Events {
    without(
        events,
        |event| matches!(event, InputEvent::Control(Control::Key(key), _) if *key >= Key::ShiftLeft),
    )
}

/// With no button down, the mouse goes straight to where it is next needed: at a press, a turn of
/// its wheel or a check.
fn without_hovering(played: &RecordedPlay, events: &Events) -> Events {
    let (mut kept, mut buttons, mut latest) = (Events::new(), 0_u32, None::<(u64, InputEvent)>);
    let mut checks = played.moments.iter().map(|moment| moment.0).peekable();
    for (step, event) in events {
        while checks.next_if(|check| check <= step).is_some() {
            kept.extend(latest.take());
        }
        match event {
            InputEvent::Pointer(_) if buttons == 0 => {
                latest = Some((*step, event.clone()));
                continue;
            }
            InputEvent::Control(Control::Mouse(_), false) => buttons = buttons.saturating_sub(1),
            InputEvent::Control(Control::Mouse(_), true) | InputEvent::Wheel(_) => {
                buttons += u32::from(matches!(event, InputEvent::Control(..)));
                kept.extend(latest.take().map(|(_, event)| (*step, event)));
            }
            InputEvent::PointerLocked(_) => kept.extend(latest.take()),
            _ => {}
        }
        kept.push((*step, event.clone()));
    }
    kept.extend(latest);
    kept
}

/// A press that stays on one widget, other than a slider, becomes the briefest press on its middle.
fn on_widgets(played: &RecordedPlay, events: &Events) -> Events {
    let is_start = |event: &InputEvent| {
        matches!(
            event,
            InputEvent::Control(Control::Mouse(MouseButton::Left), true)
                | InputEvent::Touch(1, Touch::At(_))
        )
    };
    let mut aims = BTreeMap::new();
    replay(played, events, |step, session| {
        let own = events.partition_point(|event| event.0 < step)
            ..events.partition_point(|event| event.0 <= step);
        let pointer = &session.sim().input.pointer;
        for at in own.clone().filter(|&at| {
            is_start(&events[at].1) && pointer.fingers().next().is_none() && !pointer.is_locked()
        }) {
            let moved = events[own.clone()].iter().find_map(|event| {
                if let InputEvent::Pointer(to) = event.1 { Some(to) } else { None }
            });
            let pixel = if let InputEvent::Touch(_, Touch::At(pixel)) = events[at].1 {
                Some(pixel)
            } else {
                moved.unwrap_or(pointer.mouse())
            };
            let is_plain = |pixel: &Vec2| {
                session
                    .widget_at(*pixel)
                    .is_some_and(|widget| session.world().get::<UiSlider>(widget).is_none())
            };
            let slop = session.sim().viewport.height() as f32 / 50.0;
            aims.extend(
                pixel
                    .filter(is_plain)
                    .and_then(|pixel| Some((at, (pixel, widget_at(session, pixel)?.1, slop)))),
            );
        }
    });
    let mut changed: Vec<_> = events.iter().cloned().map(|event| vec![event]).collect();
    for (start, (pixel, middle, slop)) in aims {
        let is_touch = matches!(events[start].1, InputEvent::Touch(..));
        let place = |event: &InputEvent| match *event {
            InputEvent::Touch(1, Touch::At(at)) if is_touch => Some(at),
            InputEvent::Pointer(at) if !is_touch => Some(at.unwrap_or(Vec2::INFINITY)),
            _ => None,
        };
        let end = if is_touch {
            InputEvent::Touch(1, Touch::Lifted)
        } else {
            InputEvent::Control(Control::Mouse(MouseButton::Left), false)
        };
        let Some(last) = (start..events.len()).find(|&at| events[at].1 == end) else { continue };
        let during = events.partition_point(|event| event.0 < events[start].0)..last;
        if events[during.clone()]
            .iter()
            .filter_map(|event| place(&event.1))
            .all(|point| point.distance(pixel) <= slop)
        {
            for at in during.filter(|&at| place(&events[at].1).is_some()) {
                changed[at].clear();
            }
            let press = if is_touch {
                vec![InputEvent::Touch(1, Touch::At(middle))]
            } else {
                vec![InputEvent::Pointer(Some(middle)), events[start].1.clone()]
            };
            changed[start] = press
                .into_iter()
                .map(|event| (events[last].0.saturating_sub(1).max(events[start].0), event))
                .collect();
        }
    }
    changed.concat()
}

/// Letters that follow one another, with no key between them but Shift, are typed together.
fn typed_at_once(played: &RecordedPlay, events: &Events) -> Events {
    let (mut merged, mut open) = (Events::new(), None::<usize>);
    for (step, event) in events {
        let is_shift =
            matches!(event, InputEvent::Control(Control::Key(Key::ShiftLeft | Key::ShiftRight), _));
        match (event, open.map(|at| &mut merged[at])) {
            (InputEvent::Text(more), Some((from, InputEvent::Text(text))))
                if !played.moments.iter().any(|moment| (*from + 1..=*step).contains(&moment.0)) =>
            {
                *text = format!("{text}{more}").into();
            }
            _ => {
                open = matches!(event, InputEvent::Text(_))
                    .then_some(merged.len())
                    .or(open.filter(|_| is_shift));
                merged.push((*step, event.clone()));
            }
        }
    }
    merged
}
