//! serde for pixels and samples: Base64 in formats that people read, and bytes in the others.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{Error, Visitor};
use serde::{Deserializer, Serializer};

const WANTED: &str = "bytes in Base64";

pub(crate) fn serialize<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
    match to.is_human_readable() {
        true => to.serialize_str(&BASE64_STANDARD.encode(bytes)),
        false => to.serialize_bytes(bytes),
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
    match from.is_human_readable() {
        true => from.deserialize_str(Bulk),
        false => from.deserialize_byte_buf(Bulk),
    }
}

struct Bulk;

impl Visitor<'_> for Bulk {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(WANTED)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<u8>, E> {
        BASE64_STANDARD.decode(text).map_err(|_| E::custom(WANTED))
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }
}
