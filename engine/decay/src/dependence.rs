//! Which code a value depends on, as far as names and the shape of the text can tell. It guides a
//! reader, and may list too much or too little.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use crate::diagnostic::Report;
use crate::syntax::ast::{self, Expr, ExprKind, Statement};
use crate::syntax::{parse_expression, parse_file};

/// A statement, a condition or a declaration.
struct Item {
    range: Range<usize>,
    /// The position of its function among the file's, unless it is outside any.
    function: Option<usize>,
    /// The variable or the member that it writes, or the function that it returns from.
    gives: Option<String>,
    /// Whether that is a local variable that it declares.
    is_local: bool,
    /// The names and the members that it reads.
    uses: BTreeSet<String>,
    /// The conditions that decide whether it runs, as positions among the items.
    guards: Vec<usize>,
}

#[derive(Default)]
struct Outline {
    items: Vec<Item>,
    function: Option<usize>,
    function_name: String,
    guards: Vec<usize>,
}

/// The parts of an expression that read the game, such as `hero.transform.position.x` and
/// `Game.get("lit", 0)`. `is_pure` says whether a function with some name reads only its arguments.
pub fn reads_of(expression: &str, is_pure: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    fn collect(part: &Expr<'_>, is_pure: &dyn Fn(&str) -> bool, found: &mut Vec<Range<usize>>) {
        match &part.kind {
            ExprKind::Call(callee, _) if matches!(callee.kind, ExprKind::Name(name) if is_pure(name)) =>
                {}
            ExprKind::Call(..) | ExprKind::Member(..) | ExprKind::Index(..) => {
                return found.push(part.span.range());
            }
            _ => {}
        }
        part.kind.visit_parts(|inner| collect(inner, is_pure, found));
    }
    let mut found = Vec::new();
    collect(&parse_expression(expression, &mut Report::new(0)), &is_pure, &mut found);
    found
}

/// Where the code starts that the statement at some offset of a file depends on, with the most direct
/// first: the conditions that it runs under, and whatever gives the names that it uses their values.
pub fn sources_of(source: &str, offset: usize) -> Vec<usize> {
    let items = Outline::of(source).items;
    let holds_it = |position: &usize| items[*position].range.contains(&offset);
    let Some(first) = (0..items.len()).rfind(holds_it) else { return Vec::new() };
    let locals = items.iter().filter(|item| item.is_local);
    let locals: BTreeSet<_> =
        locals.filter_map(|item| Some((item.function, item.gives.as_ref()?))).collect();
    let (mut starts, mut waiting) = (Vec::new(), VecDeque::from([first]));
    let mut is_found = vec![false; items.len()];
    is_found[first] = true;
    while let Some(position) = waiting.pop_front() {
        let item = &items[position];
        let gives_to_it = |other: &Item| match &other.gives {
            Some(name) if item.uses.contains(name) => {
                if locals.contains(&(item.function, name)) {
                    other.function == item.function
                } else {
                    !other.is_local
                }
            }
            _ => false,
        };
        let givers = (0..items.len()).rev().filter(|&other| gives_to_it(&items[other]));
        for next in item.guards.iter().rev().copied().chain(givers) {
            if !std::mem::replace(&mut is_found[next], true) {
                starts.push(items[next].range.start);
                waiting.push_back(next);
            }
        }
    }
    starts
}

/// Where each statement or declaration of a file starts that seems to write what an expression reads.
pub fn possible_writers(source: &str, expression: &str) -> Vec<usize> {
    let Some(wanted) = subject_of(&parse_expression(expression, &mut Report::new(0))) else {
        return Vec::new();
    };
    let writers = Outline::of(source).items.into_iter().filter(|item| !item.is_local);
    writers
        .filter(|item| item.gives.as_ref() == Some(&wanted))
        .map(|item| item.range.start)
        .collect()
}

