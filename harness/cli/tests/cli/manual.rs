//! The examples in the README and in docs/.

use std::fs;

use crate::{Project, in_repository};

struct Block {
    language: String,
    /// From `title="..."` after the language.
    file: Option<String>,
    text: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let block = |fenced: &str| {
        let (info, text) = fenced.split_once('\n').unwrap();
        let (language, file) =
            (info.split(' ').next().unwrap().to_owned(), info.split('"').nth(1).map(str::to_owned));
        Block { language, file, text: text.to_owned() }
    };
    fs::read_to_string(in_repository(page))
        .unwrap()
        .split("```")
        .skip(1)
        .step_by(2)
        .map(block)
        .collect()
}

fn pages() -> Vec<String> {
    let docs = Project::new().files(in_repository("docs").to_str().unwrap());
    docs.keys()
        .filter(|name| name.ends_with(".md"))
        .map(|name| format!("docs/{name}"))
        .chain(["README.md".to_owned()])
        .collect()
}

/// Writes each titled block, applies each diff, and runs each `$ gullin`, whose output must hold the lines under it.
fn follow(page: &str) -> usize {
    let (project, mut folder, mut commands) = (Project::new(), String::new(), 0);
    for Block { language, file, text } in blocks(page) {
        match (&*language, file.map(|file| format!("./{folder}/{file}"))) {
            ("diff", Some(file)) => {
                let side = |other: char| {
                    text.lines()
                        .filter(|line| !line.starts_with(other))
                        .map(|line| &line[1..])
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                project.replace(&file, &side('+'), &side('-'));
            }
            (_, Some(file)) => project.write(&file, text),
            ("console", None) => {
                for (command, output) in
                    text.split("$ ").skip(1).map(|run| run.split_once('\n').unwrap())
                {
                    if let Some(entered) = command.strip_prefix("cd ") {
                        folder = entered.to_owned();
                        continue;
                    }
                    let lines: Vec<_> =
                        output.lines().map(str::trim).filter(|line| *line != "...").collect();
                    let status = lines
                        .iter()
                        .any(|line| line.starts_with("FAILED") || line.starts_with("error"))
                        .into();
                    project
                        .gullin_with(command.strip_prefix("gullin ").unwrap(), &folder, &[])
                        .expect(status, &lines);
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    commands
}

#[test]
fn the_tutorial_and_the_readme_do_what_they_say() {
    assert!(follow("docs/tutorial.md") >= 7);
    assert!(follow("README.md") >= 4);
}

#[test]
fn every_other_example_is_valid() {
    let mut count = 0;
    for page in pages().into_iter().filter(|page| page != "docs/library.md") {
        for Block { language, text, .. } in
            blocks(&page).into_iter().filter(|block| block.file.is_none())
        {
            let project = Project::new();
            project.write("a.scene", r#"{ "format_version": 10 }"#);
            let (file, text) = match &*language {
                "json" if text.starts_with('"') => (
                    "b.scene",
                    format!(
                        r#"{{ "format_version": 10, "entities": [{{ "id": "a", "components": {{ {text} }} }}] }}"#
                    ),
                ),
                "json" if text.contains("\"entities\"") => ("b.scene", text),
                "json" if text.contains("\"id\"") => {
                    ("b.scene", format!(r#"{{ "format_version": 10, "entities": [{text}] }}"#))
                }
                "json" if text.contains("\"tiles\"") => ("b.tileset", text),
                "json" => {
                    assert!(
                        gullin_sim::SaveKeeper::open(gullin_sim::MemorySaves::holding(text))
                            .1
                            .to_text()
                            .contains("pilot"),
                        "{page}"
                    );
                    continue;
                }
                "toml" if text.contains("[[equivalent]]") => {
                    let project = Project::with_hero("script Hero {}", "");
                    project.steps("a", "| snapshot = 'state'");
                    project.write("assets/room.scene", r#"{ "format_version": 10 }"#);
                    project.write("mutants.toml", text);
                    project.gullin("mutate --list").expect(0, &[]);
                    continue;
                }
                "toml"
                    if ["[assets]", "[report]", "[web]"]
                        .iter()
                        .any(|top| text.starts_with(top)) =>
                {
                    project.write("ui/menus.weave", "");
                    ("sindri.toml", format!("format_version = 1\n{text}"))
                }
                "toml" => (
                    "b.scenario.toml",
                    format!("scene = 'a.scene'\n{text}[[step]]\nsnapshot = 'last'"),
                ),
                "decay" => {
                    // A script may play the clips of the sample model.
                    let robot = in_repository("scenarios/lab/assets/models/robot.glb");
                    project.write("models/robot.glb", fs::read(robot).unwrap());
                    // It may name the built-in blocks too.
                    let land = r#"{ "id": "land", "components": { "sindri.voxel_world": { "blocks": "builtin:blocks" } } }"#;
                    project.write(
                        "land.scene",
                        format!(r#"{{ "format_version": 10, "entities": [{land}] }}"#),
                    );
                    ("b.decay", text)
                }
                "wgsl" => ("b.wgsl", text),
                _ => continue,
            };
            project.write(file, text);
            let said = project.gullin(&format!("check {file}")).out;
            // An excerpt may name files that it does not show.
            let mut complaints = said
                .lines()
                .filter(|line| line.starts_with("error") || line.starts_with("warning"));
            assert!(
                said.contains("checked 1 file")
                    && complaints.all(|line| line.contains("missing asset")),
                "{page}: {said}"
            );
            count += 1;
        }
    }
    assert!(count >= 14, "{count}");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        let text = fs::read_to_string(in_repository(&page)).unwrap();
        let prose = text.split('`').step_by(2).collect::<String>();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                in_repository(&page)
            } else {
                in_repository(&page).with_file_name(file)
            };
            assert!(target.exists(), "{page}: {link}");
            let slug = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
            };
            assert!(
                anchor.is_empty()
                    || fs::read_to_string(target)
                        .unwrap()
                        .lines()
                        .any(|line| line.starts_with('#') && slug(line) == anchor),
                "{page}: {link}"
            );
        }
    }
}

#[test]
fn the_index_lists_every_page() {
    let index = fs::read_to_string(in_repository("docs/README.md")).unwrap();
    for page in pages().iter().filter_map(|page| page.strip_prefix("docs/")) {
        assert!(page == "README.md" || index.contains(&format!("]({page}) |")), "{page}");
    }
}

#[test]
fn the_manual_names_every_component_and_every_command() {
    let read = |page: &str| fs::read_to_string(in_repository(page)).unwrap();
    let (index, commands) = (read("docs/components.md"), read("docs/commands.md"));
    let schema = gullin_world::schema::scene();
    let components =
        schema.pointer("/properties/entities/items/properties/components/properties").unwrap();
    for key in components.as_object().unwrap().keys() {
        assert!(index.contains(&format!("`{key}`")), "{key}");
    }
    let help = Project::new().gullin("--help").out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    for command in listed.filter(|command| *command != "help") {
        assert!(commands.contains(&format!("`gullin {command}")), "{command}");
    }
}
