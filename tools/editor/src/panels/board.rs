//! The project's scenes, joined by the calls in their scripts that go from one to another.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Button, Pos2, Rect, ScrollArea, Ui, vec2};
use gullin_world::{AssetId, FileKind, SceneDocument};

use super::Cached;
use crate::project::Project;
use crate::theme;
use crate::workspace::Workspace;

const CARD: egui::Vec2 = vec2(150.0, 34.0);
const SPACING: egui::Vec2 = vec2(220.0, 60.0);

#[derive(Default)]
pub(super) struct Board {
    cards: Cached<u64, Vec<Card>>,
}

struct Card {
    scene: AssetId,
    /// The positions among the cards of the scenes that it can go to.
    exits: Vec<usize>,
    /// How many changes of scene it is from the main one.
    column: usize,
}

impl Board {
    pub(super) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let cards = self.cards.get(workspace.project.revision, || cards(&workspace.project));
        theme::hint(
            ui,
            "An arrow is a call to Scene.go or Scene.restart with a name in quotes, in a script that the scene or its prefabs use. Click a scene to open it.",
        );
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let (origin, mut heights) =
                (ui.cursor().min + vec2(8.0, 8.0), BTreeMap::<usize, f32>::new());
            let mut place = |card: &Card| {
                let row = heights.entry(card.column).and_modify(|row| *row += 1.0).or_default();
                Rect::from_min_size(origin + vec2(card.column as f32, *row) * SPACING, CARD)
            };
            let rects: Vec<_> = cards.iter().map(&mut place).collect();
            for (card, rect) in cards.iter().zip(&rects) {
                for other in
                    card.exits.iter().map(|&exit| rects[exit]).filter(|other| other != rect)
                {
                    let (from, to) =
                        (edge_toward(*rect, other.center()), edge_toward(other, rect.center()));
                    // Arrows in opposite directions lie side by side.
                    let (way, stroke) = ((to - from).normalized(), (1.5, theme::ACCENT));
                    let [from, to] = [from, to].map(|end| end + way.rot90() * 4.0);
                    ui.painter().line_segment([from, to], stroke);
                    ui.painter().arrow(to - way * 30.0, way * 30.0, stroke);
                }
            }
            for (card, rect) in cards.iter().zip(rects) {
                let exits: Vec<_> =
                    card.exits.iter().map(|&exit| cards[exit].scene.file_name()).collect();
                let words = format!(
                    "{} leads to {}",
                    card.scene.file_name(),
                    if exits.is_empty() { "no other scene".to_owned() } else { exits.join(", ") }
                );
                if ui
                    .put(rect, Button::new(card.scene.file_name()).truncate())
                    .accessible_name(&words)
                    .on_hover_text(words)
                    .clicked()
                {
                    workspace.open_file(&workspace.project.path_of(&card.scene));
                }
            }
        });
    }
}

/// Where the line from a card's middle to a point leaves the card.
fn edge_toward(card: Rect, point: Pos2) -> Pos2 {
    let way = point - card.center();
    card.center() + way * ((card.size() / 2.0 + vec2(4.0, 4.0)) / way.abs()).min_elem()
}

fn cards(project: &Project) -> Vec<Card> {
    let scenes: Vec<_> = project.files_of(FileKind::Scene).collect();
    let card = |scene: &&AssetId| {
        let names = destinations(project, scene);
        let is_exit = |&position: &usize| {
            names.iter().any(|name| SceneDocument::names_agree(name, scenes[position].file_name()))
        };
        Card {
            scene: (*scene).clone(),
            exits: (0..scenes.len()).filter(is_exit).collect(),
            column: usize::MAX,
        }
    };
    let mut cards: Vec<_> = scenes.iter().map(card).collect();
    let main = scenes.iter().position(|scene| {
        Some(project.path_of(scene)) == project.main_scene.as_deref().map(gullin_disk::absolute)
    });
    for first in main.into_iter().chain(0..cards.len()) {
        let mut waiting = std::collections::VecDeque::from([(first, 0)]);
        while let Some((position, column)) = waiting.pop_front() {
            if cards[position].column == usize::MAX {
                cards[position].column = column;
                waiting.extend(cards[position].exits.iter().map(|&exit| (exit, column + 1)));
            }
        }
    }
    cards
}

/// The names that are given to `Scene.go` and `Scene.restart` in the scripts that a scene runs.
fn destinations(project: &Project, scene: &AssetId) -> BTreeSet<String> {
    let (mut seen, mut waiting, mut texts) =
        (BTreeSet::new(), vec![scene.clone()], BTreeSet::new());
    while let Some(id) = waiting.pop() {
        let named =
            project.assets.text(&id).iter().flat_map(gullin_project::texts_of).collect::<Vec<_>>();
        let prefabs = named
            .iter()
            .filter_map(|text| AssetId::new(text).ok())
            .filter(|id| id.kind() == Some(FileKind::Prefab));
        waiting.extend(prefabs.filter(|prefab| seen.insert(prefab.clone())));
        texts.extend(named);
    }
    let mut names = BTreeSet::new();
    for (id, file, literals) in
        project.code.game_scripts().filter(|(id, ..)| texts.contains(id.as_str()))
    {
        let declared: Vec<_> = project
            .code
            .scripts_in(id.as_str())
            .filter_map(|script| {
                Some((file.text().find(&format!("script {} ", script.name()))?, script.name()))
            })
            .collect();
        for literal in literals {
            let start = literal.span.range().start;
            let call = file.text()[..start].trim_end().trim_end_matches('(').trim_end();
            // A call outside every script is in a function that any of them may use.
            let owner = declared.iter().filter(|(at, _)| *at < start).max().map(|(_, name)| *name);
            if (call.ends_with("Scene.go") || call.ends_with("Scene.restart"))
                && owner.is_none_or(|name| texts.contains(name))
            {
                names.insert(literal.text.to_string());
            }
        }
    }
    names
}
