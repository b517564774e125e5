//! Pixels as a PNG file.

use acanim_appearance::Image;
use anyhow::Result;

pub(crate) fn png(image: &Image) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width, image.height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&image.rgba)?;
    writer.finish()?;
    Ok(file)
}
