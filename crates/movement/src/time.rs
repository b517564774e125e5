//! Following the host's clock when it is set to another time.

/// What the moment `time` becomes when the clock is set from `from` to `to`. It stays finite, and
/// is left as it is if the clock's times aren't.
#[doc(hidden)]
pub fn moved(time: f64, from: f64, to: f64) -> f64 {
    if !(from.is_finite() && to.is_finite()) {
        return time;
    }
    (to + (time - from)).clamp(f64::MIN, f64::MAX)
}
