//! Shared values for the state that the other crates copy at each checkpoint and rewind.
//!
//! Most of an object's state is the same as in the copy that it overwrites. These types notice that
//! from their addresses, and so neither read the value nor touch its atomic count.

use std::ops::Deref;
use std::sync::Arc;

/// An `Arc` whose `clone_from` does nothing if it already holds that value.
#[derive(Debug)]
pub struct Shared<T>(pub Arc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.0, &source.0) {
            *self = source.clone();
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = Arc<T>;

    #[inline]
    fn deref(&self) -> &Arc<T> {
        &self.0
    }
}

/// A list that its clones share until one of them changes it.
#[derive(Debug)]
pub struct SharedList<T>(Arc<[T]>);

impl<T: Copy> SharedList<T> {
    /// The items, to change. They are copied first if a clone shares them.
    #[inline]
    pub fn edit(&mut self) -> &mut [T] {
        Arc::make_mut(&mut self.0)
    }

    /// Cuts it to `len` items, or fills it up with `filler`.
    pub fn resize(&mut self, len: usize, filler: T) {
        *self = (0..len).map(|index| self.get(index).copied().unwrap_or(filler)).collect();
    }
}

impl<T: Copy> Clone for SharedList<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// A list that has its own memory copies into it and doesn't share again, so that a list which
    /// keeps changing allocates only once.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if Arc::ptr_eq(&self.0, &source.0) {
            return;
        }
        match Arc::get_mut(&mut self.0) {
            Some(own) if own.len() == source.len() => own.copy_from_slice(source),
            _ => *self = source.clone(),
        }
    }
}

impl<T> Deref for SharedList<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> FromIterator<T> for SharedList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn a_copy_keeps_its_items_when_the_original_changes(
        #[values(0, 3, 5)] earlier_len: usize,
        #[values(false, true)] earlier_is_shared: bool,
    ) {
        let mut list = SharedList::from_iter([1, 2, 3]);
        let mut copy = SharedList::from_iter(vec![9; earlier_len]);
        let other = earlier_is_shared.then(|| copy.clone());
        copy.clone_from(&list);
        list.edit()[0] = 7;
        assert_eq!((&*list, &*copy), (&[7, 2, 3][..], &[1, 2, 3][..]));
        assert!(other.is_none_or(|other| *other == *vec![9; earlier_len]));
    }

    #[test]
    fn a_list_that_keeps_changing_stays_in_its_own_memory() {
        let mut list = SharedList::from_iter([1, 2, 3]);
        let mut copy = list.clone();
        list.edit()[0] = 7;
        let addresses = (list.as_ptr(), copy.as_ptr());
        copy.clone_from(&list);
        list.edit()[0] = 8;
        assert_eq!((list.as_ptr(), copy.as_ptr()), addresses);
    }
}
