//! The files by which Taplo, and Even Better TOML in VS Code, find the schemas.

use super::{FileKind, schema};
use pack::{Lang, Library, Result, Text, Writing, msg};
use table::product::Product;

const SCHEMAS: &str = ".moonrule-schemas";
/// The names that Taplo's settings may have. Even Better TOML reads them too.
const TAPLO: [&str; 2] = [".taplo.toml", "taplo.toml"];
const EXTENSIONS: (&str, &str) =
    (".vscode/extensions.json", "{ \"recommendations\": [\"tamasfe.even-better-toml\"] }\n");
/// What every release has written in a schema, and in the comment above Taplo's rules.
const MARKS: [&str; 2] = ["\"title\": \"Moonrule: ", " --editors`.\n"];

/// What happens to the schemas that are there already.
#[derive(Clone, Copy, PartialEq)]
pub enum Old {
    Kept,
    Replaced,
}

/// Writes the schemas, and the settings files that are missing. It gives what the user should know.
pub fn set_up(library: &Library, old: Old, lang: Lang) -> Result<Vec<Text>> {
    let platform = library.platform;
    let write = |inside: &str, old: Old, text: &str| {
        let path = library.path(inside);
        if old == Old::Kept && platform.kind_of(&path).is_some() {
            return Ok(None);
        }
        platform.create_folders(path.parent().unwrap_or(&path), &mut Vec::new())?;
        let name = msg!("a file that Moonrule wrote", "un archivo escrito por Moonrule");
        let is_earlier = &|old: &str| MARKS.iter().any(|mark| old.contains(mark) && text.contains(mark));
        Product { platform, name, is_earlier }.write(&path, text, Writing::Replace).map(|()| Some(inside.to_owned()))
    };
    let (rules, spare) = (taplo_rules(lang), format!("{SCHEMAS}/rules.toml"));
    let mut written = Vec::new();
    for &kind in &FileKind::ALL {
        if write(&schema_path(kind), old, &schema(kind, lang))?.is_some() && written.is_empty() {
            written.push(format!("{SCHEMAS}/"));
        }
    }
    let mut advice = Vec::new();
    match TAPLO.into_iter().find(|name| platform.kind_of(&library.path(name)).is_some()) {
        None => written.extend(write(TAPLO[0], Old::Kept, &rules)?),
        Some(own) if platform.read_text(&library.path(own), 1 << 20).is_ok_and(|text| text.contains(SCHEMAS)) => {}
        Some(own) => {
            write(&spare, old, &rules)?;
            advice.push(msg!(
                "{own} is yours, and is as it was. For help in your editor, copy into it what {spare} says.",
                "{own} es tuyo y no se ha tocado. Para tener ayuda en tu editor, copia en él lo que dice {spare}."
            ));
        }
    }
    written.extend(write(EXTENSIONS.0, Old::Kept, EXTENSIONS.1)?);
    let names = pack::join(&written);
    let done = msg!(
        "For editors: {names}. Open this folder in VS Code with Even Better TOML, and it explains each key as you type.",
        "Para editores: {names}. Abre esta carpeta en VS Code con Even Better TOML y te explicará cada clave al escribir."
    );
    Ok((!written.is_empty()).then_some(done).into_iter().chain(advice).collect())
}

fn schema_path(kind: FileKind) -> String {
    format!("{SCHEMAS}/{}.json", kind.name())
}

fn taplo_rules(lang: Lang) -> String {
    let patterns = |folders: &[&str]| -> toml::Value {
        folders.iter().map(|folder| format!("content/*/{folder}/**/*.toml")).collect::<Vec<_>>().into()
    };
    let rule = |&kind: &FileKind| {
        let named: Vec<&str> = FileKind::ALL.iter().flat_map(|it| it.folders()).collect();
        // In Taplo's patterns, `*` also matches `/`.
        let files = match kind {
            FileKind::Pack => format!("include = [\"content/*/*.toml\"]\nexclude = {}", patterns(&["*"])),
            FileKind::Entry => format!("include = {}\nexclude = {}", patterns(&["*"]), patterns(&named)),
            _ => format!("include = {}", patterns(&kind.folders())),
        };
        format!("\n[[rule]]\n{files}\nschema.path = \"{}\"\n", schema_path(kind))
    };
    let intro = msg!(
        "# Tells editors which keys a pack's files may have. After updating Moonrule, run `moonrule api --editors`.\n",
        "# Dice a los editores qué claves admite cada archivo. Si actualizas Moonrule, ejecuta `moonrule referencia --editors`.\n"
    );
    intro.get(lang).to_owned() + FileKind::ALL.iter().map(rule).collect::<String>().as_str()
}
