//! The forms that a glTF file comes in, and what can be wrong with one.

use std::fs;

use glam::Vec3;
use rstest::rstest;
use serde_json::{Value, json};

use super::made::{Made, push};
use super::{EXACT, NEW, assert_near, from_blender, import, imported, text_of};
use crate::Folder;

fn walk() -> Made {
    Made::from_glb(&from_blender("1c_walk_30fps.glb"))
}

fn lunge() -> Made {
    Made::travelling(&[0.0, 1.0, 2.0].map(|metres| (Vec3::Y * metres, 0.0)))
}

#[rstest]
#[case::embedded(walk().text())]
#[case::with_a_byte_order_mark(format!("\u{FEFF}{}", walk().text()))]
#[case::beside_it(walk().text_with("data/my%20walk.bin"))]
fn a_gltf_gives_the_same_as_a_glb(#[case] text: String) {
    let (binary, folder) = (Folder::new(), Folder::new());
    import(&binary, &from_blender("1c_walk_30fps.glb"), &[]).ok();
    fs::create_dir_all(folder.path("art/data")).unwrap();
    folder.write("art/data/my walk.bin", walk().binary);
    folder.write("art/in.gltf", text);
    import(&folder, "art/in.gltf", &[]).ok();
    assert_eq!(text_of(&folder, NEW), text_of(&binary, NEW));
}

#[rstest]
fn a_buffer_outside_the_files_folder_is_not_read(
    #[values("../walk.bin", "%2E%2E/walk.bin", "FOLDER/walk.bin", "file://FOLDER/walk.bin")]
    uri: &str,
) {
    let folder = Folder::new();
    fs::create_dir(folder.path("art")).unwrap();
    folder.write("walk.bin", walk().binary);
    let uri = uri.replace("FOLDER", &folder.path("").to_string_lossy());
    folder.write("art/in.gltf", walk().text_with(&uri));
    import(&folder, "art/in.gltf", &[]).fails_with("has to be in the file's folder");
}

#[cfg(unix)]
#[test]
fn nor_is_one_that_a_link_leads_to() {
    let folder = Folder::new();
    fs::create_dir(folder.path("art")).unwrap();
    folder.write("walk.bin", walk().binary);
    std::os::unix::fs::symlink("../walk.bin", folder.path("art/walk.bin")).unwrap();
    folder.write("art/in.gltf", walk().text_with("walk.bin"));
    import(&folder, "art/in.gltf", &[]).fails_with("leads out of the file's folder");
}

#[rstest]
#[case::empty(Vec::new(), "it isn't a glTF file")]
#[case::a_blend_file(b"BLENDER-v500".to_vec(), "File > Export > glTF 2.0")]
#[case::other_json(b"{}".to_vec(), "missing field `asset`")]
#[case::cut_short(fs::read(from_blender("5_armature.glb")).unwrap()[..40_000].to_vec(), "cut short")]
#[case::no_length(b"glTF\x02\0\0\0\0\0\0\0".to_vec(), "header is damaged")]
#[case::a_lost_buffer(lunge().text_with("in.bin").into(), "can't read its buffer \"in.bin\"")]
fn what_is_no_whole_gltf_file_is_refused(#[case] bytes: Vec<u8>, #[case] said: &str) {
    let folder = Folder::new();
    folder.write("in.glb", bytes);
    import(&folder, "in.glb", &[]).fails_with(said);
    assert!(!folder.path("mod").exists());
}

