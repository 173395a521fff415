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
        "role-of": Several(&Field), label "Es el rol de",
            "One of the seats in those fields has the role, or the side, in this one.",
            "Uno de los asientos de esos campos tiene el rol, o el bando, de este.",
            more "A field that holds a number stands for that spare card.";
        "count": Selector, label "Cuenta a",
            "This field is how many of the seats in `among` fit the selector.",
            "Este campo es cuántos de los asientos de `among` cumplen el selector.";
        "among": Several(&Field), label "Entre",
            "The fields with the seats that `count` counts. Default: the player's two living neighbours.",
            "Los campos con los asientos que cuenta `count`. Por defecto, los dos vecinos vivos del jugador.";
        "spoiled": Field, label "Sabotajes en",
            "This field is how many of the team in that field worked against it.",
            "Este campo es cuántos del equipo de ese campo lo sabotearon.";
        "backs": Field, label "Apoyan a",
            "The seats in this field are for the team in that one.", "Los asientos de este campo apoyan al equipo de ese.";
        "opposes": Field, label "Se oponen a",
            "The seats in this field are against the team in that one.",
            "Los asientos de este campo se oponen al equipo de ese.";
        "enough": Field, label "Bastan para hundirlo",
            "The field with how many threats it takes to spoil that team. Default: one does.",
            "El campo con cuántas amenazas hacen falta para hundir a ese equipo. Por defecto, basta una.";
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
        "like": Several(&Entry(Category::Action)), "`claim` and `report` are open where these actions are.",
            "Se puede declarar e informar donde se puedan usar estas acciones.",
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

    /// Each is a percentage. The defaults are fitted to games between people: see `docs/bots.md`.
    HABITS {
        "read": Number(0), default "62", "How much a day's talk gives a lone threat away. Default: {default}.",
            "Cuánto delata un día de charla a una amenaza que está sola. Por defecto, {default}.";
        "cover": Number(0), default "230", "How far each partner who knows a threat talks it up. Default: {default}.",
            "Cuánto encubre a una amenaza cada cómplice que la conoce. Por defecto, {default}.";
        "expose": Number(0), default "225", "How far each honest player who knows a threat from the start talks it down. Default: {default}.",
            "Cuánto delata a una amenaza cada inocente que la conoce desde el principio. Por defecto, {default}.";
        "tell": Number(0), default "15", "How much a day's talk gives a power away to the threats. Default: {default}.",
            "Cuánto delata un día de charla a un rol con poder. Por defecto, {default}.";
        "whim": Number(0), default "270", "How far a player's judgement strays from the evidence. Default: {default}.",
            "Cuánto se aparta de las pruebas el juicio de un jugador. Por defecto, {default}.";
        "votes": Number(0), default "68", "How often a vote is taken to serve its voter's side. Default: {default}.",
            "Con qué frecuencia se supone que un voto sirve al bando de quien lo da. Por defecto, {default}.";
        "hide": Number(0), default "77", "How often a player with a secret acts as if they had none. Default: {default}.",
            "Con qué frecuencia actúa como si nada quien tiene un secreto. Por defecto, {default}.";
        "lie": Number(0), default "30", "How often a threat contests or fakes a claim of a power. Default: {default}.",
            "Con qué frecuencia una amenaza disputa o finge un rol con poder. Por defecto, {default}.";
        "picky": Number(0), default "85", "How hard a player is to please with a team. Default: {default}.",
            "Lo exigente que es un jugador con un equipo. Por defecto, {default}.";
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
