//! Gullin's editor: author a scene, play it, and leave with a test.
//!
//! The editor holds no rules of its own. Every change to a scene is an
//! [edit](gullin_world::edit::Edit), which the engine may refuse, and every view is drawn by the
//! engine's renderer.
//!
//! | Module | Job |
//! | --- | --- |
//! | `project`, `documents` | The project's files, and the open ones with their histories |
//! | `workspace` | All that the panels share, and the things that can be done to it |
//! | `play`, `testing` | The running game, and the scenarios that run beside the editor |
//! | `form` | Widgets for any value, from a description of it |
//! | `scene_view`, `panels` | What is in each tab |
//! | `app` | The menus, the commands, the dialogs and the docking around those |

mod app;
mod documents;
mod form;
mod graphics;
mod panels;
mod play;
mod preferences;
mod project;
mod scene_view;
mod testing;
mod theme;
mod window;
mod workspace;

pub use app::Editor;
pub use window::{WindowError, run};
