//! The formats in which each pixel holds its own colour.

#[derive(Clone, Copy)]
pub(super) enum Format {
    R8G8B8,
    A8R8G8B8,
    R5G6B5,
    A4R4G4B4,
    A8,
}

impl Format {
    /// The size of a pixel.
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::A8 => 1,
            Self::R5G6B5 | Self::A4R4G4B4 => 2,
            Self::R8G8B8 => 3,
            Self::A8R8G8B8 => 4,
        }
    }

    pub(super) fn decode(self, data: &[u8]) -> Vec<[u8; 4]> {
        match self {
            Self::R8G8B8 => each(data, |[blue, green, red]| [red, green, blue, 255]),
            Self::A8R8G8B8 => each(data, |[blue, green, red, alpha]| [red, green, blue, alpha]),
            Self::R5G6B5 => each(data, |pixel| {
                [channel(pixel, 11, 31), channel(pixel, 5, 63), channel(pixel, 0, 31), 255]
            }),
            Self::A4R4G4B4 => each(data, |pixel| [8, 4, 0, 12].map(|at| channel(pixel, at, 15))),
            Self::A8 => each(data, |[alpha]| [0, 0, 0, alpha]),
        }
    }
}

fn each<const N: usize>(data: &[u8], decode: impl Fn([u8; N]) -> [u8; 4]) -> Vec<[u8; 4]> {
    data.as_chunks().0.iter().map(|&pixel| decode(pixel)).collect()
}

/// Widens the channel that starts at bit `shift`, so that its `max` becomes 255.
#[inline]
fn channel(pixel: [u8; 2], shift: u16, max: u16) -> u8 {
    (((u16::from_le_bytes(pixel) >> shift & max) * 255 + max / 2) / max) as u8
}
