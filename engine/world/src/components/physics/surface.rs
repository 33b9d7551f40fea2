use std::sync::Arc;

use crate::components::prelude::*;

/// Declares the materials of 2D and of 3D physics, which have the same fields.
macro_rules! materials {
    ($($(#[$doc:meta])* $name:ident as $key:literal, opens_despite_wrong_shape = $opens_despite_wrong_shape:literal;)*) => {$(
        $(#[$doc])*
        #[component(key = $key)]
        #[derive(PartialEq)]
        pub struct $name {
            /// A `physics_material` profile that gives both numbers, or empty for none.
            #[field(asset = Profile)]
            profile: Arc<str>,
            /// Whether this component's `friction` is used.
            #[field(live)]
            override_friction: bool,
            /// Whether this component's `restitution` is used.
            #[field(live)]
            override_restitution: bool,
            /// The friction, if `override_friction` is set.
            #[field(default = 0.5, min = 0, live)]
            friction: f32,
            /// How much it bounces, if `override_restitution` is set.
            #[field(min = 0, max = 1, live)]
            restitution: f32,
            /// The numbers that its profile gives.
            #[field(derived)]
            from_profile: Option<Coefficients>,
        }

        impl $name {
            /// The friction and the restitution that it gives a piece, where it gives any.
            pub fn coefficients(&self) -> [Option<f32>; 2] {
                [
                    self.override_friction
                        .then_some(self.friction)
                        .or(self.from_profile.map(|material| material.friction)),
                    self.override_restitution
                        .then_some(self.restitution)
                        .or(self.from_profile.map(|material| material.restitution)),
                ]
            }
        }

        impl Checked for $name {
            fn bind(&mut self, binder: &mut Binder<'_>) {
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
                self.from_profile = binder.profile_values(&self.profile, "physics_material");
            }

            fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
                $opens_despite_wrong_shape
            }
        }
    )*};
}

materials! {
    /// Sets the friction and the restitution of every piece of the entity's colliders.
    PhysicsMaterial as "sindri.physics2d.material", opens_despite_wrong_shape = false;

    /// Sets the friction and the restitution of every piece of the entity's 3D colliders.
    PhysicsMaterial3d as "sindri.physics3d.material", opens_despite_wrong_shape = true;
}

/// The `values` of a profile whose type is `physics_material`.
#[fields]
#[derive(Copy, PartialEq)]
#[serde(deny_unknown_fields)]
struct Coefficients {
    /// The friction.
    #[field(required, min = 0)]
    friction: f32,
    /// How much it bounces.
    #[field(required, min = 0, max = 1)]
    restitution: f32,
}

/// Makes the entity's solid pieces hold up only what comes from one side.
#[component(key = "sindri.physics2d.one_way")]
#[derive(Copy, PartialEq)]
pub struct OneWayCollider {
    /// The direction of that side. It turns with each piece, and must not be zero.
    #[field(default = [0.0, 1.0])]
    pub normal: [f32; 2],
    /// How far from `normal` a contact's normal may be, in radians.
    #[field(default = std::f32::consts::FRAC_PI_4, radians, min = 0, max = std::f32::consts::FRAC_PI_2, must = "be from 0 to π/2 radians")]
    pub angle: f32,
}

impl Checked for OneWayCollider {
    fn broken_rule(&self) -> Option<BrokenRule> {
        rule(self.normal != [0.0; 2], "normal", "not be zero")
    }
}
