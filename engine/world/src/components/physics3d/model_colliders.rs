use std::sync::Arc;

use super::refuse_beside_2d;
use crate::components::Layers;
use crate::components::prelude::*;

/// Declares colliders that take their shape from a model. They differ only in what physics makes of it.
macro_rules! model_colliders {
    ($($(#[$doc:meta])* $name:ident as $key:literal;)*) => {$(
        $(#[$doc])*
        #[component(key = $key)]
        pub struct $name {
            /// The `.glb` or `.gltf` file. Its meshes are taken at rest.
            #[field(required, asset = Model)]
            asset: Arc<str>,
            /// Whether it only notices what enters it, and blocks nothing.
            #[field(live)]
            pub sensor: bool,
            /// The layers that it is on, and those that it meets.
            #[field(live)]
            pub layers: Layers,
            /// Its friction. When two pieces meet, the lesser counts.
            #[field(default = 0.5, min = 0, live)]
            pub friction: f32,
            /// How much it bounces. When two pieces meet, the average counts.
            #[field(min = 0, max = 1, live)]
            pub restitution: f32,
            /// What `asset` holds.
            #[field(derived)]
            loaded: Option<Arc<gullin_model::Model>>,
        }

        impl $name {
            /// What its file holds, or `None` if that could not be read.
            pub fn model(&self) -> Option<&Arc<gullin_model::Model>> {
                self.loaded.as_ref()
            }
        }

        impl Checked for $name {
            fn bind(&mut self, binder: &mut Binder<'_>) {
                refuse_beside_2d(binder);
                self.loaded = binder
                    .asset(&["asset"], |assets, problems| assets.model(&self.asset, problems));
            }

            fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
                true
            }
        }
    )*};
}

model_colliders! {
    /// Makes the triangles of a model solid. It is hollow, and physics cannot move it.
    ModelCollider as "sindri.physics3d.model_collider";

    /// Makes the convex hull around all of a model's meshes solid. It may be part of a moving body.
    ModelConvexCollider as "sindri.physics3d.model_convex_collider";
}
