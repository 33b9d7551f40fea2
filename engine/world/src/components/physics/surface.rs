use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::acute;
use crate::components::binder::Binder;
use crate::components::registry::Declared;
use crate::components::rules::{Rule, Ruled, first, not_negative, rule, share};
use crate::{AssetId, Assets, Problem};

/// `sindri.physics2d.material`: the friction and restitution of every piece of its entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PhysicsMaterial {
    profile: Arc<str>,
    override_friction: bool,
    override_restitution: bool,
    friction: f32,
    restitution: f32,
    #[serde(skip)]
    from_profile: Option<Coefficients>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Coefficients {
    friction: f32,
    restitution: f32,
}

/// `sindri.physics2d.one_way`: its entity's solid pieces hold up only what comes from one side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct OneWayCollider {
    /// That side. It turns with each piece.
    pub normal: [f32; 2],
    /// How far from it a contact's normal may be, in radians.
    pub angle: f32,
}

impl PhysicsMaterial {
    /// The friction and the restitution that it gives a piece, where it gives any.
    pub fn coefficients(&self) -> [Option<f32>; 2] {
        [
            self.override_friction
                .then_some(self.friction)
                .or(self.from_profile.map(|it| it.friction)),
            self.override_restitution
                .then_some(self.restitution)
                .or(self.from_profile.map(|it| it.restitution)),
        ]
    }
}

impl Coefficients {
    fn load(id: &str, assets: &mut Assets, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        if assets.profile(id).is_none() {
            warnings.extend(
                assets.load_profile(
                    &AssetId::new(id).map_err(|it| Problem::invalid(it.to_string()))?,
                )?,
            );
        }
        let profile = assets.profile(id).filter(|it| it.kind == "physics_material");
        let profile = profile.ok_or_else(|| {
            Problem::invalid(format!("the `type` of `{id}` is not `physics_material`"))
        })?;
        let wrong = |cause: String| Problem::invalid(format!("the `values` of `{id}`: {cause}"));
        let own: Self = crate::json::decode(&profile.values.clone().into())
            .map_err(|it| wrong(it.message()))?;
        own.broken_rule()
            .map_or(Ok(own), |(field, rule)| Err(wrong(format!("`{field}` must {rule}"))))
    }
}

impl Default for PhysicsMaterial {
    fn default() -> Self {
        Self {
            profile: Arc::default(),
            override_friction: false,
            override_restitution: false,
            friction: 0.5,
            restitution: 0.0,
            from_profile: None,
        }
    }
}

impl Default for OneWayCollider {
    fn default() -> Self {
        Self { normal: [0.0, 1.0], angle: std::f32::consts::FRAC_PI_4 }
    }
}

impl Ruled for Coefficients {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            not_negative("friction", self.friction),
            rule(self.friction.is_finite(), "friction", "fit in 32 bits"),
            share("restitution", self.restitution),
        ])
    }
}

impl Ruled for OneWayCollider {
    fn broken_rule(&self) -> Option<Rule> {
        first([rule(self.normal != [0.0; 2], "normal", "not be zero"), acute("angle", self.angle)])
    }
}

impl Declared for PhysicsMaterial {
    const KEY: &str = "sindri.physics2d.material";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(&Coefficients { friction: self.friction, restitution: self.restitution });
        let rest = Self::default();
        binder.warn_if(
            !self.override_friction && self.friction != rest.friction,
            "friction",
            "this does nothing without `override_friction`",
        );
        binder.warn_if(
            !self.override_restitution && self.restitution != rest.restitution,
            "restitution",
            "this does nothing without `override_restitution`",
        );
        if !self.profile.is_empty() {
            self.from_profile = binder.asset(&["profile"], |assets, problems| {
                Coefficients::load(&self.profile, assets, problems)
                    .map_err(|it| problems.push(it))
                    .ok()
            });
        }
    }
}

impl Declared for OneWayCollider {
    const KEY: &str = "sindri.physics2d.one_way";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
    }
}
