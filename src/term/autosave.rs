//! Keeps a front end's game on disk, for `--resume`.

use crate::base::{Error, Result, files, msg};
use crate::play::Session;
use std::path::{Path, PathBuf};

/// The folder for autosaves, under `--dir`.
pub const FOLDER: &str = ".moonrule";

pub struct Autosave {
    pub path: PathBuf,
}

impl Autosave {
    pub fn new(dir: &Path, front_end: &str) -> Autosave {
        Autosave { path: dir.join(FOLDER).join(format!("{front_end}.save")) }
    }

    pub fn save(&self, session: &Session) -> Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder).map_err(|cause| files::cannot_write(&self.path, &cause))?;
        session.save(&self.path)
    }

    pub fn resume(&self, session: &mut Session) -> Result<()> {
        if !self.path.exists() {
            let path = self.path.display();
            return Err(Error::input(msg!(
                "there is no game to resume: {path} was not found.",
                "no hay partida que reanudar: no se encontró {path}."
            )));
        }
        session.load(&self.path)
    }
}
