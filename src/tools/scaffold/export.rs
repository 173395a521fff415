//! `export`: a built-in file copied out, where it takes the place of the one in the binary.

use super::NewFiles;
use crate::Output;
use pack::{Error, Lang, Library, PARTS_FOLDER, Result, SourceFile, join, msg, spelling};
use std::sync::Arc;

/// Copies out the files that the end of a path names. With no extension, that is an entry's TOML and its script.
pub fn export(library: &Library, pack: &str, file: &str, lang: Lang) -> Result<Output> {
    let built_in = library.built_in();
    let pack = library.find(pack)?;
    // A broken pack can still have its own files exported.
    let chain = library.read(&pack).map(|sources| sources.layers.iter().rev().map(|layer| layer.id.clone()).collect());
    let chain: Vec<String> = chain.unwrap_or_else(|_| vec![pack.clone()]);
    let layers = chain.iter().map(|id| built_in.layer(id)).collect::<Result<Vec<_>>>()?;

    let wanted = format!("/{}", file.replace('\\', "/").trim_start_matches("./").to_lowercase());
    let is_wanted = |file: &&Arc<SourceFile>| {
        [file.path.as_str(), without_extension(&file.path)].iter().any(|path| format!("/{path}").ends_with(&wanted))
    };
    let mut matches = layers.iter().map(|layer| (&layer.id, layer.files.iter().filter(is_wanted).collect::<Vec<_>>()));
    let Some((owner, mut found)) = matches.find(|(_, found)| !found.is_empty()) else {
        let names = layers.iter().flat_map(|layer| &layer.files).filter_map(|file| file.path.rsplit('/').next());
        let has_extension = file.contains('.');
        let names = names.map(|name| if has_extension { name } else { without_extension(name) });
        let hint = spelling::hint(wanted.rsplit('/').next().unwrap_or_default(), names);
        let missing = msg!("`{pack}` has no built-in file `{file}`.", "`{pack}` no trae ningún archivo `{file}`.");
        return Err(Error::input(missing.then(hint)));
    };
    // A part gives way to any other file of its name.
    let is_part = |file: &&Arc<SourceFile>| file.path.split('/').nth(2) == Some(PARTS_FOLDER);
    if !found.iter().all(is_part) {
        found.retain(|file| !is_part(file));
    }
    let inside = |path: &str| without_extension(path).split_once('/').map(|(_, rest)| rest.to_owned());
    if found.iter().any(|other| inside(&other.path) != inside(&found[0].path)) {
        let paths = join(found.iter().map(|file| &file.path));
        return Err(Error::input(msg!(
            "`{file}` could be any of: {paths}.",
            "`{file}` podría ser cualquiera de: {paths}."
        )));
    }

    let mut draft = NewFiles::new(library);
    found.iter().try_for_each(|file| draft.create(&file.path, &file.text))?;
    let advice = msg!(
        "In this folder, `{owner}` and the packs that extend it now use your copy. Delete it to go back.",
        "En esta carpeta, `{owner}` y los paquetes que lo extienden usan ahora tu copia. Bórrala para volver atrás.",
    );
    Ok(draft.keep(vec![advice], lang))
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}
