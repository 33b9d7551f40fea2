//! Running a scenario, or accepting its goldens, from its file.

use std::process::{Command, Output, Stdio};
use std::{io, thread};

use gullin_disk as disk;
use gullin_runner::ScenarioFile;
use lsp_types::notification::ShowMessage;
use lsp_types::{ExecuteCommandParams, MessageType, ShowMessageParams, Url};

use super::Editor;
use super::workspace::{Workspace, path_of};
use crate::Tools;
use crate::project::Home;

#[derive(Clone, Copy)]
pub(super) enum Verb {
    Run,
    Accept,
}

/// Why a command is not carried out.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("the server has no command `{0}`")]
    Unknown(String),
    #[error("this needs the address of a file named `scenarios/NAME.scenario.toml`")]
    NoScenario,
    #[error(
        "{0} is not as it is on the disk, which is what a scenario runs on: save it or reload it first"
    )]
    Unsaved(String),
}

impl Verb {
    pub(super) const ALL: [Self; 2] = [Self::Run, Self::Accept];

    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Run => "gullin.runScenario",
            Self::Accept => "gullin.acceptScenario",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Run => "Run this scenario",
            Self::Accept => "Accept its goldens",
        }
    }

    fn subcommand(self) -> &'static str {
        match self {
            Self::Run => "test",
            Self::Accept => "accept",
        }
    }
}

/// The commands that a file offers. It has none unless it is a scenario of a suite.
pub(super) fn commands_for(address: &Url) -> Vec<lsp_types::Command> {
    if path_of(address).and_then(|path| ScenarioFile::locate(&path)).is_none() {
        return Vec::new();
    }
    let command = |verb: Verb| {
        lsp_types::Command::new(
            verb.title().to_owned(),
            verb.id().to_owned(),
            Some(vec![address.as_str().into()]),
        )
    };
    Verb::ALL.map(command).into()
}

/// Starts `gullin` on a scenario. Its verdict reaches the editor as a message, when it ends.
pub(super) fn start(
    asked: &ExecuteCommandParams,
    workspace: &Workspace,
    tools: &Tools,
    editor: Editor,
) -> Result<(), Refusal> {
    let verb = Verb::ALL.into_iter().find(|verb| verb.id() == asked.command);
    let verb = verb.ok_or_else(|| Refusal::Unknown(asked.command.clone()))?;
    let path =
        asked.arguments.first().and_then(|address| path_of(&address.as_str()?.parse().ok()?));
    let (suite, scenario) =
        path.and_then(|path| ScenarioFile::locate(&path)).ok_or(Refusal::NoScenario)?;
    require_saved(workspace, &Home::of(scenario.path(), &workspace.unsaved()))?;

    let mut command = Command::new(&tools.program);
    // The server's own input and output are the protocol's.
    command.arg(verb.subcommand()).arg(scenario.path()).arg("--root").arg(suite.root());
    command.current_dir(suite.root()).stdin(Stdio::null());
    let name = scenario.name().to_owned();
    thread::spawn(move || report(&editor, &name, command.output()));
    Ok(())
}

/// A pass of the saved files would say nothing of what the editor shows.
fn require_saved(workspace: &Workspace, home: &Home) -> Result<(), Refusal> {
    for (path, document) in
        workspace.documents.iter().filter(|(_, document)| document.home == *home)
    {
        // An editor may hold a file with other line endings than the disk has.
        let is_same = |saved: &str| saved.trim().lines().eq(document.file.text().trim().lines());
        if !disk::read_text(path).is_ok_and(|saved| is_same(saved.text())) {
            return Err(Refusal::Unsaved(document.file.name().to_owned()));
        }
    }
    Ok(())
}

fn report(editor: &Editor, name: &str, ran: io::Result<Output>) {
    let (typ, verdict) = match ran {
        Err(error) => (MessageType::ERROR, format!("cannot start gullin: {error}")),
        Ok(Output { status, stdout, stderr }) => {
            let printed = String::from_utf8_lossy(&[stderr, stdout].concat()).into_owned();
            let last = printed.trim_end().lines().last().unwrap_or_default();
            let error = printed.lines().find(|line| line.starts_with("error")).unwrap_or(last);
            let outcome = if status.success() {
                (MessageType::INFO, last.to_owned())
            } else {
                (MessageType::ERROR, format!("{error} (the server's log has all of it)"))
            };
            editor.log(MessageType::INFO, printed);
            outcome
        }
    };
    editor.notify::<ShowMessage>(ShowMessageParams { typ, message: format!("{name}: {verdict}") });
}
