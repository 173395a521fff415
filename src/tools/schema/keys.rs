//! Every key of a pack's TOML: what it holds, and what it means in English and in Spanish.
//!
//! `Role: Traits { ... }` is a table with the keys of `Traits` and its own. The key `"*"` stands for any other.

use super::shape::{Key, Shape, Shape::*};
use Table::*;

/// One string, or a list of them.
const WORDS: Shape = Either(&[Word, List(&Word)]);
/// One string for all languages, or one for each.
const TEXT: Shape = Either(&[Word, Keys(Languages)]);

macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident $(: $first:ident $(+ $more:ident)*)? {
        $($name:literal: $shape:expr, $en:literal, $es:literal;)*
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Table {
            $($(#[$doc])* $table),*
        }

        impl Table {
            /// Of two keys with one name, the later counts.
            pub fn keys(self) -> Vec<Key> {
                match self {
                    $($table => {
                        let own = vec![$(const { Key { name: $name, shape: $shape, about: [$en, $es] } }),*];
                        [$($first.keys(), $($more.keys(),)*)? own].concat()
                    })*
                }
            }
        }
    };
}

impl Table {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

tables! {
    Languages {
        "en": Word, "In English.", "En inglés.";
        "es": Word, "In Spanish.", "En español.";
        "^[a-z]{2,3}$": Word, "In another of the pack's `languages`.", "En otro de los idiomas del paquete (`languages`).";
    }

    Label {
        "name": TEXT, "The name that players read: one text, or `name.en` and `name.es`.",
            "El nombre que leen los jugadores: un solo texto, o `name.es` y `name.en`.";
        "about": TEXT, "What it is or does, for players.", "Qué es o qué hace, contado a los jugadores.";
        "aliases": WORDS, "Other names that players may type for it.", "Otros nombres con los que se puede escribir.";
    }

    /// The tables that any file may declare for the whole pack.
    Hoisted {
        "event": ById(&Keys(Event)), "Sentences that scripts tell: `[event.ID]`.",
            "Frases que cuentan los scripts: `[event.ID]`.";
        "property": ById(&Keys(Property)), "Values that each seat, or the game, has: `[property.ID]`.",
            "Valores que tiene cada asiento, o la partida: `[property.ID]`.";
        "word": ById(&Keys(Term)), "Translations of bare words: `[word.ID]`.",
            "Traducciones de palabras sueltas: `[word.ID]`.";
    }

    Pack: Label + Hoisted {
        "format": Number, "The version of the pack format: 1.", "La versión del formato de los paquetes: 1.";
        "extends": WORDS, "The pack that this one changes, or a list of them. It goes in pack.toml.",
            "El paquete que este modifica, o una lista de ellos. Va en pack.toml.";
        "languages": WORDS, "The languages of this pack's own text. Default: [\"en\", \"es\"].",
            "Los idiomas en que están los textos de este paquete. Por defecto, [\"en\", \"es\"].";
        "first-phase": Word, "The phase in which a game begins.", "La fase en la que empieza la partida.";
        "default-mode": Word, "The mode used when none is named. Default: the first.",
            "El modo que se usa si no se indica otro. Por defecto, el primero.";

        "role": ById(&Keys(Role)), "The roles: `[role.ID]`.", "Los roles: `[role.ID]`.";
        "modifier": ById(&Keys(Modifier)), "Changes that can go on any role, as in `cop+one-shot`.",
            "Cambios que pueden ponerse a cualquier rol, como en `policia+one-shot`.";
        "side": ById(&Keys(Side)), "The sides: `[side.ID]`.", "Los bandos: `[side.ID]`.";
        "group": ById(&Keys(Group)), "Sets of roles that a slot can draw from.",
            "Conjuntos de roles entre los que puede sortearse un puesto.";
        "mode": ById(&Keys(Mode)), "Ways to set the game up, each with its role lists.",
            "Formas de preparar la partida, cada una con sus listas de roles.";
        "phase": ById(&Keys(Phase)), "The phases. A script lists the steps of each, in `order_ID()`.",
            "Las fases. Un script enumera los pasos de cada una, en `order_ID()`.";
        "action": ById(&Keys(Action)), "The actions that every role has.", "Las acciones que tienen todos los roles.";
        "ability": ById(&Keys(Action)), "Actions for the roles that list them in `abilities`.",
            "Acciones para los roles que las nombren en `abilities`.";
        "option": ById(&Keys(Setting)), "House rules, which players change with `--set`.",
            "Reglas de la casa, que se cambian con `--set`.";
        "deal": Keys(Deal), "Rules for dealing, and for reasoning about the deal.",
            "Reglas para repartir y para razonar sobre el reparto.";
        "kind": ById(&Keys(Kind)), "The pack's own kinds of content, such as items or spells.",
            "Las clases de contenido propias del paquete, como objetos o hechizos.";
        "metric": ById(&Keys(Label)), "Numbers that `sim` averages. Each comes from `metric_ID()`.",
            "Números que `sim` promedia. Cada uno sale de `metric_ID()`.";
        "sim-report": ById(&Keys(Report)), "Tables that `sim` prints, and scripts fill with `measure`.",
            "Tablas que muestra `sim` y que los scripts rellenan con `measure`.";
        "ending": Keys(Ending), "What the last screen says besides who won.",
            "Lo que dice la última pantalla, además de quién ganó.";
        "*": ById(&Keys(Entry)), "The entries of a kind of content that `[kind.ID]` declares.",
            "Las entradas de una clase de contenido declarada con `[kind.ID]`.";
    }

    Typed {
        "type": Word,
            "bool, int, text, seat, seats, role, function, table, list, counts, or a kind of content. Default: that of `default`.",
            "bool, int, text, seat, seats, role, function, table, list, counts o una clase de contenido. Por defecto, el de `default`.";
        "of": Word, "What a `list` holds, or what `counts` counts.", "Qué contiene un `list` o qué cuenta un `counts`.";
        "one-of": WORDS, "The words allowed.", "Las palabras permitidas.";
        "min": Number, "The lowest number allowed.", "El menor número permitido.";
        "max": Number, "The highest number allowed.", "El mayor número permitido.";
        "default": Any, "Its value until something changes it.", "Su valor mientras nada lo cambie.";
    }

    Setting: Label + Typed {}

    Property: Label + Typed {
        "max": Either(&[Number, Word]), "The highest number allowed, or the property that holds it.",
            "El mayor número permitido, o la propiedad que lo guarda.";
        "on": Choice(&["seat", "game"]), "Whether each seat has a value, or the game has one.",
            "Si hay un valor por asiento (seat) o uno para toda la partida (game).";
        "lasts": Choice(&["game", "phase", "role"]), "How long a value is kept. `role`: until the seat's role changes.",
            "Cuánto dura un valor: la partida, la fase o hasta que el asiento cambie de rol.";
        "until": Word, "The value is forgotten whenever this phase opens.",
            "El valor se olvida cada vez que empieza esta fase.";
        "seen-by": Word, "Who sees it, as a selector: \"anyone\", \"self\", \"ally\". Default: \"nobody\".",
            "Quién la ve, como selector: \"anyone\" (todos), \"self\" (su dueño), \"ally\" (su bando). Por defecto, nadie.";
        "display": Choice(&["label", "bar", "hidden"]), "How it is shown to those who see it.",
            "Cómo se muestra a quien la ve: como etiqueta, como barra u oculta.";
    }

    Side: Label {
        "meets": Flag, "Its members see each other's roles.", "Sus miembros se conocen entre sí.";
        "leader": Either(&[Word, Flag]),
            "A role that any deal with two or more of this side must have. `false` drops it.",
            "Un rol que debe salir si hay dos o más de este bando. `false` lo quita.";
        "starter": Word, "The role that `moonrule add` makes a new role of this side `like`.",
            "El rol del que parte (`like`) un rol nuevo de este bando en `moonrule añadir`.";
        "share": Range, "The percentage of the table recommended for it: [25, 33].",
            "El porcentaje de la mesa que se le recomienda: [25, 33].";
    }

    Group: Label {
        "includes": WORDS, "Other groups whose roles it has too.", "Otros grupos cuyos roles también incluye.";
        "all": Flag, "It has every role that is dealt.", "Incluye todos los roles que se reparten.";
        "share": Range, "The percentage of the table recommended for it: [10, 20].",
            "El porcentaje de la mesa que se le recomienda: [10, 20].";
    }

    /// What a role and a modifier may both say.
    Traits: Label {
        "side": Word, "The side that it is on.", "El bando al que pertenece.";
        "tags": WORDS, "Labels for selectors. Naming a `bool` property sets it.",
            "Etiquetas para los selectores. Nombrar una propiedad `bool` la activa.";
        "groups": WORDS, "The groups that deal it.", "Los grupos en los que puede salir.";
        "dealt": Flag, "`false` keeps it out of every slot.", "Con `false`, nunca se reparte.";
        "abilities": WORDS, "The shared abilities that it has.", "Las habilidades compartidas que tiene.";
        "action": ById(&Keys(Action)), "Its own actions, or changes to the abilities with those ids.",
            "Sus propias acciones, o cambios en las habilidades con esos ids.";
        "knows": Keys(Knows), "What it knows of others from the start.", "Lo que sabe de los demás desde el principio.";
        "deal": Keys(Replacement), "How it changes the role list when it is dealt.",
            "Cómo cambia la lista de roles cuando sale.";
        "*": Any, "Its value of a property that the pack declares.",
            "Su valor de una propiedad declarada en el paquete.";
    }

    Role: Traits {
        "like": Word, "A role whose keys and script it copies.", "Un rol del que copia las claves y el script.";
        "thinks": Word, "The role that its holder takes it for.", "El rol que su jugador cree tener.";
    }

    Modifier: Traits {
        "fits": Word, "A selector of the roles that can take it. Default: all.",
            "Un selector de los roles que pueden llevarlo. Por defecto, todos.";
        "hidden": Flag, "Nobody is told of it until the game ends.", "Nadie sabe de él hasta que acaba la partida.";
        "each-action": Keys(Changes), "Changes to each of the role's own actions.",
            "Cambios en cada acción propia del rol.";
    }

    Knows {
        "roles": Word, "A selector of the seats whose roles it sees.", "Un selector de los asientos cuyo rol ve.";
        "sides": Word, "A selector of the seats whose sides it sees.", "Un selector de los asientos cuyo bando ve.";
        "among": Word, "It sees which seats have these roles, and not who has which.",
            "Ve qué asientos tienen estos roles, pero no quién tiene cuál.";
    }

    Replacement {
        "replaces": Word, "The slots that give way.", "Los puestos que se quitan.";
        "with": Word, "The slots that take their place.", "Los puestos que entran en su lugar.";
    }

    /// The keys of an action that a modifier may change.
    Changes {
        "step": Word, "The step of a phase that runs it.", "El paso de una fase en el que se resuelve.";
        "run": Either(&[Word, Flag]), "Its function. Default: its id. `false` for a choice that only steps look at.",
            "Su función. Por defecto, su id. `false` si solo la consultan los pasos, como un voto.";
        "who": Word, "A selector that the actor must fit. Default: \"living\".",
            "Un selector que debe cumplir quien actúa. Por defecto, \"living\" (vivo).";
        "when": Word, "A function `(me)` that must return true too.",
            "Una función `(me)` que además debe devolver true.";
        "needs": TEXT, "Says why, when `who` or `when` refuses.", "Explica el motivo cuando `who` o `when` la impiden.";
        "uses": Number, "How many times it can run in a game.", "Cuántas veces puede usarse en la partida.";
        "cooldown": Number, "After running in round N, it returns in round N plus this.",
            "Si se usa en la ronda N, vuelve en la ronda N más este número.";
        "from-round": Number, "The first round in which it is offered.", "La primera ronda en la que se puede usar.";
        "until-round": Number, "The last round in which it is offered.", "La última ronda en la que se puede usar.";
        "only-rounds": Choice(&["odd", "even"]), "It is offered only in odd rounds, or only in even ones.",
            "Solo se puede usar en las rondas impares (odd) o en las pares (even).";
        "required": Flag, "It cannot be passed.", "No se puede pasar sin elegirla.";
        "fallback": Word, "The function that chooses a required action when time runs out.",
            "La función que elige una acción obligatoria si se acaba el tiempo.";
        "seen-by": Word, "A selector of who sees the choice as it stands. Default: \"self\".",
            "Un selector de quién ve lo elegido. Por defecto, \"self\" (solo quien elige).";
        "tags": WORDS, "Labels for `acts(...)` and for bots.", "Etiquetas para `acts(...)` y para los bots.";
    }

    Action: Label + Changes {
        "does": Word, "The ready-made part that a role's action does. `moonrule list PACK` shows them.",
            "La pieza que usa la acción de un rol. `moonrule listar PAQUETE` las muestra.";
        "*": Beside("does"), "A setting of that part.", "Un ajuste de esa pieza.";
        "phase": WORDS, "The phases in which it is chosen. Default: the one that has its step.",
            "Las fases en las que se elige. Por defecto, la de su paso.";
        "target": Word, "Whom it can be aimed at, as a selector: \"living other\".",
            "A quién puede dirigirse, como selector: \"living other\" (otro jugador vivo).";
        "targets": WORDS, "Two selectors, for the arguments `target` and `second`.",
            "Dos selectores, para los argumentos `target` y `second`.";
        "args": List(&Keys(Arg)), "Further arguments.", "Más argumentos.";
        "distinct": Flag, "`false` lets two arguments be the same seat.",
            "Con `false`, dos argumentos pueden ser el mismo asiento.";
        "instant": Flag, "It runs when it is chosen.", "Se resuelve nada más elegirla.";
        "optional": Flag, "Nobody waits for it.", "Nadie espera a que se elija.";
        "automatic": Flag, "It is chosen by itself, for everyone who can.", "Se elige sola, para todo el que pueda.";
        "slot": Word, "A seat holds one choice in each slot. Default: \"main\".",
            "Un asiento mantiene una elección en cada hueco. Por defecto, \"main\".";
        "shared": Flag, "It is the side's, so a modifier's `each-action` leaves it alone.",
            "Es del bando, así que el `each-action` de un modificador no la cambia.";
        "referee": Flag, "It is a ruling, which the narrator makes.", "Es una decisión del narrador, no de un jugador.";
        "blind": Choice(&["random", "group", "table", "always", "never"]), "How `blind` bots take it.",
            "Cómo la usan los bots `blind`: al azar, con su bando, con toda la mesa, siempre o nunca.";
        "talk": Flag, "It is something said, and not a move.", "Es algo que se dice, no una jugada.";
        "chat": Flag, "The chat box sends it.", "La envía el cuadro de chat.";
        "channel": Word, "The actor's text property that says where the talk is heard.",
            "La propiedad de texto de quien habla que indica dónde se le oye.";
        "keeps": Word, "The actor's property that keeps the text, so that it can be edited.",
            "La propiedad que guarda el texto, para poder retocarlo.";
        "reads": TEXT, "How a whole choice reads: \"{target} is sent to {second}\".",
            "Cómo se lee la elección entera: \"{target} va a por {second}\".";
        "weight": Word, "The voter's property that says how many votes it counts for.",
            "La propiedad del votante que dice cuántos votos vale.";
        "votes-needed": Either(&[Word, Flag]), "The goal that is shown: \"majority\", a function, or `false`.",
            "Los votos necesarios que se muestran: \"majority\" (mayoría), una función o `false`.";
    }

    /// What a ready-made part fills in.
    Defaults {
        "action": Keys(Action), "Keys for the action that does the part.", "Claves para la acción que usa la pieza.";
        "role": Keys(Role), "Keys for the role that has that action.", "Claves para el rol que tiene esa acción.";
    }

    Part: Label + Hoisted + Defaults {
        "team": Keys(Defaults), "Keys for a role whose side `meets`.", "Claves para un rol cuyo bando se conoce.";
        "side": ById(&Keys(Defaults)), "Keys for a role of one side.", "Claves para un rol de un bando concreto.";
        "setting": ById(&Keys(PartSetting)), "What an action can say about it.", "Lo que una acción puede ajustar.";
    }

    PartSetting: Label + Typed {
        "prompt": TEXT, "The question that `moonrule add` asks.", "La pregunta que hace `moonrule añadir`.";
        "choice": ById(&Keys(PartChoice)), "The words that it can be. The first is the default.",
            "Las palabras que admite. La primera es la habitual.";
    }

    PartChoice: Label + Defaults {}

    Arg {
        "name": Word, "Its id: `act.NAME` in scripts.", "Su id: `act.NOMBRE` en los scripts.";
        "prompt": TEXT, "The question that asks for it.", "La pregunta con la que se pide.";
        "seat": Word, "It is a seat that fits this selector.", "Es un asiento que cumple este selector.";
        "seats": Word, "It is `size` different seats that fit this selector.",
            "Son `size` asientos distintos que cumplen este selector.";
        "size": Either(&[Number, Word]), "How many `seats`: a number, or a function `(me)`.",
            "Cuántos asientos lleva `seats`: un número o una función `(me)`.";
        "number": Range, "It is a whole number between these two: [1, 10].",
            "Es un número entero entre estos dos: [1, 10].";
        "one-of": WORDS, "It is one of these words.", "Es una de estas palabras.";
        "kind": Word, "It is an entry of this kind of content, or a `role`.",
            "Es una entrada de esta clase de contenido, o un rol (`role`).";
        "text": Number, "It is a text of up to this many characters.", "Es un texto de hasta tantos caracteres.";
        "options": Word, "A function that gives its legal values.", "Una función que da sus valores permitidos.";
        "first": Word, "A function that gives the seats that menus list first.",
            "Una función que da los asientos que los menús ponen primero.";
        "optional": Flag, "It may be left out.", "Se puede omitir.";
    }

    Phase: Label {
        "next": Word, "The phase that follows. An interrupting phase needs none.",
            "La fase siguiente. Una fase que interrumpe a otra no la necesita.";
        "new-round": Flag, "The round number goes up when it opens.", "Al empezar, sube el número de ronda.";
        "waits": Choice(&["next", "choices", "never"]),
            "It lasts until it is closed, until all have chosen, or no time.",
            "Dura hasta que se cierre (next), hasta que todos elijan (choices) o nada (never).";
        "wait-after": Word, "The steps up to this one run when it opens, and the rest when it closes.",
            "Los pasos hasta este se ejecutan al abrirla, y el resto al cerrarla.";
        "secret": Flag, "Who has something to do in it is a secret, as at night.",
            "Es secreto quién actúa en ella, como de noche.";
        "wake": WORDS, "Whom a narrator calls, in order, as selectors.",
            "A quién despierta el narrador y en qué orden, como selectores.";
        "seconds": Word, "The option that holds its clock.", "La opción que guarda su duración en segundos.";
        "first-seconds": Word, "The option that holds its clock in round 1.",
            "La opción que guarda su duración en la ronda 1.";
        "keeps-clock": Flag, "Reopened in the same round, it has only the time that was left.",
            "Si se reabre en la misma ronda, solo tiene el tiempo que le quedaba.";
        "exchange": Flag, "Bots answer people, and may change their open votes.",
            "Los bots responden a la gente y pueden cambiar sus votos públicos.";
        "tap": WORDS, "The actions that a tap on a seat may mean.",
            "Las acciones que puede significar tocar un asiento.";
        "title": TEXT, "Its heading on the page: \"Battle {round}\".", "Su título en la página: \"Combate {round}\".";
        "shows-pass": Flag, "`false` hides the button for doing nothing.",
            "Con `false`, se oculta el botón de no hacer nada.";
    }

    Size {
        "slots": WORDS, "The role list: \"mafia*2 doctor cop|vigilante\".",
            "La lista de roles: \"mafia*2 medico policia|justiciero\".";
        "one-of": WORDS, "Lists of which one is drawn, and added to `slots`.",
            "Listas entre las que se sortea una, que se suma a `slots`.";
        "minutes": Word, "The expected length, in quotes: \"20-30\".",
            "La duración prevista, entre comillas: \"20-30\".";
        "note": TEXT, "A remark on this list.", "Un comentario sobre esta lista.";
    }

    Mode: Label + Size {
        "size": ById(&Keys(Size)), "A list for each number of players: `size.7.slots`.",
            "Una lista para cada número de jugadores: `size.7.slots`.";
        "fill": Word, "The slot for the seats left over.", "El puesto de los asientos que sobren.";
        "build": Word, "A function `(players)` that gives the slots.", "Una función `(players)` que da los puestos.";
        "cast": WORDS, "Roles that are seated as they are, with no dealing.",
            "Roles que se sientan tal cual, sin reparto.";
        "players": Range, "The fewest and the most players: [4, 15].", "El mínimo y el máximo de jugadores: [4, 15].";
        "default-players": Number, "The table size when none is given.", "El número de jugadores si no se indica otro.";
        "secret": Flag, "Players are not told the list.", "Los jugadores no conocen la lista.";
        "unique": Flag, "`false` lets unique roles be dealt more than once.",
            "Con `false`, los roles únicos pueden repetirse.";
        "leaders": Flag, "`false` lets a side go without its leader.",
            "Con `false`, un bando puede quedarse sin su líder.";
        "first-phase": Word, "The phase in which it begins, in place of the pack's.",
            "La fase en la que empieza, en lugar de la del paquete.";
        "set": ById(&Any), "Values of options: `set.reveal-roles = false`.",
            "Valores de opciones: `set.reveal-roles = false`.";
        "games": Either(&[Number, Word]), "How many games `sim` plays when it is not told.",
            "Cuántas partidas juega `sim` si no se le indica.";
    }

    Deal {
        "unique": Word, "The option that lists the roles dealt at most once.",
            "La opción que enumera los roles que salen una vez como mucho.";
        "apart": List(&List(&Word)), "Pairs of slots whose roles never share a deal.",
            "Parejas de puestos cuyos roles nunca salen juntos.";
        "claims": Keys(Claims), "Lets players claim roles and report results.",
            "Permite declarar un rol e informar de resultados.";
        "odds": Keys(Odds), "What the odds take into account.", "Lo que tienen en cuenta las probabilidades.";
    }

    Claims {
        "like": Word, "`claim` and `report` are open where this action is.",
            "Se puede declarar e informar donde se pueda usar esta acción.";
        "who": Word, "A selector that those who claim must fit. Default: \"living\".",
            "Un selector que debe cumplir quien declara. Por defecto, \"living\".";
        "will": Word, "`will-claim` and `will-report` are open where this action is.",
            "Se puede legar un rol o un resultado donde se pueda usar esta acción.";
        "against": WORDS, "The actions against a player that bots give a reason for.",
            "Las acciones contra un jugador que los bots justifican.";
        "for": WORDS, "The actions in a player's favour that bots give a reason for.",
            "Las acciones a favor de un jugador que los bots justifican.";
        "about": Word, "A selector of whom such an action is about, when it has no target.",
            "Un selector de a quién se refiere una de esas acciones si no tiene objetivo.";
    }

    Odds {
        "honest": Word, "A selector of the roles with no reason to lie.",
            "Un selector de los roles sin motivo para mentir.";
        "threat": Word, "A selector of the roles that they are looking for.",
            "Un selector de los roles a los que buscan.";
        "provable": Word, "A selector of the roles that can prove themselves.",
            "Un selector de los roles que pueden demostrar lo que son.";
        "accused-by": Word, "The public property that holds who has accused a seat.",
            "La propiedad pública que guarda quién ha acusado a un asiento.";
        "vouched-by": Word, "The public property that holds who has vouched for a seat.",
            "La propiedad pública que guarda quién ha respondido por un asiento.";
        "forged": Keys(Forgery), "How often some seats show a false role.",
            "Con qué frecuencia muestran un rol falso algunos asientos.";
        "shown": ById(&Word), "The roles that a seat probably has when it shows each word.",
            "Los roles que es probable que tenga un asiento que muestra cada palabra.";
        "change": ById(&Keys(RoleChange)), "Roles that turn into others.", "Roles que se convierten en otros.";
    }

    Deceit {
        "by": Word, "A selector: it happens only in a game with such a role.",
            "Un selector: solo ocurre si hay un rol así en la partida.";
        "percent": Number, "How often it happens, from 0 to 100.", "Con qué frecuencia ocurre, de 0 a 100.";
    }

    Forgery: Deceit {
        "seats": Word, "A selector of those seats. Default: \"dead\".",
            "Un selector de esos asientos. Por defecto, \"dead\" (muertos).";
    }

    RoleChange: Deceit {
        "from": Word, "A selector of the roles that change.", "Un selector de los roles que cambian.";
        "to": Word, "A selector of what they become. \"dead\" is the role of someone dead.",
            "Un selector de en qué se convierten. \"dead\" es el rol de un muerto.";
    }

    Term: Label + Languages {}

    Event: Label + Languages {
        "chat": Flag, "It is players' talk.", "Es algo que dicen los jugadores.";
        "tags": WORDS, "Free labels.", "Etiquetas libres.";
        "means": ById(&Either(&[Word, Keys(Meaning), List(&Keys(Meaning))])),
            "What each field says about roles. This makes it a result that players can report.",
            "Lo que cada campo revela de los roles. Lo convierte en un resultado del que se puede informar.";
        "misleads": Keys(Deceit), "How often the result is wrong.", "Con qué frecuencia es falso el resultado.";
        "relayed-by": Word, "A selector of the roles that can get it second hand.",
            "Un selector de los roles que pueden recibirlo de segunda mano.";
        "false-for": Word, "A selector of the roles for whom it means nothing.",
            "Un selector de los roles para los que no significa nada.";
    }

    Meaning: Typed {
        "selector-in": Word, "The receiver's property with the selector that the target fits if this is true.",
            "La propiedad de quien lo recibe con el selector que cumple el objetivo si el campo es cierto.";
        "role-of": Word, "The seat in that field has the role in this one.",
            "El asiento de ese campo tiene el rol de este.";
        "same": Word, "This field lists the roles that share a value of that property.",
            "Este campo enumera los roles que comparten un valor de esa propiedad.";
        "each": Word, "Every seat in this field fits the selector.",
            "Todos los asientos de este campo cumplen el selector.";
        "some": Word, "At least one seat in this field fits the selector.",
            "Al menos un asiento de este campo cumple el selector.";
        "size": Number, "How many seats a made-up result names.", "Cuántos asientos nombra un resultado inventado.";
        "if": Word, "It holds only if that field is true, or with `!` false.",
            "Solo vale si ese campo es cierto o, con `!`, falso.";
        "if-died": Word, "It holds only if someone in that field died in that round.",
            "Solo vale si alguien de ese campo murió en esa ronda.";
    }

    Kind: Label {
        "field": ById(&Keys(Field)), "The keys that its entries have.", "Las claves que tienen sus entradas.";
    }

    Field: Label + Typed {
        "required": Flag, "Every entry must give it.", "Todas las entradas deben indicarlo.";
    }

    Entry: Label {
        "tags": WORDS, "Free labels.", "Etiquetas libres.";
        "*": Any, "Its value of a field that its kind declares.", "Su valor de un campo declarado en su clase.";
    }

    Report {
        "name": TEXT, "Its heading.", "Su título.";
        "columns": Either(&[List(&Keys(Column)), Keys(Column)]), "Its columns. Rows are sorted by the first.",
            "Sus columnas. Las filas se ordenan por la primera.";
    }

    Column {
        "id": Word, "Its key in JSON and CSV.", "Su clave en JSON y CSV.";
        "name": TEXT, "Its heading.", "Su título.";
        "of": Word, "The figure whose total is shown. Default: its id.",
            "La cifra cuyo total se muestra. Por defecto, su id.";
        "per": Word, "The figure whose total divides it. Default: the number of games.",
            "La cifra por cuyo total se divide. Por defecto, el número de partidas.";
        "percent": Flag, "It is shown as a percentage.", "Se muestra como porcentaje.";
    }

    Ending {
        "why": Word, "A function that gives the `[word]` with the reason why the game ended.",
            "Una función que da la `[word]` con el motivo del final.";
        "score": Word, "The metric that is the score.", "La métrica que sirve de puntuación.";
    }
}
