use gullin_decay::{Access, Machine, Program, Snippet, SnippetKind, Type, Value};

use crate::host::{Host, api};

fn compile(kind: SnippetKind, text: &str) -> Result<Snippet, String> {
    let (game, _) = Program::compile(
        &api(),
        &["fn own() {} shared fn moves() { entity(1).body.position.x = 1; }"],
    );
    let helpers = "fn twice(n: number) -> number { return n * 2; } fn nudged() -> bool { moves(); return true; }";
    let (program, _) = game.with_files(&api(), Access::Test, &[helpers]);
    Snippet::compile(&api(), &program, kind, text, &[("n".to_owned(), Type::Number)])
        .map_err(|all| all[0].code.clone())
}

#[test]
fn only_statements_may_change_the_host() {
    let write = "entity(1).body.position.y = n";
    assert_eq!(compile(SnippetKind::Value, write).unwrap_err(), "decay-semantic/not-read-only");
    assert_eq!(
        compile(SnippetKind::Value, "print(1)").unwrap_err(),
        "decay-semantic/not-read-only"
    );
    assert_eq!(compile(SnippetKind::Statements, "n = 1").unwrap_err(), "decay-semantic/immutable");
    let mut host = Host::default();
    compile(SnippetKind::Statements, write)
        .unwrap()
        .run(&mut Machine::default(), &api(), &mut host, &mut [Value::Number(4.0)])
        .unwrap();
    assert_eq!(host.positions[1], [0.0, 4.0, 0.0]);
}

#[test]
fn a_condition_must_be_one_bool_and_knows_whether_it_reads_anything() {
    assert_eq!(
        compile(SnippetKind::Condition, "n + 1").unwrap_err(),
        "decay-semantic/condition-not-bool"
    );
    assert_eq!(
        compile(SnippetKind::Condition, "n > 1 n").unwrap_err(),
        "decay-syntax/expected-token"
    );
    let is_constant = |text| compile(SnippetKind::Condition, text).unwrap().is_constant(|_| false);
    assert!(is_constant("ANSWER > Vec2(1, 2).length"));
    assert!(!is_constant("n > 1") && !is_constant("entity(1) != null"));
}

#[test]
fn a_false_condition_gives_both_sides_of_each_comparison_that_is_to_blame() {
    let text = "n > 0 && (n * 2 == 5 || !(n < 10)) && entity(0).body.position.x > 1";
    let condition = compile(SnippetKind::Condition, text).unwrap();
    let blamed = condition.explain(
        &mut Machine::default(),
        &api(),
        &mut Host::default(),
        &mut [Value::Number(3.0)],
    );
    let blamed: Vec<_> = blamed
        .iter()
        .map(|it| format!("{}: {}, {}", &text[it.span.range()], it.left, it.right))
        .collect();
    assert_eq!(blamed, ["n * 2 == 5: 6, 5", "(n < 10): 3, 10"]);
}

#[test]
fn a_snippet_sees_every_helper_and_what_each_does_to_the_game() {
    assert!(compile(SnippetKind::Condition, "twice(1) == 2").unwrap().is_constant(|_| false));
    assert_eq!(
        compile(SnippetKind::Condition, "nudged()").unwrap_err(),
        "decay-semantic/not-read-only"
    );
    assert!(compile(SnippetKind::Statements, "nudged()").is_ok());
    assert_eq!(
        compile(SnippetKind::Statements, "own()").unwrap_err(),
        "decay-semantic/unknown-name"
    );
}
