//! The language, against a small host of its own.

mod host;
mod limits;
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
