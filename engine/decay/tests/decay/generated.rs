//! Generated programs, run by the machine and by an evaluator that walks them as the language
//! describes. Nearly every expression has a side effect, so order and copying both count.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::host::run;

/// Each is a number that can be assigned. A call to `meddle` changes all that are fields.
const PLACES: [&str; 12] =
    ["a", "b", "v.x", "v.y", "p.n", "p.at.x", "f", "loose", "w.x", "w.y", "q.n", "q.at.x"];

/// The places that are parts of one variable, which is copied before a part of it is assigned.
const WHOLES: [[usize; 2]; 4] = [[2, 3], [4, 5], [8, 9], [10, 11]];

const LISTS: [&str; 2] = ["xs", "ys"];

#[derive(Clone, Debug)]
enum Number {
    Literal(i8),
    Place(usize),
    Binary(char, Box<[Number; 2]>),
    Negate(Box<Number>),
    Assign(usize, Option<char>, Box<Number>),
    Item(usize, Box<Number>),
    Store(usize, Option<char>, Box<[Number; 2]>),
    Length(usize),
    Pop(usize),
    Meddle(Box<Number>),
    /// `(Vec2(a, b) * c + v).y`
    Vector(Box<[Number; 3]>),
    Match(Box<Truth>, Box<[Number; 2]>),
    Fallback(Box<Truth>, Box<[Number; 2]>),
}

#[derive(Clone, Debug)]
enum Truth {
    Compare(&'static str, [Number; 2]),
    Logic(bool, Box<[Truth; 2]>),
    Not(Box<Truth>),
}

#[derive(Clone, Debug)]
enum Statement {
    Evaluate(Number),
    Push(usize, Number),
    Copy(usize),
    /// `v = v * n`, or else `v += v * n`.
    Scale(bool, Number),
    If(Truth, Vec<Statement>, Vec<Statement>),
    Count(u8, Vec<Statement>),
    Walk(usize, Vec<Statement>),
}

struct State {
    places: [f64; 12],
    lists: [Vec<f64>; 2],
}

fn apply(operator: Option<char>, a: f64, b: f64) -> f64 {
    match operator {
        Some('+') => a + b,
        Some('-') => a - b,
        Some('*') => a * b,
        Some('/') => a / b,
        Some(_) => a % b,
        None => b,
    }
}

/// What the script's `slot` does.
fn slot(number: f64) -> usize {
    usize::from(number > 0.0)
}

/// `None` is a runtime error.
impl State {
    fn number(&mut self, number: &Number) -> Option<f64> {
        Some(match number {
            Number::Literal(halves) => f64::from(*halves) / 2.0,
            Number::Place(place) => self.places[*place],
            Number::Binary(operator, sides) => {
                apply(Some(*operator), self.number(&sides[0])?, self.number(&sides[1])?)
            }
            Number::Negate(inner) => -self.number(inner)?,
            Number::Assign(place, operator, value) => {
                let before = self.places;
                let value = apply(*operator, before[*place], self.number(value)?);
                for &part in WHOLES.iter().filter(|whole| whole.contains(place)).flatten() {
                    self.places[part] = before[part];
                }
                self.places[*place] = value;
                value
            }
            Number::Item(list, index) => {
                *self.lists[*list].clone().get(slot(self.number(index)?))?
            }
            Number::Store(list, operator, parts) => {
                let index = slot(self.number(&parts[0])?);
                let old = if operator.is_some() { *self.lists[*list].get(index)? } else { 0.0 };
                let value = apply(*operator, old, self.number(&parts[1])?);
                *self.lists[*list].get_mut(index)? = value;
                value
            }
            Number::Length(list) => self.lists[*list].len() as f64,
            Number::Pop(list) => self.lists[*list].pop()?,
            Number::Meddle(inner) => {
                let by = self.number(inner)?;
                for place in &mut self.places[6..] {
                    *place += 1.0;
                }
                self.lists[1].insert(0, by);
                by
            }
            Number::Vector(parts) => {
                self.number(&parts[0])?;
                self.number(&parts[1])? * self.number(&parts[2])? + self.places[3]
            }
            Number::Match(test, arms) => {
                let arm = usize::from(!self.truth(test)?);
                self.number(&arms[arm])?
            }
            Number::Fallback(test, parts) => match (self.truth(test)?, self.number(&parts[0])?) {
                (true, present) => present,
                _ => self.number(&parts[1])?,
            },
        })
    }

