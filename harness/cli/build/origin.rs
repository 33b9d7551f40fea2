//! Finding the URL and the commit that a checkout can be fetched by.
//!
//! The answer is built into the binary and written into users' repositories. So it is never a local
//! path, and never holds a user's name, a password or a token.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Hosts that serve each repository over HTTPS at the same path as over SSH.
const HOSTS_WITH_BOTH: [&str; 4] = ["bitbucket.org", "codeberg.org", "github.com", "gitlab.com"];
/// What the binary is built from, from the top of the repository.
const SOURCES: [&str; 5] = ["Cargo.toml", "Cargo.lock", "engine", "harness", "tools"];

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Origin {
    pub(crate) url: String,
    pub(crate) commit: String,
}

/// The top folder of a Git repository's files.
pub(crate) struct Checkout {
    folder: PathBuf,
}

impl Checkout {
    /// There is none for a copy of the source that merely lies somewhere inside another repository.
    pub(crate) fn open(folder: &Path) -> Option<Self> {
        folder.join(".git").exists().then(|| Self { folder: folder.to_owned() })
    }

    /// There is none if the source has changes, or if no remote is known to have its commit.
    pub(crate) fn origin(&self) -> Option<Origin> {
        let commit = self.git(&["rev-parse", "--verify", "HEAD"])?;
        if !self.git(&[&["status", "--porcelain", "--"], &SOURCES[..]].concat())?.is_empty() {
            return None;
        }
        let url = match self.cargo_database() {
            Some(database) => public_url(&fetched_url(&database)?)?,
            None => {
                self.public_remotes().into_iter().find(|(name, _)| self.remote_has_head(name))?.1
            }
        };
        Some(Origin { url, commit })
    }

    pub(crate) fn has_public_remote(&self) -> bool {
        !self.public_remotes().is_empty()
    }

    /// Where Git keeps these files of its own.
    pub(crate) fn git_paths(&self, names: &[&str]) -> Vec<PathBuf> {
        let paths = names.iter().filter_map(|name| self.git(&["rev-parse", "--git-path", name]));
        paths.map(|path| self.folder.join(path)).collect()
    }

    /// The name and the URL of each remote that others could fetch from, with `origin` first.
    fn public_remotes(&self) -> Vec<(String, String)> {
        let mut remotes = Vec::new();
        for name in self.git(&["remote"]).unwrap_or_default().lines() {
            let written = self.git(&["config", "--get", &format!("remote.{name}.url")]);
            if let Some(url) = written.as_deref().and_then(public_url) {
                remotes.push((name.to_owned(), url));
            }
        }
        remotes.sort_by_key(|(name, _)| name != "origin");
        remotes
    }

    fn remote_has_head(&self, name: &str) -> bool {
        let branches = format!("refs/remotes/{name}/");
        let containing = self.git(&["for-each-ref", "--contains", "HEAD", &branches]);
        containing.is_some_and(|list| !list.is_empty())
    }

    /// `cargo install --git` fetches into `git/db/NAME`, and builds a clone of that in `git/checkouts/NAME/COMMIT`.
    fn cargo_database(&self) -> Option<PathBuf> {
        let folder = self.folder.canonicalize().ok()?;
        let checkouts = folder.parent()?;
        let database = checkouts.parent()?.with_file_name("db").join(checkouts.file_name()?);
        folder.join(".cargo-ok").exists().then_some(database)
    }

    /// What a Git command prints, if it succeeds.
    fn git(&self, arguments: &[&str]) -> Option<String> {
        let mut command = Command::new("git");
        // A build that a Git hook starts has these set for the hook's repository.
        for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            command.env_remove(variable);
        }
        command.current_dir(&self.folder).arg("--no-optional-locks").args(arguments);
        let output = command.output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
    }
}

/// Cargo's database has no remotes, but each line of its `FETCH_HEAD` ends with the URL.
fn fetched_url(database: &Path) -> Option<String> {
    let fetched = fs::read_to_string(database.join("FETCH_HEAD")).ok()?;
    Some(fetched.lines().next()?.split_whitespace().next_back()?.to_owned())
}

/// A remote's URL as HTTPS with no credentials, if it can be put so. It needs no quoting in YAML or a shell.
pub(crate) fn public_url(remote: &str) -> Option<String> {
    let (is_ssh, (authority, path)) = match remote.split_once("://") {
        Some(("https", rest)) => (false, rest.split_once('/')?),
        Some(("ssh", rest)) => (true, rest.split_once('/')?),
        Some(_) => return None,
        None => (true, remote.split_once(':')?),
    };
    let address = authority.rsplit('@').next()?;
    let (host, port) = address.split_once(':').unwrap_or((address, "443"));
    // A password with a `/` in it would put the rest of itself, and the real host, in the path.
    if path.contains('@') {
        return None;
    }
    // A query or a fragment can hold a token.
    let path = path.split(['?', '#']).next()?.trim_start_matches('/');

    let is_plain = |text: &str, signs: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
    };
    // A bare name or number, such as `localhost`, means nothing on another machine.
    let (_, top_domain) = host.rsplit_once('.')?;
    let is_named = top_domain.starts_with(char::is_alphabetic)
        && !["local", "localhost"].contains(&top_domain);
    let is_sound = is_plain(host, ".-") && port.parse::<u16>().is_ok() && is_plain(path, "./_~-");
    if !is_named || !is_sound || is_ssh && !HOSTS_WITH_BOTH.contains(&host) {
        return None;
    }
    Some(format!("https://{}/{path}", if is_ssh { host } else { address }))
}
