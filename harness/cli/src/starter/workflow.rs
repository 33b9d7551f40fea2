//! The GitHub Actions workflow of a game: where it goes, and what it says.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gullin_disk as disk;
use gullin_world::Problem;

use crate::console::{aside, problem};

const TEMPLATE: &str = include_str!("../../starter/workflow.yml");

/// Where the workflow installs Gullin from. Both parts are empty if that is not known.
struct Origin<'a> {
    url: &'a str,
    commit: &'a str,
}

/// Where this binary came from, as its build found.
const ORIGIN: Origin<'static> =
    Origin { url: env!("GULLIN_ORIGIN_URL"), commit: env!("GULLIN_ORIGIN_COMMIT") };

pub(super) struct Workflow {
    path: PathBuf,
    /// The game's folder from the top of its repository, with `/` between its parts. The top is `.`.
    game: String,
}

impl Workflow {
    /// Finds the place of a game's workflow. The game's folder need not exist yet.
    pub(super) fn locate(folder: &Path) -> Result<Self, Problem> {
        let folder = without_links(&disk::absolute(folder));
        let top = repository_around(&folder).unwrap_or(&folder);
        let parts = folder.strip_prefix(top).unwrap_or(Path::new("")).iter();
        let game = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if game.contains("${{") || game.contains(char::is_control) {
            return Err(problem(format_args!("a workflow cannot name the folder {game:?}"))
                .help("choose a name with no `${{` and no control character in it"));
        }
        let workflows = top.join(".github").join("workflows");
        disk::require_inside(&top.join(".github"), top)?;
        disk::require_inside(&workflows, top)?;

        let words =
            game.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem =
            ["gullin"].into_iter().chain(words).collect::<Vec<_>>().join("-").to_lowercase();
        stem.truncate(100);
        let game = if game.is_empty() { ".".to_owned() } else { game };
        let mut path = workflows.join(format!("{stem}.yml"));
        for number in 2.. {
            if path.symlink_metadata().is_err() || is_for_game(&path, &game) {
                break;
            }
            path = workflows.join(format!("{stem}-{number}.yml"));
        }
        Ok(Self { path, game })
    }

    /// Writes it, unless it is there, and warns if it cannot install Gullin as it stands.
    pub(super) fn add(&self) -> Result<(), Problem> {
        super::add(&self.path, &self.text(&ORIGIN))?;
        let (name, text) =
            (disk::display(&self.path), fs::read_to_string(&self.path).unwrap_or_default());
        if text.contains("cargo install gullin --locked --version") {
            aside(
                Problem::warning(format!(
                    "{name} installs a crate called `gullin` from the registry, which is not this program"
                ))
                .help("delete it, and run `gullin init` again"),
            );
        } else if text.contains("GULLIN_URL: \"\"") {
            aside(
                Problem::warning(format!("{name} will fail until it says where to install Gullin from"))
                    .note("this binary was not built from an unchanged commit of a known HTTPS repository")
                    .help("set GULLIN_URL and GULLIN_COMMIT in it"),
            );
        }
        Ok(())
    }

    fn text(&self, origin: &Origin<'_>) -> String {
        let title =
            if self.game == "." { "Gullin".to_owned() } else { format!("Gullin ({})", self.game) };
        let captures = if self.game == "." {
            "captures/".to_owned()
        } else {
            // An artifact's path is a pattern.
            let literal = self.game.replace('[', "[[]").replace('*', "[*]").replace('?', "[?]");
            format!("./{literal}/captures/")
        };
        let values = [
            ("{title}", yaml_string(&title)),
            ("{url}", origin.url.to_owned()),
            ("{commit}", origin.commit.to_owned()),
            ("{folder}", yaml_string(&self.game)),
            ("{file}", self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()),
            ("{captures}", yaml_string(&captures)),
        ];
        let mut text = String::new();
        for line in TEMPLATE.lines() {
            // A line of the template has at most one placeholder, so a folder's name is never taken
            // for another.
            match values.iter().find(|(blank, _)| line.contains(blank)) {
                Some((blank, value)) => text += &line.replace(blank, value),
                None => text += line,
            }
            text.push('\n');
        }
        text
    }
}

/// The real path of a folder, whose last parts may not exist yet.
fn without_links(folder: &Path) -> PathBuf {
    // On Windows a canonical path has a prefix that would show in messages, so it is a last resort.
    if !folder.ancestors().any(Path::is_symlink) {
        return folder.to_owned();
    }
    for existing in folder.ancestors() {
        if let (Ok(real), Ok(rest)) = (existing.canonicalize(), folder.strip_prefix(existing)) {
            return real.components().chain(rest.components()).collect();
        }
    }
    folder.to_owned()
}

/// The top of the Git repository that a folder is part of. One that ignores the folder does not count.
fn repository_around(folder: &Path) -> Option<&Path> {
    // In a submodule or a linked working tree, `.git` is a file.
    let top = folder.ancestors().find(|above| above.join(".git").exists())?;
    let ignoring = Command::new("git")
        .current_dir(top)
        .args(["check-ignore", "--quiet", "--no-index", "--"])
        .arg(Path::new(".").join(folder.strip_prefix(top).ok()?).join("scenarios"))
        .stderr(Stdio::null())
        .status();
    if ignoring.is_ok_and(|status| status.success()) { None } else { Some(top) }
}

/// Whether a workflow runs in a game's folder. One that names no folder runs at the top.
fn is_for_game(workflow: &Path, game: &str) -> bool {
    let text = fs::read_to_string(workflow).unwrap_or_default();
    let written = text.lines().find_map(|line| line.trim().strip_prefix("working-directory:"));
    let written = written.map_or(".", str::trim);
    written == yaml_string(game) || written.trim_matches('\'') == game
}

/// A JSON string is a YAML one too.
fn yaml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_origin_is_pinned_and_a_folders_name_is_never_read_as_anything_else() {
        let workflow =
            Workflow { path: "gullin-a.yml".into(), game: "#a: \"{url}\" [1]".to_owned() };
        let text = workflow.text(&Origin { url: "https://example.com/gullin", commit: "0123abcd" });
        for line in [
            r#"GULLIN_URL: "https://example.com/gullin""#,
            r#"GULLIN_COMMIT: "0123abcd""#,
            r##"working-directory: "#a: \"{url}\" [1]""##,
            r#"path: "./#a: \"{url}\" [[]1]/captures/""#,
        ] {
            assert!(text.lines().any(|written| written.trim() == line), "no `{line}` in:\n{text}");
        }
    }
}
