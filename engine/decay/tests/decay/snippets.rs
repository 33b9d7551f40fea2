use gullin_decay::{Access, Machine, Program, Snippet, SnippetKind, Type, Value};

use crate::host::{Host, api};

fn compile(kind: SnippetKind, text: &str) -> Result<Snippet, String> {
    compile_with(kind, text, Type::Number)
}

/// Compiles it with a variable `n` of this type.
fn compile_with(kind: SnippetKind, text: &str, ty: Type) -> Result<Snippet, String> {
    let (game, _) = Program::compile(
        &api(),
        &["fn own() {} shared fn moves() { entity(1).body.position.x = 1; }"],
    );
    let helpers = "fn twice(n: number) -> number { return n * 2; } fn nudged() -> bool { moves(); return true; }
        fn either(b: bool) -> bool { return b == true || b == false; }
        fn is_set(b: bool?) -> bool { return b == true || b == false; }
        fn true_or_null(n: number) -> bool? { if n > 1 { return true; } return null; }
        fn widened(b: bool) -> bool? { return b; }
        fn kept_is_set(n: number) -> bool { let kept = flag(n); return kept == true || kept == false; }
        fn count(n: number) -> number? { for i in 0..n { return i; } return null; }
        fn flag(n: number) -> bool? { for i in 0..n { return n > 5; } return null; }";
    let (program, _) = game.with_files(&api(), Access::Test, &[helpers]);
    Snippet::compile(&api(), &program, kind, text, &[("n".to_owned(), ty)])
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
        .map(|comparison| {
            format!("{}: {}, {}", &text[comparison.span.range()], comparison.left, comparison.right)
        })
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

#[test]
fn a_condition_that_no_state_could_make_false_is_found() {
    let always_true = |text: &str| {
        let span = compile(SnippetKind::Condition, text).unwrap().always_true();
        span.map(|span| text[span.range()].to_owned())
    };
    for text in [
        "n == n",
        "(n) <= n",
        "n + 1 > n",
        "n - n == 0",
        "n * 0 < 1",
        "true || n > 99",
        "n > 99 || 1 < 2",
        "n > 5 || n <= 5",
        "n != 1 || n != 2",
        "!(n > 2 && n < 1)",
        "(n > 1) == true || !(1 < n)",
        "n < twice(n) || twice( n ) <= n",
        "[n].length >= 0",
        "Vec2(n, 1).length > -1",
        "entity(1) == null || entity(1) != null",
        "(n > 1) == true || (n > 1) == false",
        "either(n > 1)",
        "either(flag(n) ?? false)",
        "is_set(n > 1)",
        "true_or_null(n) != false",
        "true_or_null(n) ?? true",
        "widened(n > 1) != null",
        "(flag(n) ?? true) || flag(n) == false",
        "flag(n) != null || (flag(n) ?? true)",
        "(n > 1) != !(n > 1)",
        "(n > 1) == (1 < n)",
        "is_set([n > 1][0])",
        "is_set(widened(n > 1))",
        "is_set(flag(n)) || flag(n) == null",
        "kept_is_set(n) || flag(n) == null",
        "flag(n) == true || flag(n) == false || flag(n) == null",
        "flag(n) != true || false != flag(n)",
        "flag(n) == false || flag(n) != false",
        "(entity(1)).body.position.x == entity(1).body.position.x",
    ] {
        assert_eq!(always_true(text).as_deref(), Some(text));
    }
    assert_eq!(always_true("n > 1 && n == n").as_deref(), Some("n == n"));
    for text in [
        "n > 5 || n < 5",
        "false || n > 99",
        "n >= 0",
        "[n].length > 0",
        "(n + 1) * 2 == n + 1 * 2",
        "twice(n) == twice(1)",
        "\"a b\" + n == \"ab\" + n",
        "\"a\" + n != \"b\" + n",
        "entity(1) != entity(2)",
        "count(n) == null || count(n) != 0",
        "flag(n) == null || flag(n) == true",
        "flag(n) == true || flag(n) == false",
        "flag(n) == true || false == flag(n)",
        "is_set(flag(n))",
        "true_or_null(n) != null",
        "true_or_null(n) == true",
        "true_or_null(n) ?? false",
        "true_or_null(n) ?? (n < 0)",
        "flag(n) ?? true",
        "flag(n) != false",
        "(flag(n) ?? false) || flag(n) == null",
        "!(flag(n) ?? false)",
        "widened(n > 1) != false",
        "(n > 1) == (n > 2)",
        "(n > 1) != (n > 2)",
        "flag(n) == (flag(n) ?? false)",
        "kept_is_set(n)",
    ] {
        assert_eq!(always_true(text), None, "{text}");
    }
}

#[test]
fn a_function_that_is_nearly_an_entry_point_and_is_never_called_gets_a_warning() {
    let warnings = |source: &str| {
        let (_, diagnostics) = Program::compile(&api(), &[source]);
        let line =
            |found: gullin_decay::Diagnostic| format!("{}; {}", found.message, found.help.unwrap());
        diagnostics.into_iter().map(line).collect::<Vec<_>>()
    };
    for (name, meant) in
        [("updtae", "update"), ("on_update", "update"), ("_start", "start"), ("strat", "start")]
    {
        assert_eq!(
            warnings(&format!("script A {{ fn {name}(dt: number) {{}} }}")),
            [format!("`{name}` is never called; did you mean `{meant}`?")]
        );
    }
    assert_eq!(
        warnings("event Hit(); fn update(dt: number) {} script A { fn Hit() {} }"),
        [
            "`update` is never called; move it inside a `script`",
            "`Hit` is never called; to hear the event, write `on Hit(..)`"
        ]
    );
    let called = "script A { fn updates() {} fn stars() {} fn idle() {} fn start() { updates(); } }
                  script B { fn start() { A.on(entity(1)).stars(); } }";
    assert_eq!(warnings(called), [""; 0]);
}

#[test]
fn a_remembered_bool_is_always_true_or_false_unless_it_may_be_null() {
    let is_refused = |text: &str, ty: Type| {
        compile_with(SnippetKind::Condition, text, ty).unwrap().always_true().is_some()
    };
    let optional = || Type::Optional(Type::Bool.into());
    for text in ["n == true || n == false", "!(n != false && true != n)", "is_set(n)"] {
        assert!(is_refused(text, Type::Bool), "{text}");
        assert!(!is_refused(text, optional()), "{text}");
        assert!(is_refused(&format!("{text} || n == null"), optional()), "{text}");
    }
}

#[test]
fn the_help_for_an_optional_bool_does_not_lead_to_a_condition_that_false_passes() {
    let (_, problems) = Program::compile(&api(), &["fn f(b: bool?) { if b { print(1); } }"]);
    assert_eq!(problems[0].help.as_deref(), Some("compare it with `== true`"));
}

#[test]
fn a_condition_on_an_optional_bool_is_refused_exactly_when_every_value_passes_it() {
    let parts = [
        "n == true",
        "n != true",
        "n == false",
        "false != n",
        "n == null",
        "n != null",
        "n ?? true",
        "n ?? false",
        "!(n ?? true)",
        "is_set(n)",
        "either(n ?? false)",
    ];
    let mut conditions = Vec::new();
    for (one, other) in parts.iter().flat_map(|one| parts.map(|other| (one, other))) {
        for operator in ["||", "&&", "==", "!="] {
            conditions.push(format!("({one}) {operator} ({other})"));
            conditions.push(format!("({one}) {operator} ({other}) || n == null"));
        }
    }
    let api = api();
    for text in conditions {
        let snippet =
            compile_with(SnippetKind::Condition, &text, Type::Optional(Type::Bool.into())).unwrap();
        let passes = |value: Value| {
            let result =
                snippet.run(&mut Machine::default(), &api, &mut Host::default(), &mut [value]);
            result.unwrap() == Value::Bool(true)
        };
        let always = [Value::Bool(true), Value::Bool(false), Value::Null].into_iter().all(passes);
        assert_eq!(snippet.always_true().is_some(), always, "{text}");
    }
}
