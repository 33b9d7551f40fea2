//! `gullin normal-map`.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_world::{ImageFile, Problem, Problems, Relief, Sheet};

use crate::Status;
use crate::console::aside;
use crate::guard::{Force, Output, OutputKind, normal_map_command};
use crate::pictures::{png, require_png_name};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A PNG, JPEG, WebP or Aseprite file.
    image: PathBuf,
    /// The PNG to write. By default, `hero.png` gives `hero_n.png` beside it.
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,
    /// Over how many pixels a sprite rounds off towards its outline.
    #[arg(long, value_name = "PIXELS", default_value_t = 4, value_parser = clap::value_parser!(u32).range(..=256))]
    bevel: u32,
    /// How many pixels higher white stands than black. A negative number raises the dark parts.
    #[arg(long, value_name = "PIXELS", default_value_t = 2.0, value_parser = moderate, allow_negative_numbers = true)]
    detail: f64,
    /// What every slope is multiplied by.
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = moderate, allow_negative_numbers = true)]
    strength: f64,
    /// Do not round sprites off at the edges of their rectangles, because they are tiles.
    #[arg(long)]
    tile: bool,
    #[command(flatten)]
    force: Force,
}

fn moderate(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (-1000.0..=1000.0).contains(number));
    number.ok_or("expected a number from -1000 to 1000")
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let Arguments { image: source, output, bevel, detail, strength, tile, force } = arguments;
    let path = output.clone().unwrap_or_else(|| {
        let mut name = source.file_stem().unwrap_or_default().to_owned();
        name.push("_n.png");
        source.with_file_name(name)
    });
    require_png_name(&path)?;
    let (name, bytes) = (disk::display(source), disk::read_bytes(source)?);
    if path.canonicalize().is_ok_and(|path| source.canonicalize().is_ok_and(|own| own == path)) {
        let refusal =
            Problem::invalid(format!("the normal map would replace {name}, which it is made from"));
        return Err(refusal.help("choose another name with `-o`").into());
    }
    let output = Output::new(&path, OutputKind::NormalMap, *force)?;

    let file = ImageFile::open(&name, &bytes)?;
    let sheet = Sheet::joined(file.sheet()?, sheet_beside(source)?);
    let relief = Relief { bevel: *bevel, detail: *detail, strength: *strength, is_tile: *tile };
    let map = relief.normal_map(&file.image()?, sheet.as_ref());
    output.write(&png(&map, &normal_map_command(&map))?)?;
    aside(format_args!("wrote {}", disk::display(&path)));
    Ok(Status::Success)
}

fn sheet_beside(image: &Path) -> Result<Option<Sheet>, Problem> {
    let paths = ["sheet", "sheet.json"].map(|extension| image.with_extension(extension));
    let found = paths.iter().find(|path| path.is_file());
    found.map(|path| Sheet::parse(disk::read_text(path)?)).transpose()
}