#[rstest]
#[case("/animations", json!([]), "it has no animation")]
#[case("/animations/0/channels", json!([]), "moves neither the root nor a part")]
#[case("/animations/0/channels/0/sampler", json!(9), "its sampler is missing")]
#[case("/animations/0/samplers/0/output", json!(99), "accessor 99: it is missing")]
#[case("/animations/0/samplers/0/output", json!(0), "should have 3 numbers")]
#[case("/accessors/1/count", json!(2), "2 values for 3 keys")]
#[case("/accessors/1/count", json!(4), "runs past the end")]
#[case("/accessors/1/count", json!(0), "it is empty")]
#[case("/accessors/1/count", json!(u64::MAX), "over the limit of 20000000 numbers")]
#[case("/bufferViews/1/byteLength", json!(9999), "cut short")]
#[case("/nodes/0", json!({"children": [34]}), "go round in a circle")]
#[case("/nodes/0", json!({"children": [1]}), "two parents")]
#[case("/nodes/0", json!({"children": [99]}), "node 99 is missing")]
#[case("/nodes/0/name", json!("part_1.001"), "any of \"part_1.001\", \"part_1\" could be part 1")]
#[case("/nodes/0/name", json!("part_34"), "it has a part_34, but Setup 0x02000001 has 34 parts")]
#[case("/nodes/0", json!({"name": "part_0", "rotation": [0, 0, 0, 0]}), "part 0 has no finite place")]
#[case("/nodes/0", json!({"name": "part_0", "translation": [1e20, 0, 0]}), "over 1e15")]
#[case("/nodes", json!([{"name": "Cube"}]), "no nodes named part_0")]
#[case("/nodes", json!(vec![json!({}); 10_001]), "over the limit of 10000 nodes")]
fn a_damaged_file_is_refused(#[case] pointer: &str, #[case] value: Value, #[case] said: &str) {
    let mut made = lunge();
    *made.json.pointer_mut(pointer).unwrap() = value;
    let folder = made.saved();
    import(&folder, "in.gltf", &["--motion", "Wave"]).fails_with(said);
    assert!(!folder.path("mod").exists());
}

#[rstest]
#[case([0.0, 1e9], "over the limit of 120")]
#[case([1.0, 0.0], "aren't in order")]
#[case([0.0, f32::NAN], "isn't finite")]
fn so_are_impossible_times(#[case] times: [f32; 2], #[case] said: &str) {
    let mut made = lunge();
    made.add_channel(0, "translation", &times.map(|time| [time]), &[[0.0; 3]; 2]);
    import(&made.saved(), "in.gltf", &[]).fails_with(said);
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = Folder::new();
    fs::File::create(folder.path("in.glb")).unwrap().set_len(257 << 20).unwrap();
    import(&folder, "in.glb", &[]).fails_with("over the limit of 256 MiB");
}

#[test]
fn of_two_copies_of_the_object_the_one_that_moves_is_taken() {
    let mut made = lunge();
    let nodes = &mut made.json["nodes"];
    let copy = |part| json!({"name": format!("part_{part}.001"), "translation": [0, 5, 0]});
    let parts: Vec<usize> = (0..34).map(|part| push(nodes, copy(part))).collect();
    push(nodes, json!({"name": "root.001", "children": parts}));
    let folder = made.saved();
    import(&folder, "in.gltf", &[]).ok();
    assert!(imported(&folder, NEW).frames[0].parts.iter().all(|part| part.origin == Vec3::ZERO));
}

#[test]
fn the_keys_of_a_stranger_do_not_set_the_length() {
    let mut made = lunge();
    let cube = push(&mut made.json["nodes"], json!({"name": "Cube"}));
    made.add_channel(cube, "translation", &[[0.0], [9.0]], &[[0.0; 3]; 2]);
    let folder = made.saved();
    assert!(import(&folder, "in.gltf", &[]).ok().err.contains("keys of other objects"));
    assert_eq!(imported(&folder, NEW).frames.len(), 2);
}

#[test]
fn a_scaled_root_leaves_the_parts_and_the_path_alone() {
    let (plain, mut made) = (walk().saved(), walk());
    made.json["nodes"][34]["scale"] = json!([2, 2, 2]);
    let scaled = made.saved();
    import(&plain, "in.gltf", &[]).ok();
    assert!(import(&scaled, "in.gltf", &[]).ok().err.contains("the root's scale is left out"));
    let [plain, scaled] = [plain, scaled].map(|folder| imported(&folder, NEW));
    assert_near(scaled.frames[9].parts[3], plain.frames[9].parts[3], EXACT, "a foot");
    assert_eq!(scaled.pos_frames, plain.pos_frames);
}

#[test]
fn parts_that_were_skinned_in_another_pose_are_refused() {
    let mut made = Made::from_glb(&from_blender("5b_skinned.glb"));
    let positions = &made.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"];
    let accessor = &made.json["accessors"][positions.as_u64().unwrap() as usize];
    let view = &made.json["bufferViews"][accessor["bufferView"].as_u64().unwrap() as usize];
    let [start, length] =
        ["byteOffset", "byteLength"].map(|it| view[it].as_u64().unwrap() as usize);
    for number in made.binary[start..][..length].as_chunks_mut().0 {
        *number = (f32::from_le_bytes(*number) + 0.1).to_le_bytes();
    }
    import(&made.saved(), "in.gltf", &[]).fails_with("part 0: skinning, Object > Apply or an edit");
}
