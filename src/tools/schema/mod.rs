//! JSON Schemas for a pack's TOML files, and the settings that point editors to them.

pub mod editors;
mod shape;

use pack::keys::{self, Table};
use pack::{FOLDERS, Lang};
use serde_json::json;

/// What a TOML file holds, which follows from its folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Pack,
    Role,
    Modifier,
    Mode,
    Action,
    Phase,
    Side,
    Part,
    /// An entry of a kind of content that the pack declares.
    Entry,
}

impl FileKind {
    pub const ALL: [FileKind; 9] = {
        use FileKind::*;
        [Pack, Role, Modifier, Mode, Action, Phase, Side, Part, Entry]
    };

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        pack::Id::from(&shape::name_of(self.table())).as_str()
    }

    fn table(self) -> &'static Table {
        match self {
            FileKind::Pack => &keys::PACK,
            FileKind::Role => &keys::ROLE,
            FileKind::Modifier => &keys::MODIFIER,
            FileKind::Mode => &keys::MODE,
            FileKind::Action => &keys::ACTION,
            FileKind::Phase => &keys::PHASE,
            FileKind::Side => &keys::SIDE,
            FileKind::Part => &keys::PART,
            FileKind::Entry => &keys::ENTRY,
        }
    }

    /// The folders of a pack whose files are of this kind. Any other folder has entries.
    fn folders(self) -> Vec<&'static str> {
        let holds = |table| keys::PACK.key(table).and_then(|key| key.shape.table()).unwrap_or(&keys::PART);
        FOLDERS.into_iter().filter(|(_, table)| holds(table).id == self.table().id).map(|(folder, _)| folder).collect()
    }
}

/// The schema of one kind of file. Each is whole, since Taplo follows no reference from one file into another.
pub fn schema(kind: FileKind, lang: Lang) -> String {
    let mut writer = shape::Writer::new(lang);
    let mut schema = shape::Schema::new();
    schema.insert("$schema".into(), json!("http://json-schema.org/draft-07/schema#"));
    schema.insert("title".into(), json!(format!("Moonrule: {}", kind.name())));
    schema.extend(writer.object([kind.table().keys(), keys::HOISTED.keys()].concat()));
    schema.insert("definitions".into(), writer.definitions.into());
    format!("{:#}\n", serde_json::Value::from(schema))
}
