//! The keys of actions, of the ready-made parts that fill them in, and of the phases in which they are chosen.

use super::{Shape::*, *};

const PARITIES: &[Keyword] = &[("odd", "impares", "impar impares"), ("even", "pares", "par pares")];
const BLIND_WAYS: &[Keyword] = &[
    ("random", "al azar", "azar al-azar aleatorio"),
    ("group", "de acuerdo con su bando", ""),
    ("table", "de acuerdo con toda la mesa", ""),
    ("always", "siempre", "siempre"),
    ("never", "nunca", "nunca"),
];
const GOALS: &[Keyword] = &[("majority", "mayoría", "")];
const WAITS: &[Keyword] =
    &[("next", "a que se cierre", ""), ("choices", "a que todos elijan", "elecciones"), ("never", "nunca", "")];

tables! {
    /// The keys of an action that a modifier may change.
    CHANGES {
        "step": Step, label "Paso", synonyms "paso",
            "The step of a phase that runs it.", "El paso de una fase en el que se resuelve.",
            more "The choice stands until then, even across phases.";
        "run": Either(&[Function, Flag]), label "Función", synonyms "ejecuta ejecutar funcion",
            "Its function. Default: its id. `false` for a choice that only steps look at.",
            "Su función. Por defecto, su id. `false` si solo la consultan los pasos, como un voto.",
            more "The id has `_` for `-`. A ballot is such a choice.";
        "who": Selector, default "living", label "Quién puede", synonyms "quien",
            "A selector that the actor must fit. Default: {default}.",
            "Un selector que debe cumplir quien actúa. Por defecto, {default} (vivo).";
        "when": Function, label "Función que la permite", synonyms "cuando condicion",
            "A function `(me)` that must return true too.", "Una función `(me)` que además debe devolver true.";
        "needs": Text, label "Si no se puede, dice", synonyms "necesita requiere",
            "Says why, when `who` or `when` refuses.", "Explica el motivo cuando `who` o `when` la impiden.";
        "uses": Number(0), label "Usos", synonyms "usos veces",
            "How many times it can run in a game.", "Cuántas veces puede usarse en la partida.",
            more "A cancelled choice spends nothing.";
        "cooldown": Number(0), default "0", label "Rondas hasta que vuelve",
            synonyms "espera recarga enfriamiento descanso",
            "After running in round N, it returns in round N plus this.",
            "Si se usa en la ronda N, vuelve en la ronda N más este número.";
        "from-round": Number(1), label "Desde la ronda", synonyms "desde-ronda desde-la-ronda desde",
            "The first round in which it is offered.", "La primera ronda en la que se puede usar.";
        "until-round": Number(1), label "Hasta la ronda", synonyms "hasta-ronda hasta-la-ronda hasta",
            "The last round in which it is offered.", "La última ronda en la que se puede usar.";
        "only-rounds": Choice(PARITIES), label "Solo en rondas", synonyms "solo-rondas",
            "It is offered only in odd rounds, or only in even ones.",
            "Solo se puede usar en las rondas impares (odd) o en las pares (even).";
        "required": Flag, label "Obligatoria", "It cannot be passed.", "No se puede pasar sin elegirla.",
            more "See [choices that must be made](roles.md#numbers-teams-and-choices-that-must-be-made).";
        "fallback": Function, label "Función que elige si nadie lo hace",
            "The function that chooses a required action when time runs out.",
            "La función que elige una acción obligatoria si se acaba el tiempo.";
        "seen-by": Selector, default "self",
            "A selector of who sees the choice as it stands. Default: {default}.",
            "Un selector de quién ve lo elegido. Por defecto, {default} (solo quien elige).";
        "tags": Several(&Tag), "Labels for `acts(...)` and for bots.", "Etiquetas para `acts(...)` y para los bots.";
    }

    /// The rest of an action's rules.
    CHOOSING {
        "does": Name, label "Pieza", synonyms "hace pieza",
            "The ready-made part that a role's action does. `moonrule list PACK` shows them.",
            "La pieza que usa la acción de un rol. `moonrule listar PAQUETE` las muestra.",
            more "The [part](recipes.md) fills in the other keys. Only for a role's own action.";
        OTHERS: Beside("does"), "A setting of that part.", "Un ajuste de esa pieza.";
        "phase": Several(&Entry(Category::Phase)), label "Fase",
            "The phases in which it is chosen. Default: the one that has its step.",
            "Las fases en las que se elige. Por defecto, la de su paso.",
            more "With no step, the choice is dropped when the phase ends.";
        "target": Selector, label "Objetivo", synonyms "objetivo blanco victima",
            "Whom it can be aimed at, as a selector: \"living other\".",
            "A quién puede dirigirse, como selector: \"living other\" (otro jugador vivo).",
            more "That is one seat argument, named `target`.";
        "targets": Several(&Selector), label "Objetivos", synonyms "objetivos",
            "Two selectors, for the arguments `target` and `second`.",
            "Dos selectores, para los argumentos `target` y `second`.";
        "args": List(&Keys(&ARG)), label "Datos que pide", synonyms "argumentos",
            "Further arguments.", "Más argumentos.",
            more "They come after those seats.";
        "distinct": Flag, default "true", label "Objetivos distintos", synonyms "distintos",
            "`false` lets two arguments be the same seat.", "Con `false`, dos argumentos pueden ser el mismo asiento.";
        "instant": Flag, label "Ocurre al elegirla", synonyms "instantaneo instantanea inmediato inmediata",
            "It runs when it is chosen.", "Se resuelve nada más elegirla.",
            more "It is not kept as a choice.";
        "optional": Flag, label "Opcional", synonyms "opcional", "Nobody waits for it.", "Nadie espera a que se elija.",
            more "That suits talk, a will or a toggle.";
        "automatic": Flag, label "Se elige sola", synonyms "automatico automatica",
            "It is chosen by itself, for everyone who can.", "Se elige sola, para todo el que pueda.",
            more "It takes no arguments.";
        "slot": Name, default MAIN_SLOT, label "Casilla", synonyms "ranura",
            "A seat holds one choice in each slot. Default: {default}.",
            "Un asiento mantiene una elección en cada hueco. Por defecto, {default}.";
        "shared": Flag, label "Es de todo el bando", synonyms "compartido compartida",
            "It is the side's, so a modifier's `each-action` leaves it alone.",
            "Es del bando, así que el `each-action` de un modificador no la cambia.";
        "referee": Flag, label "La decide el árbitro", synonyms "arbitro",
            "It is a ruling, which the narrator makes.", "Es una decisión del narrador, no de un jugador.",
            more "No player makes [a ruling](roles.md#a-referee).";
        "blind": Choice(BLIND_WAYS), default "random", label "Un bot ciego la usa", synonyms "ciego a-ciegas",
            "How `blind` bots take it.",
            "Cómo la usan los bots `blind`: al azar, con su bando, con toda la mesa, siempre o nunca.",
            more "With `group` a side agrees on one target, and with `table` all agree on one living seat. An \
                `optional` action has `never` unless it says otherwise.";
    }

    /// What tells front ends what an action is for.
    PRESENTING {
        "talk": Flag, label "Es hablar", "It is something said, and not a move.", "Es algo que se dice, no una jugada.",
            more "It is for an `instant`, `optional` action. Without the key, such an action is talk if every role \
                has it or it takes a text.";
        "chat": Flag, label "Es charla escrita", "The chat box sends it.", "La envía el cuadro de chat.",
            more "It is talk whose only argument is a text. If no action has the key, the chat is the first talk of \
                every role that takes only a text.";
        "channel": Entry(Category::Property), label "Dónde se oye", synonyms "canal",
            "The actor's text property that says where the talk is heard.",
            "La propiedad de texto de quien habla que indica dónde se le oye.",
            more "It is shown under the name of that side or `[word]`. Default: the first text property in `who`.";
        "overheard": Entry(Category::Property), label "Lo oyen también",
            "The actor's property that says who else hears the talk.",
            "La propiedad de quien habla que indica quién más le oye.",
            more "While it has a value, it is shown beside the channel's name.";
        "keeps": Entry(Category::Property), label "Guarda el texto en",
            "The actor's property that keeps the text, so that it can be edited.",
            "La propiedad que guarda el texto, para poder retocarlo.",
            more "It is a text property, which the action's function writes. The action with no text erases it. Without the key, the box opens empty.";
        "reads": Text, label "Se lee",
            "How a whole choice reads: \"{target} is sent to {second}\".",
            "Cómo se lee la elección entera: \"{target} va a por {second}\".",
            more "It has a field for each argument. Without it, the arguments are listed.";
        "weight": Entry(Category::Property), label "Peso del voto", synonyms "peso",
            "The voter's property that says how many votes it counts for.",
            "La propiedad del votante que dice cuántos votos vale.",
            more "It is a number. Without it, each counts 1.";
        "votes-needed": Either(&[Open(GOALS), Flag]), label "Votos necesarios",
            "The goal that is shown: \"majority\", a function, or `false`.",
            "Los votos necesarios que se muestran: \"majority\" (mayoría), una función o `false`.",
            more "A majority is more than half of the living, and a function has no parameters. Without it, \
                no goal is shown.";
    }

    ACTION: LABEL + CHANGES + CHOOSING + PRESENTING {}

    ARG {
        "name": Field, label "Nombre", "Its id: `act.NAME` in scripts.", "Su id: `act.NOMBRE` en los scripts.";
        "prompt": Text, label "Pregunta", synonyms "pregunta",
            "The question that asks for it.", "La pregunta con la que se pide.";
        "seat": Selector, label "Un asiento",
            "It is a seat that fits this selector.", "Es un asiento que cumple este selector.";
        "seats": Selector, label "Varios asientos",
            "It is `size` different seats that fit this selector.",
            "Son `size` asientos distintos que cumplen este selector.";
        "size": Either(&[Number(1), Function]), label "Cuántos",
            "How many `seats`: a number, or a function `(me)`.",
            "Cuántos asientos lleva `seats`: un número o una función `(me)`.";
        "number": Range, label "Un número entre", synonyms "numero",
            "It is a whole number between these two: [1, 10].", "Es un número entero entre estos dos: [1, 10].";
        "one-of": Several(&Entry(Category::Word)), "It is one of these words.", "Es una de estas palabras.";
        "kind": Open(&[]), label "Clase de contenido",
            "It is an entry of this kind of content, or a `role`.",
            "Es una entrada de esta clase de contenido, o un rol (`role`).";
        "text": Number(1), label "Texto, máximo de letras",
            "It is a text of up to this many characters.", "Es un texto de hasta tantos caracteres.",
            more "It takes the rest of the line.";
        "options": Function, label "Función que da las opciones", synonyms "opciones",
            "A function that gives its legal values.", "Una función que da sus valores permitidos.",
            more "It gets the actor and the earlier arguments, and returns seats, ids or numbers.";
        "first": Function, label "Función que ordena el menú",
            "A function that gives the seats that menus list first.",
            "Una función que da los asientos que los menús ponen primero.",
            more "It is called as `options` is. The phone page asks before any other seat.";
        "optional": Flag, "It may be left out.", "Se puede omitir.",
            more "Only last arguments can be. The action's function then gets `()`.";
    }

    /// What a ready-made part fills in.
    DEFAULTS {
        "action": Keys(&ACTION), "Keys for the action that does the part.", "Claves para la acción que usa la pieza.",
            more "What the action or the role says itself comes first, and `tags` are added.";
        "role": Keys(&ROLE), "Keys for the role that has that action.", "Claves para el rol que tiene esa acción.";
    }

    PART: LABEL + HOISTED + DEFAULTS {
        "team": Keys(&DEFAULTS), "Keys for a role whose side `meets`.", "Claves para un rol cuyo bando se conoce.";
        "side": ById(&Keys(&DEFAULTS)), "Keys for a role of one side.", "Claves para un rol de un bando concreto.";
        "common": Flag, "It is laid over the part with its id in `content/common/`.",
            "Se superpone a la pieza con su id de `content/common/`.",
            more "That one's script serves it too, unless the game has its own.";
        "by-day": Name, "The part that an action does instead, if it has a `phase` that is not secret and no `step`.",
            "La pieza que usa en su lugar una acción con una `phase` que no es secreta y sin `step`.";
        "fixed": Several(&Word), "The keys of its action that a role cannot change.",
            "Las claves de su acción que un rol no puede cambiar.";
        "needs-spare": Flag, "It works only in a pack that has a mode with `spare`.",
            "Solo sirve en un paquete que tenga un modo con `spare`.";
        "ideas": Text, "Words by which `moonrule add` finds it when someone describes a power.",
            "Palabras por las que `moonrule añadir` la encuentra cuando alguien describe un poder.";
        "setting": ById(&Keys(&PART_SETTING)), "What an action can say about it.", "Lo que una acción puede ajustar.";
    }

    PART_SETTING: LABEL + TYPED {
        "prompt": Text, "The question that `moonrule add` asks.", "La pregunta que hace `moonrule añadir`.";
        "choice": ById(&Keys(&PART_CHOICE)), "The words that it can be. The first is the default.",
            "Las palabras que admite. La primera es la habitual.";
    }

    PART_CHOICE: LABEL + DEFAULTS {}

    PHASE: LABEL {
        "next": Entry(Category::Phase), label "Fase siguiente", synonyms "siguiente",
            "The phase that follows. An interrupting phase needs none.",
            "La fase siguiente. Una fase que interrumpe a otra no la necesita.",
            more "A script's `go_to` overrides it.";
        "new-round": Flag, label "Abre una ronda", synonyms "nueva-ronda",
            "The round number goes up when it opens.", "Al empezar, sube el número de ronda.",
            more "A game starts in round 1.";
        "waits": Choice(WAITS), default "next", label "Espera", synonyms "espera",
            "It lasts until it is closed, until all have chosen, or no time.",
            "Dura hasta que se cierre (next), hasta que todos elijan (choices) o nada (never).";
        "wait-after": Step, label "Espera tras el paso",
            "The steps up to this one run when it opens, and the rest when it closes.",
            "Los pasos hasta este se ejecutan al abrirla, y el resto al cerrarla.";
        "secret": Flag, "Who has something to do in it is a secret, as at night.",
            "Es secreto quién actúa en ella, como de noche.",
            more "As an interrupt it is [invisible to the others](roles.md#a-referee).";
        "wake": Several(&Selector), label "El narrador despierta a", synonyms "despertar despierta despiertan",
            "Whom a narrator calls, in order, as selectors.",
            "A quién despierta el narrador y en qué orden, como selectores.",
            more "Roles left out are called last. A role named here is called even if it only receives information.";
        "seconds": Entry(Category::Option), label "Reloj", synonyms "segundos",
            "The option that holds its clock.", "La opción que guarda su duración en segundos.";
        "first-seconds": Entry(Category::Option), label "Reloj de la ronda 1",
            "The option that holds its clock in round 1.", "La opción que guarda su duración en la ronda 1.";
        "keeps-clock": Flag, label "Conserva el reloj",
            "Reopened in the same round, it has only the time that was left.",
            "Si se reabre en la misma ronda, solo tiene el tiempo que le quedaba.";
        "exchange": Flag, label "Los bots debaten",
            "Bots answer people, and may change their open votes.",
            "Los bots responden a la gente y pueden cambiar sus votos públicos.",
            more "They speak before people do.";
        "tap": Several(&Entry(Category::Action)), label "Tocar un asiento es",
            "The actions that a tap on a seat may mean.", "Las acciones que puede significar tocar un asiento.",
            more "The first on offer counts, and `[]` is none. Default: the first that is not `optional`.";
        "title": Text, label "Título", synonyms "titulo",
            "Its heading on the page: \"Battle {round}\".", "Su título en la página: \"Combate {round}\".",
            more "Default: its name and the round.";
        "shows-pass": Flag, default "true", label "Botón de no hacer nada",
            "`false` hides the button for doing nothing.", "Con `false`, se oculta el botón de no hacer nada.",
            more "The page has it in a phase that `waits` for choices.";
    }
}
