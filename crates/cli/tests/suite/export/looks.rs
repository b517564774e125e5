//! The meshes, materials and textures of an export.

use std::io::Cursor;

use acanim_dat_schema::records::{
    Argb, ClothingTable, Degrade, DegradeLevel, GfxObj, Polygon, Surface, SurfaceTexture, Texture,
    Vertex,
};
use acanim_dat_schema::{DataId, GfxObjId, RecordSet};
use glam::{Vec2, Vec3};
use gltf::Gltf;
use gltf::material::AlphaMode;
use gltf::texture::WrappingMode;
use rstest::rstest;

use super::export;
use crate::Folder;
use crate::check::edit;

const MESH: GfxObjId = GfxObjId(0x0100_E001);
const SURFACE: DataId = DataId(0x0800_E001);
const SURFACE_TEXTURE: DataId = DataId(0x0500_E001);
const ARGS: [&str; 6] = ["--dat", "mine.dat", "--setup", "0100E001", "-e", "wait 0.1"];
const PIXELS: [u8; 8] = [100, 50, 0, 255, 0, 0, 0, 51];

/// An archive with a triangle that shows [`PIXELS`], after a change.
fn triangle(change: impl FnOnce(&mut RecordSet)) -> Folder {
    let vertex = |id: u16| {
        let origin = Vec3::AXES[usize::from(id)];
        Vertex { id, origin, normal: Vec3::Y, uvs: vec![Vec2::new(id.into(), 0.5)] }
    };
    let polygon = Polygon {
        vertex_ids: vec![0, 1, 2],
        pos_uv_indices: Some(vec![0; 3]),
        ..Polygon::default()
    };
    let folder = Folder::new();
    folder.write_archive(|records, _| {
        let mut mesh = GfxObj::default();
        edit(records, GfxObjId(0x0100_0100), |known: &mut GfxObj| mesh = known.clone());
        records.insert(GfxObj {
            id: MESH,
            flags: GfxObj::HAS_DRAWING,
            surfaces: vec![SURFACE],
            vertices: (0..3).map(vertex).collect(),
            polygons: Some(vec![polygon]),
            drawing_bsp: mesh.drawing_bsp,
            ..GfxObj::default()
        });
        let (id, data) = (DataId(0x0600_E001), vec![0, 50, 100, 255, 0, 0, 0, 51]);
        let format = Texture::A8R8G8B8;
        records.insert(Texture { id, width: 2, height: 1, format, data, ..Texture::default() });
        records.insert(SurfaceTexture::new(SURFACE_TEXTURE, vec![id]));
        let (texture, palette) = (Some(SURFACE_TEXTURE), Some(DataId(0)));
        let flags = Surface::IMAGE;
        records.insert(Surface { id: SURFACE, flags, texture, palette, ..Surface::default() });
        change(records);
    });
    folder
}

fn with_surface(change: impl FnOnce(&mut Surface)) -> Gltf {
    export(&triangle(|records| edit(records, SURFACE, change)), &ARGS)
}

fn pixels(file: &Gltf) -> Vec<u8> {
    let gltf::image::Source::View { view, .. } = file.images().next().unwrap().source() else {
        panic!("the image is outside the file");
    };
    let png = &file.blob.as_ref().unwrap()[view.offset()..][..view.length()];
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn a_corner_has_its_place_its_normal_and_its_uv() {
    let file = with_surface(|_| {});
    let primitive = file.meshes().next().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| file.blob.as_deref());
    let second = reader.read_indices().unwrap().into_u32().nth(1).unwrap() as usize;
    assert_eq!(reader.read_positions().unwrap().nth(second), Some([0.0, 0.0, 1.0]));
    assert_eq!(reader.read_normals().unwrap().nth(second), Some([0.0, 0.0, 1.0]));
    assert_eq!(reader.read_tex_coords(0).unwrap().into_f32().nth(second), Some([1.0, 0.5]));
}

#[rstest]
#[case::opaque(0, 0.0, AlphaMode::Opaque, 1.0, PIXELS)]
#[case::clipped(Surface::CLIP_MAP, 0.0, AlphaMode::Mask, 1.0, PIXELS)]
#[case::alpha(Surface::ALPHA, 0.0, AlphaMode::Blend, 1.0, PIXELS)]
#[case::translucent(Surface::CLIP_MAP, 0.25, AlphaMode::Blend, 0.75, PIXELS)]
#[case::inverse(Surface::INVERSE_ALPHA, 0.0, AlphaMode::Blend, 1.0, [100, 50, 0, 0, 0, 0, 0, 204])]
#[case::additive(Surface::ADDITIVE, 0.0, AlphaMode::Blend, 1.0, [255, 128, 0, 100, 0, 0, 0, 0])]
#[case::faint_light(Surface::ADDITIVE | Surface::ALPHA, 0.5, AlphaMode::Blend, 1.0, [255, 128, 0, 50, 0, 0, 0, 0])]
fn a_surface_blends_as_nearly_as_gltf_can(
    #[case] flags: u32,
    #[case] translucency: f32,
    #[case] mode: AlphaMode,
    #[case] alpha: f32,
    #[case] expected: [u8; 8],
) {
    let file = with_surface(|it| *it = Surface { flags: it.flags | flags, translucency, ..*it });
    let material = file.materials().next().unwrap();
    assert_eq!(material.alpha_mode(), mode);
    assert_eq!(material.alpha_cutoff(), (mode == AlphaMode::Mask).then_some(199.5 / 255.0));
    assert_eq!(material.pbr_metallic_roughness().base_color_factor(), [1.0, 1.0, 1.0, alpha]);
    assert_eq!(pixels(&file), expected);
}

