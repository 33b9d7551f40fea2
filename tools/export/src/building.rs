//! Compiling the engine for a browser, from the source that is built into this program.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use etcetera::BaseStrategy;
use gullin_golden::write_atomically;
use gullin_world::Problem;
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

use crate::SOURCE_DIGEST;
use crate::packing::packed;

/// Each file of the engine, by its path in Gullin's repository. A published package has only its lock file.
static SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

const TARGET: &str = "wasm32-unknown-unknown";

/// The variable that names the folder for built players, in place of the system's folder for caches.
const CACHE_VARIABLE: &str = "GULLIN_CACHE";

/// As much as a native main thread has.
const STACK_BYTES: u32 = 8 << 20;

/// Something that is compiled for a browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrowserBuild {
    /// The player that a web export holds, if its game has no model and no 3D physics.
    Player,
    /// The larger player that has those too.
    Player3d,
    /// The runner that `gullin test --browser` uses.
    Tests,
}

impl BrowserBuild {
    /// Both players, and then the runner.
    pub const ALL: [Self; 3] = [Self::Player, Self::Player3d, Self::Tests];

    /// The folder that it came in, or has been built into. The error gives the command that builds it.
    pub fn find(self) -> Result<PathBuf, Problem> {
        // A release's archive has its builds beside the program.
        let program = env::current_exe().and_then(fs::canonicalize);
        if let Ok(beside) =
            program.map(|path| path.with_file_name("players").join(self.folder_name()))
            && beside.is_dir()
        {
            return Ok(beside);
        }
        let folder = self.folder()?;
        if folder.is_dir() {
            return Ok(folder);
        }
        let (what, command) = match self {
            Self::Player | Self::Player3d => ("the web player", "gullin build-player"),
            Self::Tests => ("the browser's test runner", "gullin build-player --tests"),
        };
        Err(Problem::invalid(format!("{what} has not been built for this version of Gullin"))
            .help(format!("run `{command}` once; it needs Rust, and takes some minutes")))
    }

    /// Builds each of these that has not been built, showing Cargo's progress on standard error.
    pub fn build(wanted: &[Self]) -> Result<(), Problem> {
        let package = cache()?.join("build");
        fs::create_dir_all(&package).map_err(|error| cannot_write(&package, error))?;
        // Another version of Gullin may be building in the same folder.
        let lock =
            fs::File::create(package.join("lock")).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.map_err(|error| cannot_write(&package, error))?;
        let missing: Vec<_> = wanted.iter().filter(|build| build.find().is_err()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        require_target(&package)?;
        write_package(&package)?;
        let mut cargo = Command::new("cargo");
        cargo.current_dir(&package).args(["build", "--release", "--target", TARGET]);
        cargo.args(["--target-dir", "target"]).env("CARGO_ENCODED_RUSTFLAGS", flags(&package));
        cargo.args(missing.iter().flat_map(|build| ["--example", build.name()]));
        if !cargo.status().map_err(no_rust)?.success() {
            return Err(Problem::invalid("Cargo could not build the player").help(format!(
                "see its message above; it needs Rust {} or later, and to reach crates.io once",
                env!("CARGO_PKG_RUST_VERSION")
            )));
        }
        missing.iter().try_for_each(|build| build.bind(&package))
    }

    /// Has wasm-bindgen write its JavaScript, and puts both files in its folder at once.
    fn bind(self, package: &Path) -> Result<(), Problem> {
        let compiled =
            package.join(format!("target/{TARGET}/release/examples/{}.wasm", self.name()));
        let (unfinished, folder) = (package.join("bound"), self.folder()?);
        _ = fs::remove_dir_all(&unfinished);
        let mut bindgen = Bindgen::new();
        bindgen.out_name(if self == Self::Tests { "tests" } else { "player" });
        bindgen.input_path(compiled).omit_default_module_path(false).typescript(false);
        (bindgen.web(true).and_then(|bindgen| bindgen.generate(&unfinished)))
            .map_err(|error| Problem::invalid(format!("wasm-bindgen failed: {error:#}")))?;
        // The runner is never downloaded, and its names make a crash's stack readable.
        if self != Self::Tests {
            let path = unfinished.join("player_bg.wasm");
            let module = packed(&gullin_disk::read_bytes(&path)?)
                .map_err(|error| Problem::invalid(format!("cannot pack the player: {error}")))?;
            fs::write(&path, module).map_err(|error| cannot_write(&path, error))?;
        }
        fs::rename(unfinished, &folder).map_err(|error| cannot_write(&folder, error))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Player3d => "player3d",
            Self::Tests => "tests",
        }
    }

