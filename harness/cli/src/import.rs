//! `gullin import`.

use std::io::Cursor;
use std::path::PathBuf;

use gullin_frame::Viewport;
use gullin_golden::write_atomically;
use gullin_maps::import_tiled;
use gullin_world::disk::{self, Project};
use gullin_world::{Problems, ProjectDocument};

use crate::Status;
use crate::console::{aside, problem, say};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A Tiled map, as a .tmx file.
    map: PathBuf,
    /// The folder of the project to add it to. One is made there if there is none.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace files that are there already, and differ.
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(Arguments { map, output, force }: &Arguments) -> Result<Status, Problems> {
    let name = map
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(|it: char| !it.is_alphanumeric() && it != '_', "-");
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
        let text = crate::starter::project_file(&name, &format!("assets/{name}.scene"));
        files.push((project, text.into()));
    }
    if let Ok(atlas) = path("-atlas.png").canonicalize()
        && import.images.iter().any(|it| it.canonicalize().is_ok_and(|it| it == atlas))
    {
        let refusal = problem(format_args!(
            "the atlas would replace {}, which the map is made from",
            disk::display(&atlas)
        ));
        return Err(refusal.help("rename that image, or the map").into());
    }
    let differs = |(path, bytes): &&(PathBuf, Vec<u8>)| {
        path.exists() && disk::read_bytes(path).as_ref() != Ok(bytes)
    };
    if let Some((path, _)) = files.iter().find(differs).filter(|_| !force) {
        let refusal = problem(format_args!(
            "{} exists, and differs from what would be written",
            disk::display(path)
        ));
        return Err(refusal.help("add `--force` to replace it, or choose another folder").into());
    }
    import.warnings.iter().for_each(|it| aside(format_args!("{it}\n")));
    for (path, bytes) in &files {
        write_atomically(path, bytes).map_err(problem)?;
        aside(format_args!("wrote {}", disk::display(path)));
    }
    let [width, height] = import.size;
    if Viewport::new(width, height).is_err() {
        say(format_args!("it is {width}x{height} pixels, which is more than one frame can show"));
        return Ok(Status::Success);
    }
    say(format_args!(
        "see all of it with: gullin capture {} --size {width}x{height} -o {name}-capture.png",
        disk::display(&path(".scene"))
    ));
    Ok(Status::Success)
}
