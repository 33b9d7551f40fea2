//! `gullin import`.

use std::io::Cursor;
use std::path::PathBuf;

use gullin_disk::{self as disk, Project};
use gullin_frame::Viewport;
use gullin_maps::import_tiled;
use gullin_world::{Problems, ProjectDocument};

use crate::Status;
use crate::console::{aside, problem, say};
use crate::guard::{Force, Output, OutputKind};
use crate::selection::quoted;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A Tiled map, as a .tmx, .tmj or .json file.
    map: PathBuf,
    /// The folder of the project to add it to. One is made there if there is none.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub(crate) fn run(Arguments { map, output, force }: &Arguments) -> Result<Status, Problems> {
    let name = map
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
    let (import, project) =
        (import_tiled(map, &format!("{name}-atlas.png"))?, output.join(ProjectDocument::FILE_NAME));
    let assets =
        if project.exists() { Project::open(output)?.asset_root() } else { output.join("assets") };
    let mut png = Cursor::new(Vec::new());
    import.atlas.write_to(&mut png, image::ImageFormat::Png).map_err(problem)?;
    let path = |ending: &str| assets.join(format!("{name}{ending}"));
    let mut files = vec![
        (path("-atlas.png"), png.into_inner()),
        (path("-atlas.sheet"), import.sheet.into()),
        (path(".scene"), import.scene.into()),
    ];
    if !project.exists() {
        let text = gullin_project::manifest_text(&name, &format!("assets/{name}.scene"));
        files.push((project, text.into()));
    }
    if let Ok(atlas) = path("-atlas.png").canonicalize()
        && import.images.iter().any(|image| image.canonicalize().is_ok_and(|image| image == atlas))
    {
        let refusal = problem(format_args!(
            "the atlas would replace {}, which the map is made from",
            disk::display(&atlas)
        ));
        return Err(refusal.help("rename that image, or the map").into());
    }
    // All are guarded before any is written, so that a refusal leaves the project as it was.
    let kind = OutputKind::Document { made_from: None };
    let guarded = files.iter().map(|(path, bytes)| Output::for_content(path, kind, *force, bytes));
    let outputs = guarded.collect::<Result<Vec<_>, _>>()?;
    for warning in &import.warnings {
        aside(format_args!("{warning}\n"));
    }
    for (output, (path, bytes)) in outputs.iter().zip(&files) {
        output.write(bytes)?;
        aside(format_args!("wrote {}", disk::display(path)));
    }
    let [width, height] = import.size;
    if Viewport::new(width, height).is_err() {
        say(format_args!("it is {width}x{height} pixels, which is more than one frame can show"));
        return Ok(Status::Success);
    }
    say(format_args!(
        "see all of it with: gullin capture {} --size {width}x{height} -o {name}-capture.png",
        quoted(&disk::display(&path(".scene")))
    ));
    Ok(Status::Success)
}
