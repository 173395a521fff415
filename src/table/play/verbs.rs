//! The commands of the play language, with their Spanish aliases and their help.

use super::word::Word;
use pack::{Error, Lang, Text, msg, spelling};

/// How one command is written and what it does, in English and in Spanish.
pub struct CommandHelp<T> {
    pub id: T,
    /// Its first word is the command itself.
    pub form: [&'static str; 2],
    pub about: [&'static str; 2],
}

impl<T> CommandHelp<T> {
    pub fn word(&self, lang: Lang) -> &'static str {
        self.form(lang).split(' ').next().unwrap_or_default()
    }

    pub fn form(&self, lang: Lang) -> &'static str {
        lang.pick(self.form[0], self.form[1])
    }

    pub fn about(&self, lang: Lang) -> &'static str {
        lang.pick(self.about[0], self.about[1])
    }

    /// Its line in `help`.
    pub(super) fn row(&self, lang: Lang) -> (super::Tone, [&'static str; 2]) {
        (super::Tone::Plain, [self.form(lang), self.about(lang)])
    }

    fn is_called(&self, folded: &str) -> bool {
        self.word(Lang::En) == folded || self.word(Lang::Es) == folded
    }
}

macro_rules! usages {
    ($(#[$doc:meta])* $name:ident, $table:ident: $($id:ident $en:literal $es:literal $about_en:literal $about_es:literal;)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($id),* }

        pub const $table: &[CommandHelp<$name>] = &[$(CommandHelp { id: $name::$id, form: [$en, $es], about: [$about_en, $about_es] }),*];
    };
}

usages! {
    /// A command other than a player's choice.
    Verb, VERBS:
    Game "game PACK [MODE]" "juego PAQUETE [MODO]" "Begin a new setup" "Prepara una partida nueva";
    Seed "seed N" "semilla N" "Seed the dice" "Fija la semilla de los dados";
    Set "set OPTION VALUE" "ajustar OPCIÓN VALOR" "Set a house rule: an option, or a dotted path into the content" "Cambia una regla de la casa: una opción o una ruta con puntos del contenido";
    Seat "seat NAME [ROLE]" "asiento NOMBRE [ROL]" "Add a seat, with a fixed role or one to be dealt" "Añade un asiento, con rol fijo o por repartir";
    Players "players N" "jugadores N" "Add seats with made-up names" "Añade asientos con nombres inventados";
    Roles "roles SLOT..." "roles PUESTO..." "Deal from this list instead of the mode's" "Reparte esta lista en vez de la del modo";
    Include "include ROLE..." "incluir ROL..." "Make sure that the deal has these roles, at any seat" "Asegura que el reparto tenga estos roles, en cualquier asiento";
    Start "start [as ROLE...]" "empezar [como ROL...]" "Deal and begin; `as` gives the deal itself, seat by seat" "Reparte y empieza; `como` dicta el reparto, asiento por asiento";
    Next "next" "siguiente" "Close this phase and run on to the next that waits" "Cierra esta fase y avanza hasta la próxima que espere";
    Until "until PHASE [ROUND]" "hasta FASE [RONDA]" "Repeat `next` until that phase" "Repite `siguiente` hasta esa fase";
    Step "step" "paso" "Run one step of the closing phase and show what it did" "Ejecuta un paso del cierre de la fase y muestra qué hizo";
    Bot "bot WHO|all [POLICY|off]" "bot QUIÉN|todos [TIPO|no]" "Hand seats to a bot (sensible, weak, strong, blind or random), or take them back" "Cede asientos a un bot (sensato, flojo, fuerte, ciego o azar) o recupéralos";
    Auto "auto" "auto" "Play on until a person must choose" "Sigue hasta que deba elegir una persona";
    Rig "rig LABEL VALUE..." "trucar ETIQUETA VALOR..." "Force the next draws with that label; no value clears them" "Fuerza las próximas tiradas con esa etiqueta; sin valor, las borra";
    Put "put WHO|game PROPERTY VALUE" "poner QUIÉN|partida PROPIEDAD VALOR" "Change the state directly" "Cambia el estado directamente";
    Leave "leave WHO" "retirar QUIÉN" "A person goes home" "Alguien se va a casa";
    Rename "rename WHO NAME" "renombrar QUIÉN NOMBRE" "Fix a name" "Corrige un nombre";
    Order "order PHASE [STEP before|after STEP]" "orden FASE [PASO antes|después PASO]" "Show a phase's steps, or move one for this game" "Muestra los pasos de una fase o mueve uno en esta partida";
    State "state" "estado" "Show everything" "Muestra todo";
    View "view WHO" "vista QUIÉN" "Show only what that player knows" "Muestra solo lo que sabe esa persona";
    Actions "actions [WHO]" "acciones [QUIÉN]" "Show the legal choices" "Muestra las jugadas legales";
    Log "log [WHO]" "registro [QUIÉN]" "Show the events so far" "Muestra lo ocurrido hasta ahora";
    Why "why WHO" "porque QUIÉN" "Explain what last happened to them, with script lines" "Explica lo último que le pasó, con las líneas de cada guion";
    Odds "odds [WHO] [SELECTOR]" "probabilidades [QUIÉN] [SELECTOR]" "Show each seat's chance of being a threat, or of fitting, as the table or that player sees it" "Muestra la probabilidad de que cada cual sea una amenaza, o encaje, según la mesa o esa persona";
    Eval "eval RHAI" "evaluar RHAI" "Evaluate an expression against a copy of the game" "Evalúa una expresión sobre una copia de la partida";
    Undo "undo [N]" "deshacer [N]" "Take commands back" "Deshace órdenes";
    Redo "redo [N]" "rehacer [N]" "Make them again, under the rules now loaded" "Las repite, con las reglas cargadas ahora";
    History "history" "historial" "List the numbered commands so far" "Lista las órdenes dadas, numeradas";
    Amend "amend N COMMAND" "enmendar N ORDEN" "Replace a command and replay the rest" "Sustituye una orden y repite las siguientes";
    Reload "reload" "recargar" "Read the pack again and keep the position" "Vuelve a leer el paquete y conserva la posición";
    Save "save FILE" "guardar ARCHIVO" "Save the game, with its history and rules" "Guarda la partida, con su historial y sus reglas";
    Load "load FILE" "cargar ARCHIVO" "Open a saved game" "Abre una partida guardada";
    Record "record FILE" "grabar ARCHIVO" "Write the game so far as a scenario that passes" "Escribe la partida como un escenario que se cumple";
    Expect "expect ..." "comprobar ..." "Check something; `help expect` lists what" "Comprueba algo; `ayuda comprobar` dice qué";
    Language "language CODE" "idioma CÓDIGO" "Change language: en, es, or another that the pack has" "Cambia de idioma: es, en u otro que tenga el paquete";
    Help "help [TOPIC]" "ayuda [TEMA]" "Explain a command, a role or an action" "Explica una orden, un rol o una acción";
    Quit "quit" "salir" "Leave" "Sale";
}

usages! {
    /// What can follow `expect`, other than a seat.
    Expectation, EXPECTATIONS:
    Dead "dead WHO...|none" "muertos QUIÉN...|nadie" "Exactly these are dead" "Han muerto exactamente estos";
    Alive "alive WHO..." "vivos QUIÉN..." "At least these are alive" "Al menos estos viven";
    Phase "phase PHASE [ROUND]" "fase FASE [RONDA]" "The game waits there" "La partida espera ahí";
    Playing "playing" "jugando" "The game is not over" "La partida sigue";
    Winners "winners WHO...|none" "ganadores QUIÉN...|nadie" "The game is over, and exactly these won" "La partida terminó y ganaron exactamente estos";
    Told "told WHO EVENT [FIELD=VALUE...]" "sabe QUIÉN SUCESO [CAMPO=VALOR...]" "They got such an event from the latest command that changed the game" "Recibió ese suceso con la última orden que cambió la partida";
    Untold "untold WHO EVENT [FIELD=VALUE...]" "ignora QUIÉN SUCESO [CAMPO=VALOR...]" "They did not" "No lo recibió";
    Refused "refused COMMAND" "rechazo ORDEN" "The rules refuse that command" "Las reglas rechazan esa orden";
    That "that RHAI" "que RHAI" "The expression is true" "La expresión es verdadera";
}

impl Verb {
    pub fn find(typed: &str) -> Option<Verb> {
        let folded = spelling::fold(typed);
        let also = match folded.as_str() {
            "exit" => Some(Verb::Quit),
            "?" => Some(Verb::Help),
            "por-que" => Some(Verb::Why),
            _ => None,
        };
        VERBS.iter().find(|usage| usage.is_called(&folded)).map(|usage| usage.id).or(also)
    }

    pub fn entry(self) -> &'static CommandHelp<Verb> {
        &VERBS[self as usize]
    }

    /// "It is written `...`."
    pub fn usage(self) -> Text {
        let [en, es] = self.entry().form;
        msg!("It is written `{en}`.", "Se escribe `{es}`.")
    }

    pub fn misused(self) -> Error {
        Error::input(msg!("something is missing.", "falta algo.").then(self.usage()))
    }

    pub fn unknown(typed: &str) -> Error {
        let near = spelling::nearest(typed, VERBS.iter().flat_map(|usage| Lang::OWN.map(|lang| usage.word(lang))));
        let advice = msg!(
            "A player's move is written `WHO: ACTION`, and `help` lists the commands.",
            "Una jugada se escribe `QUIÉN: ACCIÓN`, y `ayuda` lista las órdenes."
        );
        let hint = near.map_or(advice, spelling::suggest);
        Error::input(msg!("unknown command `{typed}`.", "no existe la orden `{typed}`.").then(hint))
    }
}

impl Expectation {
    pub fn find(word: &Word) -> Option<Expectation> {
        let folded = spelling::fold(&word.text);
        EXPECTATIONS.iter().find(|usage| !word.quoted && usage.is_called(&folded)).map(|usage| usage.id)
    }
}
