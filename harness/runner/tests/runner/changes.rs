//! Seeded single changes to the sample games, and whether the first line names each.

use std::fs;
use std::path::{Path, PathBuf};

use gullin_golden::{read_png, write_png};
use gullin_runner::{Gpu, Mode, Runner, Suite, Verdict};
use gullin_sim::Rng;
use serde_json::{Value, json};

use crate::fixture::copy_sample;

crate::tests![the_first_line_names_the_true_cause_of_28_in_30_generated_changes];

/// Each game, with play that leads to a busy frame.
const GAMES: [(&str, &str); 3] = [
    ("meadow", "hold = 'ArrowRight'\nframes = 90"),
    ("island", "hold = 'ArrowUp'\nframes = 20"),
    ("swarm", "hold = ['Space', 'ArrowUp']\nframes = 130"),
];

/// Makes a change, and says what the first line must start with and what else it must hold. It gives
/// nothing if the game has nothing of the kind.
type Alteration = fn(&mut Game, &mut Rng) -> Option<[String; 2]>;

const KINDS: [Alteration; 10] =
    [nudge, reorder, retile, reblock, relight, repaint, pan, retint, remove, reword];

struct Game {
    assets: PathBuf,
    entities: Vec<Value>,
    /// What the files that have been changed held.
    originals: Vec<(PathBuf, Vec<u8>)>,
}

fn the_first_line_names_the_true_cause_of_28_in_30_generated_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (suite, scenarios) = (Suite::at(folder.path()), folder.path().join("scenarios"));
    for (name, play) in GAMES {
        copy_sample(name, &scenarios);
        let text = format!(
            "scene = '{name}/assets/{name}.scene'\n[[step]]\n{play}\n[[step]]\ngolden = 'end'"
        );
        fs::write(scenarios.join(format!("{name}.scenario.toml")), text).unwrap();
    }
    let (files, runner) = (
        suite
            .scenarios()
            .unwrap()
            .into_iter()
            .filter(|file| !file.name().contains('/'))
            .collect::<Vec<_>>(),
        |mode| Runner::new(suite.clone(), Gpu::default(), mode, |_| String::new()),
    );
    let accepter = runner(Mode::Accept);
    for file in &files {
        assert_eq!(accepter.run(file).verdict(), Verdict::Passed);
    }
    drop(accepter);

    let (runner, mut misses) = (runner(Mode::Test), Vec::new());
    for seed in 0..30 {
        let (mut rng, kind) = (Rng::gameplay(seed), KINDS[seed as usize % KINDS.len()]);
        // A change that alters no pixel has nothing to explain, so another is drawn.
        let attempt = |_| {
            let file = &files[rng.below(3) as usize];
            let assets = scenarios.join(file.name()).join("assets");
            let scene = assets.join(format!("{}.scene", file.name()));
            let mut document: Value = serde_json::from_slice(&fs::read(&scene).unwrap()).unwrap();
            let mut game = Game {
                assets,
                entities: document["entities"].as_array().unwrap().clone(),
                originals: Vec::new(),
            };
            let truth = kind(&mut game, &mut rng)?;
            document["entities"] = game.entities.clone().into();
            game.replace(&scene, |path| fs::write(path, document.to_string()).unwrap());
            runner.forget_files();
            let outcome = runner.run(file);
            for (path, bytes) in &game.originals {
                fs::write(path, bytes).unwrap();
            }
            let failure =
                outcome.trial.failures.first().filter(|failure| failure.proposal.is_some())?;
            Some((truth, failure.headline().to_owned()))
        };
        let ([start, rest], line) =
            (0..200).find_map(attempt).expect("some change of each kind shows");
        println!("{seed:2}: {line}");
        if !(line.starts_with(&start) && line.contains(&rest)) {
            misses.push(format!("seed {seed}: `{line}`, for `{start}` `{rest}`"));
        }
    }
    println!("{} of 30 were named first", 30 - misses.len());
    assert!(misses.len() <= 2, "{misses:#?}");
}

impl Game {
    /// Any entity that has something at a JSON pointer, and its id.
    fn with(&mut self, pointer: &str, rng: &mut Rng) -> Option<(String, &mut Value)> {
        let all: Vec<_> =
            self.entities.iter_mut().filter(|entity| entity.pointer(pointer).is_some()).collect();
        any(all, rng).map(|entity| (entity["id"].as_str().unwrap().to_owned(), entity))
    }

    fn replace(&mut self, path: &Path, write: impl FnOnce(&Path)) {
        self.originals.push((path.to_owned(), fs::read(path).unwrap()));
        write(path);
    }
}

