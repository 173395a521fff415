//! An entry's TOML keys in Spanish, each with the id that its file has beside it.

use engine::game::{Term, beside};
use pack::{Category, Content, Labelled, Lang, RoleSlot, Type, join};
use serde_json::Value as Json;
use table::play::describe_selector;

/// How the texts under a key are read.
#[derive(Clone, Copy)]
enum Holds {
    /// Numbers, flags, sentences and tables.
    Plain,
    Entry(Category),
    Term(Term),
    Selector,
    Slots,
    /// A name that only scripts use.
    Code,
    /// One of [`CHOICES`], or a function.
    Choice,
    /// A value of the entry's own type.
    Own,
    /// A table of options and their values.
    Options,
}

const ROLE: Holds = Holds::Entry(Category::Role);
const PHASE: Holds = Holds::Entry(Category::Phase);
const OPTION: Holds = Holds::Entry(Category::Option);
const ACTION: Holds = Holds::Entry(Category::Action);
const PROPERTY: Holds = Holds::Entry(Category::Property);
const GROUP: Holds = Holds::Entry(Category::Group);
const STEP: Holds = Holds::Term(Term::Step);

const KEYS: &[(&str, &str, Holds)] = &[
    ("abilities", "Habilidades", ACTION),
    ("action", "Acciones", Holds::Plain),
    ("aliases", "También se llama", Holds::Plain),
    ("all", "Todos los roles", Holds::Plain),
    ("among", "Los roles que hay entre", Holds::Selector),
    ("args", "Datos que pide", Holds::Plain),
    ("automatic", "Se elige sola", Holds::Plain),
    ("blind", "Un bot ciego la usa", Holds::Choice),
    ("build", "Función que arma la lista", Holds::Code),
    ("by", "Por culpa de", Holds::Selector),
    ("cast", "Reparto fijo", ROLE),
    ("channel", "Dónde se oye", PROPERTY),
    ("chat", "Es charla escrita", Holds::Plain),
    ("cooldown", "Rondas hasta que vuelve", Holds::Plain),
    ("deal", "Cambia el reparto", Holds::Plain),
    ("dealt", "Se reparte", Holds::Plain),
    ("default", "Valor inicial", Holds::Own),
    ("default-players", "Jugadores si no se indica", Holds::Plain),
    ("display", "Cómo se muestra", Holds::Choice),
    ("distinct", "Objetivos distintos", Holds::Plain),
    ("does", "Pieza", Holds::Code),
    ("each", "Todos son", Holds::Selector),
    ("each-action", "En cada acción", Holds::Plain),
    ("exchange", "Los bots debaten", Holds::Plain),
    ("fallback", "Función que elige si nadie lo hace", Holds::Code),
    ("false-for", "No vale nada para", Holds::Selector),
    ("fill", "Los demás asientos", Holds::Slots),
    ("first", "Función que ordena el menú", Holds::Code),
    ("first-phase", "Primera fase", PHASE),
    ("first-seconds", "Reloj de la ronda 1", OPTION),
    ("fits", "Vale para", Holds::Selector),
    ("from-round", "Desde la ronda", Holds::Plain),
    ("games", "Partidas al simular", Holds::Code),
    ("groups", "Grupos", GROUP),
    ("hidden", "Oculto", Holds::Plain),
    ("if", "Solo si", Holds::Code),
    ("if-died", "Solo si murió alguien de", Holds::Code),
    ("includes", "Incluye", GROUP),
    ("instant", "Ocurre al elegirla", Holds::Plain),
    ("keeps", "Guarda el texto en", PROPERTY),
    ("keeps-clock", "Conserva el reloj", Holds::Plain),
    ("kind", "Clase de contenido", Holds::Choice),
    ("knows", "Conoce", Holds::Plain),
    ("lasts", "Dura", Holds::Choice),
    ("leader", "Líder", ROLE),
    ("leaders", "Exige líderes", Holds::Plain),
    ("like", "Copia a", ROLE),
    ("max", "Máximo", PROPERTY),
    ("means", "Significa", Holds::Selector),
    ("meets", "Se conocen entre sí", Holds::Plain),
    ("min", "Mínimo", Holds::Plain),
    ("minutes", "Minutos", Holds::Plain),
    ("misleads", "Engaña", Holds::Plain),
    ("name", "Nombre", Holds::Term(Term::Field)),
    ("needs", "Si no se puede, dice", Holds::Plain),
    ("new-round", "Abre una ronda", Holds::Plain),
    ("next", "Fase siguiente", PHASE),
    ("number", "Un número entre", Holds::Plain),
    ("of", "Contiene", Holds::Choice),
    ("on", "Pertenece a", Holds::Choice),
    ("one-of", "Valores posibles", Holds::Entry(Category::Word)),
    ("only-rounds", "Solo en rondas", Holds::Choice),
    ("optional", "Opcional", Holds::Plain),
    ("options", "Función que da las opciones", Holds::Code),
    ("percent", "Porcentaje", Holds::Plain),
    ("phase", "Fase", PHASE),
    ("phases", "Fase", PHASE),
    ("players", "Jugadores, mínimo y máximo", Holds::Plain),
    ("prompt", "Pregunta", Holds::Plain),
    ("reads", "Se lee", Holds::Plain),
    ("referee", "La decide el árbitro", Holds::Plain),
    ("relayed-by", "Llega de segunda mano a", Holds::Selector),
    ("replaces", "Quita", Holds::Slots),
    ("required", "Obligatoria", Holds::Plain),
    ("role-of", "Es el rol de", Holds::Term(Term::Field)),
    ("run", "Función", Holds::Code),
    ("same", "Roles que comparten", PROPERTY),
    ("seat", "Un asiento", Holds::Selector),
    ("seats", "Varios asientos", Holds::Selector),
    ("seconds", "Reloj", OPTION),
    ("secret", "En secreto", Holds::Plain),
    ("seen-by", "Quién lo ve", Holds::Selector),
    ("selector-in", "Según la propiedad", PROPERTY),
    ("set", "Ajustes", Holds::Options),
    ("share", "Porcentaje recomendado", Holds::Plain),
    ("shared", "Es de todo el bando", Holds::Plain),
    ("shows-pass", "Botón de no hacer nada", Holds::Plain),
    ("side", "Bando", Holds::Entry(Category::Side)),
    ("sides", "Los bandos de", Holds::Selector),
    ("size", "Cuántos", Holds::Code),
    ("slot", "Casilla", Holds::Code),
    ("some", "Alguno es", Holds::Selector),
    ("starter", "Sus roles nuevos parten de", ROLE),
    ("step", "Paso", STEP),
    ("steps", "Pasos", STEP),
    ("tags", "Etiquetas", Holds::Term(Term::Tag)),
    ("talk", "Es hablar", Holds::Plain),
    ("tap", "Tocar un asiento es", ACTION),
    ("target", "Objetivo", Holds::Selector),
    ("targets", "Objetivos", Holds::Selector),
    ("text", "Texto, máximo de letras", Holds::Plain),
    ("thinks", "Cree ser", ROLE),
    ("title", "Título", Holds::Plain),
    ("type", "Tipo", Holds::Choice),
    ("unique", "Respeta los roles únicos", Holds::Plain),
    ("until", "Se borra al empezar", PHASE),
    ("until-round", "Hasta la ronda", Holds::Plain),
    ("uses", "Usos", Holds::Plain),
    ("votes-needed", "Votos necesarios", Holds::Choice),
    ("wait-after", "Espera tras el paso", STEP),
    ("waits", "Espera", Holds::Choice),
    ("wake", "El narrador despierta a", Holds::Selector),
    ("weight", "Peso del voto", PROPERTY),
    ("when", "Función que la permite", Holds::Code),
    ("who", "Quién puede", Holds::Selector),
    ("with", "Pone", Holds::Slots),
];