    fn truth(&mut self, truth: &Truth) -> Option<bool> {
        Some(match truth {
            Truth::Compare(operator, [a, b]) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                let results = [
                    ("<", a < b),
                    ("<=", a <= b),
                    (">", a > b),
                    (">=", a >= b),
                    ("==", a == b),
                    ("!=", a != b),
                ];
                results.contains(&(operator, true))
            }
            Truth::Logic(true, sides) => self.truth(&sides[0])? && self.truth(&sides[1])?,
            Truth::Logic(false, sides) => self.truth(&sides[0])? || self.truth(&sides[1])?,
            Truth::Not(inner) => !self.truth(inner)?,
        })
    }

    fn block(&mut self, block: &[Statement]) -> Option<()> {
        for statement in block {
            match statement {
                Statement::Evaluate(number) => _ = self.number(number)?,
                Statement::Push(list, value) => {
                    self.number(value).map(|value| self.lists[*list].push(value))?
                }
                Statement::Copy(to) => self.lists[*to] = self.lists[1 - to].clone(),
                Statement::Scale(adds, by) => {
                    let (x, y, by) = (self.places[2], self.places[3], self.number(by)?);
                    (self.places[2], self.places[3]) =
                        if *adds { (x + x * by, y + y * by) } else { (x * by, y * by) };
                }
                Statement::If(test, yes, no) => {
                    self.truth(test).and_then(|holds| self.block(if holds { yes } else { no }))?
                }
                Statement::Count(turns, body) => {
                    self.each((0..*turns).map(f64::from).collect(), body)?
                }
                Statement::Walk(list, body) => {
                    self.each(self.lists[*list].iter().copied().take(4).collect(), body)?
                }
            }
        }
        Some(())
    }

    fn each(&mut self, items: Vec<f64>, body: &[Statement]) -> Option<()> {
        items.into_iter().try_for_each(|item| {
            self.places[1] += item;
            self.block(body)
        })
    }
}

impl Number {
    fn source(&self) -> String {
        let sign = |operator: &Option<char>| format!("{}=", String::from_iter(*operator));
        match self {
            Self::Literal(halves) => format!("({})", f64::from(*halves) / 2.0),
            Self::Place(place) => PLACES[*place].to_owned(),
            Self::Binary(operator, sides) => {
                format!("({} {operator} {})", sides[0].source(), sides[1].source())
            }
            Self::Negate(inner) => format!("(-{})", inner.source()),
            Self::Assign(place, operator, value) => {
                format!("({} {} {})", PLACES[*place], sign(operator), value.source())
            }
            Self::Item(list, index) => format!("{}[slot({})]", LISTS[*list], index.source()),
            Self::Store(list, operator, sides) => format!(
                "({}[slot({})] {} {})",
                LISTS[*list],
                sides[0].source(),
                sign(operator),
                sides[1].source()
            ),
            Self::Length(list) => format!("{}.length", LISTS[*list]),
            Self::Pop(list) => format!("{}.pop()", LISTS[*list]),
            Self::Meddle(inner) => format!("meddle({})", inner.source()),
            Self::Vector(parts) => format!(
                "vector(Vec2({}, {}) * {} + v).y",
                parts[0].source(),
                parts[1].source(),
                parts[2].source()
            ),
            Self::Match(test, sides) => format!(
                "(match side({}) {{ Side.Yes => {}, Side.No => {} }})",
                test.source(),
                sides[0].source(),
                sides[1].source()
            ),
            Self::Fallback(test, sides) => {
                format!(
                    "(maybe({}, {}) ?? {})",
                    test.source(),
                    sides[0].source(),
                    sides[1].source()
                )
            }
        }
    }
}

