//! Finding how entities and the camera have moved, turned or changed scale.

use glam::{DVec2, DVec3, Vec3};
use gullin_world::Transform;
use gullin_world::components::Appearance;

use super::{Comparison, Pair};
use crate::explain::Change;
use crate::explain::area::Area;
use crate::explain::causes::field_of;
use crate::explain::pose_text::{pixels, scale_text, turn_text, units, view_text};
use crate::explain::sketch::{Entity, View};

/// The least move that counts, in pixels. A smaller one cannot move an edge past a sample.
const LEAST_MOVE: f64 = 1e-4;

impl<'a> Comparison<'a> {
    /// The changes in the position, rotation and scale of the entity and of its ancestors.
    pub(super) fn pose_changes(&self, pair: Pair<'a>) -> Vec<Change> {
        let lineage = self
            .now
            .lineage(pair.id)
            .filter(|_| !pair.kind.is_everywhere() && pair.kind != Appearance::Flecks);
        let both = lineage
            .filter_map(|id| Some((id, self.then.entities.get(id)?, self.now.entities.get(id)?)));
        both.filter_map(|(id, old, new)| {
            let by = match &self.now.view {
                Some(view) if !pair.kind.is_on_overlay() => {
                    view.project(placed(new, new.at)) - view.project(placed(new, old.at))
                }
                _ => {
                    (Vec3::from(new.at) - Vec3::from(old.at)).truncate().as_dvec2()
                        * DVec2::new(0.5, -0.5)
                        * f64::from(self.now.size[1])
                }
            };
            // On the overlay, scale is a size, and is not passed down.
            let is_scaled = old.scale != new.scale && (id == pair.id || !pair.kind.is_on_overlay());
            let scales = [old, new].map(scale_text);
            // Much that is in three dimensions has no one place in the frame, or none at all.
            let is_tilted = self.now.view.as_ref().is_some_and(View::is_tilted);
            let moved = if matches!(pair.kind, Appearance::Mesh | Appearance::Light3d)
                || pair.kind == Appearance::Volume && is_tilted
            {
                let by = placed(new, new.at) - placed(new, old.at);
                (old.at != new.at).then(|| format!("moved by {}", units(by)))
            } else {
                (by.length() > LEAST_MOVE).then(|| format!("moved {} px", pixels(by)))
            };
            let phrases = [
                (old.parent != new.parent).then(|| {
                    (
                        "changed parent",
                        format!("went under {}", new.parent.as_deref().unwrap_or("the root")),
                    )
                }),
                moved.map(|phrase| ("moved", phrase)),
                (old.rotation != new.rotation).then(|| ("turned", turn_text(old, new))),
                is_scaled.then(|| ("changed scale", format!("scale {}", scales.join(" -> ")))),
            ];
            let (sorts, phrases): (Vec<_>, Vec<_>) = phrases.into_iter().flatten().unzip();
            let has_depth = self.now.view.as_ref().is_some_and(|view| view.perspective);
            match sorts.first() {
                Some(sort) => {
                    let fields = sorts
                        .iter()
                        .map(|sort| field_of(sort).to_owned())
                        .zip(phrases.iter().cloned());
                    Some(Change {
                        fields: fields.collect(),
                        ..Change::new(id, *sort, phrases.join(", "))
                    })
                }
                None => (has_depth && old.at != new.at)
                    .then(|| Change::new(id, "moved", format!("z {} -> {}", old.at[2], new.at[2]))),
            }
        })
        .collect()
    }

    pub(super) fn camera_change(&self) -> Option<Change> {
        let (then, now) = (self.then.view.as_ref()?, self.now.view.as_ref()?);
        let by = |view: &View| view.project(now.to_world.translation.with_z(0.0));
        let is_lens_same = (then.scale, then.perspective) == (now.scale, now.perspective);
        let has_moved_in_3d =
            (then.is_tilted() || now.is_tilted()) && then.to_world != now.to_world;
        if (!is_lens_same || has_moved_in_3d)
            && let Some(change) = self.pair(&now.camera, Appearance::Camera).field_change()
        {
            return Some(change);
        }
        let phrase = match by(then) - by(now) {
            _ if !is_lens_same => "zoomed".to_owned(),
            _ if has_moved_in_3d => view_text(&then.to_world, &now.to_world),
            _ if then.to_world.matrix3 != now.to_world.matrix3 => "turned".to_owned(),
            by if by.length() > LEAST_MOVE => format!("moved {} px", pixels(by)),
            _ if now.perspective && then.to_world != now.to_world => "moved in depth".to_owned(),
            _ => return None,
        };
        Some(Change {
            subject: "the camera".to_owned(),
            ..Change::new(&now.camera, "cameras", phrase)
        })
    }

    /// What could have put something beyond the camera's near or far limit, or brought it back.
    pub(super) fn depth_change(&self, pair: Pair<'_>) -> Option<Change> {
        let (then, now) = (self.then.view.as_ref()?, self.now.view.as_ref()?);
        let own = pair.entities[0]
            .zip(pair.entities[1])
            .map(|(old, new)| (pair.id, [old.at[2], new.at[2]]));
        let camera =
            (now.camera.as_str(), [then, now].map(|view| view.to_world.translation.z as f32));
        let (id, [old, new]) =
            own.into_iter().chain([camera]).find(|(_, [old, new])| old != new)?;
        Some(Change::new(id, "moved", format!("z {old} -> {new}")))
            .filter(|_| !pair.kind.is_on_overlay())
    }

    /// Whether what one frame drew would be out of the other's sight.
    pub(super) fn would_be_unseen(&self, pair: Pair<'_>, when: usize) -> bool {
        let (Some(draw), Some(entity), Some(then), Some(now)) =
            (pair.draws[when], pair.entities[1], &self.then.view, &self.now.view)
        else {
            return true;
        };
        let (origin, [own, other]) =
            (placed(entity, entity.at), if when == 0 { [then, now] } else { [now, then] });
        let middle = DVec2::from(self.now.size.map(f64::from)) / 2.0;
        let moved = |corner: DVec2| {
            (corner - middle - own.project(origin)) * other.scale / own.scale
                + other.project(origin)
                + middle
        };
        own.perspective
            || other.perspective
            || Area::around(draw.area.corners().map(moved), self.now.size).is_none()
    }
}

impl View {
    /// Whether it looks another way than along the world's Z.
    fn is_tilted(&self) -> bool {
        self.to_world.matrix3.z_axis.truncate() != DVec2::ZERO
    }
}

/// Where an entity of the new frame would be in the world, at a position of its own.
fn placed(entity: &Entity, at: [f32; 3]) -> DVec3 {
    entity
        .space
        .apply_to(&Transform { position: at.into(), ..Transform::IDENTITY })
        .position
        .as_dvec3()
}
