//! Everything that a menu, a shortcut or the palette can ask for.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::Opened;
use super::dock::Dock;
use crate::panels::Panel;
use crate::workspace::{Leaving, NewFile, Question, Template, Tool};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    New(NewFile),
    Save,
    Revert,
    CloseScene,
    CloseProject,
    Quit,
    Undo,
    Redo,
    Rename,
    Duplicate,
    Delete,
    SelectAll,
    Focus,
    Use(Tool),
    Create(Template),
    Show(Panel),
    ResetLayout,
    Palette,
    Play,
    Pause,
    Step,
    RunTests,
}

impl Command {
    /// The File and Edit menus, in groups.
    pub(super) const FILE: [&[Self]; 3] = [
        &[
            Self::New(NewFile::Scene),
            Self::New(NewFile::Script),
            Self::New(NewFile::Profile),
            Self::New(NewFile::TileSet),
        ],
        &[Self::Save, Self::New(NewFile::Copy), Self::Revert],
        &[Self::CloseScene, Self::CloseProject, Self::Quit],
    ];
    pub(super) const EDIT: [&[Self]; 3] = [
        &[Self::Undo, Self::Redo],
        &[Self::Rename, Self::Duplicate, Self::Delete, Self::New(NewFile::Prefab)],
        &[Self::SelectAll, Self::Focus, Self::Palette],
    ];

    pub(super) fn all() -> Vec<Self> {
        let of_menus = Self::FILE.into_iter().chain(Self::EDIT).flatten().copied();
        let others = [
            Self::Play,
            Self::Pause,
            Self::Step,
            Self::New(NewFile::Scenario),
            Self::RunTests,
            Self::ResetLayout,
        ];
        let tools = Tool::OF_TRANSFORMS.into_iter().chain(Tool::OF_GRIDS).map(Self::Use);
        let templates = Template::ALL.into_iter().flatten().copied().map(Self::Create);
        of_menus
            .chain(others)
            .chain(templates)
            .chain(tools)
            .chain(Panel::ALL.map(|(panel, _)| Self::Show(panel)))
            .collect()
    }

    pub(super) fn name(self) -> String {
        let name = match self {
            Self::New(file) => return format!("{}…", file.title()),
            Self::Use(tool) => return format!("Tool: {}", tool.name()),
            Self::Create(template) => return format!("Create {}", template.name),
            Self::Show(panel) => return format!("Show {}", panel.title()),
            Self::Save => "Save all",
            Self::Revert => "Revert…",
            Self::CloseScene => "Close scene",
            Self::CloseProject => "Close project",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Rename => "Rename",
            Self::Duplicate => "Duplicate",
            Self::Delete => "Delete",
            Self::SelectAll => "Select all",
            Self::Focus => "Frame the selection",
            Self::ResetLayout => "Reset the layout",
            Self::Palette => "Command palette",
            Self::Play => "Play or stop",
            Self::Pause => "Pause or resume",
            Self::Step => "Step one frame",
            Self::RunTests => "Run all tests",
        };
        name.to_owned()
    }

