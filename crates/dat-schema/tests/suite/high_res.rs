//! `client_highres.dat` beside the archive.

use acanim_dat_schema::*;
use rstest::rstest;
use tempfile::TempDir;

use crate::looks_corpus;
use crate::overlay::folder_of;

const USUAL: DataId = DataId(0x0600_0001);

fn high_res() -> Vec<u8> {
    std::fs::read(looks_corpus("highres.dat")).unwrap()
}

fn beside(name: &str, bytes: &[u8]) -> (TempDir, Archive) {
    let portal = std::fs::read(looks_corpus("looks.dat")).unwrap();
    let folder = folder_of(&[("any.dat", &portal), (name, bytes)]);
    let archive = Archive::open(folder.path().join("any.dat")).unwrap();
    (folder, archive)
}

fn sharp() -> DataId {
    let (_folder, archive) = beside("client_highres.dat", &high_res());
    archive.high_res().unwrap().unwrap().entries().unwrap()[0].id
}

#[rstest]
#[case("client_highres.dat", true)]
#[case("Client_HighRes.DAT", true)]
#[case("client_highres.dat.bak", false)]
fn its_textures_are_records_of_the_archive(#[case] name: &str, #[case] is_used: bool) {
    let (_folder, archive) = beside(name, &high_res());
    assert_eq!(archive.contains(sharp()).unwrap(), is_used);
    assert_eq!(archive.record(sharp()).unwrap().is_some(), is_used);
}

#[test]
fn packing_copies_none_of_them() {
    let ((_folder, archive), mut packed) = (beside("client_highres.dat", &high_res()), Vec::new());
    assert!(archive.contains(sharp()).unwrap());
    Pack::new(&archive, []).unwrap().write(&mut packed).unwrap();
    let packed = Archive::from_bytes(packed).unwrap();
    assert!(packed.contains(USUAL).unwrap() && !packed.contains(sharp()).unwrap());
}

#[rstest]
#[case(0, "client_highres.dat: the file is empty")]
#[case(1500, "client_highres.dat: the file is cut short")]
fn a_damaged_one_costs_only_its_own_textures(#[case] length: usize, #[case] message: &str) {
    let (_folder, archive) = beside("client_highres.dat", &high_res()[..length]);
    assert!(archive.record(USUAL).unwrap().is_some());
    assert!(archive.record(DataId(0x0300_0999)).unwrap().is_none());
    let error = archive.record(sharp()).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn one_from_a_reader_is_listed_and_read_as_one_beside_the_archive_is() {
    let (_folder, beside) = beside("client_highres.dat", &high_res());
    let alone = || Archive::from_bytes(std::fs::read(beside.path().unwrap()).unwrap()).unwrap();
    let joined = alone().with_high_res(std::io::Cursor::new(high_res()));
    let textures = |archive: &Archive| archive.ids(acanim_dat_schema::RecordKind::Texture).unwrap();
    let id = joined.high_res().unwrap().unwrap().entries().unwrap()[0].id;
    assert!(textures(&joined).contains(&id) && !textures(&alone()).contains(&id));
    assert_eq!(textures(&joined), textures(&beside));
    assert!(joined.locate(id).unwrap().is_some());
}
