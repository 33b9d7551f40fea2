//! Holding a game's steps to its limit on the time of a frame. The engine reads no clock, so this does.

use std::time::Duration;

use gullin_session::Session;
use gullin_world::{Limits, Problem};
use web_time::Instant;

/// Does some work on a session, such as a step, a snippet or a bot's turn. It fails if that takes
/// longer than the session's limits allow.
///
/// Scripts are stopped when time runs out. The engine's own work cannot be, so it fails once it ends.
pub fn in_time<T>(
    session: &mut Session,
    work: impl FnOnce(&mut Session) -> T,
) -> Result<T, Problem> {
    let limits = session.limits();
    let (allowed, started) = (frame_time(&limits), Instant::now());
    let result = session.with_deadline(move || started.elapsed() > allowed, work)?;
    let taken = started.elapsed();
    if taken > allowed {
        let cause = format!("the game took {:.2} seconds", taken.as_secs_f64());
        return Err(limits
            .late_frame(cause)
            .note(format!("it is at frame {}", session.frame_of_run())));
    }
    Ok(result)
}

/// How long one frame may take. A limit that is too long for any clock is no limit.
pub fn frame_time(limits: &Limits) -> Duration {
    Duration::try_from_secs_f64(limits.frame_seconds.max(0.0)).unwrap_or(Duration::MAX)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use gullin_session::SessionOptions;
    use gullin_world::{MemorySource, SceneDocument, SourceFile};

    use super::*;

    fn step_in_time(session: &mut Session) -> Result<(), Problem> {
        in_time(session, Session::step)
    }

    fn game(script: &str, frame_seconds: f64) -> Session {
        let scene = r#"{ "format_version": 10, "entities": [ { "id": "busy",
            "components": { "sindri.script": { "source": "busy.decay", "script": "Busy" } } } ] }"#;
        let scene = SceneDocument::parse(SourceFile::new("busy.scene", scene)).unwrap();
        let mut options = SessionOptions::default();
        options.limits.frame_seconds = frame_seconds;
        let assets = Arc::new(MemorySource::default().with("busy.decay", script));
        Session::load(&scene, assets, options).unwrap()
    }

    #[test]
    fn a_script_that_is_running_when_time_runs_out_is_stopped_and_named() {
        let mut session = game("script Busy { fn update(dt: number) { while true {} } }", 0.0);
        let problem = step_in_time(&mut session).unwrap_err();
        assert_eq!(problem.code(), Some(Limits::EXCEEDED));
        let text = problem.to_string();
        assert!(text.contains("script `Busy`") && text.contains("frame_seconds = 1"), "{text}");
        assert_eq!(session.take_problems(), []);
    }

    #[test]
    fn a_step_that_no_script_could_have_stopped_fails_when_it_ends() {
        let problem = step_in_time(&mut game("script Busy {}", 0.0)).unwrap_err();
        assert_eq!(problem.code(), Some(Limits::EXCEEDED));
        assert!(problem.message().contains("the game took"), "{problem}");
    }

    #[test]
    fn a_step_within_its_limit_is_taken() {
        let script = "script Busy { fn update(dt: number) { for i in 0..5000 {} } }";
        for frame_seconds in [3600.0, f64::INFINITY] {
            let mut session = game(script, frame_seconds);
            assert_eq!(step_in_time(&mut session), Ok(()));
            assert_eq!(session.frame(), 1);
        }
    }
}