/// The name that says most about what an expression reads or writes: `position` for
/// `this.transform.position.x`, and `lit` for both `Game.get("lit", 0)` and `Game.set("lit", 1)`.
fn subject_of(expression: &Expr<'_>) -> Option<String> {
    match &expression.kind {
        ExprKind::Name(name) => Some((*name).to_owned()),
        ExprKind::Member(inner, member)
            if ["x", "y", "z", "r", "g", "b", "a", "len", "length"].contains(&member.text) =>
        {
            subject_of(inner)
        }
        ExprKind::Member(_, member) => Some(member.text.to_owned()),
        ExprKind::Index(inner, _) => subject_of(inner),
        ExprKind::Call(callee, arguments) => {
            match (&callee.kind, arguments.first().map(|first| &first.kind)) {
                (ExprKind::Member(..), Some(ExprKind::Text(key))) => Some(key.clone()),
                // A method of a list or a map, which may change it.
                (ExprKind::Member(owner, _), _) => {
                    subject_of(owner).filter(|name| name.starts_with(char::is_lowercase))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

fn add_uses(expression: &Expr<'_>, uses: &mut BTreeSet<String>) {
    uses.extend(subject_of(expression));
    expression.kind.visit_parts(|part| add_uses(part, uses));
}

/// Whether a block can end its function or its loop's turn early.
fn can_leave(block: &[Statement<'_>]) -> bool {
    block.iter().any(|statement| {
        matches!(statement, Statement::Return(..) | Statement::Break(_) | Statement::Continue(_))
    })
}

impl Outline {
    fn of(source: &str) -> Self {
        let (file, mut outline) = (parse_file(source, &mut Report::new(0)), Self::default());
        let constants = file.constants.iter().map(|constant| &constant.variable);
        let shared = file.states.iter().flat_map(|(_, fields)| fields);
        let fields =
            file.scripts.iter().flat_map(|script| &script.fields).map(|field| &field.variable);
        for variable in constants.chain(shared).chain(fields) {
            outline.variable(variable);
        }
        let methods = file.structs.iter().flat_map(|structure| &structure.methods);
        let of_scripts =
            file.scripts.iter().flat_map(|script| script.functions.iter().chain(&script.handlers));
        for (position, function) in
            file.functions.iter().chain(methods).chain(of_scripts).enumerate()
        {
            (outline.function, outline.function_name) =
                (Some(position), function.name.text.to_owned());
            outline.guards.clear();
            outline.block(&function.body);
        }
        outline
    }

    fn add(&mut self, range: Range<usize>, gives: Option<String>, read: &[&Expr<'_>]) -> usize {
        let mut uses = BTreeSet::new();
        for expression in read {
            add_uses(expression, &mut uses);
        }
        self.items.push(Item {
            range,
            function: self.function,
            gives,
            is_local: false,
            uses,
            guards: self.guards.clone(),
        });
        self.items.len() - 1
    }

    fn variable(&mut self, ast::Variable { name, value, .. }: &ast::Variable<'_>) {
        let span = value.as_ref().map_or(name.span, |value| name.span.to(value.span));
        let position = self.add(span.range(), Some(name.text.to_owned()), &Vec::from_iter(value));
        self.items[position].is_local = self.function.is_some();
    }

    fn block(&mut self, block: &[Statement<'_>]) {
        for statement in block {
            self.statement(statement);
        }
    }

    /// Adds a condition, which guards all that is added until the guards are cut back.
    fn guard(&mut self, condition: &Expr<'_>) {
        let position = self.add(condition.span.range(), None, &[condition]);
        self.guards.push(position);
    }

    fn statement(&mut self, statement: &Statement<'_>) {
        let guards_before = self.guards.len();
        match statement {
            Statement::Variable(variable) => self.variable(variable),
            Statement::If { arms, otherwise } => {
                for (condition, body) in arms {
                    self.guard(condition);
                    self.block(body);
                }
                self.block(otherwise);
                // A condition that can return early also guards everything after it.
                if arms.iter().any(|(_, body)| can_leave(body)) || can_leave(otherwise) {
                    return;
                }
            }
            Statement::While { condition, body } => {
                self.guard(condition);
                self.block(body);
            }
            Statement::For { variable, from, to, body } => {
                let read: Vec<_> = [from].into_iter().chain(to).collect();
                let position = self.add(
                    variable.span.to(read[read.len() - 1].span).range(),
                    Some(variable.text.to_owned()),
                    &read,
                );
                self.items[position].is_local = true;
                self.guards.push(position);
                self.block(body);
            }
            Statement::Match(whole) => {
                self.guard(&whole.value);
                for (_, body) in &whole.arms {
                    self.block(body);
                }
            }
            Statement::Return(keyword, Some(value)) => {
                self.add(
                    keyword.to(value.span).range(),
                    Some(self.function_name.clone()),
                    &[value],
                );
            }
            Statement::Block(block) => self.block(block),
            Statement::Expr(whole) => match &whole.kind {
                ExprKind::Assign(None, target, value) => {
                    _ = self.add(whole.span.range(), subject_of(target), &[value])
                }
                ExprKind::Assign(Some(_), target, _) => {
                    _ = self.add(whole.span.range(), subject_of(target), &[whole])
                }
                _ => _ = self.add(whole.span.range(), subject_of(whole), &[whole]),
            },
            Statement::Return(_, None) | Statement::Break(_) | Statement::Continue(_) => {}
        }
        self.guards.truncate(guards_before);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: &str = "const PACE: number = 2;
script Hero {
    var rest = 0;
    fn stride() -> number { return PACE * 3; }
    fn update(dt: number) {
        if rest > 0 { return; }
        let unrelated = 7;
        let step = stride() * dt;
        print(unrelated);
        if Input.is_down(\"D\") {
            this.transform.position.x += step;
        }
        if unrelated > 9 { Game.set(\"lit\", 1); }
    }
}";

    fn lines(offsets: Vec<usize>) -> Vec<usize> {
        offsets.into_iter().map(|offset| SCRIPT[..=offset].lines().count()).collect()
    }

    #[test]
    fn a_statement_depends_on_its_conditions_and_on_what_gives_its_names_their_values() {
        let write = SCRIPT.find("this.transform").unwrap();
        assert_eq!(lines(sources_of(SCRIPT, write)), [10, 6, 8, 3, 4, 1]);
    }

    #[test]
    fn thousands_of_writes_to_one_name_are_each_listed_once() {
        let source = format!("fn f() {{ {} }}", "n += 1; ".repeat(2000));
        assert_eq!(sources_of(&source, source.rfind("n +=").unwrap()).len(), 1999);
    }

    #[test]
    fn a_writer_is_found_by_its_member_or_its_key() {
        assert_eq!(lines(possible_writers(SCRIPT, "hero.transform.position.y")), [11]);
        assert_eq!(lines(possible_writers(SCRIPT, "Game.get(\"lit\", 0)")), [13]);
        assert_eq!(possible_writers(SCRIPT, "Game.score"), []);
    }

    #[test]
    fn the_reads_of_a_condition_are_found_inside_its_arithmetic() {
        let condition = "abs(a.b.x - 3) < limit && !near(a) || Game.get(\"k\", 0) > 1";
        let reads =
            reads_of(condition, |name| name == "abs").into_iter().map(|range| &condition[range]);
        assert_eq!(Vec::from_iter(reads), ["a.b.x", "near(a)", "Game.get(\"k\", 0)"]);
    }
}
