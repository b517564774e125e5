//! The fields of each record, and of the structs inside them.

use super::error::{advice, shortened};
use super::{Json, Member, Members, Node, Out, Parsed, is_same_word};
use crate::codec::Quirk;
use crate::records::*;

/// A struct that is an object in JSON.
pub(crate) trait Object: Sized {
    fn names() -> Vec<&'static str>;
    fn from_members(members: &Members<'_>) -> Parsed<Self>;
    fn members(&self) -> Vec<Member>;
}

impl<T: Object> Json for T {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let members = node.members()?;
        members.allow_only(Self::names())?;
        Self::from_members(&members)
    }

    fn write(&self) -> Out {
        Out::Object(self.members())
    }
}

/// A field's key: its own name, unless another is given.
macro_rules! key {
    ($field:ident) => {
        stringify!($field)
    };
    ($field:ident $key:literal) => {
        $key
    };
}

/// Implements [`Object`]. A field after `..` lends its own fields to the object.
macro_rules! objects {
    ($($name:ident { $($field:ident $(= $key:literal)?)* $(..$inner:ident: $kind:ty)? })*) => {$(
        impl Object for $name {
            fn names() -> Vec<&'static str> {
                [vec![$(key!($field $($key)?)),*] $(, <$kind>::names())?].concat()
            }

            fn from_members(members: &Members<'_>) -> Parsed<Self> {
                Ok(Self {
                    $($field: members.read(key!($field $($key)?))?,)*
                    $($inner: <$kind>::from_members(members)?)?
                })
            }

            fn members(&self) -> Vec<Member> {
                let own = [$((key!($field $($key)?), Json::write(&self.$field))),*];
                own.into_iter()$(.chain(self.$inner.members()))?.collect()
            }
        }
    )*};
}

objects! {
    Animation { id flags num_parts pos_frames frames }
    // The hooks come first, where they are close to the note with the frame's number.
    Keyframe { hooks parts }

    MotionTable { id default_style style_defaults cycles modifiers links }
    StyleDefault { style substate }
    KeyedMotion { key ..data: MotionData }
    LinkGroup { key motions }
    Link { key ..data: MotionData }
    MotionData { bitfield flags anims velocity omega }
    AnimData { anim_id low_frame high_frame framerate }

    Setup {
        id flags parts parent_index default_scale holding_locations connection_points
        placement_frames cyl_spheres spheres height radius step_up_height step_down_height
        sorting_sphere selection_sphere lights default_animation default_script
        default_motion_table default_sound_table default_script_table
    }
    Placement { key ..keyframe: Keyframe }
    Location { key part_index frame }
    Cylinder { low_point radius height }
    Sphere { center radius }
    Light { key frame color intensity falloff cone_angle }

    PhysicsScript { id entries }
    ScriptEntry { start_time hook }
    PhysicsScriptTable { id entries }
    ScriptTableEntry { key scripts }
    ScriptChoice { threshold = "mod" script_id }

    GfxObj {
        id flags surfaces vertices physics_polygons physics_bsp sort_center polygons drawing_bsp
        degrade_id
    }
    Vertex { id origin normal uvs }
    Polygon {
        id stippling sides_type pos_surface neg_surface vertex_ids pos_uv_indices neg_uv_indices
    }
    BspNode { tag plane leaf_index solid sphere polygons portals }
    Plane { normal d }
    Portal { polygon_id portal_index }

    Quirk { offset bytes }
}

/// Gives [`Record`] the functions of [`Object`], for the kind that it is told.
macro_rules! records {
    ($($kind:ident),*) => {
        const _: () = {
            use crate::json::{Member, Members, Object, Parsed};

            impl Record {
                pub(crate) fn names(kind: RecordKind) -> Vec<&'static str> {
                    match kind { $(RecordKind::$kind => $kind::names(),)* }
                }

                pub(crate) fn from_members(kind: RecordKind, members: &Members<'_>) -> Parsed<Self> {
                    match kind { $(RecordKind::$kind => $kind::from_members(members).map(Self::$kind),)* }
                }

                pub(crate) fn members(&self) -> Vec<Member> {
                    match self { $(Self::$kind(record) => record.members(),)* }
                }
            }
        };
    };
}
pub(crate) use records;

/// A hook's type: its variant's name, its payload's fields, and how to read those.
pub(crate) type HookType =
    (&'static str, &'static [&'static str], fn(&Members<'_>) -> Parsed<HookKind>);

/// Gives [`HookKind`] the list of its types, and its payload's fields.
macro_rules! hooks {
    ($($variant:ident { $($field:ident)* })*) => {
        impl HookKind {
            pub(crate) const TYPES: &[crate::json::HookType] = &[$((
                stringify!($variant),
                &[$(stringify!($field)),*],
                |_members| Ok(Self::$variant { $($field: _members.read(stringify!($field))?),* }),
            )),*];

            pub(crate) fn members(&self) -> Vec<crate::json::Member> {
                match self {$(
                    Self::$variant { $($field),* } => {
                        vec![$((stringify!($field), crate::json::Json::write($field))),*]
                    }
                )*}
            }
        }
    };
}
pub(crate) use hooks;

impl Json for Hook {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let members = node.members()?;
        let name_node = members.require("name")?;
        let name = name_node.text()?;
        let known = HookKind::TYPES.iter().find(|(variant, ..)| is_same_word(name, variant));
        let (_, payload, read_payload) = known.ok_or_else(|| {
            let names: Vec<_> = HookKind::TYPES.iter().map(|(it, ..)| snake_case(it)).collect();
            let (shown, advice) = (shortened(name), advice(name, &names));
            name_node.error(format!("is \"{shown}\", which isn't one of the hooks: {advice}"))
        })?;
        members.allow_only([&["name"], *payload, &["direction"]].concat())?;
        Ok(Self { kind: read_payload(&members)?, direction: members.read("direction")? })
    }

    fn write(&self) -> Out {
        let mut members = vec![("name", Out::Text(snake_case(self.kind.name())))];
        members.extend(self.kind.members());
        members.push(("direction", self.direction.write()));
        Out::Object(members)
    }
}

fn snake_case(variant: &str) -> String {
    let mut name = String::new();
    for letter in variant.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
