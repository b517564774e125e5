//! Wave, `0x0Axxxxxx`.

use crate::DataId;
use crate::codec::{Codec, Decoded, Encoded, Field, Reader, Writer};

/// A sound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wave {
    /// Its own id.
    pub id: DataId,
    /// A `WAVEFORMATEX`, which [`Self::format`] reads. Text formats show it in Base64.
    #[cfg_attr(feature = "serde", serde(with = "crate::codec::bulk"))]
    pub header: Vec<u8>,
    /// The samples, or a whole MP3 file. Text formats show them in Base64.
    #[cfg_attr(feature = "serde", serde(with = "crate::codec::bulk"))]
    pub data: Vec<u8>,
}

/// What the header of a [`Wave`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveFormat {
    /// [`Self::PCM`], [`Self::MP3`], or another of the numbers that WAV files use.
    pub format: u16,
    /// 1 is mono.
    pub channels: u16,
    /// Samples a second.
    pub rate: u32,
    /// Bytes a second.
    pub byte_rate: u32,
    /// The bytes in one sample of every channel.
    pub block_size: u16,
    /// The bits in a sample.
    pub bits: u16,
}

impl WaveFormat {
    /// Plain samples.
    pub const PCM: u16 = 1;
    /// The data is an `.mp3` file as it stands.
    pub const MP3: u16 = 0x55;
}

impl Wave {
    /// A mono sound of 16-bit samples, at `rate` samples a second.
    pub fn from_samples(id: DataId, rate: u32, samples: &[i16]) -> Self {
        let (channels, block_size, bits, extra_bytes) = (1, 2, 16, 0);
        let header = [
            [WaveFormat::PCM, channels].map(u16::to_le_bytes).as_flattened(),
            [rate, rate.saturating_mul(block_size.into())].map(u32::to_le_bytes).as_flattened(),
            [block_size, bits, extra_bytes].map(u16::to_le_bytes).as_flattened(),
        ]
        .concat();
        Self { id, header, data: samples.iter().flat_map(|sample| sample.to_le_bytes()).collect() }
    }

    /// The header's fields, or `None` if it is too short to have them.
    pub fn format(&self) -> Option<WaveFormat> {
        let mut header = Reader::new(self.id, &self.header);
        Some(WaveFormat {
            format: header.read("format").ok()?,
            channels: header.read("channels").ok()?,
            rate: header.read("rate").ok()?,
            byte_rate: header.read("byte_rate").ok()?,
            block_size: header.read("block_size").ok()?,
            bits: header.read("bits").ok()?,
        })
    }

    /// Whether its data is an `.mp3` file.
    pub fn is_mp3(&self) -> bool {
        self.format().is_some_and(|it| it.format == WaveFormat::MP3)
    }

    /// The bytes of a file that any player takes: an `.mp3` if it [is one](Self::is_mp3), else a `.wav`.
    pub fn into_file(self) -> Vec<u8> {
        if self.is_mp3() { self.data } else { self.to_wav() }
    }

    /// The bytes of a `.wav` file. Few players take one that holds MP3: see [`Self::into_file`].
    pub fn to_wav(&self) -> Vec<u8> {
        let chunks = [&b"WAVE"[..], &chunk(b"fmt ", &self.header), &chunk(b"data", &self.data)];
        chunk(b"RIFF", &chunks.concat())
    }
}

/// A RIFF chunk, padded to an even length.
fn chunk(tag: &[u8; 4], content: &[u8]) -> Vec<u8> {
    let size = u32::try_from(content.len()).unwrap_or(u32::MAX);
    [&tag[..], &size.to_le_bytes(), content, &[0][..content.len() % 2]].concat()
}

impl Codec for Wave {
    const MIN_SIZE: usize = 12;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let id = reader.read("Wave.id")?;
        let header_size: u32 = reader.read("Wave.header")?;
        let data_size: u32 = reader.read("Wave.data")?;
        let header = reader.bulk(header_size as usize, "Wave.header")?;
        Ok(Self { id, header, data: reader.bulk(data_size as usize, "Wave.data")? })
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        writer.write(&self.id, field)?;
        writer.length::<u32>(self.header.len(), "Wave.header")?;
        writer.length::<u32>(self.data.len(), "Wave.data")?;
        writer.bytes(&self.header);
        writer.bytes(&self.data);
        Ok(())
    }
}
