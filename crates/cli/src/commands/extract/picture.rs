//! The image that a texture, a surface texture or a surface shows, as a PNG file.

use acanim_appearance::{Colors, Image};
use acanim_dat_schema::records::{Surface, SurfaceTexture};
use acanim_dat_schema::{DataId, Record, RecordKind};
use anyhow::{Result, bail, ensure};

use super::record;
use crate::output::message;
use crate::source::Source;

pub(super) fn png_of(source: &Source, id: DataId) -> Result<Vec<u8>> {
    crate::picture::png(&image_of(source, record(source, id)?, false)?)
}

fn image_of(source: &Source, shown: Record, is_clip_map: bool) -> Result<Image> {
    let follow = |id: DataId, kind, is_clip_map| {
        ensure!(
            id.kind() == Some(kind),
            "{} {} names {id}, which is no {kind} id",
            shown.kind(),
            shown.id()
        );
        image_of(source, record(source, id)?, is_clip_map)
    };
    match &shown {
        &Record::Surface(Surface { texture: Some(texture), flags, .. }) => {
            follow(texture, RecordKind::SurfaceTexture, flags & Surface::CLIP_MAP != 0)
        }
        Record::Surface(Surface { id, colour, .. }) => {
            bail!("surface {id} has no image: it is the flat colour {}", colour.unwrap_or_default())
        }
        Record::SurfaceTexture(list) => {
            follow(sharpest(source, list)?, RecordKind::Texture, is_clip_map)
        }
        Record::Texture(texture) => {
            let colors = texture.palette.map(|id| source.assets.load::<Colors>(id)).transpose();
            let image = colors.and_then(|it| Image::decode(texture, it.as_deref(), is_clip_map));
            image.map_err(|error| source.named(error))
        }
        other => bail!(
            "{} {} is no image: name a texture (06…), a surface texture (05…) or a surface (08…)",
            other.kind(),
            other.id()
        ),
    }
}

/// The texture that is drawn. It is named, since an overlay's picture needs that id.
fn sharpest(source: &Source, list: &SurfaceTexture) -> Result<DataId> {
    let is_there = |id| {
        let found = source.assets.contains(id);
        found.inspect_err(|error| message(format_args!("warning: {error}"))).unwrap_or(false)
    };
    match list.textures[..] {
        [sharp, usual] if is_there(sharp) => {
            message(format_args!(
                "note: this is texture {sharp}; at lower detail, {usual} is drawn"
            ));
            Ok(sharp)
        }
        [usual] | [_, usual] => {
            message(format_args!("note: this is texture {usual}"));
            Ok(usual)
        }
        ref all => bail!("surface texture {} has {} textures, and not 1 or 2", list.id, all.len()),
    }
}