/// The words that the host's keys choose among.
const CHOICES: &[(&str, &str)] = &[
    ("always", "siempre"),
    ("bar", "con una barra"),
    ("bool", "sí o no"),
    ("choices", "a que todos elijan"),
    ("counts", "cantidades"),
    ("even", "pares"),
    ("function", "función"),
    ("game", "la partida"),
    ("group", "de acuerdo con su bando"),
    ("hidden", "no se muestra"),
    ("int", "número entero"),
    ("label", "con su nombre"),
    ("list", "lista"),
    ("majority", "mayoría"),
    ("never", "nunca"),
    ("next", "a que se cierre"),
    ("odd", "impares"),
    ("random", "al azar"),
    ("seat", "asiento"),
    ("seats", "asientos"),
    ("text", "texto"),
];

/// Words the keys of one entry.
pub struct KeyNamer<'a> {
    pub content: &'a Content,
    /// None for a step.
    pub category: Option<Category>,
    pub id: &'a str,
    pub lang: Lang,
}

impl KeyNamer<'_> {
    /// A key of the entry's own table, and its value.
    pub fn row(&self, key: &str, value: &Json) -> [String; 2] {
        let content = self.content;
        let declared = match self.category {
            Some(Category::Role | Category::Modifier) => {
                content.properties.get(key).map(|property| (self.entry(Category::Property, key), &property.ty))
            }
            Some(Category::Kind(kind)) => {
                let field = content.kinds.get(&kind).and_then(|kind| kind.fields.iter().find(|(id, _)| *id == key));
                field.map(|(_, ty)| (Term::Field.beside_id(content, key, self.lang), ty))
            }
            _ => None,
        };
        match declared {
            Some((name, ty)) => [capitalised(&name), self.typed(value, ty)],
            None if key == "roles" => ["Roles".into(), self.value(value, ROLE)],
            None => self.host_key(key, value, Holds::Plain),
        }
    }

    /// A key that the host defines. Any other is a field, and is read as `otherwise` says.
    fn host_key(&self, key: &str, value: &Json, otherwise: Holds) -> [String; 2] {
        match KEYS.iter().find(|(known, ..)| *known == key) {
            Some((_, name, holds)) => [format!("{name} ({key})"), self.value(value, *holds)],
            None if key == "roles" => [format!("Los roles de ({key})"), self.value(value, Holds::Selector)],
            None => [Term::Field.beside_id(self.content, key, self.lang), self.value(value, otherwise)],
        }
    }

    fn value(&self, value: &Json, holds: Holds) -> String {
        let content = self.content;
        match (value, holds) {
            (_, Holds::Own) => {
                let ty = match self.category {
                    Some(Category::Option) => content.options.get(self.id).map(|option| &option.ty),
                    _ => content.properties.get(self.id).map(|property| &property.ty),
                };
                self.typed(value, ty.unwrap_or(&Type::Table))
            }
            (Json::String(text), _) => self.text(text, holds),
            (Json::Bool(is_set), _) => if *is_set { "sí" } else { "no" }.into(),
            (Json::Array(items), _) if items.is_empty() => "nada".into(),
            (Json::Array(items), _) => {
                let has_commas = matches!(holds, Holds::Selector) || items.iter().any(Json::is_object);
                let items: Vec<_> = items.iter().map(|item| self.value(item, holds)).collect();
                items.join(if has_commas { "; " } else { ", " })
            }
            (Json::Object(keys), Holds::Options) => join(keys.iter().map(|(id, value)| {
                let ty = content.options.get(id).map_or(&Type::Table, |option| &option.ty);
                format!("{}: {}", self.entry(Category::Option, id), self.typed(value, ty))
            })),
            (Json::Object(keys), _) => match ["es", "en"].iter().find_map(|code| keys.get(*code)?.as_str()) {
                Some(sentence) => sentence.to_owned(),
                None => join(keys.iter().map(|(key, value)| self.host_key(key, value, holds).join(": "))),
            },
            (other, _) => other.to_string(),
        }
    }

    fn text(&self, text: &str, holds: Holds) -> String {
        let (content, lang) = (self.content, self.lang);
        match holds {
            Holds::Plain | Holds::Own | Holds::Options => text.to_owned(),
            Holds::Entry(category) => self.entry(category, text),
            Holds::Term(term) => term.beside_id(content, text, lang),
            Holds::Selector => describe_selector(content, text, lang),
            Holds::Slots => {
                let names = RoleSlot::parse_list(text, content).map(|slots| RoleSlot::describe(&slots, content, lang));
                beside(names.ok().as_deref(), text, lang)
            }
            Holds::Code => format!("`{text}`"),
            Holds::Choice => {
                let word = CHOICES.iter().find(|(word, _)| *word == text).map(|(_, name)| *name);
                let table = (text == "table").then_some(match self.category {
                    Some(Category::Option | Category::Property) => "tabla",
                    _ => "de acuerdo con toda la mesa",
                });
                let noun = || content.catalog.category(text).map(|category| content.noun(category, lang));
                beside(word.or(table).or_else(noun), text, lang)
            }
        }
    }

    /// A value of a type that the pack declares.
    fn typed(&self, value: &Json, ty: &Type) -> String {
        match (value, ty) {
            (Json::Array(items), Type::List(of)) if !items.is_empty() => {
                join(items.iter().map(|item| self.typed(item, of)))
            }
            (Json::Object(counts), Type::Counts(of)) => {
                join(counts.iter().map(|(key, count)| format!("{} {count}", self.typed(&key.as_str().into(), of))))
            }
            (Json::Object(keys), _) => join(keys.iter().map(|(key, item)| {
                format!("{}: {}", Term::Field.beside_id(self.content, key, self.lang), self.typed(item, &Type::Table))
            })),
            (_, Type::Entry(category)) => self.value(value, Holds::Entry(*category)),
            (_, Type::Function) => self.value(value, Holds::Code),
            _ => self.value(value, Holds::Term(Term::Value)),
        }
    }

    fn entry(&self, category: Category, written: &str) -> String {
        // The catalog lacks the roles with modifiers.
        let role = self.content.roles.get(written).filter(|_| category == Category::Role).map(Labelled::label);
        match role.or_else(|| self.content.catalog.meant(category, written).ok().map(Labelled::label)) {
            Some(label) => beside(Some(label.name.get(self.lang)), &label.id, self.lang),
            None => beside(None, written, self.lang),
        }
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