fn any<T>(all: impl IntoIterator<Item = T>, rng: &mut Rng) -> Option<T> {
    let mut all: Vec<_> = all.into_iter().collect();
    (!all.is_empty()).then(|| all.swap_remove(rng.below(all.len() as u32) as usize))
}

fn shift(entity: &mut Value, axis: usize, by: f64) -> Option<()> {
    let number = entity.pointer_mut(&format!("/transform_3d/position/{axis}"))?;
    *number = (number.as_f64()? + by).into();
    Some(())
}

fn nudge(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    let (id, entity) =
        game.with(any(["/components/sindri.sprite", "/components/sindri.ui.image"], rng)?, rng)?;
    shift(entity, rng.below(2) as usize, f64::from(1 + rng.below(8)) / 32.0)?;
    Some([format!("{id} moved ("), ") px".into()])
}

fn reorder(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    let (id, entity) = game.with("/components/sindri.sprite", rng)?;
    let (layer, way) = any([(-1, "behind"), (9, "in front of")], rng)?;
    entity["components"]["sindri.sprite"]["layer"] = layer.into();
    Some([format!("{id} now draws {way} "), String::new()])
}

fn retile(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    let (id, entity) = game.with("/components/sindri.tilemap", rng)?;
    let map = &mut entity["components"]["sindri.tilemap"];
    let (palette, columns) =
        (map["palette"].as_array()?.clone(), map["columns"].as_u64()? as usize);
    let (at, new) = (
        any(0..map["tiles"].as_array()?.len(), rng)?,
        any((0..palette.len()).map(Some).chain([None]), rng)?,
    );
    let old =
        std::mem::replace(&mut map["tiles"][at], json!(new)).as_u64().map(|tile| tile as usize);
    let [old, new] =
        [old, new].map(|tile| tile.map_or("empty", |tile| palette[tile].as_str().unwrap()));
    Some([
        format!("tile ({}, {}) of {id}: {old} -> {new}", at % columns, at / columns),
        String::new(),
    ])
}

fn reblock(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    let (id, entity) = game.with("/components/sindri.tile_volume", rng)?;
    let cells = entity["components"]["sindri.tile_volume"]["cells"].as_array_mut()?;
    let (new, cell) = (any(&*cells, rng)?["tile"].clone(), any(cells, rng)?);
    let (old, at) = (std::mem::replace(&mut cell["tile"], new.clone()), &cell["position"]);
    Some([
        format!(
            "block ({}, {}, {}) of {id}: {} -> {}",
            at[0],
            at[1],
            at[2],
            old.as_str()?,
            new.as_str()?
        ),
        String::new(),
    ])
}

fn relight(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    let (id, entity) = game.with("/components/sindri.light2d", rng)?;
    let (field, value) = (any(["radius", "intensity", "falloff"], rng)?, 3 + rng.below(5));
    entity["components"]["sindri.light2d"][field] = value.into();
    Some([format!("{id} {field} "), format!("-> {value}")])
}

fn repaint(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    let mut names: Vec<_> = fs::read_dir(game.assets.join("textures"))
        .ok()?
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    let id = format!("textures/{}", any(names.iter().filter(|name| name.ends_with(".png")), rng)?);
    game.replace(&game.assets.join(&id), |path| {
        let mut image = read_png(path).unwrap();
        let row = rng.below(image.height());
        for x in 0..image.width() {
            image[(x, row)].0[1] ^= 0x80;
        }
        write_png(path, &image).unwrap();
    });
    Some([format!("{id} changed"), String::new()])
}

fn pan(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    shift(
        game.with("/components/sindri.camera", rng)?.1,
        rng.below(2) as usize,
        f64::from(1 + rng.below(40)) / 16.0,
    )?;
    Some(["the camera moved".into(), String::new()])
}

fn retint(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    let component = any(["sindri.sprite", "sindri.tilemap", "sindri.ui.image"], rng)?;
    let (id, entity) = game.with(&format!("/components/{component}"), rng)?;
    entity["components"][component]["tint"] = json!([1, 0.5, 0.25, 1]);
    Some([format!("{id} tint "), "-> [1, 0.5, 0.25, 1]".into()])
}

fn remove(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    let (id, _) = game.with(any(["/components/sindri.sprite", "/prefab"], rng)?, rng)?;
    game.entities.retain(|entity| entity["id"] != id);
    Some([id, " disappeared".into()])
}

fn reword(game: &mut Game, rng: &mut Rng) -> Option<[String; 2]> {
    let (id, entity) = game.with("/components/sindri.ui.text", rng)?;
    entity["components"]["sindri.ui.text"]["text"] = "Points".into();
    Some([format!("{id} text "), "-> \"Points\"".into()])
}
