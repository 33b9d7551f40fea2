//! Recognises gestures. What a press means depends on its whole history, and not on one instant.

use glam::Vec2;
use gullin_world::components::Thresholds;
use serde::Serialize;

use super::pointer::Contact;

/// The gestures of this step. Positions and distances are in pixels.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Gestures {
    /// Where a short, still press has just ended.
    pub tap: Option<Vec2>,
    /// Where a still press has just lasted long enough to be a hold.
    pub hold: Option<Vec2>,
    /// How far a press that has wandered has moved in this step.
    pub drag: Option<Vec2>,
    /// The distance between two fingers, divided by their distance in the last step.
    pub pinch: Option<f32>,
    /// The touch stick: where the thumb landed, and its push from −1 to 1 on each axis.
    pub stick: Option<[Vec2; 2]>,
}

impl Gestures {
    /// Recognises this step's gestures. `unit` is half the frame's height, in pixels.
    pub(super) fn read(contacts: &mut [Contact], thresholds: &Thresholds, unit: f32) -> Self {
        let mut gestures = Self { stick: stick(contacts, thresholds, unit), ..Self::default() };
        let mut fingers =
            contacts.iter_mut().filter(|contact| contact.finger.is_some() && !contact.has_ended);
        if let (Some(first), Some(second)) = (fingers.next(), fingers.next()) {
            let ratio = first.at.distance(second.at) / first.previous.distance(second.previous);
            gestures.pinch = Some(if ratio.is_normal() { ratio } else { 1.0 });
            for contact in contacts.iter_mut() {
                contact.is_spent = true;
            }
            return gestures;
        }
        for contact in contacts.iter_mut().filter(|contact| !contact.is_cancelled) {
            if contact.reach > thresholds.slop * unit {
                let moved = contact.at - contact.previous;
                gestures.drag =
                    gestures.drag.or((!contact.has_ended || moved != Vec2::ZERO).then_some(moved));
            } else if contact.is_spent {
                continue;
            } else if contact.has_ended {
                gestures.tap = Some(contact.at);
            } else if (contact.steps + 1) as f32
                >= (thresholds.hold_seconds / crate::STEP_SECONDS).round()
            {
                (gestures.hold, contact.is_spent) = (Some(contact.at), true);
            }
        }
        gestures
    }
}

/// Reads the touch stick. The first finger that lands outside every widget controls it until that
/// finger is lifted.
fn stick(contacts: &mut [Contact], thresholds: &Thresholds, unit: f32) -> Option<[Vec2; 2]> {
    let is_taken = contacts.iter().any(|contact| contact.is_steering && !contact.has_ended);
    let could_steer =
        |contact: &Contact| contact.finger.is_some() && contact.steps == 0 && !contact.is_on_ui;
    let thumb = contacts.iter_mut().find(|contact| {
        !contact.has_ended && if is_taken { contact.is_steering } else { could_steer(contact) }
    })?;
    thumb.is_steering = true;
    let pull = (thumb.at - thumb.start) / (thresholds.stick_radius * unit);
    Some([thumb.start, beyond_dead_zone(pull, thresholds.stick_dead_zone)])
}

/// Applies a round dead zone to a stick's push. The result rises from 0 at the edge of the zone to
/// a length of 1.
pub(super) fn beyond_dead_zone(push: Vec2, zone: f32) -> Vec2 {
    push.normalize_or_zero() * ((push.length() - zone) / (1.0 - zone)).clamp(0.0, 1.0) + 0.0
}
