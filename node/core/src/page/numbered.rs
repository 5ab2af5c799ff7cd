//! A bounded collection that the page refers to by number.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// No number is given twice, so a stale tab cannot reach something newer.
pub(super) struct Numbered<T> {
    limit: usize,
    inner: Mutex<Inner<T>>,
}

struct Inner<T> {
    last: u32,
    items: BTreeMap<u32, Arc<T>>,
}

impl<T> Numbered<T> {
    /// Its first number follows `last`.
    pub(super) fn after(last: u32, limit: usize) -> Numbered<T> {
        Numbered { limit, inner: Mutex::new(Inner { last, items: BTreeMap::new() }) }
    }

    /// At the limit, the oldest spare item makes room; `None` if there is none.
    pub(super) fn add(&self, item: Arc<T>, is_spare: impl Fn(&T) -> bool) -> Option<u32> {
        let Inner { last, items } = &mut *self.lock();
        if items.len() >= self.limit {
            let (&oldest, _) = items.iter().find(|(_, item)| is_spare(item))?;
            items.remove(&oldest);
        }
        *last += 1;
        items.insert(*last, item);
        Some(*last)
    }

    /// Gives an item a number from an earlier run, unless another has it.
    pub(super) fn restore(&self, id: u32, item: Arc<T>) -> bool {
        Arc::ptr_eq(self.lock().items.entry(id).or_insert_with(|| item.clone()), &item)
    }

    pub(super) fn get(&self, id: u32) -> Option<Arc<T>> {
        self.lock().items.get(&id).cloned()
    }

    pub(super) fn remove(&self, id: u32) -> Option<Arc<T>> {
        self.lock().items.remove(&id)
    }

    /// Oldest first.
    pub(super) fn all(&self) -> Vec<(u32, Arc<T>)> {
        self.lock().items.clone().into_iter().collect()
    }

    fn lock(&self) -> MutexGuard<'_, Inner<T>> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_spare_item_makes_room_and_its_number_is_not_reused() {
        let numbered = Numbered::after(0, 2);
        let add = |item: &'static str| numbered.add(Arc::new(item), |item| *item == "spare");
        assert_eq!([add("busy"), add("spare"), add("busy")], [Some(1), Some(2), Some(3)]);
        assert_eq!(numbered.get(2), None);
        assert_eq!(add("one too many"), None);
        assert_eq!(numbered.all().len(), 2);
    }
}
