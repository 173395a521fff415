//! Where packs come from: a folder on disk or text in memory, laid over those built into the binary.

use super::{Layer, Sources, ancestry, naming, private};
use crate::base::{Error, ErrorKind, Faults, Lang, Result, SourceFile, Text, files, limits, msg, spelling};
use include_dir::{Dir, DirEntry, include_dir};
use std::{collections::BTreeMap, path::Path, path::PathBuf, sync::Arc};

static CONTENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");
static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// A pack's two folders, and the extension of the files in each.
const FOLDERS: [(&str, &Dir, &str); 2] = [("content", &CONTENT, "toml"), ("rules", &RULES, "rhai")];

/// The key that marks a built-in pack whose id was free in the first release. Such a pack is listed last, so that menus
/// keep their numbers. A user's pack of the same id, which lacks the key, gets none of its files.
pub const ADDED_LATER: &str = "added-later";

/// The `pack.toml` of a built-in pack.
fn built_in_top(id: &str) -> Option<&'static str> {
    CONTENT.get_file(format!("{id}/pack.toml"))?.contents_utf8()
}

fn is_added_later(top: &str) -> bool {
    top.lines().any(|line| line.starts_with(ADDED_LATER))
}

#[derive(Clone, Debug, Default)]
pub struct Library {
    dir: Option<PathBuf>,
    /// Files that were given as text, by their paths.
    texts: BTreeMap<String, String>,
}

impl Library {
    /// Only the packs built into the binary.
    pub fn built_in() -> Library {
        Library::default()
    }

    pub fn in_dir(dir: impl Into<PathBuf>) -> Library {
        Library { dir: Some(dir.into()), ..Library::default() }
    }

