//! Builds the engine's source into the exporter, so that an installed `gullin` can compile the very
//! same engine for a browser.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use xxhash_rust::xxh3::Xxh3;

/// The harness's crates that run in a browser.
const HARNESS_CRATES: [&str; 3] = ["harness/browser", "harness/golden", "harness/scenario"];

/// What building a crate needs from its folder.
const CRATE_PARTS: [&str; 4] = ["Cargo.toml", "fonts", "page", "src"];

fn main() -> io::Result<()> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let workspace = package.join("../..");
    let is_in_workspace =
        package.ends_with("tools/export") && workspace.join("engine/web/Cargo.toml").is_file();
    // A published package has no other crate beside it. Cargo fetches those from the registry.
    let (root, mut paths) = if is_in_workspace {
        (workspace.clone(), crates(&workspace)?)
    } else {
        (package, Vec::new())
    };
    paths.push("Cargo.lock".to_owned());
    paths.retain(|path| root.join(path).exists());

    let mut files = Vec::new();
    println!("cargo::rerun-if-changed=build.rs");
    for path in paths {
        println!("cargo::rerun-if-changed={}", root.join(&path).display());
        add_files(&root, path, &mut files)?;
    }
    files.sort();

    let (mut table, mut digest) = (String::from("&[\n"), Xxh3::new());
    digest.update(env!("CARGO_PKG_VERSION").as_bytes());
    for name in files {
        let path = root.join(&name);
        digest.update(name.as_bytes());
        digest.update(&fs::read(&path)?);
        _ = writeln!(table, "({name:?}, include_bytes!({path:?})),");
    }
    println!("cargo::rustc-env=GULLIN_SOURCE_DIGEST={:016x}", digest.digest());
    let output = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(output.join("sources.rs"), table + "]")
}

/// The files and folders to take from a workspace.
fn crates(workspace: &Path) -> io::Result<Vec<String>> {
    let mut folders = HARNESS_CRATES.map(str::to_owned).to_vec();
    for entry in fs::read_dir(workspace.join("engine"))? {
        folders.push(format!("engine/{}", entry?.file_name().to_string_lossy()));
    }
    let parts =
        folders.iter().flat_map(|folder| CRATE_PARTS.map(|part| format!("{folder}/{part}")));
    Ok(parts.chain(["Cargo.toml".to_owned()]).collect())
}

fn add_files(root: &Path, path: String, files: &mut Vec<String>) -> io::Result<()> {
    if !root.join(&path).is_dir() {
        files.push(path);
        return Ok(());
    }
    for entry in fs::read_dir(root.join(&path))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            add_files(root, format!("{path}/{name}"), files)?;
        }
    }
    Ok(())
}
