//! Starting and ending headless Chromium.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use gullin_world::Problem;
use tempfile::TempDir;

/// The variable that names the browser's program, if none of [`NAMES`] is on the path.
const VARIABLE: &str = "GULLIN_BROWSER";

const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];

const FLAGS: [&str; 12] = [
    "--headless",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    // A software renderer can take longer over a frame than the watchdog allows.
    "--disable-gpu-watchdog",
    // These four give WebGPU and WebGL2 on a machine with no graphics card.
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
];

/// A browser with an empty profile of its own.
pub(super) struct Chromium {
    process: Child,
    profile: TempDir,
}

impl Chromium {
    pub(super) fn start(address: &str) -> Result<Self, Problem> {
        let failed = |error| Problem::invalid(format!("cannot start the browser: {error}"));
        let profile = tempfile::tempdir().map_err(failed)?;
        let chosen = env::var(VARIABLE).ok().filter(|name| !name.is_empty());
        let names = chosen.as_deref().map_or(NAMES.to_vec(), |name| vec![name]);
        for name in &names {
            let mut command = Command::new(name);
            command.args(FLAGS).arg(format!("--user-data-dir={}", profile.path().display()));
            // Chromium has no sandbox for root, as in a container, and will not start unless told so.
            if is_owned_by_root(profile.path()) {
                command.arg("--no-sandbox");
            }
            let log = fs::File::create(profile.path().join("log")).map_err(failed)?;
            match command
                .arg(address)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(log)
                .spawn()
            {
                Ok(process) => return Ok(Self { process, profile }),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(failed(error)),
            }
        }
        Err(Problem::invalid("no browser was found")
            .note(format!("there is no program called {} on the path", names.join(", or ")))
            .help(format!("install Chromium, or set {VARIABLE} to its program")))
    }

    /// Fails if it has ended, with the last that it said.
    pub(super) fn require_running(&mut self) -> Result<(), Problem> {
        let Ok(Some(status)) = self.process.try_wait() else { return Ok(()) };
        let log = fs::read_to_string(self.profile.path().join("log")).unwrap_or_default();
        let mut last: Vec<_> = log.lines().rev().take(5).collect();
        last.reverse();
        let problem = Problem::invalid(format!("the browser ended as it started ({status})"));
        Err(last.into_iter().fold(problem, Problem::note))
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
        // Its other processes go on writing in the profile for a moment.
        for _ in 0..20 {
            thread::sleep(Duration::from_millis(50));
            if fs::remove_dir_all(self.profile.path()).is_ok() {
                break;
            }
        }
    }
}

#[cfg(unix)]
fn is_owned_by_root(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.metadata().is_ok_and(|metadata| metadata.uid() == 0)
}

#[cfg(not(unix))]
fn is_owned_by_root(_: &Path) -> bool {
    false
}
