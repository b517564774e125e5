//! The sample has what it says that it shows.

use std::collections::BTreeSet;

use acanim_client::appearance::{Facing, Gallery, Garment, Look, Wearer};
use acanim_client::dat_schema::sample::{self, ARMOUR, HUMAN, ROBE, dye};
use acanim_client::dat_schema::{DataId, Model, Record};
use acanim_client::{Draws, Source, View};
use rstest::rstest;

use super::{new_client, play_square};

const CHEST: usize = 9;

#[rstest]
fn each_dye_and_shade_of_an_outfit_has_colours_of_its_own(#[values(ROBE, ARMOUR)] table: DataId) {
    let assets = sample::assets().unwrap();
    let (mut gallery, mut chests) = (Gallery::new(assets.clone()), BTreeSet::new());
    for template in [dye::BLUE, dye::GREEN, dye::PURPLE, dye::RED, dye::YELLOW] {
        for shade in [0.0, 0.5, 1.0] {
            let garments = [Garment::new(table).dyed(template, shade)];
            let mut look = Look::of(&assets.load::<Model>(HUMAN).unwrap());
            gallery.apply(&mut look, Wearer::new(HUMAN).wearing(&garments, &assets).unwrap());
            let outfit = gallery.outfit(&look);
            let chest = outfit.parts()[CHEST].nearest().shape.as_ref().unwrap();
            chests.insert(gallery.image(chest.pieces()[0].material().image.unwrap()).unwrap().rgba);
        }
    }
    assert_eq!(chests.len(), 15);
    assert!(gallery.next_problem().is_none());
}

#[test]
fn the_human_is_drawn_from_other_meshes_than_it_names_and_has_two_markers() {
    let assets = sample::assets().unwrap();
    let look = Look::of(&assets.load::<Model>(HUMAN).unwrap());
    let outfit = Gallery::new(assets).outfit(&look);
    let shapes = outfit.parts().iter().filter_map(|part| part.nearest().shape.as_ref());
    let drawn = Vec::from_iter(shapes.map(|shape| shape.mesh().id));
    assert!(drawn.len() == 32 && drawn.iter().all(|mesh| !look.meshes.contains(mesh)));
}

#[test]
fn the_town_square_shows_each_way_of_drawing() {
    let (mut client, mut draws) = (new_client(), Draws::new());
    play_square(&mut client, 7.0);
    client.draw(&View::EVERYTHING, &mut draws);
    let (batches, instances) = (draws.batches(), draws.instances());
    assert!(batches.iter().any(|batch| batch.blending.is_additive()));
    assert!(batches.iter().any(|batch| batch.blending.least_alpha > 0));
    assert!(batches.iter().any(|batch| batch.facing != Facing::default()));
    assert!(instances.iter().any(|instance| instance.scroll != [0.0; 2]));
    assert!(draws.sources().iter().filter(|it| it.part == Source::PARTICLE).count() > 100);
    assert_eq!(draws.lights().len(), 2);
}

#[test]
fn each_sound_is_audible_without_clipping_and_ends_in_silence() {
    let records = sample::records();
    let waves =
        records.iter().filter_map(|it| if let Record::Wave(wave) = it { Some(wave) } else { None });
    let checked = waves.inspect(|wave| {
        let samples =
            wave.data.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes).unsigned_abs());
        let (peak, last) = (samples.clone().max().unwrap(), samples.clone().next_back().unwrap());
        assert!((2000..30_000).contains(&peak) && last < 50, "{}: {peak}, {last}", wave.id);
    });
    assert_eq!(checked.count(), 8);
}
