//! The keys of a pack's top level, of its texts, and of the tables that declare values, reports and the ending.

use super::{Shape::*, *};

const TYPES: &[Keyword] = &[
    ("bool", "sí o no", "booleano logico"),
    ("int", "número entero", "entero numero"),
    ("text", "texto", "texto"),
    ("seat", "asiento", "asiento jugador"),
    ("seats", "asientos", "asientos jugadores"),
    ("function", "función", "funcion"),
    ("table", "tabla", "tabla mesa"),
    ("list", "lista", "lista"),
    ("counts", "cantidades", "cantidades cuentas"),
];
const OWNERS: &[Keyword] = &[("seat", "asiento", ""), ("game", "la partida", "partida juego")];
const SPANS: &[Keyword] = &[("game", "la partida", ""), ("phase", "fase", ""), ("role", "rol", "")];
const DISPLAYS: &[Keyword] =
    &[("label", "con su nombre", "etiqueta"), ("bar", "con una barra", "barra"), ("hidden", "no se muestra", "")];

tables! {
    LANGUAGES {
        "en": Word, synonyms "ingles english eng", "In English.", "En inglés.";
        "es": Word, synonyms "espanol castellano spanish esp spa sp", "In Spanish.", "En español.";
        LANGUAGE: Word, "In another of the pack's `languages`.", "En otro de los idiomas del paquete (`languages`).";
    }

    LABEL {
        "name": Text, synonyms "nombre",
            "The name that players read: one text, or `name.en` and `name.es`.",
            "El nombre que leen los jugadores: un solo texto, o `name.es` y `name.en`.";
        "about": Text, synonyms "descripcion acerca acerca-de sobre explicacion",
            "What it is or does, for players.", "Qué es o qué hace, contado a los jugadores.";
        "aliases": Several(&Word), label "También se llama", synonyms "alias apodos",
            "Other names that players may type for it.", "Otros nombres con los que se puede escribir.";
    }

    /// The tables that any file may declare for the whole pack.
    HOISTED {
        "event": ById(&Keys(&EVENT)), synonyms "suceso sucesos evento eventos",
            "Sentences that scripts tell: `[event.ID]`.", "Frases que cuentan los scripts: `[event.ID]`.";
        "property": ById(&Keys(&PROPERTY)), synonyms "propiedad propiedades",
            "Values that each seat, or the game, has: `[property.ID]`.",
            "Valores que tiene cada asiento, o la partida: `[property.ID]`.";
        "word": ById(&Keys(&TERM)), synonyms "palabra palabras",
            "Translations of bare words: `[word.ID]`.", "Traducciones de palabras sueltas: `[word.ID]`.";
    }

    /// The top level.
    PACK: LABEL + HOISTED {
        "format": Number(1), synonyms "formato",
            "The version of the pack format: 1.", "La versión del formato de los paquetes: 1.",
            more "That is the default.";
        "extends": Several(&Word), synonyms "extiende hereda hereda-de amplia basado-en",
            "The pack that this one changes, or a list of them. It goes in pack.toml.",
            "El paquete que este modifica, o una lista de ellos. Va en pack.toml.",
            more "Tables merge key by key; any other value, a list too, is replaced. See [below](#combining-packs).";
        "languages": Several(&Word), synonyms "idiomas idioma lenguas",
            "The languages of this pack's own text. Default: [\"en\", \"es\"].",
            "Los idiomas en que están los textos de este paquete. Por defecto, [\"en\", \"es\"].",
            more "See [below](#languages).";
        "first-phase": Entry(Category::Phase), synonyms "primera-fase fase-inicial",
            "The phase in which a game begins.", "La fase en la que empieza la partida.";
        "default-mode": Entry(Category::Mode), synonyms "modo-por-defecto modo-predeterminado",
            "The mode used when none is named. Default: the first.",
            "El modo que se usa si no se indica otro. Por defecto, el primero.";
        "role": ById(&Keys(&ROLE)), synonyms "rol personaje personajes papel",
            "The roles: `[role.ID]`.", "Los roles: `[role.ID]`.";
        "modifier": ById(&Keys(&MODIFIER)), synonyms "modificador modificadores",
            "Changes that can go on any role, as in `cop+one-shot`.",
            "Cambios que pueden ponerse a cualquier rol, como en `policia+one-shot`.";
        "side": ById(&Keys(&SIDE)), synonyms "bando bandos equipo faccion lado",
            "The sides: `[side.ID]`.", "Los bandos: `[side.ID]`.";
        "group": ById(&Keys(&GROUP)), synonyms "grupo grupos",
            "Sets of roles that a slot can draw from.", "Conjuntos de roles entre los que puede sortearse un puesto.";
        "mode": ById(&Keys(&MODE)), synonyms "modo modos",
            "Ways to set the game up, each with its role lists.",
            "Formas de preparar la partida, cada una con sus listas de roles.";
        "phase": ById(&Keys(&PHASE)), synonyms "fase fases",
            "The phases. A script lists the steps of each, in `order_ID()`.",
            "Las fases. Un script enumera los pasos de cada una, en `order_ID()`.";
        "action": ById(&Keys(&ACTION)), synonyms "accion acciones",
            "The actions that every role has.", "Las acciones que tienen todos los roles.";
        "ability": ById(&Keys(&ACTION)), synonyms "habilidad poder",
            "Actions for the roles that list them in `abilities`.",
            "Acciones para los roles que las nombren en `abilities`.";
        "option": ById(&Keys(&SETTING)), synonyms "opcion opciones",
            "House rules, which players change with `--set`.", "Reglas de la casa, que se cambian con `--set`.";
        "deal": Keys(&DEAL), synonyms "reparto",
            "Rules for dealing, and for reasoning about the deal.",
            "Reglas para repartir y para razonar sobre el reparto.";
        "kind": ById(&Keys(&KIND)), synonyms "clase tipo",
            "The pack's own kinds of content, such as items or spells.",
            "Las clases de contenido propias del paquete, como objetos o hechizos.";
        "metric": ById(&Keys(&LABEL)), synonyms "metrica metricas",
            "Numbers that `sim` averages. Each comes from `metric_ID()`.",
            "Números que `sim` promedia. Cada uno sale de `metric_ID()`.";
        "sim-report": ById(&Keys(&REPORT)), "Tables that `sim` prints, and scripts fill with `measure`.",
            "Tablas que muestra `sim` y que los scripts rellenan con `measure`.";
        "ending": Keys(&ENDING), synonyms "final desenlace",
            "What the last screen says besides who won.", "Lo que dice la última pantalla, además de quién ganó.";
        OTHERS: ById(&Keys(&ENTRY)), "The entries of a kind of content that `[kind.ID]` declares.",
            "Las entradas de una clase de contenido declarada con `[kind.ID]`.";
    }

    /// What declares the type of a value.
    TYPED {
        "type": Open(TYPES), label "Tipo", synonyms "tipo",
            "bool, int, text, seat, seats, role, function, table, list, counts, or a kind of content. Default: that \
                of `default`.",
            "bool, int, text, seat, seats, role, function, table, list, counts o una clase de contenido. Por defecto, \
                el de `default`.",
            more "With no `default` either, `bool`. A `function` is a script function's name, and a `table` is \
                anything.";
        "of": Open(TYPES), label "Contiene", synonyms "de",
            "What a `list` holds, or what `counts` counts.", "Qué contiene un `list` o qué cuenta un `counts`.",
            more "That is `role`, a kind of content such as `item`, `property`, `text`, `int` or `seat`.";
        "one-of": Several(&Entry(Category::Word)), label "Valores posibles", synonyms "uno-de una-de",
            "The words allowed.", "Las palabras permitidas.";
        "min": ANY_NUMBER, label "Mínimo", synonyms "minimo",
            "The lowest number allowed.", "El menor número permitido.";
        "max": ANY_NUMBER, label "Máximo", synonyms "maximo",
            "The highest number allowed.", "El mayor número permitido.";
        "default": Typed, label "Valor inicial", synonyms "defecto por-defecto predeterminado valor",
            "Its value until something changes it.", "Su valor mientras nada lo cambie.",
            more "Without it: `false`, `0`, empty, or nothing (`()` in scripts).";
    }

    /// An `[option.ID]`.
    SETTING: LABEL + TYPED {}

    PROPERTY: LABEL + TYPED {
        "max": Either(&[ANY_NUMBER, Entry(Category::Property)]),
            "The highest number allowed, or the property that holds it.",
            "El mayor número permitido, o la propiedad que lo guarda.";
        "on": Choice(OWNERS), default "seat", label "Pertenece a",
            "Whether each seat has a value, or the game has one.",
            "Si hay un valor por asiento (seat) o uno para toda la partida (game).",
            more "Scripts read the game's as `game.accused`.";
        "lasts": Choice(SPANS), default "game", label "Dura", synonyms "dura duracion",
            "How long a value is kept. `role`: until the seat's role changes.",
            "Cuánto dura un valor: la partida, la fase o hasta que el asiento cambie de rol.";
        "until": Entry(Category::Phase), label "Se borra al empezar", synonyms "hasta",
            "The value is forgotten whenever this phase opens.", "El valor se olvida cada vez que empieza esta fase.";
        "seen-by": Selector, default "nobody", label "Quién lo ve", synonyms "visto-por visible-para lo-ve",
            "Who sees it, as a selector: \"anyone\", \"self\", \"ally\". Default: {default}.",
            "Quién la ve, como selector: \"anyone\" (todos), \"self\" (su dueño), \"ally\" (su bando). Por defecto, \
                nadie.",
            more "It is read from the owner's side. Views and bots get only these.";
        "display": Choice(DISPLAYS), default "label", label "Cómo se muestra", synonyms "mostrar",
            "How it is shown to those who see it.",
            "Cómo se muestra a quien la ve: como etiqueta, como barra u oculta.",
            more "A label shows when it is set, and a bar is drawn against its `max`.";
    }

    /// A `[word.ID]`.
    TERM: LABEL + LANGUAGES {}

    KIND: LABEL {
        "field": ById(&Keys(&FIELD)), synonyms "campo campos",
            "The keys that its entries have.", "Las claves que tienen sus entradas.";
    }

    FIELD: LABEL + TYPED {
        "required": Flag, synonyms "obligatorio obligatoria",
            "Every entry must give it.", "Todas las entradas deben indicarlo.";
        "optional": Flag, synonyms "opcional",
            "An entry that does not give it has `()`, and not an empty list or 0.",
            "La entrada que no lo indica tiene `()`, y no una lista vacía o un 0.";
    }

    /// An entry of a kind of content that the pack declares.
    ENTRY: LABEL {
        "tags": Several(&Tag), label "Etiquetas", synonyms "etiquetas etiqueta", "Free labels.", "Etiquetas libres.";
        OTHERS: Any, "Its value of a field that its kind declares.", "Su valor de un campo declarado en su clase.";
    }

    REPORT {
        "name": Text, "Its heading.", "Su título.";
        "columns": Either(&[List(&Keys(&COLUMN)), Keys(&COLUMN)]), "Its columns. Rows are sorted by the first.",
            "Sus columnas. Las filas se ordenan por la primera.";
    }

    COLUMN {
        "id": Name, "Its key in JSON and CSV.", "Su clave en JSON y CSV.";
        "name": Text, "Its heading.", "Su título.";
        "of": Name, "The figure whose total is shown. Default: its id.",
            "La cifra cuyo total se muestra. Por defecto, su id.";
        "per": Name, "The figure whose total divides it. Default: the number of games.",
            "La cifra por cuyo total se divide. Por defecto, el número de partidas.",
            more "Games that failed are not counted.";
        "percent": Flag, synonyms "porcentaje", "It is shown as a percentage.", "Se muestra como porcentaje.",
            more "JSON and CSV keep the fraction.";
    }

    ENDING {
        "why": Function, "A function that gives the `[word]` with the reason why the game ended.",
            "Una función que da la `[word]` con el motivo del final.",
            more "It has no parameters, looks at the finished game, and gives the word's id or nothing.";
        "score": Entry(Category::Metric), "The metric that is the score.", "La métrica que sirve de puntuación.";
    }
}