    /// Files with the paths that they would have in a folder. The limits on one pack hold for all of them together.
    pub fn in_memory(given: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Result<Library> {
        let (mut texts, mut bytes) = (BTreeMap::new(), 0);
        for (path, text) in given {
            let (path, text) = (path.as_ref(), text.as_ref());
            let parts: Vec<&str> = path.split('/').collect();
            let is_its_folder =
                |(folder, _, end): &(&str, _, &str)| parts[0] == *folder && path.ends_with(&format!(".{end}"));
            bytes += text.len() as u64;
            let problem = if parts.len() < 3
                || parts.iter().any(|part| part.is_empty() || part.starts_with('.'))
                || !FOLDERS.iter().any(is_its_folder)
            {
                msg!(
                    "a pack's files are content/PACK/NAME.toml and rules/PACK/NAME.rhai",
                    "los archivos de un paquete son content/PAQUETE/NOMBRE.toml y rules/PAQUETE/NOMBRE.rhai"
                )
            } else if text.len() as u64 > limits::PACK_FILE_BYTES {
                msg!("this is over the limit of {} MB", "esto supera el límite de {} MB", limits::PACK_FILE_BYTES >> 20)
            } else if texts.len() == limits::PACK_FILES || bytes > limits::PACK_BYTES {
                msg!(
                    "the files are over the limit of {} files or {} MB",
                    "los archivos superan el límite de {} archivos o {} MB",
                    limits::PACK_FILES,
                    limits::PACK_BYTES >> 20
                )
            } else if texts.insert(path.to_owned(), files::decode(text).map_err(|error| error.at(path))?).is_some() {
                msg!("this file is given twice", "este archivo aparece dos veces")
            } else {
                continue;
            };
            return Err(Error::input(problem).at(path));
        }
        Ok(Library { dir: None, texts })
    }

    pub fn dir(&self) -> Option<&Path> {
        self.dir.as_deref()
    }

    /// Every pack's id, sorted, with those that were [added later](ADDED_LATER) last.
    pub fn ids(&self) -> Vec<String> {
        let mut ids: Vec<String> = CONTENT.dirs().map(|dir| dir.path().display().to_string()).collect();
        ids.retain(|id| built_in_top(id).is_some());
        let on_disk = self.dir.iter().flat_map(|dir| dir.join("content").read_dir()).flatten().flatten();
        let packs = on_disk.filter(|entry| entry.path().join("pack.toml").is_file());
        ids.extend(packs.filter_map(|entry| entry.file_name().into_string().ok()));
        let given = self.texts.keys().filter_map(|path| path.strip_prefix("content/")?.strip_suffix("/pack.toml"));
        ids.extend(given.filter(|id| !id.contains('/')).map(str::to_owned));
        ids.sort_by_cached_key(|id| (built_in_top(id).is_some_and(is_added_later), id.clone()));
        ids.dedup();
        ids
    }

    /// The `name` in a pack's `pack.toml`, or else its id. Nothing else of the pack is read.
    pub fn name(&self, id: &str) -> Text {
        let path = format!("content/{id}/pack.toml");
        let on_disk = || files::read(&self.dir.as_ref()?.join(&path), limits::PACK_FILE_BYTES).ok();
        let text = self.texts.get(&path).cloned().or_else(on_disk).or_else(|| built_in_top(id).map(Into::into));
        let top: toml::Table = text.and_then(|text| text.parse().ok()).unwrap_or_default();
        let name = |lang: Lang| {
            let name = top.get("name")?;
            name.as_str().or_else(|| name.get(lang.code())?.as_str()).map(str::to_owned)
        };
        let keys = top.get("name").and_then(toml::Value::as_table).into_iter().flat_map(toml::Table::keys);
        let others = keys.filter_map(|key| Lang::with_code(key)).filter(|lang| !Lang::OWN.contains(lang));
        Some(Text::each_with(others, |lang| name(lang).unwrap_or_default()))
            .filter(|name| !name.is_empty())
            .unwrap_or(id.into())
    }

    /// The id of the pack that someone typed.
    pub fn find(&self, typed: &str) -> Result<String> {
        let ids = self.ids();
        let exact = ids.iter().find(|id| *id == typed);
        let found = exact.or_else(|| ids.iter().find(|id| spelling::fold(id) == spelling::fold(typed)));
        found.cloned().ok_or_else(|| {
            if has_extension(Path::new(typed), "play") {
                return Error::input(msg!(
                    "{typed} is a scenario, not a pack. Use `moonrule test {typed}` or `moonrule replay {typed}`.",
                    "{typed} es un escenario, no un paquete. Usa `moonrule probar {typed}` o `moonrule repetir {typed}`."
                ));
            }
            if let Some(id) = Path::new(typed).iter().rev().find_map(|part| ids.iter().find(|id| part == id.as_str())) {
                return Error::input(msg!(
                    "a pack goes by its name, not its path: write `{id}`.",
                    "un paquete se indica por su nombre, no por su ruta: escribe `{id}`."
                ));
            }
            let missing = msg!(
                "there is no pack `{typed}`: none is built in, and content/{typed}/pack.toml was not found.",
                "no existe el paquete `{typed}`: no viene incluido y no se encontró content/{typed}/pack.toml.",
            );
            let elsewhere = self.folder_above_with(typed).map(|top| {
                msg!("It is in {0}: run this from there.", "Está en {0}: ejecuta la orden desde allí.", top.display())
            });
            Error::input(missing.then(elsewhere.unwrap_or_else(|| spelling::hint(typed, &ids))))
        })
    }

    /// The pack that `extends` names, by its id or its name. A pack in `chain` may well have its base's name.
    fn find_base(&self, typed: &str, chain: &[String]) -> Result<String, Text> {
        self.find(typed).or_else(|unknown| {
            let is_called = |name: Text| name.all().any(|it| spelling::fold(it) == spelling::fold(typed));
            let called = self.ids().into_iter().filter(|id| !chain.contains(id) && is_called(self.name(id)));
            naming::only(typed, called)?.ok_or_else(|| unknown.into())
        })
    }

    /// For someone who has gone into a pack's own folders, the one that holds `content/`.
    fn folder_above_with(&self, id: &str) -> Option<PathBuf> {
        let here = std::path::absolute(self.dir.as_ref()?).ok()?;
        let holds = |top: &&Path| top.join("content").join(id).join("pack.toml").is_file();
        here.ancestors()
            .skip(1)
            .find(holds)
            .filter(|_| id == spelling::fold(id) && !id.contains(['/', '\\']))
            .map(Path::to_owned)
    }

    /// Reads a pack and all those that it extends.
    pub fn read(&self, typed: &str) -> Result<Arc<Sources>> {
        let faults = Faults::default();
        self.read_chain(typed, &faults)?.ok_or_else(|| faults.into_error())
    }

    /// As [`Library::read`], but a wrong `extends` is a fault, and gives nothing.
    pub fn read_chain(&self, typed: &str, faults: &Faults) -> Result<Option<Arc<Sources>>> {
        let mut layers = Vec::new();
        let is_whole = self.add_with_bases(&mut vec![self.find(typed)?], &mut layers, faults)?;
        // A pack that builds on a newer one knows today's names, and means ours when it uses them.
        let is_newer = |layer: &Layer| layer.toml().any(|toml| toml.stem == "pack" && is_added_later(&toml.file.text));
        if !layers.iter().any(is_newer) {
            private::give_way(&mut layers);
        }
        Ok(is_whole.then(|| Arc::new(Sources { layers })))
    }

    /// Adds the last pack of a chain of `extends`, after any of its bases that are not there yet. False after a fault.
    fn add_with_bases(&self, chain: &mut Vec<String>, layers: &mut Vec<Layer>, faults: &Faults) -> Result<bool> {
        let layer = self.layer(chain.last().map_or("", String::as_str))?;
        for (base, place) in ancestry::extends(&layer) {
            let (earlier, path) = (layers.len(), chain.join(" -> "));
            let problem = match self.find_base(&base, chain) {
                Err(problem) => problem,
                Ok(base) if chain.contains(&base) => {
                    msg!(
                        "these packs extend each other in a cycle: {path} -> {base}",
                        "estos paquetes se extienden unos a otros en círculo: {path} -> {base}"
                    )
                }
                Ok(base) if layers.iter().any(|layer| layer.id == base) => continue,
                Ok(_) if earlier + chain.len() == limits::PACK_DEPTH => {
                    msg!(
                        "a chain of `extends` is over the limit of {} packs: {path}",
                        "una cadena de `extends` supera el límite de {} paquetes: {path}",
                        limits::PACK_DEPTH
                    )
                }
                Ok(base) => {
                    chain.push(base);
                    if !self.add_with_bases(chain, layers, faults)? {
                        return Ok(false);
                    }
                    chain.pop();
                    let other_game = layers[earlier.max(1)..].iter().find(|it| ancestry::extends(it).is_empty());
                    let Some(Layer { id, .. }) = other_game else { continue };
                    msg!(
                        "`{id}` and `{}` are different games. Only packs with a common base combine",
                        "`{id}` y `{}` son juegos distintos. Solo se combinan paquetes con una base común",
                        layers[0].id
                    )
                }
            };
            faults.error(&place, problem);
            return Ok(false);
        }
        layers.push(layer);
        Ok(true)
    }

    /// One pack's own files.
    pub fn layer(&self, id: &str) -> Result<Layer> {
        let mut texts = BTreeMap::new();
        for ((folder, _, extension), dir) in FOLDERS.iter().zip(self.dir.iter().cycle()) {
            read_folder(dir, &Path::new(folder).join(id), extension, &mut texts)
                .map_err(|error| error.with_kind(ErrorKind::Pack))?;
        }
        let given = self.texts.iter().filter(|(path, _)| path.split('/').nth(1) == Some(id));
        texts.extend(given.map(|(path, text)| (path.clone(), text.clone())));

        let is_namesake = texts.get(&format!("content/{id}/pack.toml")).is_some_and(|own| !is_added_later(own));
        let is_built_in = built_in_top(id).is_some_and(|top| !(is_namesake && is_added_later(top)));
        for (folder, built_in, extension) in FOLDERS.iter().filter(|_| is_built_in) {
            let mut embedded: Vec<&DirEntry> = built_in.get_entry(id).into_iter().collect();
            while let Some(entry) = embedded.pop() {
                embedded.extend(entry.children());
                if let Some(file) = entry.as_file().filter(|file| has_extension(file.path(), extension)) {
                    let path = format!("{folder}/{}", slashed(file.path()));
                    let ours = SourceFile { path, text: files::decode(file.contents())? };
                    let path = texts.get(&ours.path).and_then(|theirs| private::path_beside(&ours, theirs));
                    texts.entry(path.unwrap_or(ours.path)).or_insert(ours.text);
                }
            }
        }
        let files = texts.into_iter().map(|(path, text)| Arc::new(SourceFile { path, text })).collect();
        Ok(Layer { id: id.to_owned(), files })
    }
}

fn read_folder(dir: &Path, folder: &Path, extension: &str, texts: &mut BTreeMap<String, String>) -> Result<()> {
    let root = dir.join(folder);
    if !root.is_dir() {
        return Ok(());
    }

    let mut bytes: usize = texts.values().map(String::len).sum();
    for entry in
        walkdir::WalkDir::new(&root).min_depth(1).into_iter().filter_entry(|entry| !files::is_litter(entry.file_name()))
    {
        let entry = entry.map_err(|cause| files::cannot_walk(&cause))?;
        let path = entry.path();
        let inside = slashed(path.strip_prefix(dir).unwrap_or(path));
        let as_text = has_extension(path, "txt") && has_extension(&path.with_extension(""), extension);
        if has_extension(path, extension) {
            if !entry.file_type().is_file() {
                return Err(Error::input(msg!(
                    "{inside} is a link or a device; a pack holds only ordinary files",
                    "{inside} es un enlace o un dispositivo; un paquete solo lleva archivos normales"
                )));
            }
            let stem = &inside[..inside.len() - extension.len()];
            let text = files::read(path, limits::PACK_FILE_BYTES)?;
            bytes += text.len();
            bytes -= texts.insert(format!("{stem}{extension}"), text).map_or(0, |replaced| replaced.len());
        } else if as_text {
            return Err(Error::input(msg!(
                "{inside} would be ignored: remove the `.txt` from its name",
                "{inside} se pasaría por alto: quítale el `.txt` del nombre"
            )));
        } else if let Some((home, ..)) = FOLDERS.iter().find(|(.., other)| has_extension(path, other)) {
            return Err(Error::input(msg!(
                "{inside} would be ignored: such files belong under {home}/",
                "{inside} se pasaría por alto: esos archivos van en {home}/"
            )));
        }
        if texts.len() > limits::PACK_FILES || bytes as u64 > limits::PACK_BYTES {
            let (count, size) = (limits::PACK_FILES, limits::PACK_BYTES >> 20);
            return Err(Error::input(msg!(
                "{} is over the limit of {count} files or {size} MB",
                "{} supera el límite de {count} archivos o {size} MB",
                slashed(folder)
            )));
        }
    }
    Ok(())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
impl Library {
    /// A folder with the pack `ours`, which adds a script to the first built-in pack.
    pub fn with_variant(rhai: &str) -> (tempfile::TempDir, Library) {
        let (folder, extends) = (tempfile::tempdir().unwrap(), format!("extends = {:?}", Library::built_in().ids()[0]));
        for (path, text) in [("content/ours/pack.toml", extends.as_str()), ("rules/ours/ours.rhai", rhai)] {
            std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(path), text).unwrap();
        }
        let library = Library::in_dir(folder.path());
        (folder, library)
    }
}
