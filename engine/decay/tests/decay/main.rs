//! The language, against a small host of its own.

mod analysis;
mod formatting;
mod generated;
mod host;
mod limits;
mod meter;
mod snippets;

/// Each file in `cases/` is compiled, and each script in it is started. The snapshot holds the
/// diagnostics, what was printed, and the runtime errors.
#[test]
#[expect(clippy::disallowed_methods, reason = "the cases are files")]
fn each_case_gives_its_snapshot() {
    insta::glob!("cases/*.decay", |path| {
        let (name, transcript) = (
            path.file_stem().unwrap().to_str().unwrap(),
            host::run(&std::fs::read_to_string(path).unwrap()),
        );
        insta::with_settings!({ snapshot_path => "cases", snapshot_suffix => "", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, transcript);
        });
    });
}

#[test]
#[expect(clippy::disallowed_methods, reason = "the cases are files")]
fn the_cases_cover_every_diagnostic_and_every_runtime_error() {
    let cases = std::fs::read_dir("tests/decay/cases").unwrap().map(|entry| entry.unwrap().path());
    let cases = cases.filter(|path| path.extension().unwrap() == "decay");
    let seen: String =
        cases.map(|path| host::run(&std::fs::read_to_string(path).unwrap())).collect();
    let ids = "unexpected-character unterminated-string unknown-escape invalid-number expected-token expected-expression \
        expected-item expected-member attribute-not-allowed variant-needs-enum-name state-fields-only handler-returns-value \
        construct-needs-struct-name field-after-method unknown-name unknown-member unknown-event duplicate \
        declared-in-several-files name-taken no-this field-order not-callable no-methods property-called function-not-called \
        argument-count handler-signature type-mismatch cannot-compare condition-not-bool invalid-operand not-indexable \
        not-walkable missing-type unexpected-type-argument mixed-list immutable not-a-place outside-loop range-outside-for \
        match-needs-enum wrong-enum not-exhaustive unreachable-arm empty-declaration missing-fields not-a-struct \
        state-field-type state-start-not-literal constant-not-fixed constant-cycle constant-type missing-return \
        member-of-unknown unknown-type \
        OperationBudgetExceeded CallDepthExceeded TextTooLong ListTooLong MapTooLarge ValueTooDeep IndexNotANumber \
        IndexNotWhole IndexOutOfRange EmptyList MissingKey NotACollection UnknownPath NotATimer NullReference NotAReference \
        InvalidBinary InvalidUnary NotText NotANumber NotAVector NotABool DigitsOutOfRange InvalidColor Arity Host";
    let missing: Vec<_> = ids.split(' ').filter(|id| !seen.contains(&format!("{id}]"))).collect();
    assert_eq!(missing, [""; 0]);
    assert!(!seen.contains("WRONG"), "{seen}");
}
