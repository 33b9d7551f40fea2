//! A runaway fails its own scenario by a stated limit, in a process that cannot have more than 3 GiB,
//! and the other scenarios still run.

use gullin_golden::{Image, write_png};

use crate::Project;

/// Runs a scenario beside a sound one. It is of a sprite with some more components, and `body` has
/// `|` for each `[[step]]` line.
#[track_caller]
fn fails_alone(project: &Project, components: &str, body: &str, phrases: &[&str]) {
    project.scenario("sound", 0.5);
    project.scene("runaway", 0.5);
    project.replace(
        "scenarios/runaway.scene",
        "\"sindri.camera\"",
        &format!("{components} \"sindri.camera\""),
    );
    let text = format!("scene = 'runaway.scene'\n{body}").replace(" | ", "\n[[step]]\n");
    project.write("scenarios/runaway.scenario.toml", text);
    let ran = project.gullin_after("ulimit -d 3145728", "accept");
    ran.expect(1, &["FAILED   runaway", "ok       sound"]).expect(1, phrases);
}

#[track_caller]
fn script_fails_alone(statements: &str, header: &str, phrases: &[&str]) {
    let project = Project::new();
    project.write(
        "scenarios/a.decay",
        format!("script A {{ var kept = [[0]]; fn update(dt: number) {{ {statements} }} }}"),
    );
    let body = format!("{header} | frames = 100 | expect = 'Test.exists(\"a\")'");
    let script = r#""sindri.script": { "source": "a.decay", "script": "A" },"#;
    fails_alone(&project, script, &body, phrases);
}

#[test]
fn printing_without_end_passes_the_limit_on_output() {
    let statements = r#"var text = "x"; for i in 0..15 { text = text + text; } for i in 0..100000 { print(text); }"#;
    script_fails_alone(statements, "", &["LimitExceeded", "64 MiB", "output ="]);
    // No entry forgives a limit, because the game is in no state to go on.
    script_fails_alone(statements, "expect_errors = 'LimitExceeded'", &["64 MiB"]);
}

#[test]
fn keeping_copies_passes_the_limit_on_script_memory_wherever_that_is_set() {
    let statements = "var list = [0]; for i in 1..10000 { list.push(i); } for i in 0..90 { list[0] = i; kept.push(list); }";
    script_fails_alone(statements, "", &["256 MiB", "script_memory ="]);
    script_fails_alone(statements, "limits = { script_memory = 8 }", &["8 MiB"]);
}

#[test]
fn a_slow_frame_passes_the_limit_on_time() {
    let limits = "limits = { frame_seconds = 0.000000001 }";
    script_fails_alone("for i in 0..900000 { }", limits, &["frame_seconds ="]);
}

#[test]
fn the_largest_viewport_passes_the_limit_on_frames() {
    let body = "viewport = [16384, 16384] | golden = 'a'";
    fails_alone(&Project::new(), "", body, &["16384x16384", "frames ="]);
}

#[test]
fn many_large_textures_pass_the_limit_on_textures() {
    let project = Project::new();
    project.write("scenarios/0.png", "");
    write_png(&project.path("scenarios/0.png"), &Image::new(8192, 8192)).unwrap();
    let mut emitters = String::new();
    for number in 1..=12 {
        let name = format!("{number}.png");
        std::fs::copy(project.path("scenarios/0.png"), project.path("scenarios").join(&name))
            .unwrap();
        emitters += &format!(r#""sindri.particles#{number}": {{ "texture": "{name}" }},"#);
    }
    fails_alone(&project, &emitters, " | golden = 'a'", &["512 MiB of textures", "textures ="]);
}

#[test]
fn a_shader_that_is_too_large_or_never_ends_is_refused_before_any_driver_sees_it() {
    for (statements, phrase) in [
        ("var all: array<vec4<f32>, 1000000>; return all[i32(input.time)];", "1024"),
        (
            "var sum = 0.0; loop { sum += 1.0; if sum < 0.0 { break; } } return vec4<f32>(sum);",
            "loop",
        ),
    ] {
        let project = Project::new();
        let shader =
            format!("fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {{ {statements} }}");
        project.write("scenarios/a.wgsl", shader);
        project.gullin("check scenarios/a.wgsl").expect(1, &["a.wgsl:1:", phrase]);
    }
}