    /// The whole source of its own crate.
    fn source(self) -> &'static str {
        match self {
            Self::Player => "use gullin_web as _;\n",
            Self::Player3d => {
                "#[wasm_bindgen::prelude::wasm_bindgen(start)]\nfn start() {\n    gullin_web::link_3d();\n}\n"
            }
            Self::Tests => "use gullin_browser as _;\n",
        }
    }

    fn folder(self) -> Result<PathBuf, Problem> {
        Ok(cache()?.join(self.folder_name()))
    }

    fn folder_name(self) -> String {
        format!("{}-{SOURCE_DIGEST}", self.name())
    }
}

fn cache() -> Result<PathBuf, Problem> {
    if let Some(folder) = env::var_os(CACHE_VARIABLE).filter(|folder| !folder.is_empty()) {
        return Ok(gullin_disk::absolute(Path::new(&folder)));
    }
    let system = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
        Problem::invalid("there is no home folder to keep the player in")
            .help(format!("set {CACHE_VARIABLE} to a folder"))
    })?;
    Ok(system.cache_dir().join("gullin"))
}

/// Adds Rust's standard library for the browser, if that is missing.
fn require_target(package: &Path) -> Result<(), Problem> {
    let is_installed = || -> Result<bool, Problem> {
        let mut rustc = Command::new("rustc");
        rustc.current_dir(package).args(["--print", "target-libdir", "--target", TARGET]);
        let printed = rustc.output().map_err(no_rust)?.stdout;
        Ok(Path::new(String::from_utf8_lossy(&printed).trim()).is_dir())
    };
    if !is_installed()? {
        _ = Command::new("rustup").current_dir(package).args(["target", "add", TARGET]).status();
    }
    if is_installed()? {
        return Ok(());
    }
    Err(Problem::invalid(format!("Rust has no {TARGET} target, and rustup could not add it"))
        .help("install that target in the way that you installed Rust"))
}

/// Writes the package to compile. A file that is unchanged is left alone, so Cargo does not rebuild it.
fn write_package(package: &Path) -> Result<(), Problem> {
    let write = |name: &str, content: &[u8]| {
        let path = package.join(name);
        if fs::read(&path).is_ok_and(|old| old == content) {
            return Ok(());
        }
        write_atomically(&path, content).map_err(|error| Problem::invalid(error.to_string()))
    };
    let has_source = SOURCES.iter().any(|(name, _)| *name == "Cargo.toml");
    let mut manifest = include_str!("player.toml").to_owned();
    for (name, path) in [("gullin-web", "engine/web"), ("gullin-browser", "harness/browser")] {
        let origin = if has_source {
            format!("{{ path = \"source/{path}\" }}")
        } else {
            format!("\"={}\"", env!("CARGO_PKG_VERSION"))
        };
        manifest += &format!("{name} = {origin}\n");
    }
    for build in BrowserBuild::ALL {
        write(&format!("examples/{}.rs", build.name()), build.source().as_bytes())?;
    }
    write("Cargo.toml", manifest.as_bytes())?;
    // A file that another version has left could be taken for one of this version's modules.
    let source = package.join("source");
    for file in WalkDir::new(&source).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        if !SOURCES.iter().any(|(name, _)| source.join(name) == file.path()) {
            fs::remove_file(file.path()).map_err(|error| cannot_write(&source, error))?;
        }
    }
    for (name, content) in SOURCES {
        // Cargo keeps the versions in a lock file, and drops whatever this package does not need.
        let name =
            if *name == "Cargo.lock" { (*name).to_owned() } else { format!("source/{name}") };
        write(&name, content)?;
    }
    Ok(())
}

/// The compiler's flags. Panic messages hold paths, which must not tell players the author's name.
fn flags(package: &Path) -> String {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let private = [env::home_dir(), cargo_home, Some(package.to_owned())];
    let mut flags = vec![
        format!("-Clink-arg=-zstack-size={STACK_BYTES}"),
        "-Ctarget-feature=+simd128".to_owned(),
    ];
    for folder in private.iter().flatten() {
        flags.push(format!("--remap-path-prefix={}=~", folder.display()));
    }
    flags.join("\u{1f}")
}

fn no_rust(error: std::io::Error) -> Problem {
    Problem::invalid(format!("cannot start Rust's compiler: {error}"))
        .help("install Rust from https://rustup.rs, and put `cargo` on the path")
}

fn cannot_write(path: &Path, error: impl Display) -> Problem {
    Problem::invalid(format!("cannot write in {}: {error}", path.display()))
        .help(format!("set {CACHE_VARIABLE} to another folder"))
}
