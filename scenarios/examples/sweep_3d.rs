//! Writes a project whose 500 frames try hard to make two GPUs disagree about a mesh.
//!
//! `cargo run --example sweep_3d -- FOLDER [SEED]`. docs/portable-pixels.md says how to use it.

use std::error::Error;
use std::f32::consts::{PI, TAU};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use gullin_sim::Rng;
use gullin_world::Transform;
use serde_json::{Value, json};

const SCENES_A_KIND: usize = 10;
const FRAMES_A_SCENE: usize = 10;
const TEXTURES: [&str; 3] =
    ["procedural:checkerboard", "textures/card.png", "textures/keyhole.png"];

/// What a scene is mostly made of.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Intersecting,
    Slivers,
    Grazing,
    Inside,
    Highlights,
}

struct Maker(Rng);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("name a new folder to write")?);
    let mut maker = Maker(Rng::gameplay(arguments.next().map_or(Ok(0), |seed| seed.parse())?));
    fs::create_dir(&folder)?;
    let (project, lab) =
        (folder.join("scenarios"), Path::new(env!("CARGO_MANIFEST_DIR")).join("lab"));
    for art in ["assets/models", "assets/textures"] {
        copy_folder(&lab.join(art), &project.join(art))?;
    }
    let manifest = "[project]\nname = \"Sweep\"\nmain_scene = \"assets/inside-0.scene\"\n";
    fs::write(project.join("sindri.toml"), format!("format_version = 1\n\n{manifest}"))?;
    for kind in [Kind::Intersecting, Kind::Slivers, Kind::Grazing, Kind::Inside, Kind::Highlights] {
        for number in 0..SCENES_A_KIND {
            let name = format!("{kind:?}-{number}").to_lowercase();
            fs::write(
                project.join(format!("assets/{name}.scene")),
                maker.scene(kind, number).to_string(),
            )?;
            let scenario = maker.scenario(kind, &name, number)?;
            fs::write(project.join(format!("{name}.scenario.toml")), scenario)?;
        }
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if path.is_dir() {
            copy_folder(&path, &to.join(name))?;
        } else {
            fs::copy(path, to.join(name))?;
        }
    }
    Ok(())
}

