//! The limits on memory, on work with large values, and on time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gullin_decay::{
    Api, Census, FaultKind, Handle, Host, Instance, Machine, Program, RuntimeError, Value,
};

struct Bare;

impl Host for Bare {}

/// Gives `big` 10,000 numbers and `text` 32,768 bytes.
const PRELUDE: &str = r#"var big: List<number> = []; for i in 0..10000 { big.push(i); }
    var text = "x"; for i in 0..15 { text = text + text; }"#;

fn call(machine: &mut Machine, body: &str) -> Result<Value, RuntimeError> {
    let source = format!(
        "struct Node {{ parts: List<Node>, mark: number = 0 }}
         fn hoard(list: List<number>, depth: number) {{
             var own = list; own[0] = 1; if depth > 0 {{ hoard(own, depth - 1); }} }}
         script S {{ fn run() -> List<Node> {{ {PRELUDE} {body} return []; }} }}"
    );
    let api = Api::new();
    let (program, diagnostics) = Program::compile(&api, &[&source]);
    assert_eq!(diagnostics, [], "{body}");
    let function = program.scripts().find_map(|(_, script)| script.function("run")).unwrap();
    let instance = Instance { this: Handle::NULL, fields: &mut [] };
    machine.call(&program, &api, &mut Bare, instance, function, &[])
}

fn machine_with_memory(mebibytes: u64) -> Machine {
    let mut machine = Machine::default();
    machine.limits.memory = mebibytes << 20;
    machine
}

#[test]
fn every_way_of_keeping_memory_in_one_call_meets_the_limit() {
    for body in [
        "var kept = [big]; for i in 0..100 { var copy = big; copy[0] = i; kept.push(copy); }",
        "var kept = [big]; for i in 0..100 { var copy = big; copy.pop(); kept.push(copy); }",
        "var kept = [text]; for i in 0..1000 { kept.push(text + i); }",
        "var kept = [text]; for i in 0..1000 { kept.push(text.uppercase); }",
        "var m = [0: 0]; for i in big { m[i] = i; } var kept = [big]; for i in 0..100 { kept.push(m.keys()); }",
        "var m = [0: 0]; for i in big { m[i] = i; } var kept = [m]; for i in 0..100 { m[0] = i; kept.push(m); }",
        "var kept = [big]; for i in 0..30 { var row = [0]; for j in 0..9000 { row.push(j); } kept.push(row); }",
        "var node = Node(parts: []); var kept = [[node]];
         for i in 0..30 { var row = [node]; for j in 0..3000 { node.mark = j; row.push(node); } kept.push(row); }",
        "hoard(big, 50);",
    ] {
        let error = call(&mut machine_with_memory(8), body).expect_err(body);
        assert_eq!(error.fault.kind(), FaultKind::LimitExceeded, "{body}: {error}");
        assert!(error.to_string().contains("8 MiB"), "{body}: {error}");
        call(&mut machine_with_memory(256), body).expect(body);
    }
}

#[test]
fn what_is_shared_or_has_been_let_go_does_not_count() {
    for body in [
        "var kept = [big]; for i in 0..9000 { kept.push(big); } for i in 0..20 { var copy = big; copy[0] = i; }",
        "var kept = [text]; for i in 0..9000 { kept.push(text); let other = text + i; }",
        "var node = Node(parts: []); for i in 0..60 { node = Node(parts: [node, node]); let other = text + i; }",
    ] {
        call(&mut machine_with_memory(2), body).expect(body);
    }
}

#[test]
fn a_call_that_failed_leaves_nothing_to_count_against_the_next() {
    let mut machine = machine_with_memory(8);
    call(&mut machine, "hoard(big, 50);").unwrap_err();
    call(&mut machine, "for i in 0..100 { var copy = big; copy[0] = i; }").unwrap();
}

