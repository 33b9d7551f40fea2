//! The palette that all the art shares, and ways to put it on an image.

use gullin_golden::Image;

/// `0xRRGGBB`, [`CLEAR`] or [`SHADOW`].
pub(crate) type Colour = u32;

pub(crate) const CLEAR: Colour = u32::MAX;
/// Ink that lets most of the ground through.
pub(crate) const SHADOW: Colour = u32::MAX - 1;
pub(crate) const INK: Colour = 0x2b_2133;
pub(crate) const WHITE: Colour = 0xff_ffff;
pub(crate) const CREAM: Colour = 0xfb_f0d9;
pub(crate) const RED: Colour = 0xe0_4a3c;
pub(crate) const DARK_RED: Colour = 0x9e_2f3f;
pub(crate) const YELLOW: Colour = 0xf4_cd4a;
pub(crate) const SKIN: Colour = 0xf2_b88c;
pub(crate) const SAND: Colour = 0xe3_c98b;
pub(crate) const DARK_SAND: Colour = 0xc9_a86a;
pub(crate) const EARTH: Colour = 0x96_6242;
pub(crate) const DARK_EARTH: Colour = 0x6b_4236;
pub(crate) const LIGHT_GREEN: Colour = 0x9b_d165;
pub(crate) const GREEN: Colour = 0x74_b856;
pub(crate) const LEAF: Colour = 0x3f_8f4f;
pub(crate) const DARK_LEAF: Colour = 0x2a_6548;
pub(crate) const LIGHT_STONE: Colour = 0xc2_c0c8;
pub(crate) const STONE: Colour = 0x96_94a8;
pub(crate) const DARK_STONE: Colour = 0x68_6583;
pub(crate) const WOOD: Colour = 0xc9_8f52;
pub(crate) const LIGHT_BLUE: Colour = 0x8f_d3ea;
pub(crate) const BLUE: Colour = 0x3f_8fd4;
pub(crate) const DARK_BLUE: Colour = 0x30_5a9e;

/// An image with the colour that `paint` gives each pixel.
pub(crate) fn paint(width: u32, height: u32, paint: impl Fn(i32, i32) -> Colour) -> Image {
    Image::from_fn(width, height, |x, y| match paint(x as i32, y as i32) {
        CLEAR => [0; 4].into(),
        SHADOW => (INK << 8 | 0x60).to_be_bytes().into(),
        rgb => (rgb << 8 | 0xff).to_be_bytes().into(),
    })
}

/// One pixel of a picture written as rows of letters. Anything outside it is clear.
pub(crate) fn lettered(rows: &[&str], x: i32, y: i32) -> Colour {
    let letter = rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize));
    match letter {
        Some(b'#') => INK,
        Some(b'w') => CREAM,
        Some(b'r') => RED,
        Some(b'R') => DARK_RED,
        Some(b'y') => YELLOW,
        Some(b's') => SKIN,
        Some(b'e') => EARTH,
        Some(b'E') => DARK_EARTH,
        Some(b'g') => LEAF,
        Some(b'b') => BLUE,
        Some(b'B') => DARK_BLUE,
        _ => CLEAR,
    }
}

/// A fixed, even scatter: true for about one pixel in `one_in`.
pub(crate) fn speckle(x: i32, y: i32, one_in: u32) -> bool {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 12).is_multiple_of(one_in)
}

/// One pixel of a shape with a line of ink around it.
pub(crate) fn outlined(shape: impl Fn(i32, i32) -> Colour, x: i32, y: i32) -> Colour {
    let is_beside =
        [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| shape(x + dx, y + dy) != CLEAR);
    match shape(x, y) {
        CLEAR if is_beside => INK,
        colour => colour,
    }
}
