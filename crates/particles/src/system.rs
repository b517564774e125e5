//! All the emitters of a world, and the hooks that make and end them.

use std::hash::Hash;

use acanim_csequence::{Limit, NotFinite};
use acanim_dat_schema::{Assets, DataId, GfxObjId, HookKind};
use glam::Vec3;

use crate::emitter::{Mount, usable};
use crate::register::Register;
use crate::slots::SlotStore;
use crate::{
    Anchors, Emitter, EmitterId, EmitterInfo, Pace, ParticleError, Random, SeededRandom, limits,
};

/// All the emitters of a world. `K` is whatever you name an object by, and `R` is the source of chance.
///
/// In each frame, pose your objects, pass on their hooks, call [`Self::update`], and draw from
/// [`Self::emitters`].
#[derive(Clone, Debug)]
pub struct Particles<K, R = SeededRandom> {
    assets: Assets,
    random: R,
    pace: Pace,
    /// Oldest first, and so sorted by id. A removed emitter leaves a gap until the next update.
    emitters: Vec<(EmitterId, Option<Emitter<K>>)>,
    register: Register<K>,
    store: SlotStore,
}

impl<K: Copy + Eq + Hash> Particles<K> {
    /// No emitters yet, and chance from a fixed seed.
    pub fn new(assets: Assets) -> Self {
        Self::with_random(assets, SeededRandom::default())
    }
}

impl<K: Copy + Eq + Hash, R: Random> Particles<K, R> {
    /// No emitters yet, and chance from your own source.
    pub fn with_random(assets: Assets, random: R) -> Self {
        let (register, store) = (Register::new(), SlotStore::default());
        Self { assets, random, pace: Pace::default(), emitters: Vec::new(), register, store }
    }

    /// The same with another pace, for the emitters that are made from now on.
    #[must_use]
    pub fn with_pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Carries out one of an object's hooks at your clock's time `now`, in seconds, and returns the
    /// emitter that it made, if any. Hooks that aren't about particles do nothing.
    ///
    /// | hook | effect |
    /// | --- | --- |
    /// | `CreateParticle` | Destroys the object's emitter of that number, and makes one. |
    /// | `CreateBlockingParticle` | Makes one, unless that number exists, even if it is stopped. |
    /// | `StopParticle` | It bears no more, and is removed when its particles have died. |
    /// | `DestroyParticle` | It and its particles vanish at once. |
    ///
    /// Any number of emitters can have the number 0, and no later hook can name one of them.
    ///
    /// # Errors
    /// - The time or the hook's offset isn't finite, or the offset is too large. Nothing changes.
    /// - The record, its mesh or the part is missing or can't be used, or one of the [`limits`] is
    ///   met. No emitter is made, but one that it was to replace is gone, as in the game.
    pub fn hook(
        &mut self,
        owner: K,
        hook: &HookKind,
        now: f64,
        anchors: &mut impl Anchors<K>,
    ) -> Result<Option<EmitterId>, ParticleError> {
        NotFinite::unless(now.is_finite(), "time")?;
        match *hook {
            HookKind::CreateBlockingParticle { emitter_id, .. }
                if self.register.find(owner, emitter_id).is_some() => {}
            HookKind::CreateParticle { emitter_info_id, offset, emitter_id, .. }
            | HookKind::CreateBlockingParticle { emitter_info_id, offset, emitter_id, .. } => {
                check("offset", offset.origin, limits::NUMBER)?;
                self.destroy(owner, emitter_id);
                let mount = Mount { owner, part: hook.part(), offset: offset.origin };
                return self.create(emitter_info_id, mount, emitter_id, now, anchors);
            }
            HookKind::StopParticle { emitter_id } => {
                let place = self.register.find(owner, emitter_id).and_then(|id| self.place_of(id));
                if let Some(emitter) = place.and_then(|place| self.emitters[place].1.as_mut()) {
                    emitter.stop(now);
                }
            }
            HookKind::DestroyParticle { emitter_id } => self.destroy(owner, emitter_id),
            _ => {}
        }
        Ok(None)
    }

