//! Which files belong to a pack, and how many and how large they may be.

use crate::files::{self, has_extension};
use crate::{Error, FileKind, Platform, Result, limits, msg};
use std::{collections::BTreeMap, path::Path};

/// A pack's two folders, and the extension of the files in each.
const FOLDERS: [(&str, &str); 2] = [("content", "toml"), ("rules", "rhai")];

/// Files' texts by their paths.
pub type Texts = BTreeMap<String, String>;

pub fn is_pack_file(path: &str) -> bool {
    let parts: Vec<&str> = path.split('/').collect();
    parts.len() >= 3
        && parts.iter().all(|part| !part.is_empty() && !part.starts_with('.'))
        && FOLDERS.iter().any(|(folder, extension)| parts[0] == *folder && path.ends_with(&format!(".{extension}")))
}

pub fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn is_over_limits(texts: &Texts) -> bool {
    texts.len() > limits::PACK_FILES || texts.values().map(String::len).sum::<usize>() as u64 > limits::PACK_BYTES
}

/// Adds a file that was given as text, unless a folder would pass over it. The limits on one pack hold for all such files together.
pub fn add_given(texts: &mut Texts, path: &str, bytes: &[u8]) -> Result<()> {
    let (most_files, most_size) = (limits::PACK_FILES, limits::PACK_BYTES >> 20);
    Err(Error::input(if !is_pack_file(path) {
        msg!(
            "a pack's files are content/PACK/NAME.toml and rules/PACK/NAME.rhai",
            "los archivos de un paquete son content/PAQUETE/NOMBRE.toml y rules/PAQUETE/NOMBRE.rhai"
        )
    } else if path.split('/').skip(2).any(|name| files::is_litter(name.as_ref())) {
        return Ok(());
    } else if bytes.len() as u64 > limits::PACK_FILE_BYTES {
        msg!("this is over the limit of {} MB", "esto supera el límite de {} MB", limits::PACK_FILE_BYTES >> 20)
    } else if texts.insert(path.to_owned(), files::decode(bytes)?).is_some() {
        msg!("this file is given twice", "este archivo aparece dos veces")
    } else if is_over_limits(texts) {
        msg!(
            "the files are over the limit of {most_files} files or {most_size} MB",
            "los archivos superan el límite de {most_files} archivos o {most_size} MB"
        )
    } else {
        return Ok(());
    }))
}

/// The files that a pack has under `dir`. One that was surely meant to count, and would not, is an error.
pub fn read(platform: &'static dyn Platform, dir: &Path, id: &str) -> Result<Texts> {
    let (mut texts, most_files, most_size) = (Texts::new(), limits::PACK_FILES, limits::PACK_BYTES >> 20);
    for (top, extension) in FOLDERS.into_iter().filter(|(top, _)| platform.is_folder(&dir.join(top).join(id))) {
        platform.walk(&dir.join(top).join(id), &mut |path, kind| {
            let inside = slashed(path.strip_prefix(dir).unwrap_or(path));
            let home = FOLDERS.iter().find(|(_, extension)| has_extension(path, extension));
            let problem = match home {
                Some((home, _)) if *home != top => msg!(
                    "{inside} would be ignored: such files belong under {home}/",
                    "{inside} se pasaría por alto: esos archivos van en {home}/"
                ),
                Some(_) if kind != FileKind::File => msg!(
                    "{inside} is a link or a device; a pack holds only ordinary files",
                    "{inside} es un enlace o un dispositivo; un paquete solo lleva archivos normales"
                ),
                Some(_) => {
                    let stem = &inside[..inside.len() - extension.len()];
                    texts.insert(format!("{stem}{extension}"), platform.read_text(path, limits::PACK_FILE_BYTES)?);
                    if !is_over_limits(&texts) {
                        return Ok(());
                    }
                    msg!(
                        "{top}/{id} is over the limit of {most_files} files or {most_size} MB",
                        "{top}/{id} supera el límite de {most_files} archivos o {most_size} MB"
                    )
                }
                None if has_extension(path, "txt") && has_extension(&path.with_extension(""), extension) => msg!(
                    "{inside} would be ignored: remove the `.txt` from its name",
                    "{inside} se pasaría por alto: quítale el `.txt` del nombre"
                ),
                None => return Ok(()),
            };
            Err(Error::input(problem))
        })?;
    }
    Ok(texts)
}
