//! `Pointer`, `Touch`, `Stick` and `Gesture`.

use glam::{DVec2, DVec3, Vec2};
use gullin_decay::{Api, Fault, Scope};
use gullin_sim::{Gestures, MouseButton};

use super::input::{SWITCH_READINGS, gathered};
use super::support::{Text, refusal};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>, input: Scope) {
    let doc = "The first finger, or else the mouse. Places are physical pixels from the top left, and are 0 while it is not `inside`.";
    gathered(api, input, "Pointer", doc, pointer);
    gathered(
        api,
        input,
        "Touch",
        "The fingers that are down, from 0 in the order they landed.",
        touch,
    );
    let doc = "A joystick made of the first finger to land clear of any widget. Right and down are positive.";
    gathered(api, input, "Stick", doc, stick);
    let doc = "What a press means, by finger or by mouse. Places are pixels, and are 0 when there is no such gesture.";
    gathered(api, input, "Gesture", doc, gesture);
}

/// Declares the two numbers of a vector.
fn axes(
    api: &mut Api<Game>,
    scope: Scope,
    names: [&'static str; 2],
    doc: &'static str,
    read: fn(&Game) -> DVec2,
) {
    for (axis, name) in names.into_iter().enumerate() {
        api.reading(scope, name, doc, move |game, ()| Ok(read(game)[axis]));
    }
}

fn pointer(api: &mut Api<Game>, scope: Scope) {
    let pixel = |game: &Game| game.sim.input.pointer.position().unwrap_or_default().as_dvec2();
    let overlay = |game: &Game| {
        game.sim
            .input
            .pointer
            .position()
            .map_or(DVec2::ZERO, |pixel| game.sim.screen().to_overlay(pixel))
    };
    axes(api, scope, ["x", "y"], "In pixels.", pixel);
    api.reading(scope, "position", "Both.", move |game, ()| Ok(pixel(game).to_array()));
    axes(
        api,
        scope,
        ["overlay_x", "overlay_y"],
        "In the overlay's units, with up positive.",
        overlay,
    );
    api.reading(scope, "overlay", "Both.", move |game, ()| Ok(overlay(game).to_array()));
    api.reading(
        scope,
        "inside",
        "Whether the mouse is in the frame, or a finger is on it.",
        |game, ()| Ok(game.sim.input.pointer.position().is_some()),
    );
    api.reading(
        scope,
        "over_ui",
        "Whether it is on a widget, or in a press that began on one.",
        |game, ()| Ok(game.sim.ui.has_pointer),
    );
    api.reading(scope, "delta", "How far the mouse has moved since the last step.", |game, ()| {
        Ok(game.sim.input.pointer.delta().as_dvec2().to_array())
    });
    api.reading(scope, "locked", "Whether the window has captured the mouse.", |game, ()| {
        Ok(game.sim.input.pointer.is_locked())
    });
    let rays = [
        ("ray_origin", "Where its line of sight crosses the camera's near plane."),
        ("ray_direction", "Of length 1, or zero with no pointer or no camera."),
    ];
    for (at, (name, doc)) in rays.into_iter().enumerate() {
        api.reading(scope, name, doc, move |game, ()| {
            let ray = game
                .sim
                .input
                .pointer
                .position()
                .map(|pixel| gullin_draw::ray(&game.world, &game.sim, pixel.as_dvec2()));
            Ok(ray.and_then(|ray| ray.ok()?).map_or(DVec3::ZERO, |ray| ray[at]).to_array())
        });
    }
    let signatures = ["is_down(button)", "just_pressed(button)", "just_released(button)"];
    for (signature, (doc, read)) in signatures.into_iter().zip(SWITCH_READINGS) {
        api.query(scope, signature, doc, move |game, (name,): (Text,)| {
            let button = mouse_button_named(&name).map_err(refusal)?;
            Ok(read(game.sim.input.pointer.button(button)))
        });
    }
    for (signature, doc, wanted) in [
        ("lock()", "Asks the window to capture the mouse.", true),
        ("unlock()", "Asks it to let go.", false),
    ] {
        api.command(scope, signature, doc, move |game, ()| {
            game.caller.wants_lock = Some(wanted);
            Ok(())
        });
    }
}

fn touch(api: &mut Api<Game>, scope: Scope) {
    api.reading(scope, "count", "How many.", |game, ()| {
        Ok(game.sim.input.pointer.fingers().count() as f64)
    });
    for (axis, signature) in ["x(index)", "y(index)"].into_iter().enumerate() {
        api.query(
            scope,
            signature,
            "In pixels. A finger that is not down is an error.",
            move |game, (index,): (f64,)| {
                let fingers = || game.sim.input.pointer.fingers();
                let found = fingers().zip(0..).find(|(_, at)| f64::from(*at) == index);
                found.map(|((_, place), _)| f64::from(place[axis])).ok_or_else(|| {
                    Fault::host(format!(
                        "there is no finger {index}, because `Touch.count` is {}",
                        fingers().count()
                    ))
                })
            },
        );
    }
}

fn stick(api: &mut Api<Game>, scope: Scope) {
    let push = |game: &Game| gestures(game).stick.unwrap_or_default()[1].as_dvec2();
    axes(api, scope, ["x", "y"], "From -1 to 1.", push);
    api.reading(scope, "direction", "Both. It is no longer than 1.", move |game, ()| {
        Ok(push(game).to_array())
    });
    api.reading(
        scope,
        "held",
        "Whether a finger has it, even within the dead zone.",
        |game, ()| Ok(gestures(game).stick.is_some()),
    );
    axes(api, scope, ["anchor_x", "anchor_y"], "Where that landed, in pixels.", |game| {
        gestures(game).stick.unwrap_or_default()[0].as_dvec2()
    });
    let doc =
        "Where that landed, in the overlay's units, with up positive. It is zero while none has.";
    api.reading(scope, "anchor", doc, |game, ()| {
        let anchor = gestures(game).stick.map(|[anchor, _]| game.sim.screen().to_overlay(anchor));
        Ok(anchor.unwrap_or_default().to_array())
    });
}

fn gesture(api: &mut Api<Game>, scope: Scope) {
    let mut declare =
        |name, doc, names: [&'static str; 2], of_numbers, read: fn(&Gestures) -> Option<Vec2>| {
            api.reading(scope, name, doc, move |game, ()| Ok(read(gestures(game)).is_some()));
            for (axis, name) in names.into_iter().enumerate() {
                api.reading(scope, name, of_numbers, move |game, ()| {
                    Ok(f64::from(read(gestures(game)).unwrap_or_default()[axis]))
                });
            }
        };
    declare(
        "tapped",
        "True for the step in which a short, still press ends.",
        ["tap_x", "tap_y"],
        "Where.",
        |gestures| gestures.tap,
    );
    declare(
        "held",
        "True for the step in which a still press becomes a hold.",
        ["hold_x", "hold_y"],
        "Where.",
        |gestures| gestures.hold,
    );
    declare(
        "dragging",
        "Whether a press has wandered.",
        ["drag_x", "drag_y"],
        "How far it has moved in this step.",
        |gestures| gestures.drag,
    );
    api.reading(scope, "pinching", "Whether two fingers are down.", |game, ()| {
        Ok(gestures(game).pinch.is_some())
    });
    api.reading(
        scope,
        "pinch",
        "The ratio by which they have spread in this step, or 1.",
        |game, ()| Ok(f64::from(gestures(game).pinch.unwrap_or(1.0))),
    );
}

fn gestures(game: &Game) -> &Gestures {
    &game.sim.input.gestures
}

pub(crate) fn mouse_button_named(name: &str) -> Result<MouseButton, gullin_world::Problem> {
    match &*name.to_ascii_lowercase() {
        "primary" => Ok(MouseButton::Left),
        "secondary" => Ok(MouseButton::Right),
        _ => MouseButton::from_name(name),
    }
}
