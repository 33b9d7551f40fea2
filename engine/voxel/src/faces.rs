//! Finding the faces of a section that can be seen, and how shut in their corners are.

use glam::IVec3;
use gullin_grid::Face;

use crate::{BlockSet, Hiding, SIDE, Section, SectionAt, Terrain, Voxel};

/// The side of a section with the layer of cells around it.
const PADDED: i32 = SIDE + 2;

/// What there is to draw in a section.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SectionFaces {
    /// The faces that no neighbour hides.
    pub faces: Vec<BlockFace>,
    /// The cells that show a model, measured from the section's corner, each with its block.
    pub models: Vec<(IVec3, Voxel)>,
}

/// One side of one block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlockFace {
    /// The block's cell, measured from the section's corner.
    pub offset: IVec3,
    /// The block.
    pub voxel: Voxel,
    /// Which side it is.
    pub face: Face,
    /// The number of its picture.
    pub picture: u32,
    /// The [levels](corner_levels) of its corners.
    pub corners: [u8; 4],
}

/// The way that a face looks.
#[inline]
pub fn normal_of(face: Face) -> IVec3 {
    [IVec3::NEG_Y, IVec3::NEG_Z, IVec3::NEG_X, IVec3::X, IVec3::Z, IVec3::Y][face as usize]
}

/// The directions of its picture's right and up on a face of a voxel world.
#[inline]
pub fn axes_of(face: Face) -> [IVec3; 2] {
    match face {
        Face::Top => [IVec3::Z, IVec3::X],
        Face::Bottom => [IVec3::NEG_Z, IVec3::X],
        side => [IVec3::Y.cross(normal_of(side)), IVec3::Y],
    }
}

/// How open each corner of a face is, from 0 for shut in to 3. They run counter-clockwise from the
/// bottom left of its picture. `is_filled` is given an offset from the cell in front of the face.
#[inline]
pub fn corner_levels([right, up]: [IVec3; 2], is_filled: impl Fn(IVec3) -> bool) -> [u8; 4] {
    [(-right, -up), (right, -up), (right, up), (-right, up)].map(|(across, along)| {
        match (is_filled(across), is_filled(along)) {
            (true, true) => 0,
            (first, second) => {
                3 - u8::from(first) - u8::from(second) - u8::from(is_filled(across + along))
            }
        }
    })
}

impl Terrain {
    /// What there is to draw in a section. `variant_seed` chooses among each block's looks.
    pub fn faces(&self, at: SectionAt, variant_seed: u64) -> SectionFaces {
        let mut found = SectionFaces::default();
        if matches!(*self.section(at), Section::Uniform(Voxel::AIR)) {
            return found;
        }
        let around = Neighbourhood::of(self, at);
        for y in 0..SIDE {
            for z in 0..SIDE {
                let mut unburied = around.unburied_in_row(y, z);
                while unburied != 0 {
                    let x = unburied.trailing_zeros() as i32;
                    around.add_block(IVec3::new(x, y, z), variant_seed, &mut found);
                    unburied &= unburied - 1;
                }
            }
        }
        found
    }
}

/// A section's cells, and those one step outside it.
struct Neighbourhood<'a> {
    blocks: &'a BlockSet,
    corner: IVec3,
    cells: Vec<Voxel>,
    /// One for each row of `cells` along X.
    rows: Vec<Row>,
}

/// A bit for each cell of a row, from the west.
#[derive(Clone, Copy, Default)]
struct Row {
    filled: u32,
    /// The full cubes that hide any face.
    opaque: u32,
}

impl Row {
    fn of(cells: &[Voxel], blocks: &BlockSet) -> Self {
        cells.iter().rev().fold(Self::default(), |row, &voxel| {
            let kind = blocks.kind(voxel);
            Self {
                filled: row.filled << 1 | u32::from(!voxel.is_air()),
                opaque: row.opaque << 1
                    | u32::from(kind.is_cube & (kind.hiding == Hiding::Everything)),
            }
        })
    }
}

