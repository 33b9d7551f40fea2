use proptest::prelude::*;

use crate::host::run;

fn started(body: &str) -> String {
    run(&format!("script S {{ fn start() {{ {body} }} }}"))
}

#[test]
fn source_nested_absurdly_deep_is_one_clear_error() {
    let many = |text: &str| text.repeat(100_000);
    for body in [
        format!("{}1{};", many("("), many(")")),
        format!("{}{}", many("{"), many("}")),
        format!("{}1;", many("-")),
        format!("1{};", many(" + 1")),
        format!("var a = 0; {}1;", many("a = ")),
        format!("this{};", many(".entity")),
        format!("{}1{};", many("print("), many(")")),
        format!("let a: {}number = 1;", many("A<")),
        many("if true { "),
        format!("{}1{};", many("["), many("]")),
        format!("{}1{};", many("[1: "), many("]")),
        format!("a{};", many("[0]")),
        format!("{}1{};", many("A(b: "), many(")")),
        format!("print({}1", many("match a { _ => ")),
        many("match a { _ => { "),
        format!("null{};", many(" ?? null")),
    ] {
        let transcript = started(&body);
        assert_eq!(transcript.matches("decay-syntax/").count(), 1, "{transcript:.500}");
        assert!(transcript.contains("too-deep"), "{transcript:.500}");
    }
}

#[test]
fn a_type_that_each_line_nests_deeper_is_one_clear_error() {
    for opening in ["[", "[1: "] {
        let (before, after) = (opening.repeat(40), "]".repeat(40));
        let lines: String =
            (0..2000).map(|n| format!("let v{} = {before}v{n}{after};", n + 1)).collect();
        let transcript = started(&format!("let v0 = 1; {lines}"));
        assert_eq!(transcript.lines().count(), 1, "{transcript:.500}");
        assert!(transcript.contains("decay-semantic/too-deep"), "{transcript:.500}");
    }
}

#[test]
fn deep_but_sane_source_runs() {
    assert_eq!(
        started(&format!("print({}1{});", "(1 + ".repeat(100), ")".repeat(100))),
        "101\nS: ok\n"
    );
    assert_eq!(started(&format!("print(0{});", " + 1".repeat(240))), "240\nS: ok\n");
    assert_eq!(
        started(&format!("{} {{ print(1); }}", "if false { } else ".repeat(5000))),
        "1\nS: ok\n"
    );
}

#[test]
fn a_function_may_have_thousands_of_locals_and_is_told_when_it_has_too_many() {
    let locals = |count: u32| {
        (0..count).map(|n| format!("let v{n} = Color(1{n:05}, 0, 0);")).collect::<String>()
    };
    assert_eq!(started(&(locals(2000) + "print(v1999.r + v7.r);")), "202006\nS: ok\n");
    assert!(started(&locals(17_000)).contains("too-large"));
}

#[test]
fn calls_may_nest_64_deep_counting_the_first() {
    let nested = |depth: u32| {
        run(&format!(
            "fn f(n: number) {{ if n > 1 {{ f(n - 1); }} }} script S {{ fn start() {{ f({depth}); }} }}"
        ))
    };
    assert_eq!(nested(63), "S: ok\n");
    assert!(nested(64).contains("CallDepthExceeded"));
}

#[test]
fn a_long_loop_body_is_charged_for_its_length() {
    assert_eq!(started("var n = 0; for i in 0..500000 { n += 1; }"), "S: ok\n");
    assert!(
        started(&format!("var n = 0; for i in 0..2000 {{ {} }}", "n += 1;".repeat(1000)))
            .contains("OperationBudgetExceeded")
    );
}

#[test]
fn long_chains_of_constants_and_of_calls_need_no_stack() {
    let chain = |line: fn(u32) -> String| (0..20_000).map(line).collect::<String>();
    let constants = chain(|n| format!("const C{n}: number = C{} + 1;", n + 1));
    assert_eq!(
        run(&(constants + "const C20000: number = 0; script S { fn start() { print(C0); } }")),
        "20000\nS: ok\n"
    );
    let calls = chain(|n| format!("fn f{n}() {{ f{}(); }}", n + 1));
    assert!(
        run(&(calls + "fn f20000() {} script S { fn start() { f0(); } }"))
            .contains("CallDepthExceeded")
    );
}

