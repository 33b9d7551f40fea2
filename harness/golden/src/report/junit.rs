use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::{Status, Trial};

/// The results as JUnit XML, with a case for each test.
pub fn junit(trials: &[Trial]) -> String {
    let mut suite = TestSuite::new("gullin");
    suite.add_test_cases(trials.iter().map(case));
    let mut report = Report::new("gullin");
    report.add_test_suite(suite);
    report.to_string().expect("writing XML to memory does not fail")
}

fn case(trial: &Trial) -> TestCase {
    let mut status = match trial.status {
        Status::Passed => TestCaseStatus::success(),
        Status::Skipped => TestCaseStatus::skipped(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    if let Some(message) =
        trial.failures.first().map(|failure| failure.headline()).or(trial.skipped.as_deref())
    {
        let details: Vec<_> =
            trial.failures.iter().map(|failure| failure.details.as_str()).collect();
        status.set_message(message).set_description(details.join("\n\n"));
    }
    let mut case = TestCase::new(trial.name.as_str(), status);
    case.set_classname(trial.owner.as_str());
    case.set_time(Duration::try_from_secs_f64(trial.seconds).unwrap_or_default());
    if !trial.warnings.is_empty() {
        case.set_system_err(trial.warnings.join("\n\n"));
    }
    case
}
