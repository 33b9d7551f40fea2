//! Past each limit in docs/limits.md there is a refusal, from a process that cannot have more than 1 GiB.

use crate::Project;

#[track_caller]
fn refused(project: &Project, file: &str, phrase: &str) {
    project.gullin_after("ulimit -v 1048576", &format!("check {file}")).expect(1, &[phrase]);
}

fn scene(entities: &str) -> String {
    format!(r#"{{ "format_version": 10, "entities": [{entities}] }}"#)
}

fn with(components: &str) -> String {
    scene(&format!(r#"{{ "id": "a", "components": {{ {components} }} }}"#))
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

#[test]
fn a_file_that_is_too_large_is_not_read() {
    let project = Project::new();
    project.write("a.scenario.toml", "scene = 'a.scene'\n[[step]]\ngolden = 'a'");
    for (file, length, phrase) in
        [("a.scene", 8 << 30, "may be 128 MiB"), ("a.decay", (8 << 20) + 1, "may be 8 MiB")]
    {
        std::fs::File::create(project.path(file)).unwrap().set_len(length).unwrap();
        refused(&project, file, phrase);
    }
    refused(&project, "a.scenario.toml", "may be 128 MiB");
    project.write("a.scenario.toml", "scene = '/dev/zero'\n[[step]]\ngolden = 'a'");
    refused(&project, "a.scenario.toml", "may be 128 MiB");
}

#[test]
fn too_many_entities_objects_or_values_are_counted_before_they_are_built() {
    let project = Project::new();
    for (text, phrase) in [
        (
            scene(&list(500_001, |at| format!(r#"{{"id":"{at}"}}"#))),
            "has 500001 entities, and one may have 500000",
        ),
        (
            with(&format!(r#""a\"[": [{}{{}}]"#, r#"{"a":1},"#.repeat(2_000_000))),
            "objects, and one may have 2000000",
        ),
        (
            with(&format!(r#""a": [{}0]"#, "0,".repeat(20_000_000))),
            "values, and one may have 20000000",
        ),
    ] {
        project.write("a.scene", text);
        refused(&project, "a.scene", phrase);
    }
}

#[test]
fn nothing_nests_without_end() {
    let (project, deep) =
        (Project::new(), |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000));
    let child = |at| format!(r#"{{ "id": "{}", "parent": "{at}" }}"#, at + 1);
    for (file, text, phrase) in [
        ("a.scene", with(&format!(r#""a": {}"#, deep("[", "]"))), "nested more than 127 deep"),
        (
            "a.scene",
            scene(&format!(r#"{{ "id": "0" }}, {}"#, list(1001, child))),
            "more than 1000 ancestors",
        ),
        ("a.scenario.toml", format!("scene = {}", deep("[", "]")), "recurse"),
        ("a.decay", format!("const A: number = {};", deep("(", ")")), "nest"),
    ] {
        project.write(file, text);
        refused(&project, file, phrase);
    }
}

#[test]
fn a_few_small_prefabs_cannot_fill_the_memory() {
    let project = Project::new();
    let instances = |of: usize| {
        list(100, |at| {
            format!(r#"{{ "id": "{at}", "parent": "a", "prefab": {{ "source": "{of}.prefab" }} }}"#)
        })
    };
    let prefab = |entities: &str| scene(entities).replace(": 10,", ": 1,");
    for at in 1..6 {
        project.write(
            &format!("{at}.prefab"),
            prefab(&format!(r#"{{ "id": "a" }}, {}"#, instances(at - 1))),
        );
    }
    for (tags, top) in [(1, 5), (100_000, 1)] {
        let tags = format!(
            r#"{{ "id": "a", "components": {{ "sindri.tags": {{ "tags": [{}] }} }} }}"#,
            list(tags, |at| format!("\"{at}\""))
        );
        project.write("0.prefab", prefab(&tags));
        project.write("a.scene", scene(&format!(r#"{{ "id": "a" }}, {}"#, instances(top))));
        refused(
            &project,
            "a.scene",
            "prefabs may expand to 500000 entities in all, with 20000000 values",
        );
    }
}

#[test]
fn a_vast_map_image_viewport_or_run_is_refused_from_what_it_declares() {
    let project = Project::new();
    for [width, height] in [[16_385, 1], [16_384, 16_384]] {
        let mut header = Vec::new();
        let mut writer = png::Encoder::new(&mut header, width, height).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
        drop(writer);
        project.write("a.png", header);
        project.write("a.scene", with(r#""sindri.sprite": { "texture": "a.png" }"#));
        refused(&project, "a.scene", &format!("is too large, at {width}x{height}"));
    }
    project.write(
        "a.scene",
        with(r#""sindri.tile_grid": { "columns": 4000000000, "rows": 4000000000 }"#),
    );
    refused(&project, "a.scene", "1048576");
    project.write("a.scene", scene(""));
    for (text, phrase) in [
        ("viewport = [100000, 100000]", "each side must be 1 to 16384"),
        ("[[step]]\nframes = 4000000000", "from 1 to 10000000"),
        ("[[step]]\nframes = 6000000\n[[step]]\nframes = 6000000", "may take 10000000 frames"),
    ] {
        project
            .write("a.scenario.toml", format!("scene = 'a.scene'\n{text}\n[[step]]\ngolden = 'a'"));
        refused(&project, "a.scenario.toml", phrase);
    }
    project.gullin("capture a.scene -o a.png --frames 10000001").expect(2, &["10000000"]);
}