#[test]
fn values_that_share_their_parts_compare_in_no_time() {
    let source = "struct N { k: List<N> } script S { fn start() { var a = N(k: []); var b = a;
        for i in 0..60 { a = N(k: [a, a]); b = N(k: [b, b]); }
        print(a == b); print([a, a] == [b, N(k: [])]); let odd = [0 / 0]; print(odd == odd); } }";
    assert_eq!(run(source), "true\nfalse\nfalse\nS: ok\n");
}

const TOKENS: &str = "script S fn start let var if else while for in break continue return match true null this \
    body position x a b print entity Vec2 Vec3 Color number String 1 2.5 \"t\" \" ( ) ( ) { } { } [ ] ; ; ; , . .. : \
    -> = += * - + == < && ! ?? ? @ export é \\ enum on xs m p n E A P push length f32 List Map > => | _";

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn any_jumble_of_tokens_is_either_refused_or_run(
        tokens in prop::collection::vec(prop::sample::select(TOKENS.split_whitespace().collect::<Vec<_>>()), 0..14),
    ) {
        let transcript = run(&format!(
            "enum E {{ A, B }} struct P {{ x: number, b: Vec2 }} script S {{ fn start() {{ var a = 1; var b = Vec2(1, 2); \
             var xs = [1]; var m = [E.A: b]; var p = P(x: a, b: b); let n: number? = 1; {}; }} }}",
            tokens.join(" ")
        ));
        prop_assert!(transcript.contains("[decay-") || transcript.contains("S: "), "{}", transcript);
    }
}

#[test]
fn a_match_that_gives_a_value_needs_an_arm() {
    let transcript =
        run("fn f(x) { print(Vec2(match x {}, 1)); } script S { fn start() { f(1); } }");
    assert!(transcript.contains("expected an arm, found `}`"), "{transcript}");
    assert_eq!(transcript.lines().count(), 1, "{transcript}");
}

#[test]
fn a_constant_that_is_not_fixed_is_reported_whatever_comes_after_it() {
    for value in ["B.fixed(1).length", "[B][0]", "match E.X { _ => B }", "[][0].lost"] {
        let transcript =
            run(&format!("enum E {{ X }} const A: number = {value}; const B: number = 1;"));
        assert!(transcript.contains("constant-not-fixed"), "{value}: {transcript}");
    }
}

#[test]
fn a_shared_part_that_was_once_deep_is_measured_in_no_time() {
    let source = "struct N { k: List<N> } script S { fn start() { var a = N(k: []);
        for i in 0..480 { a = N(k: [a]); }
        a.k.clear();
        for i in 0..60 { a = N(k: [a, a]); } } }";
    assert_eq!(run(source), "S: ok\n");
}

#[test]
fn a_full_map_finds_its_struct_keys() {
    let source = "struct P { at: Vec2, level: number } script S { fn start() {
        var m: Map<P, number> = [:];
        for i in 0..10000 { m[P(at: Vec2(i, 0), level: 0)] = i; }
        print(m[P(at: Vec2(9999, -0), level: -0)]); } }";
    assert_eq!(run(source), "9999\nS: ok\n");
}

#[test]
fn a_comment_never_silently_swallows_the_lines_of_a_file_that_ends_them_with_cr() {
    let compile = |text| gullin_decay::Program::compile(&gullin_decay::Api::<()>::new(), &[text]);
    let (_, diagnostics) = compile("// c\rscript Hero {}\r");
    assert!(diagnostics[0].message.contains("carriage return alone"), "{diagnostics:?}");
    let (program, diagnostics) = compile("// c\r\r\nscript Hero {} // d\r");
    assert_eq!((program.scripts().count(), diagnostics), (1, Vec::new()));
}
