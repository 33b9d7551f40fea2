//! Just enough of a font for the cost overlay, since a game need not have one.

/// Each is three dots wide and five tall, in rows from the top.
const LETTERS: [(char, &str); 28] = [
    ('0', "### #.# #.# #.# ###"),
    ('1', ".#. ##. .#. .#. ###"),
    ('2', "### ..# ### #.. ###"),
    ('3', "### ..# .## ..# ###"),
    ('4', "#.# #.# ### ..# ..#"),
    ('5', "### #.. ### ..# ###"),
    ('6', "### #.. ### #.# ###"),
    ('7', "### ..# ..# .#. .#."),
    ('8', "### #.# ### #.# ###"),
    ('9', "### #.# ### ..# ###"),
    ('.', "... ... ... ... .#."),
    ('A', ".#. #.# ### #.# #.#"),
    ('C', ".## #.. #.. #.. .##"),
    ('D', "##. #.# #.# #.# ##."),
    ('E', "### #.. ##. #.. ###"),
    ('F', "### #.. ##. #.. #.."),
    ('I', "### .#. .#. .#. ###"),
    ('K', "#.# #.# ##. #.# #.#"),
    ('L', "#.. #.. #.. #.. ###"),
    ('M', "#.# ### ### #.# #.#"),
    ('N', "##. #.# #.# #.# #.#"),
    ('P', "##. #.# ##. #.. #.."),
    ('Q', ".#. #.# #.# ##. .##"),
    ('R', "##. #.# ##. #.# #.#"),
    ('S', ".## #.. .#. ..# ##."),
    ('T', "### .#. .#. .#. .#."),
    ('U', "#.# #.# #.# #.# ###"),
    ('W', "#.# #.# ### ### #.#"),
];

/// Whether a dot is set, in a line where each letter takes four dots across.
pub(crate) fn is_inked(line: &str, x: usize, y: usize) -> bool {
    let letter =
        line.chars().nth(x / 4).and_then(|own| LETTERS.iter().find(|(letter, _)| *letter == own));
    letter.is_some_and(|(_, rows)| rows.as_bytes().get(y * 4 + x % 4) == Some(&b'#'))
}