impl<'a> Neighbourhood<'a> {
    fn of(terrain: &'a Terrain, at: SectionAt) -> Self {
        let corner = at.corner();
        let (first, last) = (corner - 1, corner + SIDE);
        let mut cells = vec![Voxel::AIR; (PADDED * PADDED * PADDED) as usize];
        for near in SectionAt::covering(first, last) {
            let section = terrain.section(near);
            let (low, high) = (near.corner().max(first), (near.corner() + SIDE - 1).min(last));
            for y in low.y..=high.y {
                for z in low.z..=high.z {
                    let start = position_of(IVec3::new(low.x, y, z) - corner);
                    let row = &mut cells[start..=start + (high.x - low.x) as usize];
                    section.copy_row(IVec3::new(low.x, y, z), row);
                }
            }
        }
        let blocks = terrain.blocks();
        let rows = cells.chunks(PADDED as usize).map(|row| Row::of(row, blocks)).collect();
        Self { blocks, corner, cells, rows }
    }

    #[inline]
    fn row(&self, y: i32, z: i32) -> Row {
        self.rows[(z + 1 + PADDED * (y + 1)) as usize]
    }

    /// A bit for each block in one of the section's own rows, unless it is an opaque cube with
    /// another on every side.
    #[inline]
    fn unburied_in_row(&self, y: i32, z: i32) -> u32 {
        let Row { filled, opaque } = self.row(y, z);
        let beside = [(y - 1, z), (y + 1, z), (y, z - 1), (y, z + 1)];
        let buried = beside
            .into_iter()
            .fold(opaque & opaque << 1 & opaque >> 1, |all, (y, z)| all & self.row(y, z).opaque);
        (filled & !buried) >> 1 & 0xffff
    }

    #[inline]
    fn is_opaque(&self, offset: IVec3) -> bool {
        self.row(offset.y, offset.z).opaque >> (offset.x + 1) & 1 != 0
    }

    #[inline]
    fn get(&self, offset: IVec3) -> Voxel {
        self.cells[position_of(offset)]
    }

    #[inline]
    fn add_block(&self, offset: IVec3, variant_seed: u64, found: &mut SectionFaces) {
        let voxel = self.get(offset);
        if voxel.is_air() {
            return;
        }
        let is_hidden = Face::ALL.map(|face| self.is_hidden(voxel, offset, face));
        if is_hidden == [true; 6] {
            return;
        }
        let kind = self.blocks.kind(voxel);
        if kind.model.is_some() {
            found.models.push((offset, voxel));
            return;
        }
        let Some(look) = self.blocks.look(voxel, self.corner + offset, variant_seed) else {
            return;
        };
        let is_covered = self.blocks.kind(self.get(offset + IVec3::Y)).hiding != Hiding::Nothing;
        for face in Face::ALL.into_iter().filter(|&face| !is_hidden[face as usize]) {
            let covered = kind.covered[face as usize].filter(|_| is_covered);
            let Some(picture) = covered.or_else(|| look.picture(face)) else { continue };
            let front = offset + normal_of(face);
            let is_liquid_cube = kind.is_cube && kind.hiding == Hiding::OwnKind;
            let corners = corner_levels(axes_of(face), |by| {
                self.is_opaque(front + by) || is_liquid_cube && self.get(front + by) == voxel
            });
            found.faces.push(BlockFace { offset, voxel, face, picture, corners });
        }
    }

    #[inline]
    fn is_hidden(&self, voxel: Voxel, offset: IVec3, face: Face) -> bool {
        let neighbour = self.get(offset + normal_of(face));
        let (own, other) = (self.blocks.kind(voxel), self.blocks.kind(neighbour));
        self.can_hide(neighbour, voxel)
            && (own.is_cube && other.is_cube || own.extent.is_covered(face, &other.extent))
    }

    #[inline]
    fn can_hide(&self, neighbour: Voxel, voxel: Voxel) -> bool {
        match self.blocks.kind(neighbour).hiding {
            Hiding::Nothing => false,
            Hiding::OwnKind => neighbour == voxel,
            Hiding::Everything => true,
        }
    }
}

#[inline]
fn position_of(offset: IVec3) -> usize {
    (offset.x + 1 + PADDED * (offset.z + 1 + PADDED * (offset.y + 1))) as usize
}