    /// Brings every emitter to your clock's time `now`. If the clock has gone back, no time passes, and
    /// the particles go on from there.
    ///
    /// # Errors
    /// The time isn't finite. Nothing changes.
    pub fn update(&mut self, now: f64, anchors: &mut impl Anchors<K>) -> Result<(), NotFinite> {
        NotFinite::unless(now.is_finite(), "time")?;
        let Self { emitters, random, register, store, .. } = self;
        emitters.retain_mut(|(id, emitter)| {
            if let Some(ended) = emitter.take_if(|emitter| !emitter.update(now, anchors, random)) {
                register.remove(ended.owner(), *id);
                store.take_back(ended.into_slots());
            }
            emitter.is_some()
        });
        Ok(())
    }

    /// Every emitter, oldest first.
    #[inline]
    pub fn emitters(&self) -> impl Iterator<Item = &Emitter<K>> {
        self.emitters.iter().filter_map(|(_, emitter)| emitter.as_ref())
    }

    /// Whether an object has any emitter.
    pub fn has_emitters(&self, owner: K) -> bool {
        !self.register.of(owner).is_empty()
    }

    /// Removes an object's emitters, with their particles. Call it when the object goes.
    pub fn remove_object(&mut self, owner: K) {
        while let Some(&(id, _)) = self.register.of(owner).last() {
            self.remove(owner, id);
        }
    }

    /// Removes every emitter.
    pub fn clear(&mut self) {
        self.remove_newer_than(None);
    }

    /// Removes the emitters that were made after this one, or all for `None`. A host that goes back in
    /// time calls it, since their hooks will come again.
    pub fn remove_newer_than(&mut self, kept: Option<EmitterId>) {
        let count = self.emitters.partition_point(|&(id, _)| Some(id) <= kept);
        for emitter in self.emitters.drain(count..).filter_map(|(_, emitter)| emitter) {
            self.register.remove(emitter.owner(), emitter.id());
            self.store.take_back(emitter.into_slots());
        }
    }

    /// Moves everything by a vector, for a host that has moved all of its objects by it.
    ///
    /// # Errors
    /// The vector isn't finite, or is past [`limits::COORDINATE`]. Nothing changes.
    pub fn shift(&mut self, by: Vec3) -> Result<(), ParticleError> {
        check("shift", by, limits::COORDINATE)?;
        let emitters = self.emitters.iter_mut().filter_map(|(_, emitter)| emitter.as_mut());
        emitters.for_each(|emitter| emitter.shift(by));
        Ok(())
    }

    fn create(
        &mut self,
        record: DataId,
        mount: Mount<K>,
        number: u32,
        now: f64,
        anchors: &mut impl Anchors<K>,
    ) -> Result<Option<EmitterId>, ParticleError> {
        let Mount { owner, part, .. } = mount;
        let info = self.assets.load::<EmitterInfo>(record)?;
        if info.mesh == GfxObjId::NONE {
            return Ok(None);
        }
        let anchor = usable(anchors.frame(owner, part)).ok_or(ParticleError::NoAnchor { part })?;
        self.register.check_room(owner).map_err(ParticleError::Limit)?;
        let slots = self.store.lend(info.slots, info.path.has_flourish());
        let slots = slots.ok_or(ParticleError::Limit(limits::ALL_SLOTS))?;
        // Without updates, a host that keeps replacing emitters would leave ever more gaps.
        if self.emitters.len() > 2 * self.register.count() {
            self.emitters.retain(|(_, emitter)| emitter.is_some());
        }
        let id = self.register.add(owner, number);
        let mut emitter = Emitter::new(id, (mount, anchor), (info, slots), (now, self.pace));
        emitter.burst(anchors, &mut self.random);
        self.emitters.push((id, Some(emitter)));
        Ok(Some(id))
    }

    fn destroy(&mut self, owner: K, number: u32) {
        if let Some(id) = self.register.find(owner, number) {
            self.remove(owner, id);
        }
    }

    fn remove(&mut self, owner: K, id: EmitterId) {
        self.register.remove(owner, id);
        if let Some(emitter) = self.place_of(id).and_then(|place| self.emitters[place].1.take()) {
            self.store.take_back(emitter.into_slots());
        }
    }

    fn place_of(&self, id: EmitterId) -> Option<usize> {
        self.emitters.binary_search_by_key(&id, |&(id, _)| id).ok()
    }
}

fn check(what: &'static str, vector: Vec3, limit: Limit) -> Result<(), ParticleError> {
    NotFinite::unless(vector.is_finite(), what)?;
    let is_allowed = limits::allows(limit, vector.to_array());
    if is_allowed { Ok(()) } else { Err(ParticleError::TooLarge(what, limit)) }
}
