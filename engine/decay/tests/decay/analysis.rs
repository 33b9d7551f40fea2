//! What the checker keeps for an editor.

use gullin_decay::{
    Access, Api, CURSOR, Cursor, Diagnostic, Program, lexemes, outline, without_bodies,
};
use proptest::prelude::*;

/// Every case of the language, most of which have mistakes in them.
#[expect(clippy::disallowed_methods, reason = "the cases are files")]
fn cases() -> Vec<String> {
    let mut paths: Vec<_> = std::fs::read_dir("tests/decay/cases")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().unwrap() == "decay");
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn analyse(files: &[&str]) -> (Program, Vec<Diagnostic>) {
    Program::analysing().with_files(&Api::<()>::new(), Access::Game, files)
}

#[test]
fn an_analysis_changes_no_diagnostic_and_each_name_in_it_is_spelt_as_its_declaration_is() {
    let mut declared = 0;
    for text in cases() {
        let (program, diagnostics) = analyse(&[&text]);
        assert_eq!(diagnostics, Program::compile(&Api::<()>::new(), &[&text]).1);
        for occurrence in &program.analysis(0).unwrap().occurrences {
            assert_eq!(text[occurrence.span.range()], *occurrence.symbol.name);
            if let Some(site) = occurrence.symbol.site() {
                assert_eq!(text[site.span.range()], *occurrence.symbol.name);
                declared += 1;
            }
        }
    }
    assert!(declared > 500, "{declared}");
}

#[test]
fn a_file_without_its_bodies_declares_the_same_things_at_the_same_bytes() {
    let text = "script A { var n = match E.X { _ => 1 }; fn f(a: Map<number, bool>) { if true { print(\"é}\"); } } on B(c) {} }";
    let expected = "script A { var n = match E.X { _ => 1 }; fn f(a: Map<number, bool>){}                             on B(c){}  }";
    assert_eq!(without_bodies(text), expected);

    let names = |text: &str| {
        let all = outline(text)
            .into_iter()
            .flat_map(|outer| [vec![outer.clone()], outer.children].concat());
        Vec::from_iter(
            all.map(|declaration| (declaration.kind, declaration.head, declaration.parameters)),
        )
    };
    for text in cases() {
        assert_eq!(names(&without_bodies(&text)), names(&text));
    }
}

#[test]
fn the_brackets_that_are_open_at_a_cursor_are_closed_only_if_nothing_closes_them() {
    for (typed, repaired) in [
        ("f(a[b.c|\nlet d = 1;", "f(a[b.^]);\nlet d = 1;"),
        ("f(a.|,\n  b);", "f(a.^,\n  b);"),
        ("if f(\"a| {", "if f(\"^\"); {"),
        ("f(\"a|b\");", "f(\"^\");"),
        ("P(a: 1, |)", "P(a: 1, ^: 0)"),
    ] {
        let cursor = Cursor::new(&typed.replace('|', ""), typed.find('|').unwrap()).unwrap();
        assert_eq!(cursor.repaired.replace(CURSOR, "^"), repaired);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_cursor_can_be_at_every_offset_of_a_truncated_script(case: prop::sample::Index, length in 0..600_usize) {
        let cases = cases();
        let whole = case.get(&cases);
        let text = &whole[..whole.floor_char_boundary(length)];
        prop_assert_eq!(without_bodies(text).len(), text.len());
        prop_assert!(lexemes(text).is_sorted_by(|(_, a), (_, b)| a.end <= b.start));
        for declaration in outline(text) {
            prop_assert!(declaration.whole.start <= declaration.name.start && declaration.name.end <= declaration.whole.end);
        }
        for offset in 0..=text.len() {
            if let Some(cursor) = Cursor::new(text, offset) {
                prop_assert_eq!(&cursor.repaired[..cursor.word.start], &text[..cursor.word.start]);
                analyse(&[&cursor.repaired]);
            }
        }
    }
}
