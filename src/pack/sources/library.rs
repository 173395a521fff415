//! Where packs come from: a folder on disk or text in memory, laid over those built into the program.

use super::folder::{self, Texts, slashed};
use super::{COMMON, Layer};
use crate::files::{self, has_extension};
use crate::{Error, ErrorKind, Lang, Platform, Result, SourceFile, Text, limits, msg, spelling};
use std::path::{Path, PathBuf};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone)]
pub struct Library {
    pub platform: &'static dyn Platform,
    /// The packs that lists show after the others.
    pub listed_last: &'static [&'static str],
    /// Files by their paths, such as `content/PACK/pack.toml`.
    built_in: Arc<BTreeMap<String, &'static [u8]>>,
    dir: Option<PathBuf>,
    texts: Texts,
}

impl Library {
    /// A library of built-in packs, whose files have the paths that they would have in a folder.
    pub fn new(platform: &'static dyn Platform, files: impl IntoIterator<Item = (PathBuf, &'static [u8])>) -> Library {
        let files = files.into_iter().map(|(path, bytes)| (slashed(&path), bytes));
        let built_in = Arc::new(files.filter(|(path, _)| folder::is_pack_file(path)).collect());
        Library { platform, listed_last: &[], built_in, dir: None, texts: Texts::new() }
    }

    /// The built-in packs alone.
    pub fn built_in(&self) -> Library {
        Library { dir: None, texts: Texts::new(), ..self.clone() }
    }

    /// The built-in packs, and over them those in a folder.
    pub fn with_dir(&self, dir: impl Into<PathBuf>) -> Library {
        Library { dir: Some(dir.into()), ..self.built_in() }
    }

    /// The built-in packs, and over them files with the paths that they would have in a folder.
    pub fn with_texts(&self, given: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Result<Library> {
        let mut texts = Texts::new();
        for (path, bytes) in given {
            folder::add_given(&mut texts, path.as_ref(), bytes.as_ref()).map_err(|error| error.at(path.as_ref()))?;
        }
        Ok(Library { texts, ..self.built_in() })
    }

    /// Where a file of the packs' folder is, such as `content/PACK/pack.toml`.
    pub fn path(&self, inside: &str) -> PathBuf {
        self.dir.clone().unwrap_or_default().join(inside)
    }

    /// The names of the folders on disk under `content/` or `rules/`, sorted.
    pub fn folders_in(&self, top: &str) -> Vec<String> {
        let Some(top) = self.dir.as_ref().map(|dir| dir.join(top)) else { return Vec::new() };
        let names = self.platform.list(&top).unwrap_or_default().into_iter().map(|(name, _)| name);
        let folders = names.filter(|name| self.platform.is_folder(&top.join(name)));
        let mut names: Vec<String> = folders.map(|name| name.to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }

    /// Every pack's id, in the order that lists show them.
    pub fn ids(&self) -> Vec<String> {
        let paths = self.built_in.keys().chain(self.texts.keys());
        let held = paths.filter_map(|path| path.strip_prefix("content/")?.strip_suffix("/pack.toml"));
        let mut ids = self.folders_in("content");
        ids.retain(|id| self.platform.is_file(&self.path(&top_file(id))));
        ids.extend(held.filter(|id| !id.contains('/')).map(str::to_owned));
        ids.sort_by_cached_key(|id| (self.listed_last.contains(&id.as_str()), id.clone()));
        ids.dedup();
        ids
    }

    /// The `name` in a pack's `pack.toml`, or else its id. Nothing else of the pack is read.
    pub fn name(&self, id: &str) -> Text {
        let path = top_file(id);
        let on_disk = || self.platform.read_text(&self.dir.as_ref()?.join(&path), limits::PACK_FILE_BYTES).ok();
        let built_in = || files::decode(self.built_in.get(&path)?).ok();
        let text = self.texts.get(&path).cloned().or_else(on_disk).or_else(built_in);
        let top: toml::Table = text.and_then(|text| text.parse().ok()).unwrap_or_default();
        let name = |lang: Lang| {
            let name = top.get("name")?;
            name.as_str().or_else(|| name.get(lang.code())?.as_str()).map(str::to_owned)
        };
        let keys = top.get("name").and_then(toml::Value::as_table).into_iter().flat_map(toml::Table::keys);
        let others = keys.filter_map(|key| Lang::with_code(key)).filter(|lang| !Lang::OWN.contains(lang));
        let name = Text::each_with(others, |lang| name(lang).unwrap_or_default());
        if name.is_empty() { id.into() } else { name }
    }

    /// The id of the pack that someone typed.
    pub fn find(&self, typed: &str) -> Result<String> {
        let ids = self.ids();
        let exact = ids.iter().find(|id| *id == typed);
        let found = exact.or_else(|| ids.iter().find(|id| spelling::fold(id) == spelling::fold(typed)));
        found.cloned().ok_or_else(|| Error::input(self.no_such_pack(typed, &ids)))
    }

    fn no_such_pack(&self, typed: &str, ids: &[String]) -> Text {
        if has_extension(Path::new(typed), "play") {
            return msg!(
                "{typed} is a scenario, not a pack. Use `moonrule test {typed}` or `moonrule replay {typed}`.",
                "{typed} es un escenario, no un paquete. Usa `moonrule probar {typed}` o `moonrule repetir {typed}`."
            );
        }
        if let Some(id) = Path::new(typed).iter().rev().find_map(|part| ids.iter().find(|id| part == id.as_str())) {
            return msg!(
                "a pack goes by its name, not its path: write `{id}`.",
                "un paquete se indica por su nombre, no por su ruta: escribe `{id}`."
            );
        }
        let missing = msg!(
            "there is no pack `{typed}`: none is built in, and content/{typed}/pack.toml was not found.",
            "no existe el paquete `{typed}`: no viene incluido y no se encontró content/{typed}/pack.toml.",
        );
        let elsewhere = self.folder_above_with(typed).map(|top| {
            msg!("It is in {0}: run this from there.", "Está en {0}: ejecuta la orden desde allí.", top.display())
        });
        missing.then(elsewhere.unwrap_or_else(|| spelling::hint(typed, ids)))
    }

    /// For someone who has gone into a pack's own folders, the one that holds `content/`.
    fn folder_above_with(&self, id: &str) -> Option<PathBuf> {
        let here = self.platform.current_folder()?.join(self.dir.as_ref()?);
        let is_an_id = id == spelling::fold(id) && !id.contains(['/', '\\']);
        let holds = |top: &&Path| is_an_id && self.platform.is_file(&top.join(top_file(id)));
        here.ancestors().skip(1).find(holds).map(Path::to_owned)
    }

    pub(super) fn has_built_in(&self, path: &str) -> bool {
        self.built_in.contains_key(path)
    }

    /// One pack's own files. A file of the user's takes the place of the built-in one with the same path.
    pub fn layer(&self, id: &str) -> Result<Layer> {
        let mut texts = match &self.dir {
            Some(dir) => folder::read(self.platform, dir, id).map_err(|error| error.with_kind(ErrorKind::Pack))?,
            None => Texts::new(),
        };
        let is_own = |path: &String| path.split('/').nth(1) == Some(id);
        texts.extend(self.texts.iter().filter(|(path, _)| is_own(path)).map(|(path, it)| (path.clone(), it.clone())));
        if id == COMMON && texts.contains_key(&top_file(id)) {
            let problem = msg!(
                "`{id}` holds what every pack shares, so no pack can be called that. Rename this pack's folders.",
                "`{id}` guarda lo que comparten todos los paquetes, así que ninguno puede llamarse así. Cambia el \
                 nombre de las carpetas de este."
            );
            return Err(Error::new(ErrorKind::Pack, problem).at(top_file(id)));
        }
        for (path, bytes) in self.built_in.iter().filter(|(path, _)| is_own(path)) {
            texts.entry(path.clone()).or_insert(files::decode(bytes)?);
        }
        let files = texts.into_iter().map(|(path, text)| Arc::new(SourceFile { path, text })).collect();
        Ok(Layer { id: id.to_owned(), files })
    }
}

fn top_file(id: &str) -> String {
    format!("content/{id}/pack.toml")
}
