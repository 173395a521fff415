//! A piece of work as a zip of ordinary files.

use crate::browser::{FILES, is_hidden};
use base64::{Engine, prelude::BASE64_STANDARD};
use pack::{Error, Result, files, limits, msg};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use zip::{ZipArchive, ZipWriter, result::ZipResult, write::SimpleFileOptions};

/// The most bytes in a zip, and in all its files once they are unpacked.
const BYTES: u64 = limits::GAME_FILE_BYTES;
/// The files that Moonrule reads. One of these that is not text is an error, and any other is left out.
const OURS: [&str; 4] = ["toml", "rhai", "play", "save"];

/// The work's zip, in Base64.
pub fn zip() -> Result<String> {
    let write = |files: &BTreeMap<String, String>| -> ZipResult<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, text) in files {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(BASE64_STANDARD.encode(zip.finish()?.into_inner()))
    };
    FILES.with_borrow(write).map_err(|cause| Error::input(cause.to_string()))
}

/// A zip's `files` as texts, and the names of those that were `left` out.
pub fn unzip(bytes: &[u8], is_link: bool) -> Result<Json> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::input(match is_link {
            true => msg!(
                "this link was cut short or changed on its way. Ask for it again, or for the pack as a zip.",
                "este enlace llegó cortado o alterado. Pídelo de nuevo, o pide el paquete como zip."
            ),
            false => {
                msg!("this is not a zip, or it is damaged ({cause}).", "esto no es un zip, o está dañado ({cause}).")
            }
        })
    };
    let (most_files, most_size) = (limits::PACK_FILES, BYTES >> 20);
    let too_much = Error::input(msg!(
        "this zip is over the limit of {most_files} files, or of {most_size} MB once unpacked.",
        "este zip supera el límite de {most_files} archivos, o de {most_size} MB una vez descomprimido."
    ));
    let mut room = BYTES.checked_sub(bytes.len() as u64).map(|_| BYTES).ok_or(too_much.clone())?;
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    let mut entries = BTreeMap::new();
    for at in 0..zip.len() {
        let entry = zip.by_index(at).map_err(|cause| damaged(&cause))?;
        let (path, mut bytes) = (entry.name().replace('\\', "/").trim_start_matches("./").to_owned(), Vec::new());
        // That passes over `..` too.
        if entry.is_file() && !path.ends_with('/') && !is_hidden(&path) {
            entry.take(room + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause).at(&path))?;
            room =
                room.checked_sub(bytes.len() as u64).filter(|_| entries.len() < most_files).ok_or(too_much.clone())?;
            entries.insert(path, bytes);
        }
    }

    // People zip the folder that holds `content/` as often as they zip what is in it.
    let top = |path: &String| {
        let places = path.rmatch_indices("content/").map(|(at, name)| (&path[..at], &path[at + name.len()..]));
        let mut tops =
            places.filter(|(above, below)| (above.is_empty() || above.ends_with('/')) && below.contains('/'));
        tops.next().map(|(above, _)| above.to_owned())
    };
    let top = entries.keys().filter_map(top).min_by_key(String::len).ok_or_else(|| {
        Error::input(msg!(
            "this zip has no content/PACK/ folder. Zip the folder that holds content/ and rules/.",
            "este zip no tiene ninguna carpeta content/PAQUETE/. Comprime la carpeta que contiene content/ y rules/."
        ))
    })?;
    let (mut texts, mut left) = (BTreeMap::new(), Vec::new());
    for (path, bytes) in &entries {
        let is_ours = OURS.iter().any(|extension| files::has_extension(Path::new(path), extension));
        match (path.strip_prefix(&top).filter(|it| !it.starts_with('/') && !it.contains(':')), files::decode(bytes)) {
            (Some(inside), Ok(text)) => _ = texts.insert(inside, text),
            (Some(_), Err(error)) if is_ours => return Err(error.at(path)),
            _ => left.push(path),
        }
    }
    Ok(json!({ "files": texts, "left": left }))
}
