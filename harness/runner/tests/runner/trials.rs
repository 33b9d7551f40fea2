use std::process::Command;

use crate::SUITE_VARIABLE;
use crate::fixture::Fixture;

crate::tests![
    trials_are_listed_and_filtered_by_name,
    several_filters_and_no_capture_work_as_in_libtest,
    a_scenario_that_is_set_aside_is_an_ignored_test,
    accepting_from_cargo_test_works_but_is_refused_in_ci,
    a_suite_with_nothing_in_it_or_no_adapter_is_a_failing_test,
    thirty_two_trials_on_sixteen_threads_exit_cleanly_twenty_times,
    thirty_two_trials_in_a_process_each_exit_cleanly,
];

/// Whether the test binary succeeded, and what it printed.
fn cargo_test(fixture: &Fixture, arguments: &[&str], variables: &[(&str, &str)]) -> (bool, String) {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(arguments)
        .env(SUITE_VARIABLE, fixture.root().join("scenarios"))
        .env_remove("CI")
        .env_remove("GULLIN_ACCEPT")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    assert!(output.status.code().is_some(), "it was killed: {output:?}");
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

fn accepted_suite(count: u32) -> Fixture {
    let fixture = Fixture::new();
    for index in 0..count {
        fixture.scenario(
            &format!("walk/{index}"),
            &format!(" | hold = 'D'\nframes = {} | golden = 'end'", index % 7 + 1),
        );
    }
    assert!(cargo_test(&fixture, &[], &[("GULLIN_ACCEPT", "1")]).0);
    fixture
}

fn trials_are_listed_and_filtered_by_name() {
    let fixture = accepted_suite(2);
    fixture.write("broken.scenario.toml", "not toml");
    let listing = "scenarios::broken: test\nscenarios::walk::0: test\nscenarios::walk::1: test\n";
    assert_eq!(
        cargo_test(&fixture, &["--list", "--format", "terse"], &[]),
        (true, listing.to_owned())
    );
    assert_eq!(
        cargo_test(&fixture, &["--list", "--format", "terse", "--ignored"], &[]),
        (true, String::new())
    );
    let (passed, text) = cargo_test(&fixture, &["walk"], &[]);
    assert!(
        passed && text.contains("2 passed; 0 failed; 0 ignored; 0 measured; 1 filtered out"),
        "{text}"
    );
    let (passed, text) = cargo_test(&fixture, &["scenarios"], &[]);
    assert!(!passed && text.contains("--> scenarios/broken.scenario.toml:1:5"), "{text}");
}

fn several_filters_and_no_capture_work_as_in_libtest() {
    let fixture = accepted_suite(12);
    for (arguments, passed) in [
        ("--no-capture", 12),
        ("walk::2 walk::3", 2),
        ("walk::1 walk::2 --skip 11", 3),
        ("--exact scenarios::walk::1 scenarios::walk::2", 2),
        ("--exact walk::1 walk::2", 0),
    ] {
        let (is_green, text) = cargo_test(&fixture, &arguments.split(' ').collect::<Vec<_>>(), &[]);
        let summary =
            format!(" {passed} passed; 0 failed; 0 ignored; 0 measured; {} filtered", 12 - passed);
        assert!(is_green && text.contains(&summary), "{arguments}: {text}");
    }
}

fn a_scenario_that_is_set_aside_is_an_ignored_test() {
    let fixture = accepted_suite(1);
    fixture.scenario(".drafts/b", " | golden = 'end'");
    let (is_green, text) = cargo_test(&fixture, &[], &[]);
    assert!(is_green && text.contains(".drafts::b") && text.contains("1 ignored"), "{text}");
}

fn accepting_from_cargo_test_works_but_is_refused_in_ci() {
    let fixture = Fixture::new();
    fixture.scenario("a", " | golden = 'end'");
    let (passed, text) = cargo_test(&fixture, &[], &[]);
    assert!(
        !passed && text.contains("`GULLIN_ACCEPT=1 cargo test -- --exact 'scenarios::a'`"),
        "{text}"
    );
    let (passed, text) = cargo_test(&fixture, &[], &[("GULLIN_ACCEPT", "1"), ("CI", "true")]);
    assert!(
        !passed
            && text.contains("refused when CI is set")
            && !fixture.root().join("goldens").exists(),
        "{text}"
    );
    assert!(cargo_test(&fixture, &["--exact", "scenarios::a"], &[("GULLIN_ACCEPT", "1")]).0);
    assert!(cargo_test(&fixture, &[], &[("CI", "true")]).0);
}

fn a_suite_with_nothing_in_it_or_no_adapter_is_a_failing_test() {
    let (passed, text) = cargo_test(&Fixture::new(), &["scenarios"], &[]);
    assert!(!passed && text.contains("there are no scenarios"), "{text}");
    let absent = if cfg!(target_os = "macos") { "dx12" } else { "metal" };
    let (passed, text) = cargo_test(&accepted_suite(1), &[], &[("WGPU_BACKEND", absent)]);
    assert!(!passed && text.contains("apt-get install mesa-vulkan-drivers"), "{text}");
}

fn thirty_two_trials_on_sixteen_threads_exit_cleanly_twenty_times() {
    let fixture = accepted_suite(32);
    for round in 0..20 {
        let (passed, text) = cargo_test(&fixture, &["--test-threads", "16"], &[]);
        assert!(passed && text.contains("32 passed"), "round {round}: {text}");
    }
}

/// As nextest runs them. `.ci/run` has nextest itself do this twenty times.
fn thirty_two_trials_in_a_process_each_exit_cleanly() {
    let fixture = &accepted_suite(32);
    std::thread::scope(|scope| {
        for thread in 0..16 {
            scope.spawn(move || {
                for name in [thread, thread + 16].map(|index| format!("scenarios::walk::{index}")) {
                    let (passed, text) =
                        cargo_test(fixture, &["--exact", &name, "--nocapture"], &[]);
                    assert!(passed && text.contains(" 1 passed"), "{text}");
                }
            });
        }
    });
}
