//! A scenario is played once for each of its seeds at each of its viewports.

use std::fmt;

use gullin_frame::Viewport;
use gullin_golden::{Name, NameError};
use gullin_world::{Problem, SourceFile};

use super::Spanned;
use super::file::ScenarioFile;

const MOST_VARIANTS: usize = 1024;

/// The seed and the viewport of one run of a scenario.
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) seed: u64,
    pub(crate) viewport: Viewport,
    /// The scenario's name.
    group: String,
    /// What sets it apart from the others, such as `seed 3`.
    marks: Vec<String>,
}

impl Variant {
    pub(super) fn all(
        file: &SourceFile,
        written: &ScenarioFile,
        group: &str,
    ) -> Result<Vec<Self>, Problem> {
        let seeds = choices(file, "seed", &written.seed, &written.seeds)?;
        let mut seeds: Vec<_> = seeds.iter().map(|seed| *seed.get_ref()).collect();
        let viewports =
            choices(file, "viewport", &written.viewport, &written.viewports)?.iter().map(|size| {
                let [width, height] = *size.get_ref();
                Viewport::new(width, height).map_err(|error| {
                    Problem::invalid(error.to_string()).at(file.place(size.span()))
                })
            });
        let mut viewports = viewports.collect::<Result<Vec<_>, _>>()?;
        seeds.resize(seeds.len().max(1), 0);
        viewports.resize(viewports.len().max(1), Viewport::default());
        if seeds.len() * viewports.len() > MOST_VARIANTS {
            return Err(Problem::invalid(format!(
                "this would be {} runs, and a scenario may have {MOST_VARIANTS}",
                seeds.len() * viewports.len()
            ))
            .at(file.whole())
            .help("list fewer `seeds` or `viewports`"));
        }
        let variant = |seed, viewport: Viewport| {
            let marks = [
                written.seeds.as_ref().map(|_| format!("seed {seed}")),
                written
                    .viewports
                    .as_ref()
                    .map(|_| format!("{}x{}", viewport.width(), viewport.height())),
            ];
            Self {
                seed,
                viewport,
                group: group.to_owned(),
                marks: marks.into_iter().flatten().collect(),
            }
        };
        Ok(seeds
            .iter()
            .flat_map(|&seed| viewports.iter().map(move |&viewport| variant(seed, viewport)))
            .collect())
    }

    /// The name of the scenario that it is a run of.
    pub fn scenario_name(&self) -> &str {
        &self.group
    }

    /// The name of one of its goldens or captures.
    pub fn name(&self, label: &str) -> Result<Name, NameError> {
        Ok(self.marks.iter().fold(Name::new(&self.group, label)?, |name, mark| name.variant(mark)))
    }

    /// Says which run a problem is from, if there are several.
    pub fn label_problem(&self, problem: Problem) -> Problem {
        if self.marks.is_empty() { problem } else { problem.about(self) }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.marks.join(", "))
    }
}

/// The values of a key such as `seed`, or else those of its plural.
fn choices<'a, T: PartialEq>(
    file: &SourceFile,
    key: &str,
    one: &'a Option<Spanned<T>>,
    several: &'a Option<Spanned<Vec<Spanned<T>>>>,
) -> Result<&'a [Spanned<T>], Problem> {
    let Some(several) = several else { return Ok(one.as_slice()) };
    let all = several.get_ref();
    let repeated = (0..all.len().min(MOST_VARIANTS)).find(|&at| all[..at].contains(&all[at]));
    let (span, cause) = match (one, repeated) {
        (Some(one), _) => (one.span(), format!("a scenario cannot have both `{key}` and `{key}s`")),
        (_, Some(at)) => (all[at].span(), format!("this {key} is listed twice")),
        _ if all.is_empty() => (several.span(), format!("`{key}s` is empty, so nothing would run")),
        _ => return Ok(all),
    };
    Err(Problem::invalid(cause).at(file.place(span)))
}
