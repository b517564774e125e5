//! The DXT formats, which pack 4 × 4 pixels into a block.

use acanim_dat_schema::records::Texture;

const SIDE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Format {
    block_bytes: usize,
    /// Takes a block, room for its pixels, and the bytes in a row of that room.
    decode_block: fn(&[u8], &mut [u8], usize),
}

impl Format {
    pub(super) fn numbered(number: u32) -> Option<Self> {
        match number {
            Texture::DXT1 => Some(Self { block_bytes: 8, decode_block: bcdec_rs::bc1 }),
            Texture::DXT3 => Some(Self { block_bytes: 16, decode_block: bcdec_rs::bc2 }),
            Texture::DXT5 => Some(Self { block_bytes: 16, decode_block: bcdec_rs::bc3 }),
            _ => None,
        }
    }

    /// The size of a texture's data.
    pub(super) fn bytes(self, width: usize, height: usize) -> usize {
        width.div_ceil(SIDE) * height.div_ceil(SIDE) * self.block_bytes
    }

    /// Blocks at the right and at the bottom may stick out, so each row of blocks is decoded whole
    /// and then cut to size.
    pub(super) fn decode(self, data: &[u8], width: usize, height: usize) -> Vec<[u8; 4]> {
        let padded = width.next_multiple_of(SIDE);
        let mut strip = vec![[0; 4]; padded * SIDE];
        let mut pixels = Vec::with_capacity(width * height);
        for (index, blocks) in data.chunks_exact(self.bytes(width, SIDE)).enumerate() {
            for (column, block) in blocks.chunks_exact(self.block_bytes).enumerate() {
                (self.decode_block)(block, strip[column * SIDE..].as_flattened_mut(), padded * 4);
            }
            let rows = strip.chunks_exact(padded).take(height - index * SIDE);
            rows.for_each(|row| pixels.extend_from_slice(&row[..width]));
        }
        pixels
    }
}
