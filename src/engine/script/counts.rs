//! A `counts` property, as a script holds it while looking up one count: `game.board.blue`, `party.inventory[id]`.
//!
//! Anywhere else a script gets a plain map that leaves out zeros, in which a count of 0 would read as `()`.

use super::convert::{from_script, to_script};
use super::raising::raise;
use pack::state::{PropertyIx, Str, Value};
use pack::{Content, Type, spelling};
use rhai::{Dynamic, Engine, EvalAltResult, Position};
use std::{collections::BTreeMap, rc::Rc};

#[derive(Clone)]
pub struct Counts {
    pub map: Rc<BTreeMap<Str, Value>>,
    pub content: Rc<Content>,
    pub property: PropertyIx,
}

impl Counts {
    pub fn get(&self, name: &Str) -> Dynamic {
        self.map.get(&self.key(name)).map_or(Dynamic::ZERO, to_script)
    }

    fn set(&mut self, name: &Str, count: &Dynamic) -> Result<(), Box<EvalAltResult>> {
        let key = self.key(name);
        match from_script(count).map_err(|problem| raise(problem, Position::NONE))? {
            Value::Int(0) => Rc::make_mut(&mut self.map).remove(&key),
            count => Rc::make_mut(&mut self.map).insert(key, count),
        };
        Ok(())
    }

    fn key(&self, name: &Str) -> Str {
        key_for(&self.content, self.property, name).unwrap_or_else(|| name.clone())
    }
}

/// The key that a name in a script stands for, if the property counts such a thing. `_` may stand for `-`.
pub fn key_for(content: &Content, property: PropertyIx, name: &Str) -> Option<Str> {
    let Type::Counts(of) = &content.properties[property].ty else { return None };
    let fits = |key: &Str| of.conform(Value::Text(key.clone()), &content.catalog).is_ok();
    Some(name.clone()).filter(fits).or_else(|| Some(spelling::id_of(name).into()).filter(fits))
}

pub fn install(engine: &mut Engine) {
    engine.register_type_with_name::<Counts>("counts");
    engine.register_indexer_get(|counts: &mut Counts, name: Str| counts.get(&name));
    engine.register_indexer_set(|counts: &mut Counts, name: Str, count: Dynamic| counts.set(&name, &count));
    // Rhai gives every value a `tag`, which would hide a count of that name.
    engine.register_get("tag", |counts: &mut Counts| counts.get(&"tag".into()));
    engine.register_set("tag", |counts: &mut Counts, count: i64| counts.set(&"tag".into(), &count.into()));
}
