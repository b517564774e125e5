//! Decoding textures.

use acanim_appearance::{Colors, Image};
use rstest::rstest;

use super::*;

/// Colour `n` has `n` in its red and green.
fn numbered() -> Colors {
    Colors(std::array::from_fn(|index| [(index >> 8) as u8, index as u8, 0, 255]))
}

#[rstest]
#[case(Texture::P8, &[7, 8], false, [[0, 7, 0, 255], [0, 8, 0, 255]])]
#[case(Texture::P8, &[7, 8], true, [[0; 4], [0, 8, 0, 255]])]
#[case::only_11_bits_count(Texture::INDEX16, &[9, 0xF9, 1, 8], true, [[1, 9, 0, 255], [0; 4]])]
#[case(Texture::R5G6B5, &[0xFF, 0xFF, 0, 0], true, [[255; 4], [0, 0, 0, 255]])]
fn two_pixels_decode(
    #[case] format: u32,
    #[case] data: &[u8],
    #[case] is_clip_map: bool,
    #[case] pixels: [[u8; 4]; 2],
) {
    let texture = Texture { format, data: data.to_vec(), ..indexed(SKIN, &[0, 0]) };
    let image = Image::decode(&texture, Some(&numbered()), is_clip_map).unwrap();
    assert_eq!(image.rgba, pixels.as_flattened());
}

#[rstest]
#[case(256, Some([0, 0, 1, 0]))]
#[case(2048, Some([0, 0, 15, 0]))]
#[case(255, None)]
fn a_short_palette_is_widened(#[case] count: u32, #[case] sixteenth: Option<[u8; 4]>) {
    let palette = Palette { id: BASE, colours: (0..count).map(Argb).collect() };
    assert_eq!(Colors::try_from(&palette).ok().map(|colors| colors.0[15]), sixteenth);
}

/// The start of a JPEG file, which says that it has 16,000 pixels a side.
const HUGE_JPEG: &[u8] = &[
    0xFF, 0xD8, 0xFF, 0xC0, 0, 11, 8, 0x3E, 0x80, 0x3E, 0x80, 1, 1, 0x11, 0, 0xFF, 0xDA, 0, 8, 1,
    1, 0, 0, 63, 0,
];

#[rstest]
#[case(Texture::DXT1, 4100, &[])]
#[case(Texture::A8R8G8B8, u32::MAX, &[])]
#[case(Texture::A8, 0, &[])]
#[case(Texture::JPEG, 0, HUGE_JPEG)]
fn a_size_past_the_limit_is_refused_before_memory_is_taken(
    #[case] format: u32,
    #[case] side: u32,
    #[case] data: &[u8],
) {
    let (width, height, data) = (side, side, data.to_vec());
    let texture = Texture { format, width, height, data, ..Texture::default() };
    let taken = allocation_counter::measure(|| {
        let error = Image::decode(&texture, None, false).unwrap_err().to_string();
        assert!(error.contains("from 1 to 4096"), "{error}");
    });
    assert!(taken.bytes_total < 100_000);
}

#[rstest]
fn blocks_that_stick_out_are_cut_off(
    #[values((Texture::DXT1, 8), (Texture::DXT3, 16), (Texture::DXT5, 16))] format: (u32, usize),
    #[values((5, 8), (8, 6), (7, 5))] size: (u32, u32),
) {
    let mut random = fastrand::Rng::with_seed(1);
    let data: Vec<u8> = (0..4 * format.1).map(|_| random.u8(..)).collect();
    let [whole, cut] = [(8, 8), size].map(|(width, height)| {
        let (format, data) = (format.0, data.clone());
        let texture = Texture { format, width, height, data, ..Texture::default() };
        Image::decode(&texture, None, false).unwrap().rgba
    });
    let rows = whole.chunks(32).take(size.1 as usize).flat_map(|row| &row[..size.0 as usize * 4]);
    assert!(rows.eq(&cut));
}