impl Truth {
    fn source(&self) -> String {
        match self {
            Self::Compare(operator, [a, b]) => {
                format!("({} {operator} {})", a.source(), b.source())
            }
            Self::Logic(is_and, sides) => format!(
                "({} {} {})",
                sides[0].source(),
                if *is_and { "&&" } else { "||" },
                sides[1].source()
            ),
            Self::Not(inner) => format!("!{}", inner.source()),
        }
    }
}

fn source(block: &[Statement]) -> String {
    let statement = |statement: &Statement| match statement {
        Statement::Evaluate(number) => format!("{};", number.source()),
        Statement::Push(list, value) => format!("{}.push({});", LISTS[*list], value.source()),
        Statement::Copy(to) => format!("{} = {};", LISTS[*to], LISTS[1 - to]),
        Statement::Scale(adds, by) => {
            format!("v {}= v * {};", if *adds { "+" } else { "" }, by.source())
        }
        Statement::If(test, yes, no) => {
            format!("if {} {{ {} }} else {{ {} }}", test.source(), source(yes), source(no))
        }
        Statement::Count(turns, body) => {
            format!("for i in 0..{turns} {{ b += i; {} }}", source(body))
        }
        Statement::Walk(list, body) => {
            format!(
                "{{ var left = 4; for i in {} {{ if (left -= 1) < 0 {{ break; }} b += i; {} }} }}",
                LISTS[*list],
                source(body)
            )
        }
    };
    block.iter().map(statement).collect::<Vec<_>>().join("\n")
}

fn truths(number: BoxedStrategy<Number>) -> impl Strategy<Value = Truth> {
    let operator = prop::sample::select(&["<", "<=", ">", ">=", "==", "!="][..]);
    let compare = (operator, [number.clone(), number])
        .prop_map(|(operator, sides)| Truth::Compare(operator, sides));
    compare.prop_recursive(2, 3, 2, |smaller| {
        prop_oneof![
            (any::<bool>(), [smaller.clone(), smaller.clone()])
                .prop_map(|(is_and, sides)| Truth::Logic(is_and, sides.into())),
            smaller.prop_map(|inner| Truth::Not(inner.into())),
        ]
    })
}

fn numbers() -> BoxedStrategy<Number> {
    let leaf = prop_oneof![
        8 => (-6..7_i8).prop_map(Number::Literal),
        16 => (0..PLACES.len()).prop_map(Number::Place),
        2 => (0..2_usize).prop_map(Number::Length),
        1 => (0..2_usize).prop_map(Number::Pop),
    ];
    let tree = leaf.prop_recursive(4, 24, 2, |smaller| {
        let (operator, two) = (|| prop::sample::select(&['+', '-', '+', '-', '*', '*', '/', '%'][..]), || [smaller.clone(), smaller.clone()]);
        prop_oneof![
            4 => (operator(), two()).prop_map(|(operator, sides)| Number::Binary(operator, sides.into())),
            5 => (0..PLACES.len(), prop::option::of(operator()), smaller.clone()).prop_map(|(to, operator, value)| Number::Assign(to, operator, value.into())),
            2 => (0..2_usize, prop::option::of(operator()), two()).prop_map(|(list, operator, parts)| Number::Store(list, operator, parts.into())),
            2 => (0..2_usize, smaller.clone()).prop_map(|(list, index)| Number::Item(list, index.into())),
            2 => smaller.clone().prop_map(|inner| Number::Meddle(inner.into())),
            1 => smaller.clone().prop_map(|inner| Number::Negate(inner.into())),
            1 => [smaller.clone(), smaller.clone(), smaller.clone()].prop_map(|parts| Number::Vector(parts.into())),
            1 => (truths(smaller.clone()), two()).prop_map(|(test, arms)| Number::Match(test.into(), arms.into())),
            1 => (truths(smaller.clone()), two()).prop_map(|(test, parts)| Number::Fallback(test.into(), parts.into())),
        ]
    });
    tree.boxed()
}

