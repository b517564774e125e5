//! The robe and the armour: the meshes and textures that each swaps, and their dyes.

use glam::Vec3;

use super::body::{FINE, belt, hair};
use super::materials::Material as M;
use super::mesh::{Mesh, round};
use super::palettes::{Ink, shades_of};
use crate::records::{
    ClothingBase, ClothingPart, ClothingTable, ClothingTemplate, ClothingTexture, Dye,
};
use crate::sample::shapes::mesh_id;
use crate::sample::skeleton::{Limb, bones};
use crate::sample::{ARMOUR, HUMAN, ROBE, dye};
use crate::{DataId, GfxObjId, RecordSet};

/// What a garment does to a part.
enum Change {
    Mesh(Mesh),
    /// The part keeps its mesh, and shows the second of each pair in place of the first.
    Textures(&'static [(M, M)]),
}

pub(super) fn add_to(records: &mut RecordSet) {
    use dye::{BLUE, GREEN, PURPLE, RED, YELLOW};
    add_garment(records, ROBE, robe, [PURPLE, BLUE, GREEN, RED, YELLOW]);
    add_garment(records, ARMOUR, armour, [RED, BLUE, GREEN, PURPLE, YELLOW]);
}

/// The first template is the one that shows if a server names none.
fn add_garment(
    records: &mut RecordSet,
    id: DataId,
    change: fn(Limb) -> Option<Change>,
    templates: [u32; 5],
) {
    let (bones, mut entries) = (bones(), Vec::<ClothingPart>::new());
    for (part, bone) in bones.iter().enumerate() {
        let (mesh, textures) = match change(bone.limb) {
            Some(Change::Mesh(mesh)) => {
                // The right side shares the left's mesh.
                let first = bones.iter().position(|it| it.limb == bone.limb).unwrap_or(part);
                let id = GfxObjId(0x0100_FA00 + (id.0 & 0xF) * 0x40 + first as u32);
                records.insert(mesh.into_record(id));
                (id, &[][..])
            }
            Some(Change::Textures(pairs)) => (mesh_id(HUMAN, part), pairs),
            None => continue,
        };
        let swap = |&(old, new): &(M, M)| ClothingTexture {
            old: old.surface_texture(),
            new: new.surface_texture(),
        };
        let textures = textures.iter().map(swap).collect();
        entries.push(ClothingPart { part: part as u32, mesh, textures });
    }
    let bases = vec![ClothingBase { setup: HUMAN, entries }];
    let templates = templates.map(template).into();
    records.insert(ClothingTable { id, bases, templates, ..ClothingTable::default() });
}

/// Cloth of one hue with a yellow trim, or yellow cloth with a red one.
fn template(template: u32) -> ClothingTemplate {
    let trim = if template == dye::YELLOW { dye::RED } else { dye::YELLOW };
    let dye = |(ink, hue): (Ink, u32)| Dye { ranges: vec![ink.range()], set: shades_of(hue) };
    let dyes = [(Ink::Cloth, template), (Ink::Trim, trim)].map(dye).into();
    ClothingTemplate { template, icon: DataId(0), dyes }
}

fn lathed(material: M, rings: &[[f32; 2]]) -> Mesh {
    Mesh::lathed(material, FINE, rings)
}

/// A part can't bend, so below the hips the robe is a wide tube on each leg, as in the game.
fn robe(limb: Limb) -> Option<Change> {
    const SKIRT: &[[f32; 4]] =
        &[[0.07, 0.16, 0.112, 0.0], [-0.04, 0.205, 0.145, 0.0], [-0.32, 0.265, 0.205, 0.0]];
    Some(Change::Mesh(match limb {
        Limb::Chest => return Some(Change::Textures(&[(M::Shirt, M::Robe)])),
        Limb::Hips => return Some(Change::Textures(&[(M::Trousers, M::Sleeve)])),
        Limb::Thigh => {
            lathed(M::Sleeve, &[[0.07, 0.03], [0.0, 0.085], [-0.15, 0.108], [-0.43, 0.122]])
        }
        Limb::Knee => Mesh::ball(M::Sleeve, FINE, [0.0; 3], [0.122, 0.122, 0.1]),
        Limb::Shin => lathed(M::Hemmed, &[[0.0, 0.12], [-0.2, 0.128], [-0.37, 0.145]])
            .two_sided()
            .with(lathed(M::Leather, &[[-0.2, 0.055], [-0.42, 0.048]])),
        Limb::Forearm => {
            lathed(M::Hemmed, &[[0.04, 0.0], [0.0, 0.049], [-0.12, 0.062], [-0.24, 0.088]])
                .two_sided()
        }
        Limb::Belt => belt(FINE).with(Mesh::turned(M::Hemmed, FINE, SKIRT).two_sided()),
        Limb::Hair => hair(2 * FINE).with(hat()),
        _ => return None,
    }))
}

/// Pointed, with a wide brim and a tip that droops.
fn hat() -> Mesh {
    let crown = [
        [0.3, 0.0, 0.0, -0.11],
        [0.275, 0.026, 0.03, -0.05],
        [0.19, 0.054, 0.058, -0.014],
        [0.045, 0.108, 0.116, 0.0],
    ];
    let brim = lathed(M::Sleeve, &[[0.005, 0.11], [-0.005, 0.17], [-0.03, 0.225]]).two_sided();
    Mesh::turned(M::Sleeve, FINE, &crown)
        .with(Mesh::turned(M::Trim, FINE, &[crown[3], [0.0, 0.124, 0.132, 0.0]]))
        .with(brim)
        .rotated(Vec3::X, 0.22)
        .moved([0.0, -0.008, 0.225])
}

fn armour(limb: Limb) -> Option<Change> {
    const SKIRT: &[[f32; 4]] =
        &[[0.07, 0.16, 0.112, 0.0], [-0.02, 0.192, 0.138, 0.0], [-0.2, 0.225, 0.175, 0.0]];
    Some(match limb {
        Limb::Chest => Change::Textures(&[(M::Shirt, M::Tabard)]),
        Limb::Arm => Change::Textures(&[(M::Sleeve, M::Mail)]),
        Limb::Forearm => Change::Textures(&[(M::Sleeve, M::Plate)]),
        Limb::Hips | Limb::Thigh => Change::Textures(&[(M::Trousers, M::Mail)]),
        Limb::Shin => Change::Textures(&[(M::Trousers, M::Mail), (M::Leather, M::Plate)]),
        Limb::Knee => Change::Textures(&[(M::Trousers, M::Plate)]),
        Limb::Hand | Limb::Thumb => Change::Textures(&[(M::Skin, M::Leather)]),
        Limb::Neck => Change::Textures(&[(M::Skin, M::Mail)]),
        Limb::Belt => {
            Change::Mesh(belt(FINE).with(Mesh::turned(M::Hemmed, FINE, SKIRT).two_sided()))
        }
        Limb::Shoulder => Change::Mesh(
            lathed(M::Plate, &[[0.085, 0.0], [0.068, 0.055], [0.015, 0.088], [-0.07, 0.094]])
                .two_sided(),
        ),
        Limb::Hair => Change::Mesh(helmet()),
        _ => return None,
    })
}

/// A cap with a rim and a crest, over a curtain of mail.
fn helmet() -> Mesh {
    let cap = [
        [0.135, 0.0, 0.0, 0.0],
        [0.11, 0.065, 0.072, 0.0],
        [0.06, 0.106, 0.116, 0.0],
        [0.015, 0.117, 0.128, 0.0],
        [0.0, 0.136, 0.15, 0.0],
    ];
    let curtain = Mesh::sheet(M::Mail, [8, 1], |u, row| {
        let out = round(0.74 + 0.52 * u) * (0.118 + 0.008 * row as f32);
        (out.extend(0.18 - 0.16 * row as f32), 0.6 * row as f32)
    });
    Mesh::turned(M::Plate, FINE, &cap)
        .two_sided()
        .with(Mesh::ball(M::Sleeve, 8, [0.0, -0.03, 0.125], [0.018, 0.115, 0.065]))
        .rotated(Vec3::X, 0.16)
        .moved([0.0, 0.004, 0.172])
        .with(curtain.two_sided())
}
