//! The workflow that `gullin new` and `gullin init` write, and the origin that it installs from.

#[expect(dead_code, reason = "only the build script asks what to rebuild on")]
#[path = "../../build/origin.rs"]
mod origin;

use std::fs;
use std::process::Command;

use crate::Project;
use origin::{Checkout, Origin, public_url};

fn git(project: &Project, folder: &str, arguments: &str) -> String {
    let mut command = Command::new("git");
    command.args([
        "-c",
        "user.name=A",
        "-c",
        "user.email=a@example.com",
        "-c",
        "commit.gpgsign=false",
    ]);
    project.finish(command.args(arguments.split(' ')), folder).expect(0, &[]).out.trim().to_owned()
}

/// Makes a repository with one commit of an engine, and returns that commit.
fn commit_engine(project: &Project, folder: &str) -> String {
    project.write(&format!("{folder}/engine/lib.rs"), "");
    for arguments in ["init", "add .", "commit -m first"] {
        git(project, folder, arguments);
    }
    git(project, folder, "rev-parse HEAD")
}

fn read(project: &Project, path: &str) -> String {
    fs::read_to_string(project.path(path)).unwrap()
}

#[test]
fn a_url_loses_its_credentials_and_one_that_others_cannot_use_is_dropped() {
    for (remote, wanted) in [
        ("https://example.com/a/gullin.git", "https://example.com/a/gullin.git"),
        ("https://me:s3cret@example.com:8443/a/b", "https://example.com:8443/a/b"),
        ("https://me@mail.com:s3cret@example.com/a", "https://example.com/a"),
        ("https://s3cret@example.com/a?token=s3cret#s3cret", "https://example.com/a"),
        ("git@github.com:a/b.git", "https://github.com/a/b.git"),
        ("ssh://me@gitlab.com:22/a/b", "https://gitlab.com/a/b"),
    ] {
        assert_eq!(public_url(remote).as_deref(), Some(wanted));
    }
    for remote in [
        "/home/me/gullin",
        "../gullin",
        r"C:\Users\me\gullin",
        "file:///home/me/gullin",
        "me@example.com:/home/me/gullin",
        "http://example.com/a",
        "https://localhost/a",
        "https://192.0.2.1/a",
        "https://first.last:12/34@example.com/a",
        "https://first.last:12/34?56@example.com/a",
        "https://example.com/a\"b",
        "https://example.com/${{a}}",
    ] {
        assert_eq!(public_url(remote), None, "{remote}");
    }
}

#[test]
fn a_clone_has_an_origin_only_while_its_source_is_a_commit_that_a_remote_has() {
    let project = Project::new();
    let commit = commit_engine(&project, "upstream");
    git(&project, "", "clone upstream clone");
    let origin = || Checkout::open(&project.path("clone")).unwrap().origin();
    assert_eq!(origin(), None, "its remote is a local path");
    git(&project, "clone", "remote set-url origin https://me:s3cret@example.com/gullin");
    project.write("clone/notes.txt", "");
    assert_eq!(origin(), Some(Origin { url: "https://example.com/gullin".to_owned(), commit }));
    project.write("clone/engine/lib.rs", "// changed");
    assert_eq!(origin(), None, "its source has changed");
    git(&project, "clone", "commit -am second");
    assert_eq!(origin(), None, "its commit has not been pushed");
    assert!(Checkout::open(&project.path("clone/engine")).is_none());
}

#[test]
fn a_checkout_of_cargos_has_the_origin_that_cargo_fetched() {
    let project = Project::new();
    let folder = "git/checkouts/gullin-12ab/0123456";
    let commit = commit_engine(&project, folder);
    project.write(&format!("{folder}/.cargo-ok"), "");
    let origin_after = |fetched: &str| {
        project.write("git/db/gullin-12ab/FETCH_HEAD", format!("{commit}\t\t{fetched}\n"));
        Checkout::open(&project.path(folder)).unwrap().origin().map(|origin| origin.url)
    };
    for fetched in ["https://s3cret@example.com/a", "branch 'main' of https://example.com/a"] {
        assert_eq!(origin_after(fetched).as_deref(), Some("https://example.com/a"));
    }
    assert_eq!(origin_after("file:///home/me/gullin"), None);
}

#[cfg(unix)]
#[test]
fn the_workflow_fails_clearly_until_it_has_a_url_and_a_whole_commit() {
    let project = Project::new();
    let said = project.gullin("new .").expect(0, &[]).err;
    let text = read(&project, ".github/workflows/gullin.yml");
    assert_eq!(said.contains("will fail until"), text.contains("GULLIN_URL: \"\""), "{said}");
    let step = text.split_once("run: |\n").unwrap().1.split_once("      - ").unwrap().0;
    let run = |url: &str, commit: &str| {
        let variables = [("GULLIN_URL", url), ("GULLIN_COMMIT", commit)];
        project.finish(Command::new("bash").args(["-ec", step]).envs(variables), "")
    };
    let (url, commit) = ("https://example.com/gullin", "a1".repeat(20));
    for (url, commit) in [("", ""), ("", &*commit), (url, ""), (url, "main")] {
        run(url, commit).expect(1, &["::error::In .github/workflows/gullin.yml, set GULLIN_URL"]);
    }
    run(url, &commit).expect(0, &[]);

    let place = |phrase: &str| text.find(phrase).unwrap_or_else(|| panic!("no `{phrase}`"));
    let steps =
        ["exit 1", "cargo install --locked --git", "cache/save", "gullin check", "gullin test"];
    assert!(steps.map(place).is_sorted());
}

#[test]
fn each_game_in_a_repository_gets_a_workflow_of_its_own_at_the_top() {
    let project = Project::new();
    git(&project, "", "init");
    let games = [("a/b", "gullin-a-b.yml"), ("a-b", "gullin-a-b-2.yml"), ("é", "gullin.yml")];
    for (game, file) in games {
        project
            .gullin(&format!("new {game}"))
            .expect(0, &[&format!("wrote .github/workflows/{file}")]);
        let text = read(&project, &format!(".github/workflows/{file}"));
        assert!(text.contains(&format!("working-directory: \"{game}\"\n")), "{text}");
        assert!(text.contains(&format!("path: \"./{game}/captures/\"\n")), "{text}");
        assert!(!project.path(game).join(".github").exists());
    }
    let workflows = project.files(".github");
    for (game, file) in games {
        project.gullin_with("init", game, &[]).expect(0, &[&format!(".github/workflows/{file}")]);
    }
    assert_eq!(project.files(".github"), workflows);
    project.gullin("new ${{x}}").expect(1, &["a workflow cannot name the folder"]);
    assert!(!project.path("${{x}}").exists());
}

#[test]
fn a_game_that_the_repository_ignores_keeps_its_workflow_to_itself() {
    let project = Project::new();
    git(&project, "", "init");
    project.write(".gitignore", "/scratch/");
    project.gullin("new scratch/a").expect(0, &["wrote scratch/a/.github/workflows/gullin.yml"]);
    assert!(!project.path(".github").exists());
}

#[test]
fn a_workflow_that_installs_from_the_registry_is_kept_and_warned_of() {
    let project = Project::new();
    let old = "run: cargo install gullin --locked --version \"=$GULLIN_VERSION\"\n";
    project.write(".github/workflows/gullin.yml", old);
    project.gullin("new .").expect(0, &["which is not this program", "run `gullin init` again"]);
    assert_eq!(read(&project, ".github/workflows/gullin.yml"), old);
}
