/// "did you mean `x`?" for the candidate closest to a misspelt name, if one is close enough.
pub fn did_you_mean<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    let name = name.to_lowercase();
    let allowed = (name.chars().count() / 3).clamp(1, 3);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let lower = candidate.as_ref().to_lowercase();
        let comparable = lower.len().abs_diff(name.len()) <= allowed * 4;
        comparable.then(|| (strsim::osa_distance(&name, &lower), candidate))
    });
    let (distance, closest) = scored.min_by_key(|(distance, _)| *distance)?;
    (distance <= allowed).then(|| format!("did you mean `{}`?", closest.as_ref()))
}

/// "did you mean", or else the first few of the names that there are.
pub fn one_of<S: AsRef<str>>(name: &str, known: impl Iterator<Item = S> + Clone) -> Option<String> {
    const MOST: usize = 12;
    did_you_mean(name, known.clone()).or_else(|| {
        let mut names: Vec<_> =
            known.take(MOST + 1).map(|name| format!("`{}`", name.as_ref())).collect();
        if let Some(last) = names.get_mut(MOST) {
            *last = "...".to_owned();
        }
        (!names.is_empty()).then(|| format!("it has {}", names.join(", ")))
    })
}
