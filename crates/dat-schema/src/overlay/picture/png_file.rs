//! A PNG file of any colour type and depth, as 8-bit red, green, blue and alpha.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Transformations};

use crate::OverlayFault;
use crate::records::Texture;

pub(super) type Rgba = [u8; 4];

pub(super) struct Pixels {
    pub(super) width: u32,
    pub(super) height: u32,
    /// In rows from the top.
    pub(super) rgba: Vec<u8>,
}

impl Pixels {
    pub(super) fn decode(file: &[u8]) -> Result<Self, OverlayFault> {
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
        if width.max(height) > Texture::MAX_SIDE {
            return Err(OverlayFault::PictureTooLarge { width, height });
        }
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes).map_err(unreadable)?;
        bytes.truncate(frame.buffer_size());
        let rgba = match frame.color_type {
            ColorType::GrayscaleAlpha => {
                let pairs = bytes.as_chunks().0.iter();
                pairs.flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
            _ => bytes,
        };
        Ok(Self { width: frame.width, height: frame.height, rgba })
    }

    pub(super) fn all(&self) -> &[Rgba] {
        self.rgba.as_chunks().0
    }
}

fn unreadable(error: DecodingError) -> OverlayFault {
    OverlayFault::BadPicture(match error {
        DecodingError::IoError(_) => "it is cut short".to_owned(),
        other => other.to_string(),
    })
}