impl Maker {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.fraction()
    }

    fn one_of<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.0.below(all.len() as u32) as usize]
    }

    fn point(&mut self, reach: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(-reach, reach)))
    }

    fn colour(&mut self) -> [f32; 3] {
        [(); 3].map(|()| self.between(0.05, 1.0))
    }

    /// A pose at a point that looks at another.
    fn looking(from: Vec3, at: Vec3) -> Value {
        json!({ "position": from, "rotation": Transform::rotation_facing((at - from).as_dvec3()) })
    }

    fn scenario(
        &mut self,
        kind: Kind,
        name: &str,
        number: usize,
    ) -> Result<String, std::fmt::Error> {
        let viewport = if number == 0 { [803, 451] } else { [320, 180] };
        let mut text = format!("scene = \"assets/{name}.scene\"\nviewport = {viewport:?}\n");
        for frame in 0..FRAMES_A_SCENE {
            let around = Vec2::from_angle(self.between(0.0, TAU)) * self.between(4.0, 9.0);
            let eye = match kind {
                Kind::Inside => self.point(1.2),
                Kind::Grazing => {
                    Vec3::new(around.x, -2.0 + self.between(-9.0, -1.0).exp2(), around.y)
                }
                _ => Vec3::new(around.x, self.between(-1.0, 6.0), around.y),
            };
            let target = self.point(2.0) * if kind == Kind::Inside { 4.0 } else { 1.0 };
            let sun = self.point(1.0).with_y(self.between(0.02, 1.5));
            writeln!(text, "\n[[step]]\nedit = [")?;
            for (id, pose) in
                [("camera", Self::looking(eye, target)), ("sun", Self::looking(sun, Vec3::ZERO))]
            {
                let to = format!(
                    "{{ position = {}, rotation = {} }}",
                    pose["position"], pose["rotation"]
                );
                writeln!(
                    text,
                    "  {{ set = {{ entity = \"{id}\", field = \"transform_3d\", to = {to} }} }},"
                )?;
            }
            writeln!(
                text,
                "]\n\n[[step]]\nframes = 7\n\n[[step]]\ngolden = \"{frame}\"\nallow_blank = true"
            )?;
        }
        Ok(text)
    }

    fn scene(&mut self, kind: Kind, number: usize) -> Value {
        let (near, far) = (self.one_of(&[0.001, 0.05, 0.3]), self.one_of(&[12.0, 100.0, 5000.0]));
        let camera = if number == 1 && kind != Kind::Grazing {
            json!({ "projection": "orthographic", "vertical_size": 7, "near": near, "far": 40 })
        } else {
            let degrees = self.between(30.0, 110.0);
            json!({ "projection": "perspective", "vertical_fov_degrees": degrees, "near": near, "far": far })
        };
        let environment = json!({
            "ambient_intensity": self.between(0.0, 0.4),
            "shadows": {
                "distance": self.one_of(&[4.0, 12.0, 48.0]),
                "map_size": self.one_of(&[256, 1024]),
                "bias": self.one_of(&[0.0, 0.002]),
            },
            "fog": {
                "enabled": number % 3 == 2, "start": self.between(2.0, 8.0), "distance": self.one_of(&[0.01, 20.0]),
                "density": self.between(0.0, 0.1), "height": -1, "height_falloff": self.between(0.0, 0.4),
            },
        });
        let sun = json!({ "intensity": self.one_of(&[1.0, 3.0, 20.0]) });
        let mut entities = vec![
            json!({ "id": "camera", "transform_3d": {}, "components": { "sindri.camera": camera } }),
            json!({ "id": "sun", "transform_3d": {}, "components": { "sindri.light": sun } }),
            json!({ "id": "world", "components": { "sindri.environment": environment } }),
        ];
        let mut things = self.things(kind);
        things.extend((0..number % 5 * 2).map(|_| self.lamp()));
        for (index, (pose, components)) in things.into_iter().enumerate() {
            entities.push(json!({ "id": format!("thing-{index}"), "transform_3d": pose, "components": components }));
        }
        json!({ "format_version": 10, "entities": entities })
    }

    /// The transform and the components of each mesh and model.
    fn things(&mut self, kind: Kind) -> Vec<(Value, Value)> {
        let reach = self.one_of(&[10.0, 2000.0]);
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(Vec2::from);
        let floor = json!({
            "vertices": corners.map(|corner| Vec3::new(corner.x * reach, -2.0, corner.y * reach)),
            "uvs": corners.map(|corner| corner * reach / 3.0),
            "indices": [0, 1, 2, 0, 2, 3],
        });
        let mut things = vec![(json!({}), self.mesh(Some(floor), kind))];
        for index in 0..12 {
            let surface = match kind {
                Kind::Slivers => Some(self.soup(150, true)),
                Kind::Intersecting | Kind::Inside if index % 3 == 0 => Some(self.soup(12, false)),
                Kind::Highlights => Some(ball(self.one_of(&[6, 24, 60]))),
                _ => (index % 3 == 1).then(|| ball(16)),
            };
            let mut components = self.mesh(surface, kind);
            if index >= 10 {
                components = json!({ "sindri.model": { "asset": "models/lantern.gltf" } });
            } else if index == 9 {
                components = json!({
                    "sindri.model": { "asset": "models/robot.glb", "occluded_color": [0.2, 0.6, 1.0, 0.5] },
                    "gullin.animation.model": { "playing": "walk" },
                });
            }
            let mirror = self.one_of(&[1.0, 1.0, -1.0]);
            let scale = (self.point(0.6) + 1.6) * Vec3::new(mirror, 1.0, 1.0);
            let (position, rotation) =
                (self.point(2.5), self.point(1.0).extend(self.between(-1.0, 1.0)));
            things.push((
                json!({ "position": position, "rotation": rotation, "scale": scale }),
                components,
            ));
        }
        things
    }

    fn mesh(&mut self, surface: Option<Value>, kind: Kind) -> Value {
        let primitive = if surface.is_some() { "surface" } else { "cube" };
        let mesh = json!({ "primitive": primitive, "surface": surface, "texture": self.one_of(&TEXTURES) });
        let mut components = json!({ "sindri.mesh": mesh });
        if kind == Kind::Highlights || self.0.below(4) > 0 {
            let [red, green, blue] = self.colour();
            let roughest = if kind == Kind::Highlights { 0.2 } else { 1.0 };
            components["sindri.material"] = json!({
                "base_color": [red, green, blue, 1], "metallic": self.one_of(&[0.0, 0.5, 1.0]),
                "roughness": self.between(0.0, roughest), "sidedness": "double",
            });
        }
        components
    }

    fn lamp(&mut self) -> (Value, Value) {
        let outer = self.between(0.1, 1.2);
        let light = json!({
            "kind": self.one_of(&["point", "spot"]), "color": self.colour(), "range": self.between(2.0, 15.0),
            "intensity": self.one_of(&[2.0, 10.0, 100.0]),
            "inner_angle": outer - self.one_of(&[0.0001, 0.09]), "outer_angle": outer,
        });
        (Self::looking(self.point(4.0), self.point(1.0)), json!({ "sindri.light": light }))
    }

    /// Triangles that share no vertex. A sliver is from a tenth to a ten-millionth as wide as it is long.
    fn soup(&mut self, count: u32, is_of_slivers: bool) -> Value {
        let mut triangle = |_| {
            let (start, end) = (self.point(1.5), self.point(1.5));
            let width = if is_of_slivers { self.between(-23.0, -3.0).exp2() } else { 1.5 };
            [start, end, start.lerp(end, self.between(-0.2, 1.2)) + self.point(width)]
        };
        let vertices: Vec<_> = (0..count).flat_map(&mut triangle).collect();
        let uvs: Vec<_> = vertices.iter().map(|_| self.point(2.0).truncate()).collect();
        json!({ "vertices": vertices, "uvs": uvs, "indices": Vec::from_iter(0..3 * count) })
    }
}

/// A smooth ball with this many rings, and as many segments.
fn ball(rings: u32) -> Value {
    let side = rings + 1;
    let uvs: Vec<_> = (0..side * side)
        .map(|at| Vec2::new((at % side) as f32, (at / side) as f32) / rings as f32)
        .collect();
    let normal = |uv: &Vec2| {
        let (around, down) = (Vec2::from_angle(uv.x * TAU), Vec2::from_angle(uv.y * PI));
        Vec3::new(around.x * down.y, down.x, -around.y * down.y)
    };
    let normals: Vec<_> = uvs.iter().map(normal).collect();
    let indices = (0..rings * rings).flat_map(|cell| {
        let corner = cell + cell / rings;
        [corner, corner + side, corner + side + 1, corner, corner + side + 1, corner + 1]
    });
    let vertices: Vec<_> = normals.iter().map(|normal| *normal * 0.6).collect();
    json!({ "vertices": vertices, "normals": normals, "uvs": uvs, "indices": Vec::from_iter(indices) })
}
