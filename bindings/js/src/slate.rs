//! A few numbers in the module's memory, which JavaScript and Rust both write and read. It is each
//! side's turn in strict alternation, since a module has one thread.

use std::cell::Cell;
use std::fmt::Display;

use acanim_client::View;
use acanim_client::glam::{Mat4, Vec3};
use acanim_client::runtime::csequence::NotFinite;
use bytemuck::Pod;
use wasm_bindgen::prelude::*;

const LENGTH: usize = 32;

thread_local! {
    static NUMBERS: [Cell<f64>; LENGTH] = const { [const { Cell::new(0.0) }; LENGTH] };
    static TEXT: Cell<String> = const { Cell::new(String::new()) };
}

/// Where the slate's 32 numbers are.
#[wasm_bindgen(js_name = slateAddress)]
pub fn slate_address() -> usize {
    NUMBERS.with(|numbers| numbers.as_ptr().expose_provenance())
}

/// Takes the message of the latest failure or event.
#[wasm_bindgen(js_name = takeText)]
pub fn take_text() -> String {
    TEXT.take()
}

pub(crate) fn leave_text(text: impl Display) {
    TEXT.set(text.to_string());
}

/// Returns whether a call succeeded, and leaves its message if it didn't.
pub(crate) fn succeeds(outcome: Result<(), impl Display>) -> bool {
    outcome.map_err(leave_text).is_ok()
}

pub(crate) fn write<T: Into<f64>>(first: usize, values: impl IntoIterator<Item = T>) {
    NUMBERS.with(|numbers| {
        numbers[first..].iter().zip(values).for_each(|(cell, value)| cell.set(value.into()));
    });
}

pub(crate) fn number(place: usize) -> f64 {
    NUMBERS.with(|numbers| numbers[place].get())
}

pub(crate) fn floats<const N: usize>(first: usize) -> [f32; N] {
    std::array::from_fn(|index| number(first + index) as f32)
}

pub(crate) fn vector(first: usize) -> Vec3 {
    floats(first).into()
}

/// The slate has an eye and then a matrix, unless the view is of everything.
pub(crate) fn view(has_camera: bool) -> Result<View, NotFinite> {
    match has_camera {
        true => View::new(vector(0), Mat4::from_cols_array(&floats(3))),
        false => Ok(View::EVERYTHING),
    }
}

/// Says where the list with this number is, and how many 32-bit words it has, for JavaScript to read.
pub(crate) fn point_to(number: usize, list: &[impl Pod]) {
    let place = [list.as_ptr().expose_provenance(), size_of_val(list) / 4];
    write(2 * number, place.map(|it| it as f64));
}
