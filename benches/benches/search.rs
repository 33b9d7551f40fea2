//! Coverage, mutants and exploring, on a copy of the sample games. Every time is by the clock, with
//! all cores in use.
//!
//! A word on the command line runs only that part: `counting`, `goals`, `cover` or `mutants`. Under
//! `cargo test`, each part does a token amount of work.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use gullin_golden::coverage::Reach;
use gullin_runner::{Gpu, LoadedScenario, Mode, Projects, Runner, Suite, Verdict};
use gullin_search::coverage::{lines_run, of_runs};
use gullin_search::explore::{Budget, Explorer, cover};
use gullin_search::mutants::{Baseline, Mutant, Status, mutants_of};
use rayon::prelude::*;

const GAMES: [&str; 5] = ["cavern", "dungeon", "island", "meadow", "swarm"];
const GOALS: [(&str, &str); 2] =
    [("cavern", "Game.is_won"), ("island", "Game.get(\"lit\", 0) == 1")];

/// A copy of the samples and their goldens.
struct Samples {
    folder: tempfile::TempDir,
    is_measuring: bool,
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let samples = Samples::copy(arguments.iter().any(|argument| argument == "--bench"));
    let word = arguments.iter().find(|argument| !argument.starts_with('-'));
    let is_chosen = |part: &str| word.is_none_or(|word| word == part);
    if is_chosen("counting") {
        samples.counting();
    }
    if is_chosen("goals") {
        samples.goals();
    }
    if is_chosen("cover") {
        samples.cover();
    }
    if is_chosen("mutants") {
        samples.mutants();
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

impl Samples {
    fn copy(is_measuring: bool) -> Self {
        let (from, folder) = (
            Path::new(env!("CARGO_MANIFEST_DIR")).join(".."),
            tempfile::tempdir().expect("there is a temporary folder"),
        );
        let entries = ["scenarios", "goldens"]
            .into_iter()
            .flat_map(|part| walkdir::WalkDir::new(from.join(part)));
        for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
            let copy =
                folder.path().join(entry.path().strip_prefix(&from).expect("it is under the root"));
            fs::create_dir_all(copy.with_file_name(""))
                .and_then(|()| fs::copy(entry.path(), copy))
                .expect("it is copied");
        }
        Self { folder, is_measuring }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    fn runner(&self) -> Runner {
        Runner::new(Suite::at(self.folder.path()), Gpu::default(), Mode::Test, |_| String::new())
    }

    /// A scenario, outside the suite, that only opens a game.
    fn opening(&self, projects: &Projects, game: &str) -> LoadedScenario {
        let path = self.path(&format!("{game}.scenario.toml"));
        let text = format!(
            "scene = 'scenarios/{game}'\nstep = [{{ frames = 1 }}, {{ snapshot = 'state' }}]"
        );
        fs::write(&path, text).expect("the folder is writable");
        projects.scenario(&path, game).expect("it is valid").swap_remove(0)
    }

    /// Whether every scenario passes. Under `cargo test`, only one game's are run.
    fn passes(&self, runner: &Runner) -> bool {
        let mut files = runner.suite().scenarios().expect("the suite is valid");
        files.retain(|file| self.is_measuring || file.name().starts_with("dungeon"));
        files
            .par_iter()
            .with_max_len(1)
            .filter(|file| runner.run(file).verdict() == Verdict::Failed)
            .count()
            == 0
    }

    fn counting(&self) {
        let least = |runner: &dyn Fn() -> Runner| {
            let times = (0..if self.is_measuring { 3 } else { 1 })
                .map(|_| timed(|| assert!(self.passes(&runner()))).1);
            times.min().unwrap_or_default()
        };
        let [counted, plain] =
            [least(&|| self.runner().measuring_coverage()), least(&|| self.runner())];
        println!("the suite with coverage: {counted:.2?}; baseline, without: {plain:.2?}");
    }

    /// The baseline is the same number of frames of the game with no input, on one core.
    fn goals(&self) {
        let (seeds, runs) = if self.is_measuring { (10, 1500) } else { (1, 1) };
        for (game, condition) in GOALS {
            let scenario = self.opening(&Projects::counting(), game);
            let explorer = Explorer::new(&scenario).expect("it plays");
            let goal = explorer.goal(condition, None).expect("it compiles");
            for seed in 0..seeds {
                let (budget, path) = (
                    Budget { seed, ..Budget::of_runs(runs, 1800) },
                    self.path("won.scenario.toml"),
                );
                let (explored, time) =
                    timed(|| explorer.reach(&goal, &path, budget, &|_| {}).expect("it replays"));
                let mut session = scenario.play_out().expect("it plays");
                let ((), idle) = timed(|| (0..explored.frames / 10).for_each(|_| session.step()));
                let outcome = explored.found.map_or("not won".to_owned(), |solution| {
                    format!("won in {} steps over {} frames", solution.steps, solution.frames[1])
                });
                println!(
                    "{game}, seed {seed}: {outcome}, in {time:.1?}, after searching {} frames; baseline, those frames idle: {:.1?}",
                    explored.frames,
                    idle * 10
                );
            }
        }
    }

    fn cover(&self) {
        let (suite, projects) = (Suite::at(self.folder.path()), Projects::counting());
        for game in if self.is_measuring { &GAMES[..] } else { &GAMES[1..2] } {
            let (scenario, budget) = (self.opening(&projects, game), Budget::of_runs(400, 1800));
            let search =
                || cover(&Explorer::new(&scenario)?, &[], &self.path("explored"), budget, &|_| {});
            let (covering, time) = timed(|| search().expect("it plays"));
            let [before, after] = [&covering.before, &covering.after].map(|reached| {
                let mut reach = Reach::default();
                suite.add_reached(&mut reach, reached, &Default::default());
                let scene = PathBuf::from(scenario.scene().document.file().name());
                lines_run(&of_runs(&suite, &projects, [(scene, &reach)]).expect("it is counted"))
            });
            let count = covering.suggestions.len();
            println!(
                "{game}: {count} scenarios reach {after} lines, in {time:.1?}; baseline, opening it: {before}"
            );
        }
    }

    /// Tries evenly spaced mutants of the games, and then edits each into its file and runs the suite.
    fn mutants(&self) {
        let runner = self.runner().measuring_coverage();
        let games = if self.is_measuring { &GAMES[..] } else { &GAMES[1..2] };
        let mut files = runner.suite().scenarios().expect("the suite is valid");
        files.retain(|file| games.iter().any(|game| file.name().starts_with(game)));
        let read = |file: &gullin_runner::ScenarioFile| {
            runner.projects().scenario(file.path(), file.name()).expect("it is valid")
        };
        let runs: Vec<_> = files.iter().flat_map(read).collect();
        let mut all = mutants_of(runner.projects(), &runs).expect("the games open");
        all.retain(Mutant::is_viable);
        let count = if self.is_measuring { 100 } else { 2 };
        let sample: Vec<_> = (0..count).map(|index| &all[index * all.len() / count]).collect();

        let (fates, quick) = timed(|| {
            let baseline = Baseline::new(&runner, &runs).expect("the suite passes");
            sample
                .par_iter()
                .with_max_len(1)
                .map(|mutant| baseline.try_mutant(mutant))
                .collect::<Vec<_>>()
        });
        let (passes, plain) =
            timed(|| sample.iter().map(|mutant| self.passes_with(mutant)).collect::<Vec<_>>());
        for ((mutant, fate), passes) in sample.iter().zip(fates).zip(passes) {
            let status = fate.expect("it is viable").status;
            assert_eq!(
                matches!(status, Status::Missed | Status::Uncovered),
                passes,
                "{}: {}",
                mutant.file().name(),
                mutant.change()
            );
        }
        let ratio = plain.div_duration_f64(quick);
        println!(
            "{count} of {} mutants, with the same verdicts: {quick:.1?}; baseline, by editing: {plain:.1?}, or {ratio:.1} times as long",
            all.len()
        );
    }

    fn passes_with(&self, mutant: &Mutant) -> bool {
        let (file, (range, replacement)) = (mutant.file(), mutant.edit());
        let mut text = file.text().to_owned();
        text.replace_range(range, replacement);
        fs::write(file.name(), text).expect("the copy is writable");
        let passes = self.passes(&self.runner());
        fs::write(file.name(), file.text()).expect("the copy is writable");
        passes
    }
}
