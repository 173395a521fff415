//! The size of a script's value, as the limits count it.

use super::convert::{Val, is_handle};
use super::counts::Counts;
use pack::limits;
use rhai::Dynamic;
use std::ops::{Range, RangeInclusive};

/// What a value holds, at every depth. The counts are never below Rhai's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub array_items: usize,
    pub map_items: usize,
    /// Of strings, and of the keys of maps.
    pub bytes: usize,
    /// Whether it holds anything that the fast path leaves to Rhai, such as a closure or a decimal number.
    pub is_unusual: bool,
}

impl Size {
    pub fn of(value: &Dynamic) -> Size {
        let mut size = Size::default();
        size.add(value);
        size
    }

    pub fn add(&mut self, value: &Dynamic) {
        self.is_unusual |= value.is_shared() || value.tag() != 0;
        if value.is_int() || value.is_bool() || value.is_unit() {
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.bytes += text.len();
        } else if let Ok(items) = value.as_array_ref() {
            self.array_items += items.len();
            items.iter().for_each(|item| self.add(item));
        } else if let Ok(map) = value.as_map_ref() {
            self.map_items += map.len();
            for (key, item) in map.iter() {
                self.bytes += key.len();
                self.add(item);
            }
        } else if !is_handle(value) {
            self.array_items += value.as_blob_ref().map_or(0, |blob| blob.len() + 1);
            self.is_unusual |= !(value.is::<Range<i64>>() || value.is::<RangeInclusive<i64>>() || value.is::<Counts>());
        }
    }

    #[inline]
    pub fn add_val(&mut self, value: &Val) {
        match value {
            Val::Str(text) => self.bytes += text.len(),
            Val::Other(other) => self.add(other),
            _ => {}
        }
    }

    /// About how many steps it takes to walk the value.
    pub fn items(&self) -> usize {
        self.array_items + self.map_items + self.bytes / 64
    }

    pub fn is_within_limits(&self) -> bool {
        self.array_items.max(self.map_items) <= limits::COLLECTION_ITEMS && self.bytes <= limits::STRING_BYTES
    }
}
