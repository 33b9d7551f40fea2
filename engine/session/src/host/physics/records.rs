//! The structs that physics gives to scripts. Each is a copy.

use glam::DVec2;
use gullin_sim::physics::{Contact, Hit, Motion};
use gullin_world::EntityId;

use crate::host::records::{records, results};

pub(super) struct MaybeHit(pub(super) Option<Hit>);
pub(super) struct Contacts(pub(super) Vec<Contact>);
pub(super) struct LastMotion(pub(super) Option<Motion>);

records! {
    Hit as "RayHit2d", |hit| {
        entity: Option<EntityId> = Some(hit.entity),
        point: DVec2 = hit.point,
        normal: DVec2 = hit.normal,
        distance: f64 = hit.distance,
    }
    Contact as "Contact2d", |contact| {
        entity: Option<EntityId> = Some(contact.entity),
        point: DVec2 = contact.point.as_dvec2(),
        normal: DVec2 = contact.normal.as_dvec2(),
        normal_impulse: f64 = contact.normal_impulse.into(),
        tangent_impulse: f64 = contact.tangent_impulse.into(),
        force: DVec2 = ((contact.normal * contact.normal_impulse + contact.normal.perp() * contact.tangent_impulse) / contact.seconds).as_dvec2(),
        piece: Arc<str> = contact.piece.clone().unwrap_or_default(),
        other_piece: Arc<str> = contact.other_piece.clone().unwrap_or_default(),
    }
    Motion as "CharacterMotion2d", |motion| {
        translation: DVec2 = motion.translation(),
        slide_translation: DVec2 = motion.slide.translation,
        step_translation: DVec2 = motion.step,
        snap_translation: DVec2 = motion.snap,
        remaining: DVec2 = motion.slide.remaining,
        collisions: Vec<Hit> = motion.slide.collisions,
        started_penetrating: bool = motion.slide.started_penetrating,
        iteration_limit_reached: bool = motion.slide.iteration_limit_reached,
        grounded: bool = motion.grounded,
        ground: Option<Hit> = motion.ground,
        ground_walkable: bool = motion.ground_walkable,
        ground_started_penetrating: bool = motion.ground_started_penetrating,
        platform: Option<EntityId> = motion.platform,
        carry_requested: DVec2 = motion.carry_requested,
        carry_translation: DVec2 = motion.carry.translation,
        carry_collisions: Vec<Hit> = motion.carry.collisions,
        carry_started_penetrating: bool = motion.carry.started_penetrating,
        carry_iteration_limit_reached: bool = motion.carry.iteration_limit_reached,
    }
}

// A cast's type is not optional, although it may be null, so that its fields can be read directly.
results! {
    MaybeHit as Hit;
    Contacts as Vec<Contact>;
    LastMotion as Option<Motion>;
}
