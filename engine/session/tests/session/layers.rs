//! The crate's own source keeps to its layers, so that no ring of files can grow back through them.

use std::path::Path;

/// Each may use only itself and those before it.
const LAYERS: [&str; 4] = ["state", "game", "host", "calling"];

#[test]
#[expect(clippy::disallowed_methods, reason = "it reads the source, and not a game's files")]
fn a_layer_uses_only_the_layers_below_it() {
    let mut uses = 0;
    for (height, layer) in LAYERS.iter().enumerate() {
        let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)];
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
                continue;
            }
            let source = std::fs::read_to_string(&path).unwrap();
            for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let Some((_, used)) = line.split_once("crate::") else { continue };
                let is_below = LAYERS[..=height].iter().any(|below| used.starts_with(below));
                assert!(is_below, "{}: {line}", path.display());
                uses += 1;
            }
        }
    }
    assert!(uses > 50, "{uses}");
}
