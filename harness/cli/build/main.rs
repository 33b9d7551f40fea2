//! Records where this source can be fetched from, so that a new game's workflow installs the same Gullin.

mod origin;

use std::path::{Path, PathBuf};
use std::{env, fs};

use origin::Checkout;

fn main() {
    println!("cargo::rerun-if-changed=build");
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let workspace = package.join("../..");
    let mut origin = None;
    if let Some(checkout) = Checkout::open(&workspace) {
        let mut inputs = checkout.git_paths(&["config"]);
        // With no remote to name, no commit or edit can change the answer.
        if checkout.has_public_remote() {
            inputs.extend(checkout.git_paths(&["HEAD", "refs", "packed-refs"]));
            inputs.extend(sources(&workspace));
        }
        // A path that does not exist would make every build run this again.
        for path in inputs.iter().filter(|path| path.exists()) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        origin = checkout.origin();
    }
    let origin = origin.unwrap_or_default();
    println!("cargo::rustc-env=GULLIN_ORIGIN_URL={}", origin.url);
    println!("cargo::rustc-env=GULLIN_ORIGIN_COMMIT={}", origin.commit);
}

/// What the binary is built from.
fn sources(workspace: &Path) -> Vec<PathBuf> {
    let mut paths = vec![workspace.join("Cargo.toml"), workspace.join("Cargo.lock")];
    for group in ["engine", "harness", "tools"] {
        for package in fs::read_dir(workspace.join(group)).into_iter().flatten().flatten() {
            paths.extend(
                ["Cargo.toml", "page", "src", "starter"].map(|name| package.path().join(name)),
            );
        }
    }
    paths
}
