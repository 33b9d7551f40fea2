//! Passing each request to what answers it.

use std::collections::BTreeMap;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{
    CodeActionRequest, CodeLensRequest, Completion, DocumentSymbolRequest, ExecuteCommand,
    Formatting, GotoDefinition, HoverRequest, PrepareRenameRequest, References, Rename,
    Request as Kind, SemanticTokensFullRequest, SignatureHelpRequest, WorkspaceSymbolRequest,
};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeLens, DocumentChanges,
    OneOf, OptionalVersionedTextDocumentIdentifier, Position, PrepareRenameResponse, RenameParams,
    SemanticTokens, TextDocumentEdit, TextDocumentIdentifier, TextDocumentPositionParams, TextEdit,
    Url, WorkspaceEdit, WorkspaceSymbolResponse,
};
use serde_json::Value;

use super::diagnostics::diagnostic;
use super::running::{self, commands_for};
use super::{Server, workspace};
use crate::answers::rename::Refusal;
use crate::answers::{
    Subject, completion, fixes, formatting, hover, navigation, rename, signature, symbols, tokens,
};

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("the server has no request `{0}`")]
    UnknownMethod(String),
    #[error("cannot read the request's parameters: {0}")]
    Parameters(#[from] serde_json::Error),
    #[error(transparent)]
    Rename(#[from] Refusal),
    #[error(transparent)]
    Run(#[from] running::Refusal),
}

/// Reads a request's parameters, and writes its result.
fn reply<R: Kind>(
    parameters: Value,
    answer: impl FnOnce(R::Params) -> Result<R::Result, Failure>,
) -> Result<Value, Failure> {
    Ok(serde_json::to_value(answer(serde_json::from_value(parameters)?)?)?)
}

impl Server {
    pub(super) fn answer(&mut self, Request { id, method, params }: Request) {
        self.editor.clone().send(match self.result_of(&method, params) {
            Ok(result) => Response::new_ok(id, result),
            Err(failure) => {
                let code = match failure {
                    Failure::UnknownMethod(_) => ErrorCode::MethodNotFound,
                    Failure::Parameters(_) => ErrorCode::InvalidParams,
                    Failure::Rename(_) | Failure::Run(_) => ErrorCode::RequestFailed,
                };
                Response::new_err(id, code as i32, failure.to_string())
            }
        });
    }

    fn result_of(&mut self, method: &str, parameters: Value) -> Result<Value, Failure> {
        match method {
            Completion::METHOD => reply::<Completion>(parameters, |asked| {
                Ok(self.at(&asked.text_document_position, completion::completion).map(Into::into))
            }),
            HoverRequest::METHOD => reply::<HoverRequest>(parameters, |asked| {
                Ok(self.at(&asked.text_document_position_params, hover::hover).flatten())
            }),
            SignatureHelpRequest::METHOD => reply::<SignatureHelpRequest>(parameters, |asked| {
                Ok(self.at(&asked.text_document_position_params, signature::signature).flatten())
            }),
            GotoDefinition::METHOD => reply::<GotoDefinition>(parameters, |asked| {
                Ok(self
                    .at(&asked.text_document_position_params, navigation::definition)
                    .map(Into::into))
            }),
            References::METHOD => reply::<References>(parameters, |asked| {
                Ok(self.at(&asked.text_document_position, |subject, position| {
                    navigation::references(subject, position, asked.context.include_declaration)
                }))
            }),
            PrepareRenameRequest::METHOD => reply::<PrepareRenameRequest>(parameters, |asked| {
                Ok(self.at(&asked, rename::prepare).transpose()?.map(PrepareRenameResponse::Range))
            }),
            Rename::METHOD => reply::<Rename>(parameters, |asked| self.rename(&asked)),
            DocumentSymbolRequest::METHOD => reply::<DocumentSymbolRequest>(parameters, |asked| {
                Ok(self
                    .subject(&asked.text_document)
                    .map(|subject| symbols::of_file(&subject).into()))
            }),
            WorkspaceSymbolRequest::METHOD => {
                reply::<WorkspaceSymbolRequest>(parameters, |asked| {
                    let projects = self.workspace.projects.values();
                    let found =
                        projects.flat_map(|open| symbols::matching(&open.project, &asked.query));
                    Ok(Some(WorkspaceSymbolResponse::Flat(found.collect())))
                })
            }
            SemanticTokensFullRequest::METHOD => {
                reply::<SemanticTokensFullRequest>(parameters, |asked| {
                    let data =
                        self.subject(&asked.text_document).map(|subject| tokens::tokens(&subject));
                    Ok(data.map(|data| SemanticTokens { result_id: None, data }.into()))
                })
            }
            Formatting::METHOD => reply::<Formatting>(parameters, |asked| {
                Ok(self.subject(&asked.text_document).and_then(|subject| formatting(&subject)))
            }),
            CodeActionRequest::METHOD => {
                reply::<CodeActionRequest>(parameters, |asked| Ok(self.actions(&asked)))
            }
            CodeLensRequest::METHOD => reply::<CodeLensRequest>(parameters, |asked| {
                let lens = |command| CodeLens {
                    range: Default::default(),
                    command: Some(command),
                    data: None,
                };
                Ok(Some(commands_for(&asked.text_document.uri).into_iter().map(lens).collect()))
            }),
            ExecuteCommand::METHOD => reply::<ExecuteCommand>(parameters, |asked| {
                running::start(&asked, &self.workspace, &self.tools, self.editor.clone())?;
                Ok(None)
            }),
            _ => Err(Failure::UnknownMethod(method.to_owned())),
        }
    }

    /// A question about a file that is not open has no answer.
    fn subject(&self, document: &TextDocumentIdentifier) -> Option<Subject<'_>> {
        self.workspace.subject(&workspace::path_of(&document.uri)?)
    }

    fn at<T>(
        &self,
        place: &TextDocumentPositionParams,
        answer: impl FnOnce(&Subject<'_>, Position) -> T,
    ) -> Option<T> {
        Some(answer(&self.subject(&place.text_document)?, place.position))
    }

    fn rename(&mut self, asked: &RenameParams) -> Result<Option<WorkspaceEdit>, Failure> {
        let place = &asked.text_document_position;
        // The edits are to files that are not open too, and so must be of those as they are right now.
        if let Some(home) =
            self.subject(&place.text_document).map(|subject| subject.project.home.clone())
        {
            self.workspace.read_again(&home);
        }
        let changes =
            self.at(place, |subject, position| rename::rename(subject, position, &asked.new_name));
        Ok(changes.transpose()?.map(|changes| self.edit_of(changes)))
    }

    /// Each open file's edits come with the version that they are for, so that an editor can refuse
    /// them if that file has changed since.
    fn edit_of(&self, changes: BTreeMap<Url, Vec<TextEdit>>) -> WorkspaceEdit {
        let mut documents = Vec::new();
        for (address, edits) in changes {
            let open =
                workspace::path_of(&address).and_then(|path| self.workspace.documents.get(&path));
            let (uri, version) =
                open.map_or((address, None), |own| (own.address.clone(), Some(own.version)));
            documents.push((OptionalVersionedTextDocumentIdentifier { uri, version }, edits));
        }
        if !self.takes_versioned_edits {
            return WorkspaceEdit::new(
                documents.into_iter().map(|(document, edits)| (document.uri, edits)).collect(),
            );
        }
        let versioned = documents.into_iter().map(|(text_document, edits)| TextDocumentEdit {
            text_document,
            edits: edits.into_iter().map(OneOf::Left).collect(),
        });
        WorkspaceEdit {
            document_changes: Some(DocumentChanges::Edits(versioned.collect())),
            ..WorkspaceEdit::default()
        }
    }

    fn actions(&mut self, asked: &CodeActionParams) -> Option<Vec<CodeActionOrCommand>> {
        self.check_changes();
        let (subject, address) = (self.subject(&asked.text_document)?, &asked.text_document.uri);
        let (mut actions, mut offered) = (Vec::new(), Vec::new());
        for problem in self.published.problems_in(subject.path) {
            if problem.place().is_none_or(|place| place.file() != subject.file) {
                continue;
            }
            let diagnostic = diagnostic(problem, &subject.lines);
            let lines = diagnostic.range.start.line..=diagnostic.range.end.line;
            let is_near =
                *lines.start() <= asked.range.end.line && asked.range.start.line <= *lines.end();
            if is_near && let Some(fixes::Fix { title, edit }) = fixes::fix(&subject, problem)
// A prefab's mistake is reported for each of its instances too.
&& !offered.contains(&edit)
            {
                offered.push(edit.clone());
                actions.push(CodeActionOrCommand::CodeAction(CodeAction {
                    title,
                    kind: Some(CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![diagnostic]),
                    edit: Some(self.edit_of(BTreeMap::from([(address.clone(), vec![edit])]))),
                    is_preferred: Some(true),
                    ..CodeAction::default()
                }));
            }
        }
        // These are for an editor that shows no lenses. They are never among the fixes.
        if asked.context.only.is_none() && asked.range.start.line == 0 {
            actions.extend(commands_for(address).into_iter().map(CodeActionOrCommand::Command));
        }
        Some(actions)
    }
}
