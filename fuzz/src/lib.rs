//! What each fuzz target does with its bytes. A refusal is a fine answer; a panic, a hang or a
//! broken round trip is a fault.

mod damage;
mod playing;
mod readers;
mod samples;
#[cfg(test)]
mod seeded_runs;

pub use damage::damaged;
use readers::{art, documents, editing, games, maps, stored};

/// Some readers that are fuzzed together. If there are several, an input's first byte picks one.
#[derive(Debug)]
pub struct Target {
    name: &'static str,
    readers: &'static [Reader],
}

/// The reader of one kind of file.
#[derive(Debug)]
struct Reader {
    /// How the names of its sample files end.
    endings: &'static [&'static str],
    /// It reads a file and uses what it holds, and says whether the file was accepted.
    read: fn(&[u8]) -> bool,
}

const fn reader(endings: &'static [&'static str], read: fn(&[u8]) -> bool) -> Reader {
    Reader { endings, read }
}

static TARGETS: [Target; 13] = [
    Target { name: "aseprite", readers: &[reader(&[".aseprite", ".ase"], art::aseprite)] },
    Target { name: "decay", readers: &[reader(&[".decay"], games::decay)] },
    Target {
        name: "document",
        readers: &[
            reader(&[".prefab"], documents::prefab),
            reader(&[".sheet"], documents::sheet),
            reader(&[".tileset"], documents::tile_set),
            reader(&[".profile"], documents::profile),
            reader(&[".actions"], documents::actions),
            reader(&["sindri.toml"], documents::manifest),
            reader(&["mutants.toml"], documents::mutant_marks),
            reader(&["emitter.json"], documents::emitter),
        ],
    },
    Target {
        name: "editing",
        readers: &[
            reader(&[".decay"], editing::formatting),
            reader(&[".decay"], editing::script),
            reader(&[".scenario.toml"], editing::scenario),
            reader(&[".scene"], editing::scene),
        ],
    },
    Target {
        name: "media",
        readers: &[
            reader(&[".jpg", ".jpeg"], art::image),
            reader(&[".webp"], art::image),
            reader(&["card.png", "keyhole.png", "normals.png"], art::image),
            reader(&[".wav", ".ogg", ".mp3"], art::sound),
        ],
    },
    Target { name: "model", readers: &[reader(&[".gltf", ".glb"], art::model)] },
    Target { name: "rich_text", readers: &[reader(&["text-1.txt"], games::rich_text)] },
    Target { name: "scenario", readers: &[reader(&[".scenario.toml"], games::scenario)] },
    Target { name: "scene", readers: &[reader(&[".scene", ".scene.json"], games::scene)] },
    Target { name: "shader", readers: &[reader(&[".wgsl"], art::shader)] },
    Target {
        name: "stored",
        readers: &[
            reader(&[".save"], stored::save),
            reader(&["sindri.manifest"], stored::bundle),
            reader(&[".record"], stored::record),
            reader(&["order.txt", "-scene.txt", "yard.txt"], stored::snapshot),
            reader(&[".costs.txt"], stored::costs),
            reader(&[".result.json"], stored::result),
        ],
    },
    Target { name: "stylesheet", readers: &[reader(&[".weave"], games::stylesheet)] },
    Target {
        name: "tiled",
        readers: &[
            reader(&[".tmx", ".tmj"], maps::map),
            reader(&[".tsx", ".tsj"], maps::tile_set),
            reader(&[".tx", ".tj"], maps::template),
        ],
    },
];

impl Target {
    /// The target with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }

    /// Gives an input to its reader, and says whether that accepted it.
    pub fn read(&self, input: &[u8]) -> bool {
        match (self.readers, input) {
            ([only], _) => (only.read)(input),
            (readers, [first, file @ ..]) => {
                (readers[usize::from(*first) % readers.len()].read)(file)
            }
            (_, []) => false,
        }
    }

    /// The inputs to start from, which are the repository's own small files of each kind.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let mut seeds = Vec::new();
        for (number, reader) in (0..).zip(self.readers) {
            let choice: &[u8] = if self.readers.len() > 1 { &[number] } else { &[] };
            let files = samples::ending_with(reader.endings);
            seeds.extend(files.iter().map(|(_, file)| [choice, file].concat()));
        }
        seeds
    }
}
