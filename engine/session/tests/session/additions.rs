//! What Gullin adds to Decay, and that none of it takes a name away from a script.

use gullin_session::api_reference;
use serde_json::json;

use crate::{play, project, run, running, session};

#[test]
fn a_script_may_declare_anything_under_the_name_of_a_global_that_sindri_lacks() {
    let globals = &api_reference().sections[0];
    let functions =
        globals.members.iter().filter(|member| member.addition).map(|member| member.name);
    let names: Vec<_> = functions.chain(["ProjectedMap", "Test", "Bot"]).collect();
    assert!(names.contains(&"pow") && names.contains(&"log") && !names.contains(&"exp"));
    for name in names {
        for (declaration, members, expression) in [
            ("struct N { a: number }", "", "N(a: 7).a"),
            ("enum N { A } fn f(n: N) -> number { return 7; }", "", "f(N.A)"),
            ("fn N() -> number { return 7; }", "", "N()"),
            ("shared const N: number = 7;", "", "N"),
            ("state N { var a = 7; }", "", "N.a"),
            ("event N();", "on N() { }", "7"),
            ("script N { } fn f(n: N) -> number { return 7; }", "", "f(N.on(this.entity))"),
            ("", "fn N() -> number { return 7; }", "N()"),
            ("", "var N = 7;", "N"),
        ] {
            let script = format!(
                "{declaration} script A {{ {members} fn start() {{ print({expression}); }} }}"
            );
            let script = script.replace('N', name);
            assert_eq!(play(&mut session(json!([running("A")]), &script), 1), ["7"], "{script}");
        }
    }
}

#[test]
fn a_scripts_own_member_comes_before_one_of_an_entity_that_sindri_lacks() {
    let script = r#"state Game { var quit = 4; } state Time { var scale = 5; }
        script B { var name = 1; var camera = 2; fn child(n: number) { print("child " + n); } }
        script A { var parent = 3;
            fn poke(any) { print(any.name + 10); }
            fn start() { let b = B.on(World.find("B")); b.child(b.name + b.camera + this.parent); poke(b);
                print(Game.quit + Time.scale); print(World.find("B").name + b.children.length); } }"#;
    let lines = play(&mut session(json!([running("B"), running("A")]), script), 1);
    assert_eq!(lines, ["11", "9", "B0", "child 6"]);
}

#[test]
fn a_value_of_unknown_type_has_no_member_that_sindri_lacks() {
    let script = "script A { fn unused(any) { any.name = 3; } fn start() { print(1); } }";
    let lines = play(&mut session(json!([running("A")]), script), 1);
    assert!(
        lines[0].contains("`.name` cannot be reached through a value whose type is not written")
    );
    assert_eq!(lines[1..], ["1"]);
}

#[test]
fn an_entity_knows_its_name_its_parent_and_its_children() {
    let entities = json!([
        { "id": "a", "name": "Body" }, { "id": "b", "name": "Arm", "parent": "a", "disabled": true },
        { "id": "c", "parent": "a" }, { "id": "d", "name": "Hand", "parent": "b" },
    ]);
    let game = &mut session(entities, "");
    let mut said =
        |statements: &str| run(game, &format!(r#"let a = Test.entity("a"); {statements}"#));
    assert_eq!(said(r#"for child in a.children { print("<" + child.name + ">"); }"#), "<Arm>; <>");
    assert_eq!(
        said(r#"print(a.parent); print(a.child("Hand")); print(a.child("Arm/Hand").parent.name);"#),
        "null; null; Arm"
    );
    assert_eq!(
        said(r#"a.child("Arm/Hand").parent = a; print(a.child("Hand").name + a.children.length);"#),
        "Hand3"
    );
    assert!(said(r#"a.parent = a.child("Hand");"#).contains("cannot be its own ancestor"));
}

#[test]
fn pow_and_log_undo_each_other() {
    let statements = "print(pow(2, 10)); print(pow(9, 0.5)); print(pow(-8, 0.5)); print(log(1)); print(log(0)); print((log(1000) / log(10)).fixed(9));";
    assert_eq!(run(&mut session(json!([]), ""), statements), "1024; 3; NaN; 0; -inf; 3.000000000");
}

#[test]
fn a_list_is_sorted_stably_by_its_items_by_a_field_or_by_keys() {
    let game = &mut session(
        json!([]),
        "enum Rank { Low, High } struct Score { who: String, points: number }",
    );
    let mut sorted = |list: &str, sort: &str, item: &str| {
        run(
            game,
            &format!(
                r#"var xs = {list}; let copy = xs; xs.{sort}; var all = ""; for x in xs {{ all += {item} + " "; }} print(all.trimmed);"#
            ),
        )
    };
    assert_eq!(sorted("[3, 0 / 0, -1, 10, 2]", "sort()", "x"), "-1 2 3 10 NaN");
    assert_eq!(sorted(r#"["b", "a", "B"]"#, "sort()", "x"), "B a b");
    assert_eq!(sorted("[Rank.High, Rank.Low]", "sort()", "x"), "Low High");
    assert_eq!(sorted("[1, 3, 2]", "reverse()", "x"), "2 3 1");
    assert_eq!(sorted(r#"["a", "b", "c", "d"]"#, "sort_by([2, 1, 2, -0])", "x"), "d b a c");
    let scores =
        r#"[Score(who: "z", points: 5), Score(who: "y", points: 1), Score(who: "x", points: 5)]"#;
    assert_eq!(sorted(scores, r#"sort_by_field("points")"#, "x.who"), "y z x");
    assert!(
        sorted(scores, r#"sort_by_field("score")"#, "x.who")
            .contains("has no field `score`; it has `who`, `points`")
    );
    assert!(sorted("[1, 2]", "sort_by([1])", "x").contains("1 keys for 2 items"));
    assert!(
        sorted("[1]", "sort_by([Vec2(1, 1)])", "x").contains("numbers, text, bools or variants")
    );
    assert_eq!(run(game, "var xs = [2, 1]; let copy = xs; xs.sort(); print(copy[0]);"), "2");
}

#[test]
fn sorting_items_that_have_no_order_does_not_compile() {
    let script = "script A { var all: List<Entity> = []; fn start() { all.sort(); } }";
    assert_eq!(
        play(&mut session(json!([running("A")]), script), 1),
        ["! a `Entity` has no order of its own"]
    );
}

#[test]
fn the_first_of_two_declarations_of_a_type_stands() {
    let first = "struct P { a: number = 1, fn f() -> number { return this.a; } } enum E { X }";
    let second = "struct P { b: String, fn f() -> String { return this.b; } } enum E { Y }
        script A { fn start() { print(P(a: 2).f()); print(E.X); } }";
    let lines =
        play(&mut project(json!([running("A")]), &[("a.decay", first), ("test.decay", second)]), 1);
    let warning = |name| {
        format!("! another file already declares `{name}`, and that declaration is the one in use")
    };
    assert_eq!(lines, [&warning("P"), &warning("E"), "2", "E.X"]);

    let script = format!(
        "{first} struct P {{ b: String }} script A {{ fn start() {{ print(P(a: 2).f()); }} }}"
    );
    assert_eq!(
        play(&mut session(json!([running("A")]), &script), 1),
        ["! `P` is already declared"]
    );
}
