//! The Particle Lab's page.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Site, browser_for};
use crate::Project;
use crate::chromium::{Browser, SIZES};

/// Waits for the pixel at a share of the preview to have a colour.
#[track_caller]
fn expect_pixel(browser: &Browser, place: [f64; 2], wanted: [u8; 3]) {
    let (at, started) = (browser.move_to("all('canvas')[0]", place), Instant::now());
    let [x, y] = ["x", "y"].map(|axis| at[axis].as_u64().unwrap() as u32);
    loop {
        let found = image::load_from_memory(&browser.screenshot()).unwrap().into_rgb8()[(x, y)].0;
        if found == wanted {
            return;
        }
        assert!(started.elapsed() < Duration::from_secs(30), "{found:?} is not {wanted:?}");
    }
}

fn type_into(browser: &Browser, element: &str, text: &str) {
    browser.click(element);
    browser.with_control('a');
    browser.devtools("Input.insertText", json!({ "text": text }));
}

#[test]
#[ignore = "needs Chromium and `gullin build-player`"]
fn the_lab_runs_what_is_pasted_or_typed_and_downloads_it() {
    let project = Project::new();
    project.gullin("export particle-lab -o site").expect(0, &["wrote site"]);
    let site = Site::serve(&project);
    let [laptop, phone] = SIZES.map(|size| browser_for(&project, size));
    for browser in [&phone, &laptop] {
        browser.go_to(&site.url);
        browser.expect("parseInt(texts('#count')[0]) > 20", true);
        browser.look_at("lab");
    }
    drop(phone);
    let (browser, field) =
        (laptop, |name: &str| format!("document.querySelector('[aria-label={name}]')"));

    // Still discs that are 3.5 units across, in a view that is 7 high.
    let discs = json!({ "texture": "spark.png", "rate": 0, "speed": 0, "lifetime": 1000, "size": 3.5, "size_end": 3.5, "colors": [[0, 1, 0, 1]] });
    browser.click("named('button', 'Hold')");
    browser.click("named('button', 'Snow')");
    type_into(&browser, "all('#json')[0]", &json!({ "sindri.particles": discs }).to_string());
    browser.click("named('button', 'Burst')");
    browser.expect("texts('#count')[0]", "40 flecks");
    expect_pixel(&browser, [0.5, 0.27], [0, 255, 0]);
    // The background is (0.006, 0.008, 0.014) in linear light.
    expect_pixel(&browser, [0.5, 0.23], [18, 22, 31]);

    type_into(&browser, &field("lifetime"), "-1");
    browser.expect("texts('#message')[0].includes('lifetime')", true);
    type_into(&browser, &field("lifetime"), "2");
    browser.expect("texts('#message').length", 0);

    let mut picture = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, image::Rgb([255, 128, 0]))
        .write_to(&mut picture, image::ImageFormat::Png)
        .unwrap();
    browser.value(&format!(
        "((dataTransfer) => {{ dataTransfer.items.add(new File([new Uint8Array({:?})], 'Square.PNG'));
            all('#preview')[0].dispatchEvent(new DragEvent('drop', {{ dataTransfer }})); }})(new DataTransfer())",
        picture.get_ref()
    ));
    browser.expect("texts('#count')[0]", "0 flecks");
    browser.click("named('button', 'Burst')");
    expect_pixel(&browser, [0.5, 0.5], [0, 128, 0]);

    browser.click("named('button', 'Rain')");
    browser.click("named('button', 'Download')");
    let started = Instant::now();
    while !project.path("downloads/particles.json").exists() {
        assert!(started.elapsed() < Duration::from_secs(60), "nothing was downloaded");
        std::thread::sleep(Duration::from_millis(50));
    }
    let saved: Value = serde_json::from_str(&project.read("downloads/particles.json")).unwrap();
    assert_eq!(
        ["rate", "texture"].map(|name| saved["sindri.particles"][name].clone()),
        [json!(150), json!("spark.png")]
    );
}
