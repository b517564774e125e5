//! The records for looks, particles and sounds, against another writer's archive and another
//! reader's values.

use std::collections::BTreeSet;

use acanim_dat_schema::json::{self, Style};
use acanim_dat_schema::records::*;
use acanim_dat_schema::*;
use rstest::rstest;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{looks_corpus, typed_records, words};

fn corpus() -> Archive {
    Archive::open(looks_corpus("looks.dat")).unwrap()
}

/// The entries of a section of the corpus's values, each with its record.
fn expected<R: TryFrom<Record, Error = RecordKind>>(section: &str) -> Vec<(Value, R)> {
    let all: Value =
        serde_json::from_slice(&std::fs::read(looks_corpus("looks.json")).unwrap()).unwrap();
    let archive = corpus();
    let with_record = |entry: &Value| {
        let record = archive.record(entry["id"].as_str()?.parse().ok()?).unwrap()?;
        Some((entry.clone(), record.try_into().unwrap()))
    };
    let entries: Vec<_> = all[section].as_array().unwrap().iter().filter_map(with_record).collect();
    assert!(!entries.is_empty());
    entries
}

/// Each key of `ours` has the corpus's value. Numbers are compared as `f32`.
#[track_caller]
fn assert_has(theirs: &Value, ours: &Value) {
    match ours {
        Value::Object(fields) => fields.iter().for_each(|(key, it)| assert_has(&theirs[key], it)),
        Value::Array(items) => {
            assert_eq!(theirs.as_array().map(Vec::len), Some(items.len()), "{theirs}");
            items.iter().enumerate().for_each(|(index, it)| assert_has(&theirs[index], it));
        }
        Value::Number(number) => {
            assert_eq!(theirs.as_f64().map(|it| it as f32), number.as_f64().map(|it| it as f32));
        }
        _ => assert_eq!(theirs, ours),
    }
}

fn each<T>(items: &[T], value: impl Fn(&T) -> Value) -> Value {
    items.iter().map(value).collect()
}

#[test]
fn every_record_comes_back_byte_for_byte_from_each_of_its_forms() {
    let mut kinds = BTreeSet::new();
    for (id, bytes) in typed_records(&corpus()) {
        let record = Record::decode(id, &bytes).unwrap();
        assert_eq!((record.id(), record.encode().unwrap()), (id, bytes.clone()));
        for style in [Style::ForPeople, Style::OneLine] {
            let text = json::print(id, &bytes, Numbering::Final, style).unwrap();
            assert_eq!(json::parse(id, &text, Numbering::Final).unwrap(), bytes, "{id}");
            assert_eq!(serde_json::from_str::<Record>(&text).unwrap(), record);
        }
        let binary = postcard::to_allocvec(&record).unwrap();
        assert_eq!(postcard::from_bytes::<Record>(&binary).unwrap(), record);
        kinds.extend(Some(record.kind()).filter(|kind| kind.is_look_or_sound()));
    }
    assert_eq!(kinds.len(), 10);
}

#[rstest]
#[case::surfaces("surfaces", |it: Surface| json!(it))]
#[case::degrades("degrades", |it: Degrade| json!(it))]
#[case::palette_sets("palette_sets", |it: PaletteSet| json!(it))]
#[case::surface_textures("surface_textures", |it: SurfaceTexture| json!({"textures": it.textures}))]
#[case::palettes("palettes", |it: Palette| json!({"count": it.colours.len(), "first": it.colours[0], "last": it.colours.last()}))]
#[case::textures("textures", |it: Texture| json!({"category": it.category, "format": it.format, "size": it.data.len(), "palette": it.palette}))]
#[case::emitters("emitters", emitter_values)]
#[case::clothing_tables("clothing_tables", clothing_values)]
#[case::sound_tables("sound_tables", sound_values)]
#[case::waves("waves", wave_values)]
fn the_fields_are_those_that_another_reader_finds<R: TryFrom<Record, Error = RecordKind>>(
    #[case] section: &str,
    #[case] values: impl Fn(R) -> Value,
) {
    expected(section).into_iter().for_each(|(theirs, ours)| assert_has(&theirs, &values(ours)));
}

fn emitter_values(emitter: ParticleEmitterInfo) -> Value {
    let mut values = json!(emitter);
    for (name, ramp) in [("scale", emitter.scale), ("translucency", emitter.translucency)] {
        values[name] = json!([ramp.start, ramp.end, ramp.spread]);
    }
    values.as_object_mut().unwrap().remove("unused");
    values
}

fn clothing_values(table: ClothingTable) -> Value {
    let part = |it: &ClothingPart| json!({"part": it.part, "mesh": it.mesh, "textures": each(&it.textures, |it| json!([it.old, it.new]))});
    let dye = |it: &Dye| json!({"set": it.set, "ranges": each(&it.ranges, |it| json!([it.first, it.count]))});
    json!({
        "bases": each(&table.bases, |it| json!({"setup": it.setup, "entries": each(&it.entries, part)})),
        "templates": each(&table.templates, |it| json!({"template": it.template, "icon": it.icon, "dyes": each(&it.dyes, dye)})),
    })
}

