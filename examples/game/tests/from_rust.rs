//! The same game, driven from Rust.

use gullin_runner::{Gpu, Key, Observed, Playtest, Problems, golden};

#[test]
fn the_puck_stops_at_the_wall_however_long_it_is_pushed() -> Result<(), Problems> {
    let mut game = Playtest::open_sized("assets/rink.scene", 0, [128, 64])?;
    game.arrange(r#"Test.entity("puck").transform.position.x = 1;"#)?;
    for frames in [1, 8, 31, 32, 600] {
        let mut attempt = game.clone();
        attempt.hold(&[Key::ArrowRight], frames)?;
        let x = attempt.evaluate(r#"Test.entity("puck").transform.position.x"#)?;
        assert_eq!(x, Observed::Number((1.0 + f64::from(frames) / 16.0).min(3.0)));
    }

    game.hold(&[Key::ArrowRight], 60)?;
    let picture = game.picture(&Gpu::default())?;
    assert_eq!(picture[(112, 32)].0, [255, 0, 0, 255], "a unit is 16 pixels");
    golden::check("from-rust/at-the-wall", &picture, &golden::Options::default());
    Ok(())
}

#[test]
fn a_mistake_in_an_expression_is_an_error_with_a_place() -> Result<(), Problems> {
    let error =
        Playtest::open("assets/rink.scene", 0)?.evaluate(r#"Test.entity("pcuk")"#).unwrap_err();
    assert!(error.to_string().contains("did you mean `puck`?") && error.0[0].place().is_some());
    Ok(())
}
