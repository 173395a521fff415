//! Loads packs, and keeps the latest few so that the same files are compiled once.

use engine::script::Rules;
use pack::{ErrorKind, Library, Override, Result, Sources};
use std::{cell::RefCell, rc::Rc, sync::Arc};

const KEPT: usize = 3;

pub struct PackCache {
    pub library: Library,
    /// In a frozen cache, the packs that have been read.
    read: Option<RefCell<Vec<Arc<Sources>>>>,
    /// The most recently used is last.
    loaded: RefCell<Vec<Rc<Rules>>>,
}

impl PackCache {
    pub fn new(library: Library) -> Rc<PackCache> {
        Rc::new(PackCache { library, read: None, loaded: RefCell::default() })
    }

    /// A cache that does not look for edits, for a run of many short games.
    pub fn frozen(library: Library) -> Rc<PackCache> {
        Rc::new(PackCache { library, read: Some(RefCell::default()), loaded: RefCell::default() })
    }

    /// A frozen copy in which one pack has these files, whatever is on disk by now.
    pub fn holding(&self, sources: Arc<Sources>) -> Rc<PackCache> {
        let (library, loaded) = (self.library.clone(), self.loaded.clone());
        Rc::new(PackCache { library, read: Some(RefCell::new(vec![sources])), loaded })
    }

    /// A pack's files as they are now.
    pub fn read(&self, pack: &str) -> Result<Arc<Sources>> {
        if let Some(read) = &self.read {
            // A pack that is held need not be on disk any more.
            let (id, mut read) = (self.library.find(pack).unwrap_or_else(|_| pack.to_owned()), read.borrow_mut());
            let known = read.iter().find(|sources| sources.id() == id).cloned();
            return known.map_or_else(|| self.library.read(&id).inspect(|fresh| read.push(fresh.clone())), Ok);
        }
        let (fresh, loaded) = (self.library.read(pack)?, self.loaded.borrow());
        Ok(loaded.iter().find(|rules| rules.sources == fresh).map_or(fresh, |rules| rules.sources.clone()))
    }

    /// A pack's rules as they are now.
    pub fn load(&self, pack: &str) -> Result<Rc<Rules>> {
        self.rules(&self.read(pack)?, &[])
    }

    pub fn rules(&self, sources: &Arc<Sources>, overrides: &[Override]) -> Result<Rc<Rules>> {
        let is_wanted = |rules: &Rc<Rules>| Arc::ptr_eq(&rules.sources, sources) && rules.overrides == overrides;
        let found = self.loaded.borrow().iter().position(is_wanted);
        let rules = match found {
            Some(at) => self.loaded.borrow_mut().remove(at),
            None => Rules::load(self.library.platform, sources.clone(), overrides).map_err(|error| {
                // If the pack loads without the overrides, the error is in what the user typed.
                let is_typed = !overrides.is_empty() && self.rules(sources, &[]).is_ok();
                if is_typed { error.with_kind(ErrorKind::Input) } else { error }
            })?,
        };
        let mut loaded = self.loaded.borrow_mut();
        if loaded.len() == KEPT {
            loaded.remove(0);
        }
        loaded.push(rules.clone());
        Ok(rules)
    }
}
