//! Writing a project's `sindri.toml`.

/// The `sindri.toml` of a project with one scene.
pub fn manifest_text(name: &str, main_scene: &str) -> String {
    let [name, main_scene] = [name, main_scene].map(toml::Value::from);
    format!("format_version = 1\n\n[project]\nname = {name}\nmain_scene = {main_scene}\n")
}
