use std::env;
use std::path::{Path, PathBuf};

use crate::{Failure, Trial};

/// Under GitHub Actions, a line for each failure that makes it show beside its file. Elsewhere
/// there are none. `root` is the suite's folder.
pub fn annotations<'a>(trials: impl IntoIterator<Item = &'a Trial>, root: &Path) -> Vec<String> {
    if env::var_os("GITHUB_ACTIONS").is_none_or(|it| it != "true") {
        return Vec::new();
    }
    let workspace = env::var_os("GITHUB_WORKSPACE").map_or(root.to_owned(), PathBuf::from);
    let suite = root.strip_prefix(workspace).unwrap_or(Path::new(""));
    let each =
        trials.into_iter().flat_map(|trial| trial.failures.iter().map(move |it| (trial, it)));
    each.map(|(trial, failure)| annotation(trial, failure, suite)).collect()
}

fn annotation(trial: &Trial, failure: &Failure, suite: &Path) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = failure.location.as_ref().map(|it| {
        let file = suite.join(&it.file).to_string_lossy().replace('\\', "/");
        format!("file={},line={},col={},", property(&file), it.line, it.column)
    });
    let title = property(&format!("{}: {}", trial.name, failure.headline()));
    format!("::error {}title={title}::{}", place.unwrap_or_default(), data(&failure.details))
}
