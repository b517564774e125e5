//! The frame's queue: what has been captured and waits to be delivered.

use acanim_csequence::Limit;
use acanim_dat_schema::Hook;
use acanim_motiontable::{Event, EventSink, MotionDone};
use educe::Educe;

/// Events of many objects, each named by a key `K`, in the order of their capture.
#[derive(Debug, Educe)]
#[educe(Clone, Default)]
pub struct HookQueue<K> {
    hooks: Vec<(K, Hook)>,
    /// Completions and limits, each with the number of hooks that go before it.
    notices: Vec<(usize, K, Event)>,
}

impl<K: Copy> HookQueue<K> {
    /// An empty queue.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether nothing is waiting.
    pub fn is_empty(&self) -> bool {
        self.hooks.is_empty() && self.notices.is_empty()
    }

    /// The number of events that are waiting.
    pub fn len(&self) -> usize {
        self.hooks.len() + self.notices.len()
    }

    /// The keys of the hooks that are waiting, in order.
    pub fn hook_keys(&self) -> impl Iterator<Item = K> {
        self.hooks.iter().map(|&(key, _)| key)
    }

    /// Gives back the memory that isn't in use.
    pub fn shrink_to_fit(&mut self) {
        self.hooks.shrink_to_fit();
        self.notices.shrink_to_fit();
    }

    /// Drops the events of every object for which `keep` returns false.
    pub fn retain(&mut self, keep: impl Fn(K) -> bool) {
        let (mut passed, mut kept) = (0, 0);
        for (position, ..) in &mut self.notices {
            kept += self.hooks[passed..*position].iter().filter(|&&(key, _)| keep(key)).count();
            passed = std::mem::replace(position, kept);
        }
        self.hooks.retain(|&(key, _)| keep(key));
        self.notices.retain(|&(_, key, _)| keep(key));
    }

    /// Starts a batch of one object's events. Its completions will come out ahead of its hooks.
    #[inline]
    pub fn batch(&mut self, key: K) -> Batch<'_, K> {
        Batch { start: self.hooks.len(), queue: self, key }
    }

    /// Empties the queue into `deliver`, batch by batch, and keeps its memory for the next frame.
    pub fn drain(&mut self, mut deliver: impl FnMut(K, &Event)) {
        let mut notices = self.notices.drain(..).peekable();
        for (index, (key, hook)) in self.hooks.drain(..).enumerate() {
            while let Some((_, key, notice)) = notices.next_if(|&(position, ..)| position <= index)
            {
                deliver(key, &notice);
            }
            deliver(key, &Event::Hook(hook));
        }
        notices.for_each(|(_, key, notice)| deliver(key, &notice));
    }
}

/// Takes one object's events into a [`HookQueue`].
#[derive(Debug)]
pub struct Batch<'a, K> {
    queue: &'a mut HookQueue<K>,
    key: K,
    start: usize,
}

impl<K: Copy> EventSink for Batch<'_, K> {
    #[inline]
    fn hook(&mut self, hook: &Hook) {
        self.queue.hooks.push((self.key, *hook));
    }

    fn motion_done(&mut self, done: MotionDone) {
        self.queue.notices.push((self.start, self.key, Event::MotionDone(done)));
    }

    fn limit_met(&mut self, limit: Limit) {
        self.queue.notices.push((self.start, self.key, Event::LimitMet(limit)));
    }
}
