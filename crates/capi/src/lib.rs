//! The C ABI of acanim, which `include/acanim.h` declares and `docs/bindings.md` explains. It only
//! translates, and holds no rule of animation.
//!
//! # Soundness
//! Every export is `no_mangle`, which is sound because every name begins with `acanim_`.
//!
//! A pointer to one value is taken as an `Option` of a reference, so that the compiler has null
//! checked. The caller promises that any other pointer is valid for the call, and that an output
//! overlaps no other argument. An enum comes in as a number, which is checked.
//!
//! # Growing
//! No signature, layout or number that has been released may change. Add a function or a variant,
//! or give a `reserved` word a meaning in which 0 is what it did before. Then raise
//! [`ABI_VERSION`], and run `cargo xtask bindings`.

pub mod ace;
pub mod assets;
pub mod body;
pub mod client;
pub mod error;
mod exclusive;
pub mod graphics;
pub mod happening;
pub mod hook;
pub mod host_records;
pub mod input;
mod keys;
pub mod kinds;
pub mod motions;
pub mod numbers;
pub mod object;
pub mod places;
mod pointers;
pub mod roster;
pub mod scene;
pub mod timing;
pub mod values;
pub mod wire;

use std::ffi::c_char;

/// Rises whenever something is added. Nothing is ever changed or taken away.
pub const ABI_VERSION: u32 = 4;

/// The library's `ACANIM_ABI_VERSION`. A program can use it if that is no less than its header's.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_abi_version() -> u32 {
    ABI_VERSION
}

/// The library's release, such as "0.1.0". The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
