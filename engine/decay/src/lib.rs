//! The Decay scripting language. It knows no engine and opens no file.
//!
//! Source goes through a parser that recovers from errors, a checker that resolves every name to
//! a slot, and a compiler to typed register bytecode. A host describes what scripts may reach
//! once, in an [`Api`], which gives the checker its types and the [`Machine`] its functions.
//!
//! ```
//! use gullin_decay::{Api, Handle, Instance, Machine, Program, Scope, Value};
//!
//! let mut api = Api::<Vec<String>>::new();
//! api.command(Scope::GLOBAL, "say(text)", "Logs a line.", |log, (text,): (Value,)| {
//!     log.push(text.to_string());
//!     Ok(())
//! });
//! let source = r#"script Greeter { @export let times = 2; fn start() { say("hi x" + times); } }"#;
//! let (program, diagnostics) = Program::compile(&api, &[source]);
//! assert!(diagnostics.is_empty());
//!
//! let script = program.script(0, "Greeter").unwrap();
//! let (mut machine, mut log) = (Machine::default(), Vec::new());
//! let mut fields = script.blank_fields();
//! for function in [Some(script.initializer()), script.function("start")].into_iter().flatten() {
//!     let instance = Instance { this: Handle::NULL, fields: &mut fields };
//!     machine.call(&program, &api, &mut log, instance, function, &[])?;
//! }
//! assert_eq!(log, ["hi x2"]);
//! # Ok::<(), gullin_decay::RuntimeError>(())
//! ```

mod api;
mod bytecode;
mod check;
mod diagnostic;
mod emit;
mod fault;
mod number;
mod program;
mod snippet;
mod syntax;
mod tree;
mod types;
mod value;
mod vm;

pub use api::{Api, Arguments, Carried, Scope};
pub use diagnostic::{Diagnostic, Severity, Span};
pub use fault::{Fault, FaultKind, RuntimeError};
pub use program::{Field, FunctionId, Program, Script};
pub use snippet::{Comparison, Snippet, SnippetKind};
pub use types::Type;
pub use value::{Handle, Value};
pub use vm::{Instance, Limits, Machine};
