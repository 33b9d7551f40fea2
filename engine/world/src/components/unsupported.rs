//! Components that Gullin keeps, but neither draws nor runs.

use super::ComponentType;
use crate::{Problem, ProblemKind, did_you_mean};

/// The components of the format that Gullin does not have, each without its `sindri.` prefix.
const NOT_SUPPORTED: &[&str] = &[];

/// Whether a key is that of a component of the format which Gullin does not have.
pub(crate) fn is_unsupported(key: &str) -> bool {
    let kind = key.split_once('#').map_or(key, |(kind, _)| kind);
    kind.strip_prefix("sindri.").is_some_and(|name| NOT_SUPPORTED.contains(&name))
}

/// What to say about a key that is not a typed component. A game's own components need nothing.
pub(crate) fn describe_unknown(key: &str) -> Option<Problem> {
    let kind = key.split_once('#').map_or(key, |(kind, _)| kind);
    let unsupported = |feature: &str, message| {
        Problem::new(ProblemKind::Unsupported(feature.to_owned()), message)
    };
    let typed = || ComponentType::all().iter().map(|kind| kind.key);
    if typed().any(|typed| typed == kind) {
        let message = format!("`{key}` is kept, but only the unnamed `{kind}` takes effect");
        return Some(
            Problem::warning(message)
                .help("move it to a child entity, and drop the `#` and its name"),
        );
    }
    if is_unsupported(kind) {
        return Some(unsupported(
            kind,
            format!("`{kind}` is not supported: it is kept, but does nothing"),
        ));
    }
    let known =
        typed().map(str::to_owned).chain(NOT_SUPPORTED.iter().map(|name| format!("sindri.{name}")));
    // It may lack its prefix, or have the other one.
    let name = kind.strip_prefix("sindri.").or(kind.strip_prefix("gullin."));
    let help = did_you_mean(kind, known.clone()).or_else(|| {
        known
            .clone()
            .find(|key| match name {
                Some(name) => key.split_once('.').is_some_and(|(_, own)| own == name),
                None => key.strip_prefix("sindri.") == Some(kind),
            })
            .map(|key| format!("did you mean `{key}`?"))
    });
    let message = format!("unknown component `{kind}`: it is kept, but does nothing");
    if ["sindri.", "gullin."].iter().any(|prefix| kind.to_lowercase().starts_with(prefix)) {
        return Some(unsupported(kind, message).maybe_help(help));
    }
    help.map(|help| Problem::warning(message).help(help))
}
