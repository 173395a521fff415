//! The keys of sides, groups, roles and modifiers, and of the modes that deal them.

use super::{Shape::*, *};

tables! {
    SIDE: LABEL {
        "meets": Flag, label "Se conocen entre sí", synonyms "se-conocen se-reune se-reunen",
            "Its members see each other's roles.", "Sus miembros se conocen entre sí.";
        "colour": Word, label "Color", synonyms "color",
            "Its colour on screens and cards: \"#c0392b\".", "Su color en pantallas y cartas: \"#c0392b\".",
            more "A side with none is given one.";
        "leader": Either(&[Entry(Category::Role), Flag]), label "Líder", synonyms "lider jefe",
            "A role that any deal with two or more of this side must have. `false` drops it.",
            "Un rol que debe salir si hay dos o más de este bando. `false` lo quita.",
            more "That is for one that it inherits.";
        "starter": Entry(Category::Role), label "Sus roles nuevos parten de",
            "The role that `moonrule add` makes a new role of this side `like`.",
            "El rol del que parte (`like`) un rol nuevo de este bando en `moonrule añadir`.",
            more "With `--include`, such a role takes its place.";
        "plain": Either(&[Entry(Category::Role), Flag]), label "Su rol sin poderes", synonyms "sin-poderes",
            "The role that `moonrule worth` compares its others with. `true` makes up one with no power.",
            "El rol con el que `moonrule valor` compara a los demás. Con `true` se inventa uno sin poderes.",
            more "Default: the one with no action of its own.";
        "share": Range, label "Porcentaje recomendado", synonyms "proporcion",
            "The percentage of the table recommended for it: [25, 33].",
            "El porcentaje de la mesa que se le recomienda: [25, 33].",
            more "`deal` shows it.";
    }

    GROUP: LABEL {
        "includes": Several(&Entry(Category::Group)), label "Incluye", synonyms "incluye",
            "Other groups whose roles it has too.", "Otros grupos cuyos roles también incluye.";
        "all": Flag, label "Todos los roles", synonyms "todos",
            "It has every role that is dealt.", "Incluye todos los roles que se reparten.";
        "share": Range, "The percentage of the table recommended for it: [10, 20].",
            "El porcentaje de la mesa que se le recomienda: [10, 20].";
    }

    /// What a role and a modifier may both say.
    TRAITS: LABEL {
        "side": Entry(Category::Side), label "Bando", "The side that it is on.", "El bando al que pertenece.",
            more "A role needs one, unless it comes through `like`.";
        "tags": Several(&Tag), "Labels for selectors. Naming a `bool` property sets it.",
            "Etiquetas para los selectores. Nombrar una propiedad `bool` la activa.",
            more "A tag needs no declaration.";
        "groups": Several(&Entry(Category::Group)), label "Grupos", synonyms "grupos grupo",
            "The groups that deal it.", "Los grupos en los que puede salir.";
        "dealt": Flag, default "true", label "Se reparte", synonyms "repartido se-reparte",
            "`false` keeps it out of every slot.", "Con `false`, nunca se reparte.";
        "abilities": Several(&Entry(Category::Action)), label "Habilidades",
            synonyms "habilidades poderes habilidad poder",
            "The shared abilities that it has.", "Las habilidades compartidas que tiene.";
        "action": ById(&Either(&[Keys(&ACTION), Flag])), label "Acciones",
            "Its own actions, or changes to the abilities with those ids. `false` drops one that it would inherit.",
            "Sus propias acciones, o cambios en las habilidades con esos ids. `false` quita una que heredaría.";
        "knows": Keys(&KNOWS), label "Conoce", synonyms "conoce sabe",
            "What it knows of others from the start.", "Lo que sabe de los demás desde el principio.",
            more "See [knowing others](roles.md#knowing-others).";
        "deal": Keys(&REPLACEMENT), label "Cambia el reparto",
            "How it changes the role list when it is dealt.", "Cómo cambia la lista de roles cuando sale.",
            more "See [lists that vary](roles.md#lists-that-vary).";
        OTHERS: Any, "Its value of a property that the pack declares.",
            "Su valor de una propiedad declarada en el paquete.",
            more "For example, `defense = 1`.";
    }

    ROLE: TRAITS {
        "icon": Word, label "Icono", synonyms "icono emoji",
            "One emoji, shown wherever the role is known.", "Un emoji, que se ve allí donde se conoce el rol.",
            more "A role with none is given one.";
        "like": Entry(Category::Role), label "Copia a", synonyms "como igual-que copia",
            "A role whose keys and script it copies.", "Un rol del que copia las claves y el script.",
            more "See [a role like another](roles.md#a-role-like-another).";
        "thinks": Selector, label "Cree ser", synonyms "cree se-cree",
            "The role that its holder takes it for, or a selector of those among which that is drawn.",
            "El rol que su jugador cree tener, o un selector de los roles entre los que se sortea.",
            more "See [what that hides](roles.md#a-role-that-its-holder-does-not-know).";
    }

    MODIFIER: TRAITS {
        "fits": Selector, label "Vale para", synonyms "encaja",
            "A selector of the roles that can take it. Default: all.",
            "Un selector de los roles que pueden llevarlo. Por defecto, todos.";
        "hidden": Flag, label "Oculto", synonyms "oculto oculta",
            "Nobody is told of it until the game ends.", "Nadie sabe de él hasta que acaba la partida.",
            more "See [below](#a-role-that-its-holder-does-not-know).";
        "each-action": Keys(&CHANGES), label "En cada acción", synonyms "cada-accion",
            "Changes to each of the role's own actions.", "Cambios en cada acción propia del rol.",
            more "It leaves out talk, actions that every role has, and those with `shared = true`.";
    }

    KNOWS {
        "roles": Selector, label "Los roles de", synonyms "rol personajes papeles",
            "A selector of the seats whose roles it sees.", "Un selector de los asientos cuyo rol ve.";
        "sides": Selector, label "Los bandos de", synonyms "bandos bando equipos facciones",
            "A selector of the seats whose sides it sees.", "Un selector de los asientos cuyo bando ve.",
            more "It does not see their roles: `\"saboteurs !stowaway\"`.";
        "among": Selector, label "Los roles que hay entre",
            "It sees which seats have these roles, and not who has which.",
            "Ve qué asientos tienen estos roles, pero no quién tiene cuál.",
            more "For example, `\"navigator|decoy\"`.";
    }

    REPLACEMENT {
        "replaces": Slots, label "Quita", synonyms "reemplaza sustituye",
            "The slots that give way.", "Los puestos que se quitan.";
        "with": Slots, label "Pone", synonyms "con por",
            "The slots that take their place.", "Los puestos que entran en su lugar.";
    }

    /// A role list.
    SIZE {
        "slots": Several(&Slots), synonyms "puestos lista roles",
            "The role list: \"mafia*2 doctor cop|vigilante\".",
            "La lista de roles: \"mafia*2 medico policia|justiciero\".",
            more "With no `fill`, its length is the table size.";
        "one-of": Several(&Slots), "Lists of which one is drawn, and added to `slots`.",
            "Listas entre las que se sortea una, que se suma a `slots`.",
            more "See [lists that vary](roles.md#lists-that-vary).";
        "minutes": Word, label "Minutos", synonyms "minutos",
            "The expected length, in quotes: \"20-30\".", "La duración prevista, entre comillas: \"20-30\".";
        "note": Text, synonyms "nota", "A remark on this list.", "Un comentario sobre esta lista.";
    }

    MODE: LABEL + SIZE {
        "size": ById(&Keys(&SIZE)), synonyms "tamano",
            "A list for each number of players: `size.7.slots`.",
            "Una lista para cada número de jugadores: `size.7.slots`.";
        "fill": Slots, label "Los demás asientos", synonyms "relleno rellenar resto",
            "The slot for the seats left over.", "El puesto de los asientos que sobren.";
        "build": Function, label "Función que arma la lista",
            "A function `(players)` that gives the slots.", "Una función `(players)` que da los puestos.";
        "cast": Several(&Entry(Category::Role)), label "Reparto fijo", synonyms "elenco",
            "Roles that are seated as they are, with no dealing.", "Roles que se sientan tal cual, sin reparto.",
            more "Each is named after its role.";
        "players": Range, label "Jugadores, mínimo y máximo", synonyms "jugadores",
            "The fewest and the most players: [4, 15].", "El mínimo y el máximo de jugadores: [4, 15].",
            more "`check` compares them with the sizes that it has lists for. A role list given in its place keeps \
                only the lower bound.";
        "default-players": Number(1), label "Jugadores si no se indica", synonyms "jugadores-por-defecto",
            "The table size when none is given.", "El número de jugadores si no se indica otro.";
        "spare": Number(0), default "0", label "Cartas sobrantes", synonyms "sobrantes sobran",
            "How many of its slots are dealt to nobody.", "Cuántos de sus puestos no se reparten a nadie.",
            more "See [spare cards](roles.md#spare-cards).";
        "secret": Flag, label "En secreto", synonyms "secreto secreta",
            "Players are not told the list.", "Los jugadores no conocen la lista.";
        "unique": Flag, default "true", label "Respeta los roles únicos", synonyms "unico unicos",
            "`false` lets unique roles be dealt more than once.", "Con `false`, los roles únicos pueden repetirse.";
        "leaders": Flag, default "true", label "Exige líderes",
            "`false` lets a side go without its leader.", "Con `false`, un bando puede quedarse sin su líder.";
        "first-phase": Entry(Category::Phase), label "Primera fase",
            "The phase in which it begins, in place of the pack's.",
            "La fase en la que empieza, en lugar de la del paquete.";
        "set": Options, label "Ajustes", synonyms "ajustar ajustes",
            "Values of options: `set.reveal-roles = false`.", "Valores de opciones: `set.reveal-roles = false`.";
        "games": Either(&[Number(1), Function]), label "Partidas al simular", synonyms "partidas",
            "How many games `sim` plays when it is not told.", "Cuántas partidas juega `sim` si no se le indica.",
            more "A function has no parameters, and works it out from the options.";
    }

    DEAL {
        "unique": Entry(Category::Option), "The option that lists the roles dealt at most once.",
            "La opción que enumera los roles que salen una vez como mucho.";
        "apart": List(&List(&Slots)), synonyms "separados",
            "Pairs of slots whose roles never share a deal.", "Parejas de puestos cuyos roles nunca salen juntos.",
            more "For example, `[[\"witch\", \"random-coven|coven-leader\"]]`.";
        "claims": Keys(&CLAIMS), "Lets players claim roles and report results.",
            "Permite declarar un rol e informar de resultados.",
            more "See [odds.md](odds.md#turning-it-on-in-a-pack).";
        "bots": Keys(&HABITS), "How bots play, where it should differ from how people usually do.",
            "Cómo juegan los bots, si no han de hacerlo como suele la gente.";
        "odds": Keys(&ODDS), "What the odds take into account.", "Lo que tienen en cuenta las probabilidades.";
    }
}
