//! Reads a pack with all those that it extends.

use super::{COMMON, Layer, Library, PackFile, Sources, ancestry};
use crate::{Faults, PARTS_FOLDER, Place, Result, Text, limits::PACK_DEPTH, msg, naming, spelling::fold};
use std::sync::Arc;

impl Library {
    pub fn read(&self, typed: &str) -> Result<Arc<Sources>> {
        let faults = Faults::default();
        self.read_chain(typed, &faults)?.ok_or_else(|| faults.into_error())
    }

    /// As [`Library::read`], but a wrong `extends` or a misplaced script is a fault, and gives nothing.
    pub fn read_chain(&self, typed: &str, faults: &Faults) -> Result<Option<Arc<Sources>>> {
        let mut packs = Vec::new();
        if !self.add_with_bases(&mut vec![self.find(typed)?], &mut packs, faults)? {
            return Ok(None);
        }
        let common = self.layer(COMMON)?;
        let is_added = |it: &PackFile| it.folder != Some(PARTS_FOLDER) && !self.has_built_in(&it.file.path);
        if let Some(added) = common.rhai().find(is_added) {
            let problem = msg!(
                "rules/{COMMON}/ holds only ready-made parts and your copies of Moonrule's own files, and not every game \
                 loads those. Move this script to the folder of its pack: rules/PACK/",
                "rules/{COMMON}/ solo lleva piezas listas y tus copias de los archivos de Moonrule, y no todos los \
                 juegos los cargan. Pasa este script a la carpeta de su paquete: rules/PAQUETE/"
            );
            faults.error(&Place::new(added.file, 0..0), problem);
            return Ok(None);
        }
        packs.insert(0, common);
        Ok(Some(Arc::new(Sources { layers: packs, is_saved: false, quirks: Vec::new() })))
    }

    /// The pack that `extends` names, by its id or its name. A pack in `chain` may well have its base's name.
    fn find_base(&self, typed: &str, chain: &[String]) -> Result<String, Text> {
        self.find(typed).or_else(|unknown| {
            let is_called = |name: Text| name.all().any(|it| fold(it) == fold(typed));
            let called = self.ids().into_iter().filter(|id| !chain.contains(id) && is_called(self.name(id)));
            naming::only(typed, called)?.ok_or_else(|| unknown.into())
        })
    }

    /// Adds the last pack of a chain of `extends`, after any of its bases that are not there yet. False after a fault.
    fn add_with_bases(&self, chain: &mut Vec<String>, layers: &mut Vec<Layer>, faults: &Faults) -> Result<bool> {
        let layer = self.layer(chain.last().map_or("", String::as_str))?;
        for (base, place) in ancestry::extends(&layer) {
            let (earlier, path) = (layers.len(), chain.join(" -> "));
            let no_text = msg!(
                "`extends` takes a pack's id in quotes, or a list of them",
                "`extends` lleva el id de un paquete entre comillas, o una lista de ellos"
            );
            let problem = match base.ok_or(no_text).and_then(|base| self.find_base(&base, chain)) {
                Err(problem) => problem,
                Ok(base) if chain.contains(&base) => msg!(
                    "these packs extend each other in a cycle: {path} -> {base}",
                    "estos paquetes se extienden unos a otros en círculo: {path} -> {base}"
                ),
                Ok(base) if layers.iter().any(|layer| layer.id == base) => continue,
                Ok(_) if earlier + chain.len() == PACK_DEPTH => msg!(
                    "a chain of `extends` is over the limit of {PACK_DEPTH} packs: {path}",
                    "una cadena de `extends` supera el límite de {PACK_DEPTH} paquetes: {path}"
                ),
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
}