fn blocks() -> impl Strategy<Value = Vec<Statement>> {
    let number = numbers();
    let leaf = prop_oneof![
        8 => number.clone().prop_map(Statement::Evaluate),
        2 => (0..2_usize, number.clone()).prop_map(|(list, value)| Statement::Push(list, value)),
        1 => (0..2_usize).prop_map(Statement::Copy),
        2 => (any::<bool>(), number.clone()).prop_map(|(adds, by)| Statement::Scale(adds, by)),
    ];
    let statement = leaf.prop_recursive(2, 8, 3, move |inner| {
        let block = || prop::collection::vec(inner.clone(), 0..3);
        prop_oneof![
            (truths(number.clone()), block(), block())
                .prop_map(|(test, yes, no)| Statement::If(test, yes, no)),
            (0..4_u8, block()).prop_map(|(turns, body)| Statement::Count(turns, body)),
            (0..2_usize, block()).prop_map(|(list, body)| Statement::Walk(list, body)),
        ]
    });
    prop::collection::vec(statement, 1..6)
}

const HEAD: &str = "enum Side { Yes, No } struct Pin { n: number, at: Vec2 }
fn slot(n: number) -> number { if n > 0 { return 1; } return 0; }
fn side(test: bool) -> Side { if test { return Side.Yes; } return Side.No; }
fn maybe(test: bool, n: number) -> number? { if test { return n; } return null; }
fn vector(it: Vec2) -> Vec2 { return it; }
script S {
    var f: number = 7; var loose = 8; var w = Vec2(9, 10); var q = Pin(n: 11, at: Vec2(12, 0)); var ys = [4, 5, 6];
    fn meddle(by: number) -> number {
        f += 1; loose += 1; w += Vec2(1, 1); q.n += 1; q.at.x += 1; ys.insert(0, by);
        return by;
    }
    fn start() {
        var a = 1; var b = 2; var v = Vec2(3, 4); var p = Pin(n: 5, at: Vec2(6, 0)); var xs = [1, 2, 3];";

/// A whole program that runs a block, and then prints every place and every list.
fn program(block: &[Statement]) -> String {
    // A vector prints every digit, and the sign of zero.
    let mut shown = PLACES.map(|place| format!("print(Vec2({place}, 0));")).concat();
    shown += &LISTS
        .map(|list| format!("for it in {list} {{ print(Vec2(it, 0)); }} print(Vec2(0, 0));"))
        .concat();
    format!("{HEAD}\n{}\n{shown} }} }}", source(block))
}

/// The text of programs that compile.
pub(crate) fn programs() -> impl Strategy<Value = String> {
    blocks().prop_map(|block| program(&block))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn the_machine_agrees_with_a_plain_evaluator(block in blocks()) {
        let program = program(&block);
        let transcript = run(&program);
        let mut state = State { places: std::array::from_fn(|at| at as f64 + 1.0), lists: [vec![1.0, 2.0, 3.0], vec![4.0, 5.0, 6.0]] };
        if state.block(&block).is_some() {
            let mut expected = String::new();
            let lists = state.lists.iter().flat_map(|list| list.iter().chain(&[0.0]));
            for value in state.places.iter().chain(lists) { writeln!(expected, "({value}, 0)").unwrap(); }
            prop_assert_eq!(transcript, expected + "S: ok\n", "{}", program);
        } else {
            prop_assert!(transcript.contains("[IndexOutOfRange]") || transcript.contains("[EmptyList]"), "{}\n{}", program, transcript);
        }
    }
}
