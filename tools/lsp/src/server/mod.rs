//! The server's loop: it takes the editor's messages in order, and checks files in between.

mod background;
mod capabilities;
mod diagnostics;
mod requests;
mod running;
mod workspace;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use background::Background;
use crossbeam_channel::{Sender, select};
use diagnostics::Published;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Exit,
    LogMessage, Notification as Kind,
};
use lsp_types::{LogMessageParams, MessageType};
use workspace::Workspace;

use crate::answers::problems_of_script;
use crate::{ServerError, Tools};

/// How often an idle server asks whether files have changed on the disk.
const TICK: Duration = Duration::from_millis(200);

pub(crate) struct Server {
    connection: Connection,
    editor: Editor,
    tools: Tools,
    workspace: Workspace,
    published: Published,
    background: Background,
    /// Whether the editor understands an edit that says which version of a file it is for.
    takes_versioned_edits: bool,
}

/// The way to the editor. Any thread may have one.
#[derive(Clone)]
struct Editor(Sender<Message>);

impl Editor {
    /// If the editor has gone, the server's loop notices that by itself.
    fn send(&self, message: impl Into<Message>) {
        _ = self.0.send(message.into());
    }

    fn notify<N: Kind>(&self, parameters: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), parameters));
    }

    fn log(&self, typ: MessageType, message: String) {
        self.notify::<LogMessage>(LogMessageParams { typ, message });
    }
}

impl Server {
    pub(crate) fn start(connection: Connection, tools: Tools) -> Result<Self, ServerError> {
        let (id, asked) = connection.initialize_start()?;
        let versioned = asked.pointer("/capabilities/workspace/workspaceEdit/documentChanges");
        connection.initialize_finish(id, serde_json::json!(capabilities::greeting()))?;
        let editor = Editor(connection.sender.clone());
        Ok(Self {
            published: Published::new(editor.clone()),
            background: Background::start(tools.check_sound)?,
            workspace: Workspace::default(),
            takes_versioned_edits: versioned.is_some_and(|flag| flag == true),
            connection,
            editor,
            tools,
        })
    }

    pub(crate) fn run(mut self) -> Result<(), ServerError> {
        let (messages, findings) = (self.connection.receiver.clone(), self.background.findings());
        loop {
            let mut next = select! {
                recv(messages) -> message => Some(message.or(Err(ServerError::Abandoned))?),
                recv(findings) -> found => {
                    if let Ok(found) = found {
                        self.take_findings(found);
                    }
                    None
                }
                default(TICK) => None,
            };
            // Edits that came while the last was being checked are all applied before the next check.
            while let Some(message) = next {
                match message {
                    Message::Request(request) if self.connection.handle_shutdown(&request)? => {
                        return Ok(());
                    }
                    Message::Request(request) => self.respond(request),
                    Message::Notification(notification) if notification.method == Exit::METHOD => {
                        return Err(ServerError::Abandoned);
                    }
                    Message::Notification(notification) => {
                        self.surviving(|server| server.take_notification(notification));
                    }
                    Message::Response(_) => {}
                }
                next = messages.try_recv().ok();
            }
            self.surviving(Self::check_changes);
        }
    }

    /// Does some work, and goes on if a fault in Gullin makes that panic.
    fn surviving(&mut self, work: impl FnOnce(&mut Self)) -> bool {
        catch_unwind(AssertUnwindSafe(|| work(self))).is_ok()
    }

    fn respond(&mut self, request: Request) {
        let id = request.id.clone();
        if !self.surviving(|server| server.answer(request)) {
            let message =
                "a fault in Gullin stopped this request; the server's log has the details";
            self.editor.send(Response::new_err(
                id,
                ErrorCode::InternalError as i32,
                message.to_owned(),
            ));
        }
    }

    fn take_notification(&mut self, Notification { method, params }: Notification) {
        let (workspace, read) = (&mut self.workspace, params);
        let taken = match method.as_str() {
            DidOpenTextDocument::METHOD => {
                serde_json::from_value(read).map(|opened| workspace.open(opened))
            }
            DidChangeTextDocument::METHOD => {
                serde_json::from_value(read).map(|change| workspace.change(change))
            }
            DidSaveTextDocument::METHOD => {
                serde_json::from_value(read).map(|saved| workspace.save(&saved))
            }
            DidCloseTextDocument::METHOD => {
                serde_json::from_value(read).map(|closed| workspace.close(&closed))
            }
            _ => Ok(()),
        };
        if let Err(error) = taken {
            self.editor
                .log(MessageType::ERROR, format!("cannot read the editor's `{method}`: {error}"));
        }
    }

    /// Checks each script that has been edited at once, and leaves the rest to the background.
    fn check_changes(&mut self) {
        self.workspace.notice_disk();
        let Some(edited) = self.workspace.take_changes() else { return };
        self.published.forget_all_but(&self.workspace);
        for path in edited {
            let Some(subject) = self.workspace.subject(&path) else { continue };
            if subject.is_script() && !subject.project.is_unreadable {
                let problems = problems_of_script(subject.project, subject.file);
                self.published.of_edited_script(&self.workspace, &path, problems);
            } else {
                self.background.check_alone(path);
            }
        }
        self.background.restart(&self.workspace);
    }

    fn take_findings(&mut self, findings: background::Findings) {
        if !self.background.accept(&findings) {
            return;
        }
        match findings.scope {
            background::Scope::File(path) => {
                self.published.of_file(&self.workspace, &path, findings.problems)
            }
            background::Scope::Project(home, vocabulary) => {
                self.workspace.note_checked(&home, vocabulary);
                self.published.of_project(&self.workspace, &home, findings.problems);
            }
        }
    }
}
