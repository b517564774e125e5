//! Clothing tables, ObjDescs and their effect.

use acanim_appearance::{DressedPart, Gallery, GalleryOptions, Garment, Look, Material, Wearer};
use acanim_dat_schema::records::{ClothingTable, GfxObj, SurfaceTexture, Texture};
use acanim_dat_schema::{Assets, GfxObjId, Model, SetupId};
use acanim_wire::{ObjDesc, Paint, PartSwap, ServerMessage, SubPalette, TextureSwap};
use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::{agrees, each, id, list, record, sha256, text};

/// The corpus counts colours, and an ObjDesc units of this many.
const UNIT: u32 = 8;
/// The bytes of a `0xF625` before its ObjDesc, and after it.
const AROUND: (&[u8], &[u8]) = (&[0x25, 0xF6, 0, 0, 0, 0, 0, 0], &[0; 4]);

pub(super) fn clothing_table(entry: &Value, assets: &Assets) -> Result<()> {
    let table: ClothingTable = record(assets, &entry["id"])?;
    let bases = each(&table.bases, |base| {
        let entries = each(&base.entries, |it| {
            let textures = each(&it.textures, |pair| json!([pair.old, pair.new]));
            json!({"part": it.part, "mesh": it.mesh, "textures": textures})
        });
        json!({"setup": base.setup, "entries": entries})
    });
    let templates = each(&table.templates, |it| {
        let dyes = each(
            &it.dyes,
            |dye| json!({"set": dye.set, "ranges": each(&dye.ranges, |it| json!([it.first, it.count]))}),
        );
        json!({"template": it.template, "icon": it.icon, "dyes": dyes})
    });
    agrees(entry, json!({"bases": bases, "templates": templates}))
}

fn fields_of(ObjDesc { swaps, paint }: &ObjDesc) -> Value {
    let sub_palettes = each(&paint.sub_palettes, |it| {
        let units = if it.length == 0 { 256 } else { u32::from(it.length) };
        json!({"palette": it.palette, "first": u32::from(it.offset) * UNIT, "count": units * UNIT})
    });
    json!({
        "palette": paint.sub_palettes.first().map(|_| paint.palette),
        "sub_palettes": sub_palettes,
        "textures": each(&paint.textures, |it| json!({"part": it.part, "old": it.old, "new": it.new})),
        "parts": each(swaps, |it| json!({"part": it.index, "mesh": it.mesh})),
    })
}

fn of_fields(fields: &Value) -> Result<ObjDesc> {
    let number = |value: &Value| value.as_u64().with_context(|| format!("{value} is no number"));
    let units = |value: &Value| number(value).map(|colors| (colors / u64::from(UNIT)) as u8);
    let (mut swaps, mut paint) = (Vec::new(), Paint::default());
    for it in list(&fields["parts"])? {
        let (index, mesh) = (number(&it["part"])? as usize, GfxObjId(id(&it["mesh"])?.0));
        swaps.push(PartSwap { index, mesh });
    }
    for it in list(&fields["textures"])? {
        let (part, old, new) = (number(&it["part"])? as u8, id(&it["old"])?, id(&it["new"])?);
        paint.textures.push(TextureSwap { part, old, new });
    }
    for it in list(&fields["sub_palettes"])? {
        let (offset, length) = (units(&it["first"])?, units(&it["count"])?);
        paint.sub_palettes.push(SubPalette { palette: id(&it["palette"])?, offset, length });
    }
    Ok(ObjDesc { swaps, paint })
}

/// Decodes a bare ObjDesc, by making a whole message of it.
fn of_hex(hex: &Value) -> Result<ObjDesc> {
    match ServerMessage::decode(&[AROUND.0, &hex::decode(text(hex)?)?, AROUND.1].concat())? {
        Some(ServerMessage::Look { look, .. }) => Ok(look),
        _ => bail!("it is no ObjDesc"),
    }
}

pub(super) fn obj_desc(entry: &Value, _: &Assets) -> Result<()> {
    agrees(entry, json!({"fields": fields_of(&of_hex(&entry["hex"])?)}))
}

