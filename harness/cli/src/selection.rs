//! Which suite, and which of its scenarios.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_runner::{Listing, ScenarioFile, Suite};
use gullin_scenario::Scenario;
use gullin_world::{Problem, did_you_mean};

#[derive(clap::Args)]
pub(crate) struct Root {
    /// The suite's folder. The default is the nearest that holds scenarios/ or goldens/.
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Selection {
    /// Only scenarios whose names contain this, or that are at or under this path.
    filter: Option<String>,
    #[command(flatten)]
    pub(crate) root: Root,
    /// Only every Nth scenario, starting from the Kth.
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<(usize, usize)>,
}

/// Whether a command has been given a scenario, and not a scene.
pub(crate) fn names_scenario(path: &Path) -> bool {
    path.to_string_lossy().to_ascii_lowercase().ends_with(Scenario::SUFFIX)
}

impl Root {
    pub(crate) fn suite(&self) -> Result<Suite, Problem> {
        match &self.root {
            Some(root) => Ok(Suite::at(root)),
            None => Suite::find(Path::new("."))
                .map_err(|problem| problem.help("or name a suite with --root")),
        }
    }

    /// The start of another command for the same suite.
    pub(crate) fn command(&self, verb: &str) -> String {
        let root =
            self.root.as_ref().map(|root| format!(" --root {}", quoted(&root.to_string_lossy())));
        format!("gullin {verb}{}", root.unwrap_or_default())
    }
}

impl Selection {
    /// The chosen scenarios of a suite.
    pub(crate) fn scenarios(&self, suite: &Suite) -> Result<Vec<ScenarioFile>, Problem> {
        self.among(&suite.listing()?)
    }

    /// A filter that matches nothing is an error. A shard with nothing left in it is not.
    pub(crate) fn among(&self, listing: &Listing) -> Result<Vec<ScenarioFile>, Problem> {
        Ok(self.share_of(self.matching(listing)?))
    }

    /// The part of a list that belongs to the chosen shard.
    pub(crate) fn share_of<T>(&self, all: Vec<T>) -> Vec<T> {
        let (first, every) = self.shard.unwrap_or((1, 1));
        all.into_iter().skip(first - 1).step_by(every).collect()
    }

    /// The scenarios that the filter lets through, in every shard.
    pub(crate) fn matching(&self, listing: &Listing) -> Result<Vec<ScenarioFile>, Problem> {
        let mut files = listing.scenarios.clone();
        if let Some(filter) = &self.filter {
            files.retain(|file| self.matches(file.name(), file.path()));
            if files.is_empty() {
                let aside =
                    listing.set_aside.iter().find(|aside| self.matches(&aside.name, &aside.path));
                let help = match aside {
                    Some(aside) => {
                        Some(format!("{} is not run: {}", disk::display(&aside.path), aside.reason))
                    }
                    None => did_you_mean(
                        &part_of_a_name(filter),
                        listing.scenarios.iter().map(ScenarioFile::name),
                    ),
                };
                return Err(
                    Problem::invalid(format!("no scenario matches `{filter}`")).maybe_help(help)
                );
            }
        }
        Ok(files)
    }

    /// Whether the filter lets a test through, given its name and where its scenario would be.
    pub(crate) fn matches(&self, name: &str, path: &Path) -> bool {
        let Some(filter) = &self.filter else { return true };
        let part = part_of_a_name(filter);
        // A bare word is never a path, or a folder that happened to have its name would change its meaning.
        let is_path = part.contains(['/', '.']) || part == "scenarios";
        name.contains(&part) || is_path && path.starts_with(disk::absolute(Path::new(filter)))
    }
}

fn part_of_a_name(filter: &str) -> String {
    filter.trim_start_matches("scenarios::").replace("::", "/").replace('\\', "/")
}

/// A path as a shell needs it.
pub(crate) fn quoted(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/\\:._-".contains(c));
    if is_plain {
        path.to_owned()
    } else if path.contains(['$', '`', '"', '!']) {
        // Double quotes work in every shell, but these characters are still special inside them.
        format!("'{}'", path.replace('\'', r"'\''"))
    } else {
        format!("\"{path}\"")
    }
}

fn parse_shard(text: &str) -> Result<(usize, usize), String> {
    let numbers = text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
    numbers
        .filter(|&(k, n)| (1..=n).contains(&k))
        .ok_or("write it as K/N, with K from 1 to N".to_owned())
}