#[rstest]
fn a_luminous_surface_emits_its_texture(#[values(0.0, 0.5)] luminosity: f32) {
    let file = with_surface(|surface| surface.luminosity = luminosity);
    let material = file.materials().next().unwrap();
    assert_eq!(material.emissive_factor(), [luminosity; 3]);
    assert_eq!(material.emissive_texture().is_some(), luminosity > 0.0);
}

#[test]
fn a_flat_colour_is_a_linear_factor() {
    let (flags, colour) = (Surface::FLAT_COLOUR, Some(Argb(0x00FF_8000)));
    let file =
        with_surface(|it| *it = Surface { id: SURFACE, flags, colour, ..Surface::default() });
    let factor = file.materials().next().unwrap().pbr_metallic_roughness().base_color_factor();
    assert!(glam::Vec4::from(factor).abs_diff_eq([1.0, 0.2159, 0.0, 1.0].into(), 1e-4));
    assert_eq!(file.images().count(), 0);
}

#[rstest]
#[case(0, 1, WrappingMode::ClampToEdge, true)]
#[case(1, 0, WrappingMode::Repeat, false)]
fn a_polygon_sets_the_wrapping_and_the_sides(
    #[case] stippling: u8,
    #[case] sides: u32,
    #[case] wrap: WrappingMode,
    #[case] is_double_sided: bool,
) {
    let change = |mesh: &mut GfxObj| {
        let polygon = &mut mesh.polygons.as_mut().unwrap()[0];
        (polygon.stippling, polygon.sides_type) = (stippling, sides);
    };
    let file = export(&triangle(|records| edit(records, MESH, change)), &ARGS);
    let sampler = file.textures().next().unwrap().sampler();
    assert_eq!((sampler.wrap_s(), sampler.wrap_t()), (wrap, wrap));
    assert_eq!(file.materials().next().unwrap().double_sided(), is_double_sided);
}

#[rstest]
#[case::a_finer_mesh(10.0, Some("0x0100E002"))]
#[case::a_marker(0.0, None)]
fn a_part_has_its_first_level_of_detail(#[case] ideal: f32, #[case] expected: Option<&str>) {
    let folder = triangle(|records| {
        let (id, fine, mut copy) = (DataId(0x1100_E001), GfxObjId(0x0100_E002), GfxObj::default());
        edit(records, MESH, |mesh: &mut GfxObj| {
            copy = GfxObj { id: fine, ..mesh.clone() };
            (mesh.flags, mesh.degrade_id) = (mesh.flags | GfxObj::HAS_DEGRADE, Some(id));
        });
        records.insert(copy);
        let first = DegradeLevel { mesh: fine, ideal, ..DegradeLevel::default() };
        records.insert(Degrade { id, levels: vec![first, DegradeLevel::default()] });
    });
    let file = export(&folder, &ARGS);
    let part = file.nodes().next().unwrap();
    assert_eq!((part.name(), part.mesh().and_then(|it| it.name())), (Some("part_0"), expected));
}

#[test]
fn a_missing_texture_is_reported() {
    let folder = triangle(|records| {
        records.insert(SurfaceTexture::new(SURFACE_TEXTURE, vec![DataId(0x0600_EEEE)]));
    });
    let run = folder.run(&[&["export", "-o", "out.glb"][..], &ARGS].concat()).ok();
    assert!(
        run.err.contains("warning: a record of its looks is left out")
            && run.err.contains("0600EEEE"),
        "{}",
        run.err
    );
}

#[test]
fn clothes_change_the_meshes_and_a_dye_changes_only_pixels() {
    let dressed = |args: &[&str]| export(&Folder::new(), &[&["-e", "wait 0.1"], args].concat());
    let meshes =
        |file: &Gltf| Vec::from_iter(file.meshes().map(|it| it.name().unwrap().to_owned()));
    let [blue, red] = ["2", "14"].map(|dye| dressed(&["--wear", "1000F001", "--dye", dye]));
    assert_ne!(meshes(&dressed(&[])), meshes(&blue));
    assert_eq!(meshes(&blue), meshes(&red));
    assert_ne!(blue.blob, red.blob);
}

#[rstest]
#[case("14", None)]
#[case("99", Some("warning: 0x1000F001 has no dye 99: it gets the first of [13, 2, 8, 14, 17]"))]
fn a_dye_that_the_clothes_lack_gets_a_warning(#[case] dye: &str, #[case] warning: Option<&str>) {
    let args = ["export", "-e", "wait 0.1", "--wear", "1000F001", "--dye", dye, "-o", "out.glb"];
    let run = crate::run(&args).ok();
    assert_eq!(run.err.lines().find(|line| line.starts_with("warning")), warning);
}

#[test]
fn a_garment_whose_mesh_is_missing_gets_one_warning() {
    let folder = triangle(|records| {
        edit(records, DataId(0x1000_F001), |clothes: &mut ClothingTable| {
            clothes.bases[0].entries[0].mesh = GfxObjId(0x0100_E009);
        });
    });
    let args =
        ["export", "--dat", "mine.dat", "-e", "wait 0.1", "--wear", "1000F001", "-o", "a.glb"];
    let run = folder.run(&args).ok();
    let warnings = Vec::from_iter(run.err.lines().filter(|line| line.starts_with("warning")));
    assert!(
        matches!(warnings[..], [only] if only.ends_with("0x0100E009, so a part keeps its own mesh")),
        "{warnings:?}"
    );
}
