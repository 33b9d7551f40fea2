//! Components that Gullin does not know. It keeps them, but neither draws nor runs.

use super::ComponentType;
use crate::{Problem, ProblemKind, did_you_mean};

/// What to say about a key that is not a typed component. A game's own components need nothing.
pub(crate) fn describe_unknown(key: &str) -> Option<Problem> {
    let kind = key.split_once('#').map_or(key, |(kind, _)| kind);
    let typed = || ComponentType::all().iter().map(|kind| kind.key);
    if typed().any(|typed| typed == kind) {
        let message = format!("`{key}` is kept, but only the unnamed `{kind}` takes effect");
        return Some(
            Problem::warning(message)
                .help("move it to a child entity, and drop the `#` and its name"),
        );
    }
    // It may lack its prefix, or have the other one.
    let name = kind.strip_prefix("sindri.").or(kind.strip_prefix("gullin."));
    let help = did_you_mean(kind, typed()).or_else(|| {
        typed()
            .find(|key| match name {
                Some(name) => key.split_once('.').is_some_and(|(_, own)| own == name),
                None => key.strip_prefix("sindri.") == Some(kind),
            })
            .map(|key| format!("did you mean `{key}`?"))
    });
    let message = format!("unknown component `{kind}`: it is kept, but does nothing");
    if ["sindri.", "gullin."].iter().any(|prefix| kind.to_lowercase().starts_with(prefix)) {
        return Some(
            Problem::new(ProblemKind::Unsupported(kind.to_owned()), message).maybe_help(help),
        );
    }
    help.map(|help| Problem::warning(message).help(help))
}
