//! Goldens as Git has them: on the two sides of a merge, and before a branch changed them.

mod git;
mod merge;
mod since;

pub use git::Git;
pub use merge::Merge;
pub use since::changed_since;
