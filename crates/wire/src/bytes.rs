//! Reading and writing the fields that bodies are made of. All are little-endian.

use acanim_dat_schema::MotionCommand;

use super::WireError;

/// The bytes that haven't been read yet. Each read names its field, for the error.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl Reader<'_> {
    pub(super) fn take<const N: usize>(
        &mut self,
        field: &'static str,
    ) -> Result<[u8; N], WireError> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(WireError::CutShort(field))?;
        self.0 = rest;
        Ok(*bytes)
    }

    pub(super) fn u16(&mut self, field: &'static str) -> Result<u16, WireError> {
        self.take(field).map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self, field: &'static str) -> Result<u32, WireError> {
        self.take(field).map(u32::from_le_bytes)
    }

    pub(super) fn reals<const N: usize>(
        &mut self,
        field: &'static str,
    ) -> Result<[f32; N], WireError> {
        let mut reals = [0.0; N];
        for real in &mut reals {
            *real = self.real(field)?;
        }
        Ok(reals)
    }

    pub(super) fn real(&mut self, field: &'static str) -> Result<f32, WireError> {
        finite(f32::from_le_bytes(self.take(field)?), field)
    }

    /// A command that is sent as its index in the client's list.
    pub(super) fn command_index(
        &mut self,
        field: &'static str,
    ) -> Result<MotionCommand, WireError> {
        let index = self.u16(field)?;
        MotionCommand::from_index(index).ok_or(WireError::UnknownIndex(index))
    }

    /// A command that is sent whole. It may be the field's `default`, even if that is no command.
    pub(super) fn command(
        &mut self,
        field: &'static str,
        default: MotionCommand,
    ) -> Result<MotionCommand, WireError> {
        let command = MotionCommand(self.u32(field)?);
        if command == default { Ok(command) } else { index_of(command).map(|_| command) }
    }
}

/// The bytes that have been written so far.
#[derive(Default)]
pub(super) struct Writer(pub(super) Vec<u8>);

impl Writer {
    pub(super) fn u16(&mut self, value: u16) {
        self.0.extend(value.to_le_bytes());
    }

    pub(super) fn u32(&mut self, value: u32) {
        self.0.extend(value.to_le_bytes());
    }

    pub(super) fn reals(&mut self, reals: &[f32], field: &'static str) -> Result<(), WireError> {
        reals.iter().try_for_each(|&real| finite(real, field).map(|real| self.u32(real.to_bits())))
    }

    pub(super) fn command_index(&mut self, command: MotionCommand) -> Result<(), WireError> {
        index_of(command).map(|index| self.u16(index))
    }

    pub(super) fn command(&mut self, command: MotionCommand) -> Result<(), WireError> {
        index_of(command).map(|_| self.u32(command.0))
    }

    /// Adds zeros up to a multiple of 4 bytes.
    pub(super) fn align(&mut self) {
        self.0.resize(self.0.len().next_multiple_of(4), 0);
    }
}

/// `bit` if `is_set`, else 0.
pub(super) fn flag<T: Default>(is_set: bool, bit: T) -> T {
    if is_set { bit } else { T::default() }
}

fn index_of(command: MotionCommand) -> Result<u16, WireError> {
    command.index().ok_or(WireError::UnknownCommand(command))
}

fn finite(real: f32, field: &'static str) -> Result<f32, WireError> {
    if real.is_finite() { Ok(real) } else { Err(WireError::NotFinite(field)) }
}