pub(super) fn look_message(entry: &Value, _: &Assets) -> Result<()> {
    let bytes = hex::decode(text(&entry["hex"])?)?;
    let Some(ServerMessage::Look { id, look, instance, stamp }) = ServerMessage::decode(&bytes)?
    else {
        bail!("it is no 0xF625");
    };
    let actual = json!({
        "object": id.to_string(), "instance": instance.0, "stamp": stamp.0,
        "objdesc_bytes": bytes.len() - AROUND.0.len() - AROUND.1.len(), "fields": fields_of(&look),
    });
    agrees(entry, actual)
}

fn wearer(entry: &Value) -> Result<Wearer> {
    let plain = Wearer::new(SetupId(id(&entry["setup"])?.0));
    Ok(Wearer { base_palette: id(&entry["base_palette"])?, ..plain })
}

fn garment(item: &Value) -> Result<Garment> {
    let template = item["template"].as_u64().map(|template| template as u32);
    Ok(Garment { table: id(&item["table"])?, template, shade: item["shade"].as_f64() })
}

fn is_worn(entry: &Value, desc: &ObjDesc, assets: &Assets) -> Result<()> {
    obj_desc(&entry["objdesc"], assets)?;
    agrees(&entry["objdesc"], json!({"fields": fields_of(desc)}))
}

pub(super) fn alone(entry: &Value, assets: &Assets) -> Result<()> {
    is_worn(entry, &wearer(entry)?.alone(garment(&entry["item"])?, assets)?, assets)
}

pub(super) fn creature(entry: &Value, assets: &Assets) -> Result<()> {
    let wearer = Wearer { face: of_fields(&entry["face"])?, ..wearer(entry)? };
    let garments: Vec<_> = list(&entry["items"])?.iter().map(garment).collect::<Result<_>>()?;
    is_worn(entry, &wearer.wearing(&garments, assets)?, assets)
}

pub(super) fn applied(entry: &Value, assets: &Assets) -> Result<()> {
    let options = GalleryOptions { sharp_textures: false, ..GalleryOptions::default() };
    let mut gallery = Gallery::with_options(assets.clone(), options);
    let mut look = Look::of(&*assets.load::<Model>(SetupId(id(&entry["setup"])?.0))?);
    for (index, step) in list(&entry["steps"])?.iter().enumerate() {
        gallery.apply(&mut look, of_hex(&step["objdesc"])?);
        let outfit = gallery.outfit(&look);
        let parts = outfit.parts().iter().map(|part| describe(part, &gallery, assets));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        agrees(step, json!({"parts": parts})).with_context(|| format!("step {index}"))?;
    }
    Ok(())
}

fn describe(part: &DressedPart, gallery: &Gallery, assets: &Assets) -> Result<Value> {
    let shape = part.nearest().shape.as_ref().context("a part isn't drawn")?;
    let GfxObj { id: drawn, surfaces, .. } = record(assets, &json!(shape.mesh().id))?;
    let surfaces = surfaces.iter().map(|&surface| {
        let mut materials = shape.pieces().iter().map(|piece| piece.material());
        let material =
            materials.find(|it| it.surface == surface).context("a surface isn't drawn")?;
        Ok(json!([material.texture, hash_if_indexed(material, gallery, assets)?]))
    });
    Ok(json!({
        "mesh": part.mesh, "drawn": drawn, "own_palette": part.own_palette.unwrap_or_default(),
        "tinted": part.is_tinted, "surfaces": surfaces.collect::<Result<Vec<_>>>()?,
    }))
}

fn hash_if_indexed(of: &Material, gallery: &Gallery, assets: &Assets) -> Result<Option<String>> {
    let Some((shown, image)) = of.texture.zip(of.image) else { return Ok(None) };
    let SurfaceTexture { textures, .. } = record(assets, &json!(shown))?;
    let Texture { format, .. } = record(assets, &json!(textures.last()))?;
    let hash = sha256(&gallery.image(image)?.rgba);
    Ok((format == Texture::INDEX16).then(|| hash[..16].to_owned()))
}
