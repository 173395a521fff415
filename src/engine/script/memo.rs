//! Remembers what strings parsed to, since scripts pass the same few again and again.

use pack::Problem;
use pack::state::Str;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// With this many strings, a memo starts afresh.
const MOST: usize = 10_000;
/// A longer string is parsed every time.
const LONGEST: usize = 1_000;
const ADDRESSES: usize = 1021;

pub struct Memo<T> {
    by_text: RefCell<FxHashMap<Str, T>>,
    /// A cache keyed by the string's address, so that a literal need not be hashed. It holds the string, so that the
    /// address cannot be reused.
    by_address: RefCell<Vec<Option<(Str, T)>>>,
}

impl<T: Clone> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo { by_text: RefCell::default(), by_address: RefCell::new(vec![None; ADDRESSES]) }
    }
}

impl<T: Clone> Memo<T> {
    #[inline]
    pub fn get(&self, text: &Str, parse: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
        let place = std::ptr::from_ref::<rhai::Identifier>(text.as_ref()).addr() % ADDRESSES;
        if let Some((_, found)) = self.by_address.borrow()[place].as_ref().filter(|(held, _)| held.ptr_eq(text)) {
            return Ok(found.clone());
        }
        let parsed = self.get_by_text(text, parse)?;
        if text.len() <= LONGEST {
            self.by_address.borrow_mut()[place] = Some((text.clone(), parsed.clone()));
        }
        Ok(parsed)
    }

    #[inline(never)]
    pub fn get_by_text(&self, text: &str, parse: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
        if let Some(found) = self.by_text.borrow().get(text) {
            return Ok(found.clone());
        }
        let (parsed, mut known) = (parse()?, self.by_text.borrow_mut());
        if known.len() >= MOST {
            known.clear();
        }
        if text.len() <= LONGEST {
            known.insert(text.into(), parsed.clone());
        }
        Ok(parsed)
    }
}
