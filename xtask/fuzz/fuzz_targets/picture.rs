//! Any bytes as an overlay's PNG file, over an indexed texture: they give a whole texture, or an error.
#![no_main]

use std::sync::{Arc, LazyLock};

use acanim_dat_schema::records::{Argb, Palette, Texture};
use acanim_dat_schema::{DataId, Overlay, Record, RecordSet, RecordSource};

const ID: DataId = DataId(0x0600_0001);

static BASE: LazyLock<Arc<RecordSet>> = LazyLock::new(|| {
    let greys = (0..256).map(|grey| Argb(0xFF00_0000 | (grey * 0x01_0101)));
    let palette = Palette { id: DataId(0x0400_0001), colours: greys.collect() };
    let data = [0_u16, 9, 2047, 0xFFFF].map(u16::to_le_bytes).concat();
    let (format, own) = (Texture::INDEX16, Some(palette.id));
    let texture = Texture { id: ID, category: 0, width: 2, height: 2, format, palette: own, data };
    Arc::new(RecordSet::from_iter([Record::from(palette), texture.into()]))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["06000001.png", "06000001.indexed.png"] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let Ok(overlay) = Overlay::open(folder.path(), BASE.clone()) else { return };
        let texture = Texture::try_from(overlay.record(ID).unwrap().unwrap()).unwrap();
        let bytes_a_pixel = if texture.is_indexed() { 2 } else { 4 };
        assert_eq!(texture.data.len() as u32, texture.width * texture.height * bytes_a_pixel);
    }
});
