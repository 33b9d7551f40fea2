//! Reading the profile that a component takes some of its values from.

use serde::de::DeserializeOwned;

use super::binder::Binder;
use super::loading::fits_in_32_bits;
use crate::fields::{BrokenRule, Described};
use crate::{AssetId, Assets, Problem, json};

impl Binder<'_> {
    /// Resolves the `profile` field, which may be empty, to the `values` of a profile whose `type` is
    /// `kind`. If that fails, the problem is reported and there are no values.
    pub(super) fn profile_values<T: Described + DeserializeOwned>(
        &mut self,
        id: &str,
        kind: &str,
    ) -> Option<T> {
        if id.is_empty() {
            return None;
        }
        self.asset(&["profile"], |assets, problems| {
            read_values(id, kind, assets, problems).map_err(|problem| problems.push(problem)).ok()
        })
    }
}

fn read_values<T: Described + DeserializeOwned>(
    id: &str,
    kind: &str,
    assets: &mut Assets,
    warnings: &mut Vec<Problem>,
) -> Result<T, Problem> {
    if assets.profile(id).is_none() {
        let id = AssetId::parse(id)?;
        warnings.extend(assets.load_profile(&id)?);
    }
    let profile = assets.profile(id).filter(|profile| profile.kind == kind).ok_or_else(|| {
        Problem::invalid(format!("the `type` of `{id}` is not `{kind}`"))
            .help(format!("give that file `\"type\": \"{kind}\"`, or name another profile"))
    })?;
    let wrong = |cause: String| {
        Problem::invalid(format!("the `values` of `{id}`: {cause}"))
            .help(format!("correct it in `{id}`"))
    };
    let values: T =
        json::decode(&profile.values.clone().into()).map_err(|fault| wrong(fault.message()))?;
    let too_large = profile.values.iter().filter(|(_, value)| !fits_in_32_bits(value));
    let mut broken: Vec<_> =
        too_large.map(|(field, _)| BrokenRule::new(field, "fit in 32 bits")).collect();
    values.check_ranges(&mut broken);
    broken.first().map_or(Ok(values), |rule| Err(wrong(rule.to_string())))
}
