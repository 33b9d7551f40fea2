//! How a kind of step describes itself. Each file in `steps/` declares its keys with [`keys!`], and
//! has a [`Descriptor`] for each step that it implements.

use std::ops::Range;

use crate::read::Reader;
use crate::steps::StepTable;
use crate::{GoldenKind, KeyContent};

/// Everything that the rest of the harness needs to know about one kind of step.
pub(crate) struct Descriptor {
    /// The key that names the step.
    pub(crate) key: &'static str,
    pub(crate) role: Role,
    /// Turns the step's keys into actions.
    pub(crate) read: ReadStep,
    /// The other keys that the step may have.
    pub(crate) companions: &'static [&'static str],
    /// If it cannot be a step alone, the steps to suggest when it is found without one.
    pub(crate) needs: &'static [&'static str],
    /// Its keys whose values are paths. They are rewritten when the step is copied to another file.
    pub(crate) path_keys: &'static [&'static str],
    /// The goldens that it names. Finding orphans uses this, without opening the scene.
    pub(crate) goldens: ListGoldens,
    /// What the value of its own key holds. An editor completes and renames by this.
    pub(crate) content: Option<KeyContent>,
}

type ReadStep = fn(&mut Reader<'_>, &mut StepTable);
type ListGoldens = fn(&StepTable) -> Vec<(GoldenKind, &str)>;

/// What a step is for. This decides which steps may share a `[[step]]` table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Input that takes no frame. It may share a table with any other input.
    InstantInput,
    /// Input that lets frames pass.
    TimedInput,
    /// Anything else that affects the steps after it.
    Setup,
    /// It only looks at the game. A recording or a find that continues the scenario leaves it out.
    Check,
}

impl Descriptor {
    pub(crate) const fn new(key: &'static str, role: Role, read: ReadStep) -> Self {
        Self {
            key,
            role,
            read,
            companions: &[],
            needs: &[],
            path_keys: &[],
            goldens: |_| Vec::new(),
            content: None,
        }
    }

    pub(crate) const fn with_companions(self, companions: &'static [&'static str]) -> Self {
        Self { companions, ..self }
    }

    pub(crate) const fn needing(self, needs: &'static [&'static str]) -> Self {
        Self { needs, ..self }
    }

    pub(crate) const fn with_path_keys(self, path_keys: &'static [&'static str]) -> Self {
        Self { path_keys, ..self }
    }

    pub(crate) const fn holding(self, content: KeyContent) -> Self {
        Self { content: Some(content), ..self }
    }

    pub(crate) const fn with_goldens(self, goldens: ListGoldens) -> Self {
        Self { goldens, ..self }
    }
}

/// A key that is written in a `[[step]]` table.
pub(crate) struct WrittenKey {
    pub(crate) name: &'static str,
    /// Where its value is.
    pub(crate) span: Range<usize>,
    /// Whether the value is empty, for a key that refuses that.
    pub(crate) is_empty: bool,
}

/// Declares a file's keys, as a struct `Keys` with an `Option<Spanned<T>>` for each.
///
/// A key's doc comment becomes its description in the JSON Schema. `where !is_empty()` after its
/// type makes an empty value an error.
macro_rules! keys {
    ($($(#[$doc:meta])+ $key:ident: $type:ty $(where !$is_empty:ident())?,)+) => {
        #[derive(Default, schemars::JsonSchema)]
        pub(crate) struct Keys {
            $($(#[$doc])+ pub(crate) $key: Option<$crate::read::Spanned<$type>>,)+
        }

        impl Keys {
            pub(super) fn names() -> Vec<&'static str> {
                vec![$($crate::descriptor::key_name(stringify!($key))),+]
            }

            /// Reads the value of the key `name`. Returns false if the key belongs to another file.
            pub(super) fn read_value<'de, A: serde::de::MapAccess<'de>>(
                &mut self,
                name: &str,
                table: &mut A,
            ) -> Result<bool, A::Error> {
                $(if name == $crate::descriptor::key_name(stringify!($key)) {
                    self.$key = Some(table.next_value()?);
                    return Ok(true);
                })+
                Ok(false)
            }

            pub(super) fn list_written(&self, keys: &mut Vec<$crate::descriptor::WrittenKey>) {
                $(if let Some(value) = &self.$key {
                    keys.push($crate::descriptor::WrittenKey {
                        name: $crate::descriptor::key_name(stringify!($key)),
                        span: value.span(),
                        is_empty: false $(|| value.get_ref().$is_empty())?,
                    });
                })+
            }
        }
    };
}
pub(crate) use keys;

/// Builds `StepTable`, which has a field of `Keys` for each of these modules, and `descriptors`.
macro_rules! register_steps {
    ($($module:ident,)+) => {
        /// One step. It does one thing, though input of several kinds may share a step.
        #[derive(Default, schemars::JsonSchema)]
        pub(crate) struct StepTable {
            $(#[schemars(flatten)] pub(crate) $module: $module::Keys,)+
        }

        impl StepTable {
            /// Every key that a step may have.
            pub(crate) fn key_names() -> Vec<&'static str> {
                [$($module::Keys::names()),+].concat()
            }

            /// Reads the value of the key `name`. Returns false if there is no such key.
            pub(crate) fn read_value<'de, A: serde::de::MapAccess<'de>>(
                &mut self,
                name: &str,
                table: &mut A,
            ) -> Result<bool, A::Error> {
                Ok($(self.$module.read_value(name, table)?)||+)
            }

            /// The keys that this step has.
            pub(crate) fn written_keys(&self) -> Vec<$crate::descriptor::WrittenKey> {
                let mut keys = Vec::new();
                $(self.$module.list_written(&mut keys);)+
                keys
            }
        }

        /// Every kind of step, in the order of the registry.
        pub(crate) fn descriptors() -> impl Iterator<Item = &'static $crate::descriptor::Descriptor> {
            const ALL: &[&[$crate::descriptor::Descriptor]] = &[$($module::STEPS),+];
            ALL.iter().copied().flatten()
        }
    };
}
pub(crate) use register_steps;

/// A field's name as a scenario writes it: `r#let` is `let`.
pub(crate) fn key_name(field: &'static str) -> &'static str {
    field.strip_prefix("r#").unwrap_or(field)
}
