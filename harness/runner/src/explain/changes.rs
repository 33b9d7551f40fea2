//! Finding a cause for each draw that is not as it was.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3, Vec3};
use gullin_scenario::snapshot::spell;
use gullin_session::Observed;
use gullin_world::FileKind;
use gullin_world::Transform;
use gullin_world::components::Appearance;

use super::Change;
use super::area::Area;
use super::causes::field_of;
use super::pose_text::{pixels, scale_text, turn_text, units, view_text};
use super::shown_field::ShownField;
use super::sketch::{Draw, Entity, Sketch, View};
use super::styles::Restyled;

/// The least move that counts, in pixels. A smaller one cannot move an edge past a sample.
const LEAST_MOVE: f64 = 1e-4;

pub(super) struct Found {
    pub(super) changes: Vec<Change>,
    /// The entities that are drawn somewhere else, other than because of the camera.
    pub(super) moved: BTreeSet<String>,
    /// Whether one of the changes makes it impossible to rule out another.
    pub(super) may_hide_more: bool,
}

struct Comparison<'a> {
    then: &'a Sketch,
    now: &'a Sketch,
    files: &'a BTreeSet<&'a str>,
    camera: Option<Change>,
    restyled: Restyled<'a>,
    /// The changes found so far, keyed by cause, sort and phrase.
    changes: BTreeMap<[String; 3], Change>,
    moved: BTreeSet<String>,
}

