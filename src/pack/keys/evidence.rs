//! The keys of events, and of what players can say and work out about the deal.

use super::{Shape::*, *};

tables! {
    TELLING {
        "chat": Flag, "It is players' talk.", "Es algo que dicen los jugadores.";
        "tags": Several(&Tag), "Free labels.", "Etiquetas libres.";
    }

    /// What makes an event a result, which players can report.
    RESULT {
        "means": ById(&Either(&[Selector, Keys(&MEANING), List(&Keys(&MEANING))])), label "Significa",
            "What each field says about roles. This makes it a result that players can report.",
            "Lo que cada campo revela de los roles. Lo convierte en un resultado del que se puede informar.";
        "misleads": Keys(&DECEIT), label "Engaña",
            "How often the result is wrong.", "Con qué frecuencia es falso el resultado.";
        "relayed-by": Selector, label "Llega de segunda mano a",
            "A selector of the roles that can get it second hand.",
            "Un selector de los roles que pueden recibirlo de segunda mano.";
        "false-for": Selector, label "No vale nada para",
            "A selector of the roles for whom it means nothing.",
            "Un selector de los roles para los que no significa nada.";
    }

    EVENT: LABEL + LANGUAGES + TELLING + RESULT {}

    /// What one field of a result says about roles.
    MEANING: TYPED {
        "selector-in": Entry(Category::Property), label "Según la propiedad",
            "The receiver's property with the selector that the target fits if this is true.",
            "La propiedad de quien lo recibe con el selector que cumple el objetivo si el campo es cierto.";
        "role-of": Field, label "Es el rol de",
            "The seat in that field has the role in this one.", "El asiento de ese campo tiene el rol de este.";
        "same": Entry(Category::Property), label "Roles que comparten",
            "This field lists the roles that share a value of that property.",
            "Este campo enumera los roles que comparten un valor de esa propiedad.";
        "each": Selector, label "Todos son",
            "Every seat in this field fits the selector.", "Todos los asientos de este campo cumplen el selector.";
        "some": Selector, label "Alguno es",
            "At least one seat in this field fits the selector.",
            "Al menos un asiento de este campo cumple el selector.";
        "size": Number(1), default "1",
            "How many seats a made-up result names.", "Cuántos asientos nombra un resultado inventado.";
        "if": Name, label "Solo si",
            "It holds only if that field is true, or with `!` false.",
            "Solo vale si ese campo es cierto o, con `!`, falso.";
        "if-died": Name, label "Solo si murió alguien de",
            "It holds only if someone in that field died in that round.",
            "Solo vale si alguien de ese campo murió en esa ronda.";
    }

    CLAIMS {
        "like": Entry(Category::Action), "`claim` and `report` are open where this action is.",
            "Se puede declarar e informar donde se pueda usar esta acción.",
            more "They are open to the same players in the same phases, but for secret ones.";
        "who": Selector, default "living",
            "A selector that those who claim must fit. Default: {default}.",
            "Un selector que debe cumplir quien declara. Por defecto, {default}.";
        "will": Entry(Category::Action), "`will-claim` and `will-report` are open where this action is.",
            "Se puede legar un rol o un resultado donde se pueda usar esta acción.",
            more "A script reads them out with `read_will`.";
        "against": Several(&Entry(Category::Action)), "The actions against a player that bots give a reason for.",
            "Las acciones contra un jugador que los bots justifican.";
        "for": Several(&Entry(Category::Action)), "The actions in a player's favour that bots give a reason for.",
            "Las acciones a favor de un jugador que los bots justifican.";
        "about": Selector, "A selector of whom such an action is about, when it has no target.",
            "Un selector de a quién se refiere una de esas acciones si no tiene objetivo.",
            more "For example, `\"on-trial\"`.";
    }

    ODDS {
        "honest": Selector, "A selector of the roles with no reason to lie.",
            "Un selector de los roles sin motivo para mentir.",
            more "Default: the first side whose members do not meet.";
        "threat": Selector, "A selector of the roles that they are looking for.",
            "Un selector de los roles a los que buscan.",
            more "Default: everyone outside that side.";
        "provable": Selector, "A selector of the roles that can prove themselves.",
            "Un selector de los roles que pueden demostrar lo que son.",
            more "Liars therefore avoid them.";
        "accused-by": Entry(Category::Property), "The public property that holds who has accused a seat.",
            "La propiedad pública que guarda quién ha acusado a un asiento.";
        "vouched-by": Entry(Category::Property), "The public property that holds who has vouched for a seat.",
            "La propiedad pública que guarda quién ha respondido por un asiento.";
        "forged": Keys(&FORGERY), "How often some seats show a false role.",
            "Con qué frecuencia muestran un rol falso algunos asientos.";
        "shown": ById(&Selector), "The roles that a seat probably has when it shows each word.",
            "Los roles que es probable que tenga un asiento que muestra cada palabra.",
            more "For example, `shown.cleaned = \"!mafia\"`.";
        "change": ById(&Keys(&ROLE_CHANGE)), "Roles that turn into others.", "Roles que se convierten en otros.";
    }

    DECEIT {
        "by": Selector, label "Por culpa de",
            "A selector: it happens only in a game with such a role.",
            "Un selector: solo ocurre si hay un rol así en la partida.";
        "percent": Number(0), label "Porcentaje",
            "How often it happens, from 0 to 100.", "Con qué frecuencia ocurre, de 0 a 100.";
    }

    FORGERY: DECEIT {
        "seats": Selector, default "dead",
            "A selector of those seats. Default: {default}.",
            "Un selector de esos asientos. Por defecto, {default} (muertos).";
    }

    ROLE_CHANGE: DECEIT {
        "from": Selector, "A selector of the roles that change.", "Un selector de los roles que cambian.";
        "to": Selector, "A selector of what they become. \"dead\" is the role of someone dead.",
            "Un selector de en qué se convierten. \"dead\" es el rol de un muerto.",
            more "Its `percent` is then for each death, and otherwise for each round.";
    }
}
