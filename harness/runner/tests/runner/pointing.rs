//! Steps that point at things.

use gullin_runner::{Gpu, LoadedScenario, Mode};

use crate::fixture::Fixture;

crate::tests![a_click_that_could_not_land_fails_and_says_why, a_viewer_stops_at_the_first_failure];

fn a_click_that_could_not_land_fails_and_says_why() {
    let (fixture, runner) =
        (Fixture::new(), |fixture: &Fixture| fixture.runner(Gpu::default(), Mode::Test));
    let entity = |head: &str, x: f64, components: &str| {
        format!(
            r#"{{ {head}, "transform_3d": {{ "position": [{x}, 0, 0], "scale": [0.4, 0.4, 1] }}, "components": {{ {components} }} }},"#
        )
    };
    let button = |layer: i32| {
        format!(r#""sindri.ui.button": {{}}, "sindri.ui.shape": {{ "layer": {layer} }}"#)
    };
    let entities = [
        entity(r#""id": "start", "name": "Start""#, 0.0, &button(0)),
        entity(r#""id": "dialog", "name": "Dialog""#, 0.0, &button(1)),
        entity(r#""id": "far", "name": "Twin""#, 1.1, &button(0)),
        entity(r#""id": "behind", "name": "Twin""#, 0.5, &button(0)),
        entity(
            r#""id": "wall""#,
            0.5,
            r#""sindri.ui.image": { "texture": "procedural:checkerboard", "layer": 1 }"#,
        ),
        entity(r#""id": "locked""#, -0.5, r#""sindri.ui.button": { "disabled": true }"#),
        entity(r#""id": "menu", "disabled": true"#, 0.0, ""),
        entity(r#""id": "hidden", "parent": "menu""#, 0.0, &button(0)),
        entity(r#""id": "panel""#, -0.9, &button(0)),
        entity(r#""id": "inner", "parent": "panel""#, 0.0, &button(0)),
        entity(r#""id": "caption", "parent": "locked""#, 1.25, r#""sindri.ui.shape": {}"#)
            .replace("1.25, 0", "0, 0.7"),
        entity(r#""id": "tree""#, 1.5, ""),
    ];
    fixture.edit_scene("\"entities\": [", &format!("\"entities\": [{}", entities.concat()));
    let runner = runner(&fixture);
    for (step, expected) in [
        ("click = 'Start'", "`start` (Start) is covered by `dialog` (Dialog)"),
        ("tap = 'Red'", "`red` (Red) is covered by `dialog` (Dialog)"),
        ("click = 'behind'", "`behind` (Twin) is covered by `wall`"),
        ("click = 'far'", "`far` is off screen"),
        ("click = 'locked'", "`locked` is disabled"),
        ("click = 'hidden'", "it is under `menu`, which is off"),
        ("click = 'Twin'", "`far` and `behind` both have the name `Twin`"),
        ("click = 'panel'", "`panel` is covered by `inner`"),
        ("click = 'caption'", "`caption` is outside the widget that it belongs to"),
        ("click = 'Strat'", "did you mean `Start`?"),
        ("type = 'x'", "no text field has the focus"),
        ("pointer = { by = [1, 1] }", "only a mouse that is captured"),
    ] {
        let outcome = fixture.run(&runner, &format!(" | {step} | expect = 'Pointer.inside'"));
        assert!(
            outcome.failures.len() == 1 && outcome.details().contains(expected),
            "{step}\n{}",
            outcome.details()
        );
        assert!(outcome.failures[0].place().unwrap().to_string().contains("case.scenario.toml:5:"));
    }
    let passing = " | click = 'Dialog' | expect = 'Ui.is_pressed(World.find(\"Dialog\"))' | click = 'tree' | expect = 'Pointer.position == Vec2(14, 8)'";
    assert_eq!(fixture.run(&runner, passing).details(), "");
}

fn a_viewer_stops_at_the_first_failure() {
    let fixture = Fixture::new();
    let runner = fixture.runner(Gpu::default(), Mode::Test);
    for (least, frames, fails) in [(1, 9, false), (2, 4, true)] {
        let body = format!(
            " | hold = 'D'\nframes = 4 | expect = 'World.find(\"Red\").transform.position.x >= {least}' | frames = 5"
        );
        let scenario = LoadedScenario::load(&fixture.scenario("case", &body), "case").unwrap();
        let mut viewer = runner.view(std::slice::from_ref(&scenario)).unwrap();
        let mut session = viewer.start();
        let shown =
            std::iter::from_fn(|| viewer.advance(&mut session).then_some(())).count() as u64;
        assert_eq!((shown, session.frame(), viewer.failure().is_some()), (frames, frames, fails));
        assert_eq!(session.sim().controls_down().count(), 0);
    }
}
