//! A presenter in a real window, on an X server of its own.
#![expect(clippy::disallowed_methods, reason = "the X server's screen is a file")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::Window;

use super::*;

const SIDE: u32 = 64;
/// It names the folder of the X server's screen, in the process that has the window.
const SCREEN_FOLDER: &str = "GULLIN_TEST_SCREEN_FOLDER";

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_comes_back_after_the_device_is_lost() {
    if let Some(folder) = env::var_os(SCREEN_FOLDER) {
        return lose_the_device_in_each_way(Path::new(&folder));
    }
    // winit takes its display from the environment, so the test runs again in a process that has one.
    let folder = tempfile::tempdir().unwrap();
    let mut server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "64x64x24", "-fbdir"])
        .arg(folder.path())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut display = String::new();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut display).unwrap();
    let ran = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--exact", thread::current().name().unwrap()])
        .env("DISPLAY", format!(":{}", display.trim()))
        .env(SCREEN_FOLDER, folder.path())
        .output();
    server.kill().unwrap();
    server.wait().unwrap();
    let ran = ran.unwrap();
    let said = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    assert!(ran.status.success() && said.contains("1 passed"), "{said}");
}

fn lose_the_device_in_each_way(folder: &Path) {
    let events = EventLoop::builder().with_any_thread(true).build().unwrap();
    let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(SIDE, SIDE));
    #[expect(deprecated, reason = "this window needs no running loop")]
    let window = Arc::new(events.create_window(attributes).unwrap());
    let mut presenter = Presenter::open(&window).unwrap();
    assert_shows(&mut presenter, folder, [255, 0, 0]);

    destroy_device(&presenter);
    assert_shows(&mut presenter, folder, [0, 255, 0]);

    // A panic makes the renderer start a new device by itself.
    let renderer = &presenter.connection.as_ref().unwrap().renderer;
    let panics = || {
        block_on(renderer.with_gpu::<()>(&DrawList::default(), async |_, _| panic!("on purpose")))
    };
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(panics)).is_err());
    assert_shows(&mut presenter, folder, [0, 0, 255]);

    // While a driver restarts, there is no adapter.
    let none = Box::new(|| Err(OpenError::NoAdapter { backend: None }));
    let connect = std::mem::replace(&mut presenter.connect, none);
    destroy_device(&presenter);
    assert!((0..2).any(|_| presenter.present(&DrawList::default(), [SIDE; 2]).is_err()));
    assert!(presenter.needs_another_frame());
    presenter.connect = connect;
    assert_shows(&mut presenter, folder, [255, 255, 0]);
}

fn destroy_device(presenter: &Presenter) {
    let renderer = &presenter.connection.as_ref().unwrap().renderer;
    _ = block_on(renderer.with_gpu(&DrawList::default(), async |gpu, _| {
        gpu.device.destroy();
        Ok(())
    }));
}

/// Presents a frame of one colour, a second time if the presenter asks,
/// and waits for the middle of the screen to have it.
#[track_caller]
fn assert_shows(presenter: &mut Presenter, folder: &Path, colour: [u8; 3]) {
    let [red, green, blue] = colour.map(|level| f32::from(level) / 255.0);
    let list = DrawList { clear: [red, green, blue, 1.0], ..DrawList::default() };
    presenter.present(&list, [SIDE; 2]).unwrap();
    if presenter.needs_another_frame() {
        presenter.present(&list, [SIDE; 2]).unwrap();
    }
    assert!(!presenter.needs_another_frame());
    for _ in 0..1000 {
        let screen = fs::read(folder.join("Xvfb_screen0")).unwrap();
        let middle = &screen[screen.len() - (SIDE * SIDE / 2 + SIDE / 2) as usize * 4..];
        if [middle[2], middle[1], middle[0]] == colour {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("the screen never turned {colour:?}");
}
