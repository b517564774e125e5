//! Textures that hold a whole JPEG file.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Image, check_size};

pub(super) fn decode(file: &[u8]) -> Result<Image, String> {
    let damaged = |error| format!("its JPEG is damaged: {}", format!("{error}").trim());
    let options =
        DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA).set_strict_mode(true);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.info().map_or((0, 0), |it| (it.width.into(), it.height.into()));
    check_size(width, height)?;
    Ok(Image { width, height, rgba: decoder.decode().map_err(damaged)? })
}
