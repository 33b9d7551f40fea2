//! Hashing and observing values that are large, or that share their parts.

use gullin_session::{Observation, Observed, Session};
use serde_json::json;

use crate::{given, play, run, running, session};

/// A game whose script has built its field `value` with these statements.
fn holding(ty: &str, statements: &str) -> Session {
    let script = format!(
        "struct Node {{ parts: List<Node>, mark: number = 0 }} event Sent(node: Node);
         script A {{ var value: {ty} = []; fn start() {{ {statements} }} }}"
    );
    let mut session = session(json!([running("A")]), &script);
    assert_eq!(play(&mut session, 1), [""; 0]);
    session
}

fn views(session: &Session) -> (u128, u64, Observation) {
    (session.exact_hash(), session.trail_hash().to_bits(), session.observe())
}

fn assert_every_view_differs(a: &Session, b: &Session) {
    let (a, b) = (views(a), views(b));
    assert!(a.0 != b.0 && a.1 != b.1 && a.2 != b.2);
}

fn is_cut(session: &Session) -> bool {
    let Observed::List(items) = &session.observe().entities["A"]["fields.value"] else {
        panic!("it is a list");
    };
    matches!(items.last(), Some(Observed::Name(name)) if name.contains("digest"))
}

#[test]
fn a_change_past_the_end_of_what_is_shown_is_seen() {
    let grid = |last: u32| {
        let statements = format!(
            "for y in 0..400 {{ var row = [0]; for x in 1..400 {{ row.push(x); }}
                 if y == 399 {{ row[399] = {last}; }} value.push(row); }}"
        );
        holding("List<List<number>>", &statements)
    };
    assert!(views(&grid(1)) == views(&grid(1)));
    assert_every_view_differs(&grid(1), &grid(2));
}

#[test]
fn a_value_is_shown_whole_up_to_100_000_parts() {
    // The list, nine rows of 10,000 numbers, and a last row.
    let with_last_row = |length: u32| {
        let statements = format!(
            "var row: List<number> = []; for x in 0..10000 {{ row.push(x); }} for y in 0..9 {{ value.push(row); }}
             while row.length > {length} {{ row.pop(); }} value.push(row);"
        );
        holding("List<List<number>>", &statements)
    };
    assert!(!is_cut(&with_last_row(9989)));
    assert!(is_cut(&with_last_row(9990)));
}

#[test]
fn a_value_that_doubles_sixty_times_is_hashed_observed_and_printed_at_once() {
    let doubled = |mark: u32| {
        let statements = format!(
            "var node = Node(parts: []); for i in 0..60 {{ node = Node(parts: [node, node]); }}
             value = [node, Node(parts: [], mark: {mark})];"
        );
        holding("List<Node>", &statements)
    };
    let mut session = doubled(1);
    assert!(views(&session) == views(&doubled(1)));
    assert_every_view_differs(&session, &doubled(2));

    let send = "let node = A.on(World.find(\"A\")).value[0]; Sent.emit(node); print(node);";
    let before = session.exact_hash();
    assert_eq!(run(&mut session, send), "Node(parts: 2 entries, mark: 0)");
    assert_ne!(session.exact_hash(), before);
}

#[test]
fn hashes_do_not_depend_on_which_parts_are_shared() {
    let rows = |change: &str| {
        let statements = format!(
            "var row = [0]; for x in 1..400 {{ row.push(x); }} for y in 0..400 {{ {change} value.push(row); }}"
        );
        holding("List<List<number>>", &statements)
    };
    assert!(views(&rows("")) == views(&rows("row[0] = 0;")));
}

#[test]
fn the_exact_hash_sees_the_arguments_of_messages_that_wait() {
    let sent = |mark: u32| {
        let mut session = holding("List<Node>", "");
        run(&mut session, &format!("Sent.emit(Node(parts: [], mark: {mark}));"));
        session.exact_hash()
    };
    assert_ne!(sent(1), sent(2));
}

#[test]
fn an_entity_is_not_hidden_by_another_that_has_the_same_label() {
    let script = "script A { @export let bolt: Prefab; fn start() { World.spawn(bolt); } }";
    let bolt = crate::prefab(json!([{ "id": "bolt" }]));
    let spawner = given("A", json!({ "bolt": "bolt.prefab" }));
    let entities = json!([spawner, { "id": "bolt#1", "name": "Authored" }]);
    let mut session = crate::project(entities, &[("test.decay", script), ("bolt.prefab", &bolt)]);
    assert_eq!(play(&mut session, 1), [""; 0]);
    let labels: Vec<String> = session.observe().entities.into_keys().collect();
    assert_eq!(labels, ["A", "bolt#1", "bolt#1 (another)"]);
}
