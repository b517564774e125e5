//! What each record decodes to.

use acanim_appearance::{Colors, Image, Mesh, palette_of_shade};
use acanim_dat_schema::Assets;
use acanim_dat_schema::records::*;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{agrees, each, list, record, sha256, text};

pub(super) fn texture(entry: &Value, assets: &Assets) -> Result<()> {
    let texture: Texture = record(assets, &entry["id"])?;
    let colors = texture.palette.map(|id| assets.load::<Colors>(id)).transpose()?;
    let Image { width, height, rgba } = Image::decode(&texture, colors.as_deref(), false)?;
    let mut actual = json!({
        "category": texture.category, "format": texture.format, "size": texture.data.len(),
        "palette": texture.palette, "width": width, "height": height,
    });
    let tolerance = entry["tolerance"].as_u64().context("tolerance: missing")?;
    if tolerance == 0 {
        actual["sha256"] = sha256(&rgba).into();
    } else {
        is_near(&rgba, &entry["rgba"], tolerance).context("rgba")?;
    }
    if entry.get("clipped_sha256").is_some() {
        let clipped = Image::decode(&texture, colors.as_deref(), true)?;
        actual["clipped_sha256"] = sha256(&clipped.rgba).into();
    }
    for pixel in list(&entry["pixels"])? {
        let (x, y, _): (u32, u32, String) = serde_json::from_value(pixel.clone())?;
        let own = rgba.chunks(4).nth((y * width + x) as usize).filter(|_| x < width);
        is_near(own.unwrap_or_default(), &pixel[2], tolerance)
            .context(format!("pixel {x}, {y}"))?;
    }
    agrees(entry, actual)
}

fn is_near(actual: &[u8], expected: &Value, tolerance: u64) -> Result<()> {
    let expected = hex::decode(text(expected)?)?;
    ensure!(expected.len() == actual.len(), "{} bytes, not {}", actual.len(), expected.len());
    for (at, (&expected, &actual)) in expected.iter().zip(actual).enumerate() {
        let off = u64::from(expected.abs_diff(actual));
        ensure!(off <= tolerance, "byte {at}: expected {expected}, actual {actual}");
    }
    Ok(())
}

pub(super) fn palette(entry: &Value, assets: &Assets) -> Result<()> {
    let palette: Palette = record(assets, &entry["id"])?;
    let (stored, colors) = (&palette.colours, Colors::try_from(&palette)?);
    let hash = sha256(colors.0.as_flattened());
    let (first, last) = (stored.first(), stored.last());
    agrees(entry, json!({"count": stored.len(), "sha256": hash, "first": first, "last": last}))
}

pub(super) fn palette_set(entry: &Value, assets: &Assets) -> Result<()> {
    let set: PaletteSet = record(assets, &entry["id"])?;
    let picks = each(list(&entry["picks"])?, |pick| {
        json!([pick[0], pick[0].as_f64().and_then(|shade| palette_of_shade(&set, shade))])
    });
    agrees(entry, json!({"palettes": set.palettes, "picks": picks}))
}

pub(super) fn surface_texture(entry: &Value, assets: &Assets) -> Result<()> {
    let SurfaceTexture { textures, .. } = record(assets, &entry["id"])?;
    agrees(entry, json!({"textures": textures}))
}

pub(super) fn surface(entry: &Value, assets: &Assets) -> Result<()> {
    agrees(entry, json!(record::<Surface>(assets, &entry["id"])?))
}

pub(super) fn degrade(entry: &Value, assets: &Assets) -> Result<()> {
    agrees(entry, json!(record::<Degrade>(assets, &entry["id"])?))
}

pub(super) fn mesh(entry: &Value, assets: &Assets) -> Result<()> {
    let mesh: GfxObj = record(assets, &entry["id"])?;
    let polygons = mesh.polygons.iter().flatten().map(|polygon| {
        Ok(json!({
            "corners": polygon.vertex_ids,
            "sides": polygon.sides_type,
            "front": side(&mesh, Polygon { neg_surface: -1, ..polygon.clone() })?,
            "back": side(&mesh, Polygon { pos_surface: -1, ..polygon.clone() })?,
        }))
    });
    agrees(entry, json!({"polygons": polygons.collect::<Result<Vec<_>>>()?}))
}

/// Makes triangles of a polygon that has one side left, and reads that side back from them.
fn side(record: &GfxObj, polygon: Polygon) -> Result<Value> {
    let mesh = Mesh::try_from(&GfxObj { polygons: Some(vec![polygon.clone()]), ..record.clone() })?;
    let [section] = &mesh.sections[..] else { return Ok(Value::Null) };
    // A back's triangles go round the other way.
    let (second, third) = if polygon.pos_surface < 0 { (2, 1) } else { (1, 2) };
    let later = mesh.indices.chunks(3).map(|triangle| triangle[third]);
    let fan = [mesh.indices[0], mesh.indices[second]].into_iter().chain(later);
    let corners: Vec<_> = fan.map(|index| mesh.vertices[index as usize]).collect();
    let place = |&id| record.vertices.iter().find(|it| it.id == id).map(|it| it.origin.to_array());
    let is_in_order =
        corners.iter().map(|it| Some(it.position)).eq(polygon.vertex_ids.iter().map(place));
    ensure!(is_in_order, "the triangles of polygon {} aren't a fan of its corners", polygon.id);
    ensure!(section.is_two_sided == (polygon.sides_type == 1), "polygon {}'s sides", polygon.id);
    let uvs = each(&corners, |corner| json!(corner.uv));
    Ok(json!({"surface": section.surface, "repeats": section.repeats, "uvs": uvs}))
}

pub(super) fn light(entry: &Value, assets: &Assets) -> Result<()> {
    let setup: Setup = record(assets, &entry["setup"])?;
    let light = setup.lights.iter().find(|light| entry["key"] == light.key);
    let Light { frame, color, intensity, falloff, .. } = light.context("no light has this key")?;
    let origin = frame.origin.to_array();
    agrees(
        entry,
        json!({"origin": origin, "colour": color, "intensity": intensity, "falloff": falloff}),
    )
}

pub(super) fn sound_table(entry: &Value, assets: &Assets) -> Result<()> {
    let table: SoundTable = record(assets, &entry["id"])?;
    let types = table.types().map(|node| json!({"type": node.key, "rows": table.rows(node.key)}));
    let root_rows = table.nodes.first().map(|root| &root.rows);
    agrees(entry, json!({"root_rows": root_rows, "types": types.collect::<Value>()}))
}

pub(super) fn wave(entry: &Value, assets: &Assets) -> Result<()> {
    let wave: Wave = record(assets, &entry["id"])?;
    let WaveFormat { format, channels, rate, bits, block_size, .. } =
        wave.format().context("the header is cut short")?;
    let frames = wave.data.len().checked_div(block_size.into());
    let actual = json!({
        "header": hex::encode(&wave.header), "format": format, "channels": channels, "rate": rate,
        "bits": bits, "size": wave.data.len(), "sha256": sha256(&wave.data),
        "frames": frames.filter(|_| format == WaveFormat::PCM),
    });
    agrees(entry, actual)
}
