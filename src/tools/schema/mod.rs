//! JSON Schemas for a pack's TOML files, and the settings that point editors to them.

pub mod editors;
mod keys;
mod shape;

use keys::Table;
use pack::Lang;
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
        pack::Id::from(&self.table().name()).as_str()
    }

    fn table(self) -> Table {
        match self {
            FileKind::Pack => Table::Pack,
            FileKind::Role => Table::Role,
            FileKind::Modifier => Table::Modifier,
            FileKind::Mode => Table::Mode,
            FileKind::Action => Table::Action,
            FileKind::Phase => Table::Phase,
            FileKind::Side => Table::Side,
            FileKind::Part => Table::Part,
            FileKind::Entry => Table::Entry,
        }
    }

    /// The folders of a pack whose files are of this kind. Any other folder has entries.
    fn folders(self) -> &'static [&'static str] {
        match self {
            FileKind::Pack | FileKind::Entry => &[],
            FileKind::Role => &["roles"],
            FileKind::Modifier => &["modifiers"],
            FileKind::Mode => &["modes"],
            FileKind::Action => &["actions", "abilities"],
            FileKind::Phase => &["phases"],
            FileKind::Side => &["sides"],
            FileKind::Part => &[pack::PARTS_FOLDER],
        }
    }
}

/// The schema of one kind of file. Each is whole, since Taplo follows no reference from one file into another.
pub fn schema(kind: FileKind, lang: Lang) -> String {
    let mut writer = shape::Writer::new(lang);
    let mut schema = shape::Schema::new();
    schema.insert("$schema".into(), json!("http://json-schema.org/draft-07/schema#"));
    schema.insert("title".into(), json!(format!("Moonrule: {}", kind.table().name())));
    schema.extend(writer.object([kind.table().keys(), Table::Hoisted.keys()].concat()));
    schema.insert("definitions".into(), writer.definitions.into());
    format!("{:#}\n", serde_json::Value::from(schema))
}
