//! The Decay scripting language. It knows no engine and opens no file.
//!
//! Source goes through a parser that recovers from errors, a checker that resolves every name to
//! a slot, and a compiler to typed register bytecode. A host describes what scripts may reach
//! once, in an [`Api`], which gives the checker its types and the [`Machine`] its functions.
//!
//! ```
//! use gullin_decay::{Api, Handle, Host, Instance, Machine, Program, Scope, Value};
//!
//! struct Log(Vec<String>);
//! impl Host for Log {}
//!
//! let mut api = Api::<Log>::new();
//! api.command(Scope::GLOBAL, "say(text)", "Logs a line.", |log, (text,): (Value,)| {
//!     log.0.push(text.to_string());
//!     Ok(())
//! });
//! let source = r#"script Greeter { @export let times = 2; fn start() { say("hi x" + times); } }"#;
//! let (program, diagnostics) = Program::compile(&api, &[source]);
//! assert!(diagnostics.is_empty());
//!
//! let (_, script) = program.scripts().next().unwrap();
//! let (mut machine, mut log) = (Machine::default(), Log(Vec::new()));
//! let mut fields = script.blank_fields();
//! for function in [Some(script.initializer()), script.function("start")].into_iter().flatten() {
//!     let instance = Instance { this: Handle::NULL, fields: &mut fields };
//!     machine.call(&program, &api, &mut log, instance, function, &[])?;
//! }
//! assert_eq!(log.0, ["hi x2"]);
//! # Ok::<(), gullin_decay::RuntimeError>(())
//! ```

mod analysis;
mod api;
mod bytecode;
mod check;
mod dependence;
mod diagnostic;
mod emit;
mod fault;
mod format;
mod host;
mod literal;
mod mutation;
mod probe;
mod program;
mod snippet;
mod syntax;
mod tautology;
mod tree;
mod types;
mod value;
mod vm;

pub use analysis::{
    Analysis, CURSOR, Candidates, Cursor, Declaration, Lexeme, Occurrence, OpenCall, Origin,
    Provided, Site, SnippetAnalysis, Symbol, SymbolKind, is_name, lexemes, outline, without_bodies,
};
pub use api::{Access, Api, Arguments, Carried, Entry, Reference, Scope, Section, Tagged};
pub use dependence::{possible_writers, reads_of, sources_of};
pub use diagnostic::{Diagnostic, Severity, Span};
pub use fault::{Fault, FaultKind, RuntimeError};
pub use format::format;
pub use host::{Host, Message, Overrun, Recipient};

pub use literal::{Literal, MemberId, Usage};
pub use mutation::{Mutation, Within, mutations};
pub use probe::{Probe, ProbeKind};
pub use program::{Addition, EventId, Field, FunctionId, Program, Script, ScriptId};
pub use snippet::{Comparison, Snippet, SnippetKind};
pub use syntax::free_names;
pub use tautology::Bounds;
pub use types::Type;
pub use value::{Census, Enum, Handle, List, Map, Record, Shape, Timer, Value, Variant};
pub use vm::{Call, Instance, Limits, Machine, StopSignal};
