//! The Particle Lab: one emitter in a scene of its own, which runs while its fields are changed.
//!
//! The editor's panel and the browser's page are each a form around this.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_sim::Sim;
use gullin_world::components::Particles;
use gullin_world::{AssetSource, MemorySource, Problem, SceneDocument, SourceFile, World};
use serde_json::{Value, json};

/// How many flecks a burst throws.
const BURST: u32 = 40;

/// A longer pause, as when a page was hidden, counts as this many seconds.
const LONGEST_STEP: f32 = 0.1;

/// A running emitter. Draw its [`world`](Self::world) and [`sim`](Self::sim) as those of any game.
pub struct ParticleLab {
    world: World,
    sim: Sim,
    texture: String,
}

/// What the lab shows.
#[derive(Clone, Debug, PartialEq)]
pub struct LabSetup {
    /// The fields of a `sindri.particles` component.
    pub emitter: Value,
    /// The colour behind the flecks, in linear light.
    pub background: [f32; 3],
    /// How many units the frame shows from top to bottom.
    pub height: f32,
}

/// The image that each fleck shows, whatever the emitter's own `texture` says.
#[derive(Clone, Debug)]
pub struct LabPicture {
    assets: Arc<dyn AssetSource>,
    texture: String,
}

impl Default for LabSetup {
    fn default() -> Self {
        let emitter = ParticleLab::presets().remove("Fire").unwrap_or_default();
        Self { emitter, background: [0.006, 0.008, 0.014], height: 7.0 }
    }
}

impl LabPicture {
    /// A white disc.
    pub fn circle() -> Self {
        Self::of_file("circle.png", include_bytes!("circle.png").to_vec())
    }

    /// An image file that is in no project.
    pub fn of_file(name: &str, bytes: Vec<u8>) -> Self {
        let texture = format!("picture.{}", name.rsplit('.').next().unwrap_or_default());
        Self { assets: Arc::new(MemorySource::default().with(&texture, bytes)), texture }
    }

    /// A texture of a project, as a component would name it.
    pub fn of_project(assets: Arc<dyn AssetSource>, texture: &str) -> Self {
        Self { assets, texture: texture.to_owned() }
    }
}

impl ParticleLab {
    /// The component's key.
    pub const KEY: &str = "sindri.particles";

    /// Emitters to start from, by name. None has a texture.
    pub fn presets() -> BTreeMap<String, Value> {
        serde_json::from_str(include_str!("presets.json")).expect("the presets are JSON")
    }

    /// The fields of an emitter that someone has pasted, with or without the component's key around them.
    pub fn parse(text: &str) -> Result<Value, Problem> {
        let fields =
            serde_json::from_str::<serde_json::Map<_, _>>(text.trim_start_matches('\u{feff}'));
        let mut fields = fields
            .map_err(|error| Problem::invalid(format!("that is not an emitter's JSON: {error}")))?;
        let emitter = fields.remove(Self::KEY).unwrap_or(Value::Object(fields));
        Self::new(
            &LabSetup { emitter: emitter.clone(), ..Default::default() },
            &LabPicture::circle(),
        )?;
        Ok(emitter)
    }

    /// A lab with no flecks yet. It refuses whatever a scene would report.
    pub fn new(setup: &LabSetup, picture: &LabPicture) -> Result<Self, Problem> {
        let Value::Object(mut emitter) = setup.emitter.clone() else {
            return Err(Problem::invalid("an emitter is a JSON object"));
        };
        emitter.insert("texture".to_owned(), picture.texture.as_str().into());
        let [red, green, blue] = setup.background;
        let camera = json!({
            "sindri.camera": { "projection": "orthographic", "vertical_size": setup.height, "near": 0.1, "far": 100 },
            "sindri.environment": { "background": [red, green, blue, 1] },
        });
        let scene = json!({ "format_version": 10, "entities": [
            { "id": "camera", "transform_3d": { "position": [0, 0, 10] }, "components": camera },
            { "id": "emitter", "transform_3d": {}, "components": { Self::KEY: emitter } },
        ] });
        let scene = SceneDocument::parse(SourceFile::new("the lab", scene.to_string()))?;
        let (world, problems) = World::load(&scene, picture.assets.clone())
            .map_err(|mut problems| problems.0.swap_remove(0).unplaced())?;
        match problems.into_iter().next() {
            Some(problem) => Err(problem.unplaced()),
            None => Ok(Self { world, sim: Sim::new(0), texture: picture.texture.clone() }),
        }
    }

    /// Shows something else. The flecks in the air go on, unless their picture has changed. After a
    /// refusal the lab is as it was.
    pub fn change(&mut self, setup: &LabSetup, picture: &LabPicture) -> Result<(), Problem> {
        let Self { world, texture, .. } = Self::new(setup, picture)?;
        if texture != self.texture {
            self.clear();
        }
        (self.world, self.texture) = (world, texture);
        Ok(())
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        self.sim.effects.advance(&self.world, seconds.clamp(0.0, LONGEST_STEP));
    }

    /// Throws a handful of flecks at once.
    pub fn burst(&mut self) {
        for (entity, emitter) in self.world.all::<Particles>() {
            self.sim.effects.emit(&self.world, entity, emitter, BURST);
        }
    }

    /// Removes every fleck.
    pub fn clear(&mut self) {
        self.sim.effects.clear();
    }

    /// How many flecks are alive.
    pub fn live(&self) -> usize {
        self.sim.effects.live()
    }

    /// The scene, with a camera and the emitter.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The state that holds the flecks.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_preset_throws_its_rate_and_a_refused_change_leaves_it_running() {
        let (presets, circle) = (ParticleLab::presets(), LabPicture::circle());
        assert_eq!(presets.len(), 6);
        for (name, emitter) in presets {
            let (rate, mut setup) =
                (emitter["rate"].as_f64().unwrap(), LabSetup { emitter, ..Default::default() });
            let mut lab = ParticleLab::new(&setup, &circle).unwrap();
            lab.advance(0.1);
            setup.emitter["lifetime"] = 0.into();
            let refusal = lab.change(&setup, &circle).unwrap_err();
            assert!(refusal.summary().contains("lifetime"), "{refusal}");
            lab.advance(0.1);
            assert!((lab.live() as f64 - rate * 0.2).abs() <= 1.0, "{name}: {}", lab.live());
        }
    }

    #[test]
    fn pasted_text_may_have_the_components_key_and_must_be_an_emitter() {
        for text in [r#"{ "rate": 3 }"#, r#"{ "sindri.particles": { "rate": 3 } }"#] {
            assert_eq!(ParticleLab::parse(text).unwrap(), json!({ "rate": 3 }));
        }
        for text in
            ["", "[1]", r#"{ "rate": -3 }"#, r#"{ "rte": 3 }"#, r#"{ "sindri.particles": 7 }"#]
        {
            assert!(ParticleLab::parse(text).is_err(), "{text}");
        }
    }
}
