//! The `pixel` step.

use gullin_world::Problem;

use super::{Failed, Run};

impl Run<'_, '_> {
    pub(super) fn check_pixel(
        &mut self,
        [x, y]: [u32; 2],
        expected: [u8; 4],
    ) -> Result<Option<Failed>, Problem> {
        let actual = self.picture()?[(x, y)].0;
        if (0..4).all(|channel| actual[channel].abs_diff(expected[channel]) <= 1) {
            return Ok(None);
        }
        let problem =
            Problem::invalid(format!("pixel ({x}, {y}) is {}, not {}", hex(actual), hex(expected)));
        let (mut failed, picture) =
            (Failed::from(self.with_adapter(problem)), self.picture()?.clone());
        failed.shown.pictures.files =
            self.capture(&format!("frame-{}", self.play.frames), "actual", &picture);
        failed.shown.pictures.focus = Some([x, y]);
        Ok(Some(failed))
    }
}

fn hex(colour: [u8; 4]) -> String {
    match u32::from_be_bytes(colour) {
        rgba if colour[3] == u8::MAX => format!("#{:06x}", rgba >> 8),
        rgba => format!("#{rgba:08x}"),
    }
}
