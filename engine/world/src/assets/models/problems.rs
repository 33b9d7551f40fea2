//! Turning what a model's reader finds into problems.

use gullin_model::{Cause, Damage, Model, ModelError};

use crate::components::{self, Declared};
use crate::json::locate;
use crate::{Limits, Place, Problem, ProblemKind, SourceFile};

/// Why the model in a file, which messages call `name`, cannot be used.
pub(super) fn refusal(name: &str, bytes: &[u8], error: ModelError) -> Problem {
    let kind = match &error.cause {
        Cause::File { error: inner, .. } if let Some(problem) = inner.downcast_ref::<Problem>() => {
            // The budget is the game's, and so is no fault of the model's file.
            if problem.code() == Some(Limits::EXCEEDED) {
                return problem.clone();
            }
            let subject = format!("cannot use {name}: {}", error.place);
            return problem.clone().about(subject).at(place_of(name, bytes, &error));
        }
        Cause::Unsupported(_) => ProblemKind::Unsupported(components::Model::KEY.to_owned()),
        _ => ProblemKind::Error,
    };
    Problem::new(kind, format!("cannot use {name}: {error}"))
        .at(place_of(name, bytes, &error))
        .help(error.help())
}

pub(super) fn warnings<'a>(name: &'a str, model: &'a Model) -> impl Iterator<Item = Problem> + 'a {
    let warnings = model.warnings().iter();
    warnings.map(move |warning| {
        Problem::warning(format!("{name}: {warning}")).in_file(name).help(warning.help())
    })
}

/// The line of a `.gltf` file that an error is about. A `.glb` file has no lines.
fn place_of(name: &str, bytes: &[u8], error: &ModelError) -> Place {
    let is_text = !bytes.starts_with(b"glTF") && !matches!(error.cause, Cause::NotGltf);
    let Some(file) = is_text.then(|| SourceFile::decode(name, bytes).ok()).flatten() else {
        return SourceFile::new(name, "").whole();
    };
    if let Cause::Damaged(Damage::Syntax { line, column, .. }) = error.cause
        && let Some(line) = file.line(line.saturating_sub(1))
    {
        let at = line.start + column.saturating_sub(1);
        return file.place(at..at + 1);
    }
    let path: Vec<_> = error.place.split(['.', '[', ']']).filter(|key| !key.is_empty()).collect();
    if path.is_empty() {
        return file.whole();
    }
    file.place(locate(file.text(), 0..file.text().len(), &path))
}