/// One component's draw, in at least one of the two frames.
#[derive(Clone, Copy)]
struct Pair<'a> {
    id: &'a str,
    kind: Appearance,
    entities: [Option<&'a Entity>; 2],
    draws: [Option<&'a Draw>; 2],
}

/// Finds the changes between two sketches. `files` are the ids of the assets that have been edited.
pub(super) fn between([then, now]: [&Sketch; 2], files: &BTreeSet<&str>) -> Found {
    let mut comparison = Comparison {
        then,
        now,
        files,
        camera: None,
        restyled: Restyled::between(then, now),
        changes: BTreeMap::new(),
        moved: BTreeSet::new(),
    };
    comparison.camera = comparison.camera_change();
    let drawn = [then, now]
        .into_iter()
        .flat_map(|sketch| &sketch.entities)
        .flat_map(|(id, entity)| entity.draws.keys().map(move |&kind| (id, kind)));
    for (id, kind) in drawn.collect::<BTreeSet<_>>() {
        let pair = comparison.pair(id, kind);
        comparison.blame_art(pair);
        comparison.blame_draw(pair);
    }
    // A moved camera brings into sight things that no record holds. It also moves flecks, which
    // leave no other trace.
    let may_hide_more = comparison.camera.is_some();
    Found {
        changes: comparison.changes.into_values().collect(),
        moved: comparison.moved,
        may_hide_more,
    }
}

impl<'a> Comparison<'a> {
    fn pair(&self, id: &'a str, kind: Appearance) -> Pair<'a> {
        let entities = [self.then, self.now].map(|sketch| sketch.entities.get(id));
        Pair { id, kind, entities, draws: entities.map(|entity| entity?.draws.get(&kind)) }
    }

    fn add(&mut self, mut change: Change, areas: &[Area]) {
        let own = std::mem::take(&mut change.areas);
        let key = [&change.cause, &change.sort, &change.phrase].map(String::clone);
        self.changes.entry(key).or_insert(change).areas.extend(own.iter().chain(areas));
    }

    /// Blames a changed texture for the items that show a changed part of it, and for no others.
    fn blame_art(&mut self, pair: Pair<'_>) {
        for item in pair.draws[1].iter().flat_map(|draw| &draw.items) {
            for (id, mark) in &item.art {
                if self.has_new_art(id) && self.then.art[&**id].parts.binary_search(mark).is_err() {
                    self.add(edited(id), &[item.area]);
                }
            }
        }
    }

    fn has_new_art(&self, id: &str) -> bool {
        self.then.art.get(id).zip(self.now.art.get(id)).is_some_and(|(a, b)| a.whole != b.whole)
    }

    fn blame_draw(&mut self, pair: Pair<'a>) {
        if pair.kind == Appearance::Camera {
            let own = self
                .camera
                .clone()
                .or_else(|| pair.has_changed().then(|| pair.field_change()).flatten());
            return own
                .into_iter()
                .for_each(|change| self.add(change, &[Area::whole(self.now.size)]));
        }
        let cells = pair
            .entities
            .map(|entity| entity?.cells.as_ref().filter(|cells| cells.kind == pair.kind));
        // Under another camera, even what is drawn as it was may have changed.
        if !pair.has_changed() && self.camera.is_none() {
            return;
        }
        let areas = pair.areas();
        let mut causes: Vec<_> =
            pair.field_change().into_iter().chain(self.edited_files(pair)).collect();
        let poses = self.pose_changes(pair);
        if !poses.is_empty() {
            self.moved.insert(pair.id.to_owned());
        }
        causes.extend(poses);
        let [old, new] = pair.draws.map(|draw| draw.map(|draw| draw.area));
        self.restyled.blame(pair.id, old != new, &mut causes);
        let mut is_explained = !causes.is_empty();
        if let [Some(then), Some(now)] = cells
            && let Some(change) = then.change(now, pair.id, pair.draws[1], &areas)
        {
            let shadows = self.pair(pair.id, Appearance::Occluder).areas();
            self.add(change, &shadows);
            is_explained = true;
        }
        if let [Some(then), Some(now)] = pair.entities.map(|entity| entity?.voxel_edits.as_ref())
            && let Some(change) =
                then.change(now, pair.id).filter(|_| pair.kind == Appearance::Volume)
        {
            self.add(change, &[]);
            is_explained = true;
        }
        causes.extend(pair.has_changed().then(|| self.last_resort(pair, is_explained)).flatten());
        for cause in causes {
            self.add(cause, &areas);
        }
    }

    fn last_resort(&self, pair: Pair<'_>, is_explained: bool) -> Option<Change> {
        let say = |verb: &str| Some(Change::new(pair.id, verb, verb));
        let is_panned =
            self.camera.is_some() && !pair.kind.is_on_overlay() && !pair.kind.is_everywhere();
        let is_relit = self.then.lit != self.now.lit;
        let size_of = |sketch: &Sketch, id: &str| sketch.art.get(id).map(|art| art.size);
        let mut art = pair.draws[1].iter().flat_map(|draw| &draw.items).flat_map(|item| &item.art);
        let is_resized = art
            .any(|(id, _)| self.has_new_art(id) && size_of(self.then, id) != size_of(self.now, id));
        let [old, new] = pair.draws.map(|draw| draw.map(|draw| draw.area));
        match pair.entities {
            _ if pair.kind == Appearance::Flecks && (is_explained || is_panned) => None,
            _ if pair.kind == Appearance::Flecks => {
                Some(Change { is_vague: true, ..say("threw different flecks")? })
            }
            [_, None] => say("disappeared"),
            [_, Some(entity)] if entity.is_off => say("switched off"),
            _ if is_explained || self.is_changed_by_another(pair) => None,
            _ if old.is_some() != new.is_some()
                && let Some(depth) = self.depth_change(pair) =>
            {
                Some(depth)
            }
            _ if old.is_none() && !(is_panned && self.would_be_unseen(pair, 1)) => say("appeared"),
            _ if new.is_none() && !(is_panned && self.would_be_unseen(pair, 0)) => {
                say("disappeared")
            }
            // An image of another size has other rectangles.
            _ if is_panned || is_relit || is_resized && old == new => None,
            // Depth decides what a mesh or a solid image hides.
            _ if let Some(depth) = self.depth_change(pair) => Some(depth),
            _ => Some(Change { is_vague: true, ..say("changed in a way that no field shows")? }),
        }
    }

    /// Whether a draw is a shadow that a changed light may cast, or a sprite that a changed wake may
    /// push. That light or wake then gets the blame.
    fn is_changed_by_another(&self, pair: Pair<'_>) -> bool {
        let sways = |entity: &Entity| entity.fields.contains_key("sprite.sway");
        let kind = match pair.kind {
            Appearance::Shadow => Appearance::Light,
            Appearance::Sprite if pair.entities[1].is_some_and(sways) => Appearance::Wake,
            _ => return false,
        };
        let own = pair.areas();
        let overlaps = |area: &Area| own.iter().any(|own| own.intersection(*area).is_some());
        let entities = [self.then, self.now].into_iter().flat_map(|sketch| &sketch.entities);
        entities
            .filter(|(_, entity)| entity.draws.contains_key(&kind))
            .map(|(id, _)| self.pair(id, kind))
            .any(|other| other.has_changed() && other.areas().iter().any(overlaps))
    }

    /// What could have put something beyond the camera's near or far limit, or brought it back.
    fn depth_change(&self, pair: Pair<'_>) -> Option<Change> {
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
    fn would_be_unseen(&self, pair: Pair<'_>, when: usize) -> bool {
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

    /// A change for each edited file that a draw is made from: its sheet, tile set, font, shader,
    /// model or buffer.
    fn edited_files(&self, pair: Pair<'_>) -> Vec<Change> {
        let stem = |id: &str| {
            id.trim_end_matches(".json").rsplit_once('.').map(|(stem, _)| stem.to_owned())
        };
        let is_used = |id: &&&str| {
            let mut fields = pair.entities[1].iter().flat_map(|entity| &entity.fields);
            let mut art =
                pair.draws[1].iter().flat_map(|draw| &draw.items).flat_map(|item| &item.art);
            if FileKind::of(id) == Some(FileKind::Sheet) {
                art.any(|(texture, _)| stem(texture) == stem(id))
            } else if FileKind::of(id) == Some(FileKind::Aseprite) {
                // If its pixels are the same, then it is the sheet inside it that has changed.
                !self.has_new_art(id) && art.any(|(texture, _)| **texture == ***id)
            } else {
                !self.now.art.contains_key(**id)
                    && fields.any(|(path, value)| {
                        let mut named = self.now.files_of_models.get(value).into_iter().flatten();
                        pair.is_decided_by(path)
                            && (*value == format!("{id:?}") || named.any(|file| file == **id))
                    })
            }
        };
        self.files.iter().filter(is_used).map(|id| edited(id)).collect()
    }

    /// The changes in the position, rotation and scale of the entity and of its ancestors.
    fn pose_changes(&self, pair: Pair<'a>) -> Vec<Change> {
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

    fn camera_change(&self) -> Option<Change> {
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
}

impl Pair<'_> {
    fn has_changed(&self) -> bool {
        let [then, now] = self.draws.map(|draw| draw.map(|draw| draw.mark));
        then != now
    }

    fn areas(&self) -> Vec<Area> {
        let mut areas = Vec::new();
        for area_of in [|draw: &Draw| draw.area, |draw: &Draw| draw.shadow] {
            match self.draws.map(|draw| draw.map(area_of).filter(|area| area.size() > 0)) {
                [Some(a), Some(b)] if a.intersection(b).is_some() => areas.push(a.union(b)),
                either => areas.extend(either.into_iter().flatten()),
            }
        }
        areas
    }

    fn is_decided_by(&self, path: &str) -> bool {
        ShownField::at(path).is_some_and(|field| field.appearances.contains(&self.kind))
    }

    /// One change for all the fields that differ, unless the whole component came or went.
    fn field_change(&self) -> Option<Change> {
        let [old, new] = [self.entities[0]?, self.entities[1]?];
        let has_it = |at: usize, entity: &Entity| {
            self.draws[at].is_some() || entity.fields.keys().any(|path| self.is_decided_by(path))
        };
        if matches!(self.kind, Appearance::Mesh | Appearance::Volume)
            && self.draws.iter().all(Option::is_some)
            && old.has_material != new.has_material
        {
            let phrase = if new.has_material { "gained a material" } else { "lost its material" };
            return Some(Change::new(self.id, phrase, phrase));
        }
        let paths: BTreeSet<_> = old
            .fields
            .keys()
            .chain(new.fields.keys())
            .filter(|path| self.is_decided_by(path))
            .collect();
        let differences =
            paths.into_iter().filter(|_| has_it(0, old) && has_it(1, new)).filter_map(|path| {
                let field @ ShownField { component, name, .. } = ShownField::at(path)?;
                let default = || match (component, name) {
                    ("animation", "frame") => "0".to_owned(),
                    ("animation", _) => "false".to_owned(),
                    _ => Observed::default_of(component, name)
                        .map_or("none".to_owned(), |value| spell(&value)),
                };
                let [then, now] = [old, new]
                    .map(|entity| entity.fields.get(path).cloned().unwrap_or_else(default));
                let name = field.label();
                let phrase = if then.starts_with('#') || now.starts_with('#') {
                    "changed".to_owned()
                } else {
                    format!("{then:.200} -> {now:.200}")
                };
                (then != now).then(|| (format!("{name} {phrase}"), name))
            });
        let (phrases, names): (Vec<_>, Vec<_>) = differences.unzip();
        let mut components = new
            .fields
            .keys()
            .filter_map(|path| ShownField::at(path))
            .filter(|field| !field.appearances.contains(&self.kind))
            .map(|field| field.appearances[0])
            .chain(new.draws.keys().copied());
        let is_ambiguous = components.any(|other| other != self.kind);
        let which =
            if is_ambiguous { format!(", in its {}", self.kind.name()) } else { String::new() };
        let change = Change::new(
            self.id,
            format!("changed {}", names.first()?),
            phrases.join(", ") + &which,
        );
        Some(Change { fields: names.into_iter().zip(phrases).collect(), ..change })
    }
}

impl View {
    /// Whether it looks another way than along the world's Z.
    fn is_tilted(&self) -> bool {
        self.to_world.matrix3.z_axis.truncate() != DVec2::ZERO
    }
}

fn edited(id: &str) -> Change {
    Change::new(id, id, "changed")
}

/// Where an entity of the new frame would be in the world, at a position of its own.
fn placed(entity: &Entity, at: [f32; 3]) -> DVec3 {
    entity
        .space
        .apply_to(&Transform { position: at.into(), ..Transform::IDENTITY })
        .position
        .as_dvec3()
}
