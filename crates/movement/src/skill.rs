//! How fast a character runs, by its skill and by what it carries.

/// The factor on running for a Run skill, with its enchantments, at a [`load`]. A character with no
/// stamina has skill 0.
///
/// ```
/// assert_eq!(acanim_movement::run_rate(200, 0.5), 2.375);
/// ```
pub fn run_rate(skill: u32, load: f32) -> f32 {
    // The client has this one exception to its curve.
    if skill == 800 {
        return 4.5;
    }
    let skill = skill as f32;
    1.0 + 2.75 * ease(load) * skill / (skill + 200.0)
}

/// A character's burden over what it can carry, which grows with up to five augmentations.
pub fn load(burden: i32, strength: u32, augmentations: u32) -> f32 {
    let capacity = strength as f32 * (150 + 30 * augmentations.min(5)) as f32;
    if strength == 0 { 3.0 } else { burden.max(0) as f32 / capacity }
}

/// What is left of a run or a jump at a load: all of it up to 1, and none from 2.
pub(crate) fn ease(load: f32) -> f32 {
    (2.0 - load).clamp(0.0, 1.0)
}
