//! Gullin's language server. It checks a project's files as they are typed, and knows what each name
//! in its Decay, its scenarios and its scenes refers to.
//!
//! - `project/` is one project's files, with unsaved texts laid over them.
//! - `names/` finds what the names in a file refer to.
//! - `answers/` has a file for each question that an editor asks.
//! - `server/` speaks the protocol, and decides when things are checked.
//!
//! This crate is internal to Gullin. Editors start it with `gullin lsp`.

mod answers;
mod names;
mod positions;
mod project;
mod server;

use std::path::PathBuf;

use gullin_project::CheckSound;
pub use lsp_server::Connection;

/// What the server needs from the program that it runs in.
#[derive(Clone, Debug)]
pub struct Tools {
    /// The `gullin` command, which it starts to run or accept a scenario.
    pub program: PathBuf,
    /// The decoder that checks sounds.
    pub check_sound: CheckSound,
}

/// Why the server has stopped, other than by being asked to.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    /// The editor has not kept to the protocol.
    #[error("{0}; `gullin lsp` is for an editor to start, and speaks the Language Server Protocol")]
    Protocol(#[from] lsp_server::ProtocolError),
    /// The editor has gone, or has sent `exit` with no `shutdown` before it.
    #[error("the editor left without shutting the language server down")]
    Abandoned,
    /// A message could not be read or written.
    #[error("cannot talk to the editor: {0}")]
    Io(#[from] std::io::Error),
}

/// Serves an editor over standard input and output, until it asks the server to stop.
pub fn serve_standard_streams(tools: Tools) -> Result<(), ServerError> {
    let (connection, threads) = Connection::stdio();
    let served = serve(connection, tools);
    // The thread that reads has ended in these cases. In any other, it would wait for more input.
    if matches!(served, Ok(()) | Err(ServerError::Abandoned)) {
        threads.join()?;
    }
    served
}

/// The same, over any connection.
pub fn serve(connection: Connection, tools: Tools) -> Result<(), ServerError> {
    server::Server::start(connection, tools)?.run()
}
