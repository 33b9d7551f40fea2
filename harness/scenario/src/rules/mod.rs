//! Rules: changes to how a scenario is played, under which its frame should or should not stay the same.

pub(crate) mod hooks;
mod perspective;
mod replay;
mod retention;
mod rule;
mod script_order;

pub(crate) use replay::Replay;
pub use retention::RetentionCheck;
pub(crate) use rule::Rule;
pub(crate) use script_order::advice_on_script_order;
