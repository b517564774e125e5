//! Tests of the public API.

mod bodies;
mod messages;

/// The bytes of hex that has spaces between its words.
fn bytes(text: &str) -> Vec<u8> {
    hex::decode(text.replace(' ', "")).unwrap()
}