    pub(super) fn shortcut(self) -> Option<KeyboardShortcut> {
        let (control, plain) = (Modifiers::COMMAND, Modifiers::NONE);
        let (modifiers, key) = match self {
            Self::New(NewFile::Scene) => (control, Key::N),
            Self::New(NewFile::Copy) => (control | Modifiers::SHIFT, Key::S),
            Self::Save => (control, Key::S),
            Self::CloseScene => (control, Key::W),
            Self::Quit => (control, Key::Q),
            Self::Undo => (control, Key::Z),
            Self::Redo => (control | Modifiers::SHIFT, Key::Z),
            Self::Duplicate => (control, Key::D),
            Self::SelectAll => (control, Key::A),
            Self::Palette => (control, Key::P),
            Self::RunTests => (control, Key::T),
            Self::Rename => (plain, Key::F2),
            Self::Delete => (plain, Key::Delete),
            Self::Focus => (plain, Key::F),
            Self::Use(Tool::Move) => (plain, Key::W),
            Self::Use(Tool::Rotate) => (plain, Key::E),
            Self::Use(Tool::Scale) => (plain, Key::R),
            Self::Use(Tool::Paint) => (plain, Key::B),
            Self::Play => (plain, Key::F5),
            Self::Pause => (plain, Key::F6),
            Self::Step => (plain, Key::F7),
            _ => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// Whether its shortcut works even while a text field or the game has the keyboard.
    fn is_global(self) -> bool {
        matches!(
            self,
            Self::Play | Self::Pause | Self::Step | Self::Save | Self::Palette | Self::Quit
        )
    }
}

impl Opened {
    pub(super) fn can_run(&self, command: Command) -> bool {
        let workspace = &self.workspace;
        let (is_editing, has_scene) = (workspace.play.is_none(), workspace.session().is_some());
        let document = workspace.focused().filter(|_| is_editing);
        match command {
            Command::Undo => {
                document.is_some_and(|document| document.steps().next_undo().is_some())
            }
            Command::Redo => {
                document.is_some_and(|document| document.steps().next_redo().is_some())
            }
            Command::Revert => document.is_some_and(|document| document.is_dirty()),
            Command::Rename | Command::Duplicate | Command::Delete => workspace.primary().is_some(),
            Command::New(NewFile::Prefab) => is_editing && workspace.primary().is_some(),
            Command::New(NewFile::Copy) => is_editing && has_scene,
            Command::New(NewFile::Scenario) | Command::Pause | Command::Step => !is_editing,
            Command::Create(_) | Command::SelectAll | Command::Focus | Command::Play => has_scene,
            Command::CloseScene => workspace.scene().is_some(),
            _ => true,
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        if !self.can_run(command) {
            return;
        }
        let workspace = &mut self.workspace;
        let done = workspace.focused().map_or(0, |document| document.steps().done());
        match command {
            Command::New(file) => workspace.ask_name(file),
            Command::Save => drop(workspace.save_all()),
            Command::Revert => workspace.question = Some(Question::Revert),
            Command::CloseScene => self.leave(Leaving::Scene(self.workspace.current)),
            Command::CloseProject => self.leave(Leaving::Project),
            Command::Quit => self.leave(Leaving::Editor),
            Command::Undo => workspace.go_to_step(done - 1),
            Command::Redo => workspace.go_to_step(done + 1),
            Command::Rename => {
                self.panels.hierarchy.rename(workspace);
                workspace.show_panel(Panel::Hierarchy);
            }
            Command::Duplicate => workspace.duplicate_selected(),
            Command::Delete => workspace.delete_selected(),
            Command::SelectAll => {
                let all = workspace.world().map(|world| {
                    world.in_scene().map(|entity| world.label(entity)).collect::<Vec<_>>()
                });
                workspace.select(all.unwrap_or_default());
            }
            Command::Focus => workspace.wants_focus = true,
            Command::Use(tool) => {
                workspace.tool = tool;
                if tool.is_for_grids() {
                    workspace.wanted_panels.push(Panel::Build);
                }
            }
            Command::Create(template) => workspace.create_from(template),
            Command::Show(panel) => workspace.show_panel(panel),
            Command::ResetLayout => self.dock = Dock::reset(),
            Command::Palette => self.palette = Some(Default::default()),
            Command::Play if workspace.play.is_some() => workspace.stop(),
            Command::Play => workspace.start_play(),
            Command::Pause | Command::Step => {
                match &mut workspace.play {
                    Some(play) if command == Command::Step => play.step(),
                    Some(play) => play.set_paused(!play.host.is_paused()),
                    None => {}
                }
                workspace.touch();
            }
            Command::RunTests => {
                workspace.tests.run_all(workspace.unsaved());
                workspace.show_panel(Panel::Tests);
            }
        }
        self.workspace.context.request_repaint();
    }

    pub(super) fn take_shortcuts(&mut self, context: &Context) {
        if self.workspace.question.is_some()
            || self.palette.is_some()
            || context.input(|input| input.events.is_empty())
        {
            return;
        }
        let is_taken = context.text_edit_focused() || self.panels.game.had_keyboard;
        let is_elsewhere = self.workspace.active_panel.has_its_own_choice();
        let mut offered: Vec<_> = Command::all()
            .into_iter()
            .filter(|command| !is_taken || command.is_global())
            .filter(|command| !(is_elsewhere && *command == Command::Delete))
            .filter_map(|command| Some((command, command.shortcut()?)))
            .collect();
        if !is_taken {
            offered.push((Command::Redo, KeyboardShortcut::new(Modifiers::COMMAND, Key::Y)));
        }
        // egui takes a shortcut with Shift for the same one without, so those with it go first.
        offered.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
        let pressed = offered
            .into_iter()
            .find(|(_, shortcut)| context.input_mut(|input| input.consume_shortcut(shortcut)));
        match pressed {
            // What is being typed is a part of what is saved or played, so its field is left first.
            Some((command, _)) if context.text_edit_focused() => {
                context.memory_mut(|memory| memory.stop_text_input());
                self.delayed = Some((command, context.cumulative_frame_nr()));
            }
            Some((command, _)) => self.run(command),
            None if !is_taken => self.take_clipboard(context),
            None => {}
        }
    }

    /// Runs the command that was waiting for a text field to give up its text.
    pub(super) fn run_delayed(&mut self, context: &Context) {
        if let Some((command, _)) =
            self.delayed.take_if(|(_, asked)| context.cumulative_frame_nr() > *asked + 1)
        {
            self.run(command);
        } else if self.delayed.is_some() {
            context.request_repaint();
        }
    }

    fn take_clipboard(&mut self, context: &Context) {
        for event in context.input(|input| input.events.clone()) {
            if let Event::Paste(text) = &event {
                self.workspace.paste(text);
            } else if matches!(event, Event::Copy | Event::Cut)
                && let Some(text) = self.workspace.copied()
            {
                context.copy_text(text);
                if event == Event::Cut {
                    self.workspace.delete_selected();
                }
            }
        }
    }
}