fn sound_values(table: SoundTable) -> Value {
    let types = table.types().map(|node| json!({"type": node.key, "rows": node.rows}));
    json!({"root_rows": table.nodes[0].rows, "types": types.collect::<Value>()})
}

fn wave_values(wave: Wave) -> Value {
    let WaveFormat { format, channels, rate, bits, .. } = wave.format().unwrap();
    let sha256: String = Sha256::digest(&wave.data).iter().map(|it| format!("{it:02x}")).collect();
    json!({"format": format, "channels": channels, "rate": rate, "bits": bits, "sha256": sha256})
}

#[test]
fn a_wav_file_pads_each_chunk_to_an_even_length() {
    let wave = Wave { id: DataId(0x0A00_0001), header: vec![1; 3], data: vec![2] };
    assert_eq!(
        wave.to_wav(),
        b"RIFF\x1A\0\0\0WAVEfmt \x03\0\0\0\x01\x01\x01\0data\x01\0\0\0\x02\0"
    );
}

#[test]
fn a_wave_made_from_samples_has_the_games_header() {
    let (_, theirs) = &expected::<Wave>("waves")[0];
    let ours = Wave::from_samples(theirs.id, 11_025, &[1, -2]);
    assert_eq!((&ours.header, &ours.data[..]), (&theirs.header, &[1, 0, 0xFE, 0xFF][..]));
}

const SOUNDS: DataId = DataId(0x2000_0001);

fn node(key: u32, wave: u32, children: u32) -> SoundNode {
    SoundNode { key, rows: vec![SoundRow { wave: DataId(wave), ..SoundRow::default() }], children }
}

#[rstest]
#[case::the_first_of_two(1, Some(10))]
#[case::after_a_subtree(2, Some(13))]
#[case::only_deeper(3, None)]
#[case::the_root(0, None)]
fn only_the_roots_children_are_sound_types(#[case] sound_type: u32, #[case] wave: Option<u32>) {
    let nodes = [(0, 9, 3), (1, 10, 1), (2, 11, 1), (3, 12, 0), (2, 13, 0), (1, 14, 0)];
    let table = SoundTable { id: SOUNDS, nodes: nodes.map(|(a, b, c)| node(a, b, c)).into() };
    assert_eq!(table.rows(sound_type).first().map(|row| row.wave.0), wave);
}

#[test]
fn a_very_deep_sound_table_needs_no_deep_stack() {
    let bytes = words(&[vec![SOUNDS.0], [7, 0, 1].repeat(20_000), vec![7, 0, 0]].concat());
    let every_use = move || {
        assert_eq!(Record::decode(SOUNDS, &bytes).unwrap().clone().encode().unwrap(), bytes);
        let text = json::print(SOUNDS, &bytes, Numbering::Final, Style::ForPeople).unwrap();
        assert_eq!(json::parse(SOUNDS, &text, Numbering::Final).unwrap(), bytes);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(every_use).unwrap().join().unwrap();
}

#[rstest]
#[case(&[0x0400_0001, u32::MAX])]
#[case(&[0x0600_0001, 0, 1, 1, 21, u32::MAX])]
#[case(&[0x0A00_0001, 0, u32::MAX])]
#[case(&[0x1000_0001, 0x0008_FFFF])]
#[case(&[0x2000_0001, 0, 0, u32::MAX])]
fn a_count_that_the_record_cannot_hold_takes_no_memory(#[case] content: &[u32]) {
    let bytes = words(content);
    let memory = allocation_counter::measure(|| {
        let fault = Record::decode(DataId(content[0]), &bytes).unwrap_err().fault;
        assert!(matches!(fault, DecodeFault::CountTooLarge(_)));
    });
    assert_eq!(memory.bytes_max, 0);
}

#[test]
fn a_record_over_its_limit_is_refused_unread() {
    let (id, mut writer) = (DataId(0x0400_0001), ArchiveWriter::new());
    writer.insert_bytes(id, vec![0; RecordKind::Palette.max_size().unwrap() + 1]);
    let archive = Archive::from_bytes(writer.to_bytes().unwrap()).unwrap();
    let memory = allocation_counter::measure(|| {
        let error = archive.record(id).unwrap_err().to_string();
        assert!(error.ends_with("its size is over the limit of 4 MiB"), "{error}");
    });
    assert!(memory.bytes_max < 20_000);
}

#[rstest]
#[case(0x0600_0001, "\"data\": \"", "\"data\": \"!", "and has to be bytes in Base64")]
#[case(0x0600_0001, "\"format\": 20", "\"format\": 101", "palette is absent, but an indexed")]
#[case(0x0800_0001, "\"flags\": 2", "\"flags\": 1", "texture is given, but the flags say")]
#[case(0x2000_0001, "\"children\": 0", "\"children\": 1", "nodes has fewer nodes than")]
fn a_mistake_in_the_json_is_named(
    #[case] id: u32,
    #[case] from: &str,
    #[case] to: &str,
    #[case] message: &str,
) {
    let (id, numbering) = (DataId(id), Numbering::Final);
    let text = json::print(id, &corpus().read(id).unwrap().unwrap(), numbering, Style::ForPeople);
    let error = json::parse(id, &text.unwrap().replace(from, to), numbering).unwrap_err();
    assert!(error.to_string().contains(message), "{error}");
}
