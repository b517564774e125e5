//! Counts an archive's records by kind, and looks into the human. Reads the sample unless given a
//! file.

use acanim_dat_schema::{Archive, Assets, Clip, Model, RecordKind, sample};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let archive = match std::env::args_os().nth(1) {
        Some(path) => Archive::open(path)?,
        None => sample::archive()?,
    };
    let entries = archive.entries()?;
    for &kind in RecordKind::ALL {
        println!(
            "{kind}: {}",
            entries.iter().filter(|entry| entry.id.kind() == Some(kind)).count()
        );
    }

    let assets = Assets::new(archive);
    let human = assets.load::<Model>(sample::HUMAN)?;
    let walk = assets.load::<Clip>(sample::WALK)?;
    println!(
        "the human has {} parts, and walks in {} frames",
        human.meshes().len(),
        walk.frame_count()
    );
    Ok(())
}
