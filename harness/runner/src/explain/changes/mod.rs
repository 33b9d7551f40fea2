//! Finding a cause for each draw that is not as it was.

mod pair;
mod poses;

use std::collections::{BTreeMap, BTreeSet};

use gullin_world::FileKind;
use gullin_world::components::Appearance;

use super::Change;
use super::area::Area;
use super::sketch::{Entity, Sketch};
use super::styles::Restyled;
use pair::Pair;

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
            if let Some(change) = own {
                self.add(change, &[Area::whole(self.now.size)]);
            }
            return;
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
        if pair.has_changed() {
            causes.extend(self.last_resort(pair, is_explained));
        }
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
}

fn edited(id: &str) -> Change {
    Change::new(id, id, "changed")
}