#[test]
fn work_that_grows_with_a_value_is_charged_by_its_size() {
    for statement in [
        "var copy = big; copy[0] = i;",
        "let found = big.contains(-1);",
        "let found = big.index_of(-1);",
        "let same = big == other;",
        "let same = [big].contains(other);",
        "let joined = text + i;",
        "let found = text.contains(\"y\");",
        "let found = [text: 1].contains(text);",
        "big.insert(0, big.remove_at(0));",
    ] {
        let repeated = |times: u32| {
            let mut machine = Machine::default();
            machine.limits.items = 1_000_000;
            let body =
                format!("var other = big; other[0] = 0; for i in 0..{times} {{ {statement} }}");
            call(&mut machine, &body)
        };
        repeated(10).expect(statement);
        let error = repeated(5000).expect_err(statement);
        assert!(error.to_string().contains("1000000 items"), "{statement}: {error}");
    }
}

#[test]
fn one_search_through_many_large_values_is_cut_short() {
    let body = "var other = big; other[9999] = -1;
        var row = [big]; for i in 0..9000 { row.push(big); }
        let found = row.contains(other);";
    let mut machine = Machine::default();
    machine.limits.items = 1_000_000;
    assert_eq!(call(&mut machine, body).unwrap_err().fault.kind(), FaultKind::LimitExceeded);
}

#[test]
fn the_size_of_a_value_does_not_change_the_count_of_operations() {
    let operations = |list: &str| {
        let mut machine = Machine::default();
        call(&mut machine, &format!("for i in 0..3000 {{ let found = {list}.contains(-1); }}"))
            .unwrap();
        machine.spent
    };
    assert_eq!(operations("big"), operations("[1]"));
}

#[test]
fn a_call_may_run_exactly_as_many_operations_as_its_limit() {
    let (mut machine, body) = (Machine::default(), "for i in 0..5000 {}");
    call(&mut machine, body).unwrap();
    // The call itself is counted, and is not charged.
    machine.limits.operations = machine.spent - 1;
    call(&mut machine, body).unwrap();
    machine.limits.operations -= 1;
    assert_eq!(
        call(&mut machine, body).unwrap_err().fault.kind(),
        FaultKind::OperationBudgetExceeded
    );
}

#[test]
fn the_stop_signal_is_asked_in_loops_in_calls_to_the_host_and_in_work_on_large_values() {
    let polls = |body: &str| {
        let (mut machine, count) = (Machine::default(), Arc::new(AtomicU64::new(0)));
        let counted = count.clone();
        machine
            .stop_when(Some(Box::new(move || counted.fetch_add(1, Ordering::Relaxed) == u64::MAX)));
        call(&mut machine, body).unwrap();
        count.load(Ordering::Relaxed)
    };
    let idle = polls("");
    for body in [
        "for i in 0..50000 {}",
        "for i in 0..1000 { let length = Vec2(i, 0).length; }",
        "for i in 0..100 { let found = big.contains(-1); }",
    ] {
        assert!((30..100).contains(&(polls(body) - idle)), "{body}");
    }

    let mut machine = Machine::default();
    machine.stop_when(Some(Box::new(|| true)));
    assert!(call(&mut machine, "").unwrap_err().to_string().contains("time ran out"));
}

#[test]
fn a_census_counts_a_shared_part_once() {
    let bytes = |levels: u32| {
        let mut value = Value::Null;
        for _ in 0..levels {
            value = Value::list(vec![value.clone(), value]).unwrap();
        }
        let mut census = Census::default();
        census.add(&value);
        census.bytes()
    };
    assert_eq!([bytes(1), bytes(60)], [144, 60 * 144]);
}

#[test]
fn a_value_that_outlives_its_host_loses_its_entities_and_still_shares_its_parts() {
    let doubled = |leaf: Value| {
        let mut value = Value::list(vec![leaf, Value::Number(7.0)]).unwrap();
        for _ in 0..60 {
            value = Value::list(vec![value.clone(), value]).unwrap();
        }
        value
    };
    let outlived = doubled(Value::Entity(Handle(3))).outliving_its_host();
    assert!(outlived == doubled(Value::Entity(Handle(u64::MAX))));
    let plain = doubled(Value::Bool(true));
    assert_eq!(plain.outliving_its_host().shared_address(), plain.clone().shared_address());
}
