use serde_json::json;

use crate::{play, run, running, session};

/// What `shown` is on each of these frames, counting from the one that `start` runs in as 0.
fn watch(start: &str, shown: &str, frames: &[usize]) -> Vec<String> {
    let script = format!(
        "script T {{ var a: NumberTween; var b: NumberTween; fn start() {{ a = Tween.number(10, 20, 0.5, \"linear\"); {start} }} fn update(dt: number) {{ print({shown}); }} }}"
    );
    let lines = play(&mut session(json!([running("T")]), &script), 130);
    frames.iter().map(|&frame| lines.get(frame).unwrap_or(&lines[0]).clone()).collect()
}

const A: &str = "Tween.number_value(a).fixed(2) + \" \" + Tween.is_done(a)";

#[test]
fn a_tween_moves_before_each_later_update_and_ends_exactly() {
    assert_eq!(
        watch("", A, &[0, 15, 29, 30]),
        ["10.00 false", "15.00 false", "19.67 false", "20.00 true"]
    );
    assert_eq!(
        watch(
            "a = Tween.number(0.1, 0.3, 0, \"ease\");",
            "Tween.number_value(a) == 0.3 && Tween.is_done(a)",
            &[0]
        ),
        ["true"]
    );
    assert_eq!(watch("Tween.cancel(a); Tween.resume(a);", A, &[99]), ["10.00 false"]);
    assert_eq!(
        watch("Tween.pause(a); Tween.cancel(a); Tween.restart(a);", A, &[99]),
        ["20.00 true"]
    );
}

#[test]
fn delays_loops_yoyos_and_chains_compose() {
    let yoyo = "Tween.set_delay(a, 0.25); Tween.set_yoyo(a, true); Tween.set_loops(a, 2);";
    assert_eq!(
        watch(yoyo, A, &[15, 45, 51, 75]),
        ["10.00 false", "20.00 false", "18.00 false", "10.00 true"]
    );
    assert_eq!(watch("Tween.set_loops(a, 0);", A, &[123]), ["11.00 false"]);
    let chain = "b = Tween.number(0, 60, 1, \"linear\"); Tween.after(b, a);";
    assert_eq!(
        watch(chain, "Tween.number_value(b).fixed(1)", &[30, 31, 40]),
        ["0.0", "1.0", "10.0"]
    );
    assert_eq!(
        watch(&format!("{chain} Tween.dispose(a);"), "Tween.number_value(b).fixed(1)", &[5]),
        ["5.0"]
    );
    assert!(
        watch(&format!("{chain} Tween.after(a, b);"), "1", &[0])[0]
            .contains("cannot wait for itself")
    );
}

#[test]
fn a_bad_tween_is_refused_by_name() {
    for (start, refusal) in [
        ("Tween.number(0, 1, 1, \"ease-on\");", "did you mean `ease-in`?"),
        ("Tween.number(0, 1 / 0, 1, \"ease\");", "both ends must be finite"),
        ("Tween.number(0, 1, -1, \"ease\");", "a finite time"),
        ("Tween.set_loops(a, 1.5);", "a whole number"),
        ("Tween.pause(b);", "expected a `TweenHandle`, found null"),
        ("Tween.dispose(a); Tween.pause(a);", "has been disposed of"),
        ("for i in 0..8192 { Tween.number(0, 1, 1, \"ease\"); }", "8192 tweens are already kept"),
    ] {
        assert!(watch(start, "1", &[0])[0].contains(refusal), "{start}");
    }
}

#[test]
fn a_tween_goes_with_its_owner() {
    let script = "script T { var fade: ColorTween = Tween.color(Color(0, 0, 0), Color(1, 0, 0), 1, \"linear\"); }";
    let mut game = session(json!([running("T")]), script);
    play(&mut game, 1);
    let said = run(
        &mut game,
        "let owner = T.on(World.find(\"T\")); let fade = owner.fade; Tween.color_value(fade); World.despawn(owner); Tween.progress(fade);",
    );
    assert!(said.starts_with("`Tween.progress`: this tween has been disposed of"), "{said}");
}
