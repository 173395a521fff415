//! Values and events as sentences.

use super::Sight;
use pack::state::{Fields, SeatId, SeatSet, Value};
use pack::{Category, Id, Labelled, Lang, Piece, Sentence, Type, join, spelling};

/// Writes about one game in one language.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub(crate) sight: Sight<'a>,
    pub(crate) lang: Lang,
}

impl<'a> Sight<'a> {
    pub fn words(&self, lang: Lang) -> Words<'a> {
        Words { sight: *self, lang }
    }
}

impl Words<'_> {
    /// A player's name. A seat that is named after its role goes by that role's name.
    pub fn seat(&self, seat: SeatId) -> String {
        let seat = self.sight.state.seat(seat);
        match seat.copy {
            None => seat.name.to_string(),
            Some(1) => self.name(Category::Role, &seat.name),
            Some(copy) => {
                format!("{} {copy}", self.name(Category::Role, seat.name.rsplit_once('-').unwrap_or_default().0))
            }
        }
    }

    pub fn seats(&self, seats: SeatSet) -> String {
        self.list(seats.iter().map(|seat| self.seat(seat)).collect(), self.lang.pick("nobody", "nadie"))
    }

    /// "A, B and C".
    fn list(&self, mut items: Vec<String>, none: &str) -> String {
        match items.pop() {
            None => none.to_owned(),
            Some(only) if items.is_empty() => only,
            Some(last) => format!("{} {} {last}", join(items), self.lang.pick("and", spanish_and(&last))),
        }
    }

    /// The name of an entry. An id that the category lacks may be a `[word]`, as a shown role can be.
    pub fn name(&self, category: Category, id: &str) -> String {
        let content = self.sight.content;
        // The catalog lacks the modified roles.
        let role = (category == Category::Role).then(|| content.roles.get(id)).flatten();
        role.map_or_else(|| content.catalog.name(category, id, self.lang), |role| role.name(self.lang)).to_owned()
    }

    /// A value in words. With a category, each text in it is an id and is shown as that entry's name.
    pub fn value(&self, value: &Value, category: Option<Category>) -> String {
        let nothing = self.lang.pick("nothing", "nada");
        let text = |text: &str| category.map_or_else(|| text.to_owned(), |category| self.name(category, text));
        match value {
            Value::Nothing => self.lang.pick("nobody", "nadie").into(),
            Value::Bool(true) => self.lang.pick("yes", "sí").into(),
            Value::Bool(false) => "no".into(),
            Value::Int(number) => number.to_string(),
            Value::Text(id) => text(id),
            Value::Seat(seat) => self.seat(*seat),
            Value::Seats(seats) => self.seats(*seats),
            Value::List(items) => self.list(items.iter().map(|item| self.value(item, category)).collect(), nothing),
            Value::Map(map) if map.is_empty() => nothing.into(),
            Value::Map(map) => join(map.iter().map(|(key, item)| format!("{} {}", text(key), self.value(item, None)))),
            Value::Tally(tally) if tally.0.is_empty() => self.lang.pick("no votes", "ningún voto").into(),
            Value::Tally(tally) => join(tally.0.iter().map(|(seat, votes)| format!("{} {votes}", self.seat(*seat)))),
            Value::Record(id) => {
                self.sight.state.records.get(*id).map_or(nothing.into(), |record| record.kind.to_string())
            }
        }
    }

    /// A value of a declared type.
    pub fn typed(&self, value: &Value, ty: &Type) -> String {
        match ty {
            Type::Entry(category) => self.value(value, Some(*category)),
            Type::OneOf(_) => self.value(value, Some(Category::Word)),
            Type::List(of) | Type::Counts(of) => self.typed(value, of),
            _ => self.value(value, None),
        }
    }

    pub fn event(&self, id: Id, fields: &Fields) -> String {
        let event = self.sight.content.events.get(&id);
        event.map_or_else(|| id.to_string(), |event| self.sentence(event.sentence(self.lang), fields))
    }

    pub fn sentence(&self, sentence: &Sentence, fields: &Fields) -> String {
        let mut text = String::new();
        self.fill(sentence, fields, &mut text);
        text
    }

    fn fill(&self, sentence: &Sentence, fields: &Fields, text: &mut String) {
        for piece in &sentence.0 {
            match piece {
                Piece::Literal(literal) => text.push_str(literal),
                Piece::Field(field, category) => {
                    text.push_str(&self.value(fields.get(*field).unwrap_or(&Value::Nothing), *category))
                }
                Piece::Choice(field, yes, no) => {
                    self.fill(if fields.get(*field).is_some_and(Value::is_truthy) { yes } else { no }, fields, text)
                }
            }
        }
    }

    /// "Night 2".
    pub fn phase(&self, phase: Id, round: i64) -> String {
        format!("{} {round}", self.name(Category::Phase, &phase))
    }

    /// Who won, and the sides that they were on.
    pub fn outcome(&self, winners: SeatSet) -> String {
        let content = self.sight.content;
        if winners.is_empty() {
            return self.lang.pick("The game is over, with no winner.", "La partida termina sin ganador.").into();
        }
        let sides = content.sides.enumerate().filter_map(|(ix, side)| {
            let members = winners.filter(|seat| self.sight.true_side(seat) == ix);
            let (side, names) = (side.name(self.lang), self.seats(members));
            (!members.is_empty()).then(|| if side == names { names } else { format!("{side} ({names})") })
        });
        format!(
            "{} {}.",
            self.lang.pick("The game is over. Winners:", "Fin de la partida. Ganan:"),
            sides.collect::<Vec<_>>().join("; ")
        )
    }
}

/// "y", or "e" before the sound of an i: "e Inés", "e Hilda", "e Yvonne". An i that glides into another vowel keeps
/// the "y": "y Hierro", "y Yago".
fn spanish_and(next: &str) -> &'static str {
    let word = next.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default();
    let word = word.to_lowercase();
    let sounded = word.strip_prefix('h').unwrap_or(&word);
    let is_i = match spelling::fold(sounded).as_bytes() {
        // A stressed i is a syllable of its own, as it is in Ian with no accent to show it.
        _ if sounded.starts_with('í') || word == "ian" => true,
        [b'i' | b'y', b'a' | b'e' | b'i' | b'o' | b'u', ..] | [b'y'] => false,
        [b'i' | b'y', ..] => true,
        _ => false,
    };
    if is_i { "e" } else { "y" }
}

#[cfg(test)]
mod tests {
    use super::spanish_and;

    #[test]
    fn y_becomes_e_only_before_the_sound_of_an_i() {
        for next in ["Inés", "Hilda", "Íñigo", "HIGINIO", "Yvonne", "Ian", "Hío", "¡Iris!", "Investigador 2", "I"]
        {
            assert_eq!(spanish_and(next), "e", "{next}");
        }
        for next in ["Hierro", "Yago", "Yésica", "Iago", "Hiena", "Ana", "Hugo", "Chispa", "H", "Y", "李", "1", ""] {
            assert_eq!(spanish_and(next), "y", "{next}");
        }
    }
}
