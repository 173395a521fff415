//! Sentences with fields in them: `{who} {bad?looks bad|looks clean}`.

use crate::spelling::id_of;
use crate::{Catalog, Category, Id, Text, limits::NESTING, msg};

#[derive(Clone, Debug, Default)]
pub struct Sentence(pub Vec<Piece>);

#[derive(Clone, Debug)]
pub enum Piece {
    Literal(String),
    /// A field. With a category, as in `{x:role}`, an id in it is shown as that entry's name.
    Field(Id, Option<Category>),
    Choice(Id, Sentence, Sentence),
}

impl Sentence {
    pub fn parse(text: &str, catalog: &Catalog) -> Result<Sentence, Text> {
        let mut rest = text;
        let sentence = parse_until(&mut rest, &['}'], catalog, 0)?;
        let unopened =
            || msg!("this sentence has a `}}` with no `{{` before it", "esta frase tiene una `}}` sin su `{{` delante");
        if rest.is_empty() { Ok(sentence) } else { Err(unopened()) }
    }

    /// The fields that it always shows.
    pub fn fields(&self) -> impl Iterator<Item = Id> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Field(field, _) => Some(*field),
            _ => None,
        })
    }
}

fn parse_until(rest: &mut &str, ends: &[char], catalog: &Catalog, depth: usize) -> Result<Sentence, Text> {
    let unclosed =
        || msg!("this sentence has a `{{` that is never closed", "esta frase tiene una `{{` que no se cierra");
    if depth > NESTING {
        return Err(msg!(
            "this sentence nests over the limit of {NESTING}",
            "esta frase anida más del límite de {NESTING}"
        ));
    }
    let mut pieces = Vec::new();
    loop {
        let stop = rest.find(|c| c == '{' || ends.contains(&c)).unwrap_or(rest.len());
        if stop > 0 {
            pieces.push(Piece::Literal(rest[..stop].to_owned()));
        }
        *rest = &rest[stop..];
        let Some(inside) = rest.strip_prefix('{') else { return Ok(Sentence(pieces)) };
        let stop = inside.find(['}', '?']).ok_or_else(unclosed)?;
        let (name, category) =
            inside[..stop].split_once(':').map_or((&inside[..stop], None), |(name, key)| (name, Some(key)));
        let field = Id::from(&id_of(name.trim()));
        *rest = &inside[stop..];
        if let Some(parts) = rest.strip_prefix('?') {
            *rest = parts;
            let yes = parse_until(rest, &['|', '}'], catalog, depth + 1)?;
            *rest = rest.strip_prefix('|').unwrap_or(rest);
            pieces.push(Piece::Choice(field, yes, parse_until(rest, &['}'], catalog, depth + 1)?));
        } else {
            let unknown = |key| catalog.unknown_category(["category", "la categoría"], key, &[]);
            let category = category.map(|key| catalog.category(key).ok_or_else(|| unknown(key)));
            pieces.push(Piece::Field(field, category.transpose()?));
        }
        *rest = rest.strip_prefix('}').ok_or_else(unclosed)?;
    }
}
