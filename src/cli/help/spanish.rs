//! What the command line says in Spanish. A test fails for a command or a flag that is missing here.

pub const ABOUT: &str = "Un motor de reglas interpretadas para juegos por turnos";

pub struct SpanishCommand {
    english: &'static str,
    /// Its name, and then any other spellings.
    pub names: &'static [&'static str],
    pub about: &'static str,
}

impl SpanishCommand {
    pub fn name(&self) -> &'static str {
        self.names.first().unwrap_or(&self.english)
    }
}

pub fn command(english: &str) -> Option<&'static SpanishCommand> {
    COMMANDS.iter().find(|command| command.english == english)
}

pub fn help(english: &str) -> Option<&'static str> {
    look_up(HELP, english)
}

pub fn placeholder(english: &str) -> Option<&'static str> {
    look_up(PLACEHOLDERS, english)
}

fn look_up(pairs: &[(&str, &'static str)], english: &str) -> Option<&'static str> {
    pairs.iter().find(|(en, _)| *en == english).map(|(_, es)| *es)
}

const fn named(english: &'static str, names: &'static [&'static str], about: &'static str) -> SpanishCommand {
    SpanishCommand { english, names, about }
}

pub const COMMANDS: &[SpanishCommand] = &[
    named("play", &["jugar"], "Juega en el REPL, o en solitario con menús"),
    named("party", &["grupo"], "Juega con amigos, pasando un dispositivo de mano en mano"),
    named("narrate", &["narrar"], "Dirige una mesa real como narrador"),
    named("host", &["alojar"], "Juega con más gente, cada cual desde su navegador"),
    named("saves", &["partidas"], "Enumera las partidas guardadas y la orden que reanuda cada una"),
    named("test", &["probar"], "Ejecuta archivos de escenarios, o todos los de una carpeta"),
    named("check", &["comprobar"], "Busca fallos en los paquetes: los lee y, con --play, los juega"),
    named("new", &["nuevo"], "Empieza un paquete, desde cero o como cambios sobre otro"),
    named("add", &["añadir", "anadir"], "Añade a un paquete un rol, un modo, un objeto o un hechizo"),
    named("export", &["exportar"], "Saca una copia de un archivo incluido, para editarla"),
    named("sim", &["simular"], "Pone a los bots a jugar muchas partidas y dice quién gana"),
    named("worth", &["valor"], "Mide cuánto aporta un rol a las victorias de su bando, por su nombre y por su poder"),
    named(
        "balance",
        &["equilibrar"],
        "Busca la lista de roles, o el valor de un ajuste, que dé un porcentaje de victorias",
    ),
    named("list", &["listar"], "Enumera los paquetes, o lo que tiene uno de ellos"),
    named("show", &["mostrar"], "Muestra un rol, un modo, un objeto u otra entrada de un paquete"),
    named("deal", &["repartir"], "Reparte una lista de roles y compara el tamaño de los bandos con el recomendado"),
    named("print", &["imprimir"], "Crea una página para imprimir: cartas de rol, hoja del narrador y hoja de reglas"),
    named("replay", &["repetir"], "Repite una partida guardada, o muestra dónde la cambiarían otras reglas"),
    named("completions", &["completar"], "Escribe un script que autocompleta estas órdenes en la terminal"),
    named("api", &["referencia"], "Muestra la referencia de la API de los scripts, o el esquema de los archivos TOML"),
    named("help", &["ayuda"], "Muestra esta ayuda, o la de una orden"),
];

const PLACEHOLDERS: &[(&str, &str)] = &[
    ("A,B", "A,B"),
    ("ADDR", "DIRECCIÓN"),
    ("COMMAND", "ORDEN"),
    ("DIR", "CARPETA"),
    ("FILE", "ARCHIVO"),
    ("ID", "ID"),
    ("KEY=VALUE", "CLAVE=VALOR"),
    ("KEY=VALUES", "CLAVE=VALORES"),
    ("KIND", "CLASE"),
    ("KIND.ID", "CLASE.ID"),
    ("LANG", "IDIOMA"),
    ("MODE", "MODO"),
    ("N", "N"),
    ("NAME", "NOMBRE"),
    ("PACK", "PAQUETE"),
    ("PACKS", "PAQUETES"),
    ("PATHS", "RUTAS"),
    ("PERCENT", "PORCENTAJE"),
    ("PHASE", "FASE"),
    ("POLICY", "ESTILO"),
    ("RHAI", "RHAI"),
    ("ROLE", "ROL"),
    ("SHELL", "SHELL"),
    ("SIDE", "BANDO"),
    ("SLOTS", "PUESTOS"),
];

/// Each flag's help, by its English, so that rewording one calls for a new translation.
#[rustfmt::skip]
pub const HELP: &[(&str, &str)] = &[
    // Every command
    ("The folder whose content/ and rules/ hold packs", "La carpeta donde están content/ y rules/, con los paquetes"),
    ("The language [default: the locale's]", "El idioma [por defecto: el del sistema]"),
    ("Print the result as JSON", "Da el resultado en JSON"),
    ("Print help", "Muestra la ayuda"),
    ("Print version", "Muestra la versión"),

    // Setting a game up
    ("The mode [default: the pack's]", "El modo [por defecto: el del paquete]"),
    ("How many players there are", "Cuántos jugadores hay"),
    ("The players' names", "Los nombres de los jugadores"),
    ("A role list in place of the mode's, such as 'mafia*2,medico'",
     "Una lista de roles en lugar de la del modo, como 'mafia*2,medico'"),
    ("Seed the dice", "La semilla del azar: con la misma, sale lo mismo"),
    ("Set an option, or a dotted path into the content",
     "Cambia una opción, o un valor del contenido dado por su ruta con puntos"),

    // play, party, narrate and host
    ("The game to set up. With --resume, a saved game's number or its pack",
     "El juego que se prepara. Con --resume, el número de una partida guardada o su paquete"),
    ("How bots play: sensible, weak, strong, blind or random. At the REPL, they get every seat",
     "Cómo juegan los bots: sensible (con cabeza), weak (flojos), strong (fuertes), blind (a ciegas) o random (al azar). En el REPL ocupan todos los asientos"),
    ("Go on with the latest unfinished game, or with one that `moonrule saves` lists",
     "Sigue la última partida sin terminar, o una de las que enumera `moonrule partidas`"),
    ("Play alone through menus, with bots in the other seats",
     "Juega en solitario con menús, con bots en los demás asientos"),
    ("Your role, with --solo [default: a dealt one]", "Tu rol, con --solo [por defecto: el que te toque]"),
    ("The game [default: ask]. With --resume, a saved game's number or its pack",
     "El juego [por defecto: se pregunta]. Con --resume, el número de una partida guardada o su paquete"),
    ("How bots play the seats that have no name: sensible, weak, strong, blind or random",
     "Cómo juegan los bots en los asientos sin nombre: sensible (con cabeza), weak (flojos), strong (fuertes), blind (a ciegas) o random (al azar)"),
    ("The roles were dealt as real cards: ask who holds which",
     "Los roles se repartieron con cartas de verdad: pregunta quién tiene cuál"),
    ("With --cards, call every role of the game, whether anyone holds it or not",
     "Con --cards, llama a todos los roles del juego, los tenga alguien o no"),
    ("The pack [default: the organiser picks one in the lobby]. With --resume, a saved game's number or its pack",
     "El paquete [por defecto: lo elige en la sala quien organiza]. Con --resume, el número de una partida guardada o su paquete"),
    ("How bots play: sensible, weak, strong, blind or random, with SIDE=POLICY for one side",
     "Cómo juegan los bots: sensible (con cabeza), weak (flojos), strong (fuertes), blind (a ciegas) o random (al azar). Para un solo bando, BANDO=ESTILO"),
    ("Listen on this address [default: 127.0.0.1:7770]", "Escucha en esta dirección [por defecto: 127.0.0.1:7770]"),
    ("Let phones on this computer's network join", "Deja entrar a los móviles que estén en la red de este ordenador"),
    ("Answer to this host name too, besides addresses and localhost",
     "Responde también a este nombre de servidor, además de a las direcciones y a localhost"),
    ("Carry on with the latest unfinished game, or with one that `moonrule saves` lists, at the address that it had",
     "Sigue la última partida sin terminar, o una de las que enumera `moonrule partidas`, en la dirección que tenía"),

    // test and check
    ("Scenario files, folders of them, or packs with a folder in tests/scenarios/ [default: tests/ under --dir]",
     "Escenarios, carpetas de escenarios o paquetes con carpeta en tests/scenarios/ [por defecto: tests/ dentro de --dir]"),
    ("List the roles, actions, modes, items and spells that no scenario used",
     "Enumera los roles, acciones, modos, objetos y hechizos que ningún escenario usó"),
    ("Run again whenever a pack or a scenario is saved",
     "Vuelve a probar cada vez que guardes un paquete o un escenario"),
    ("The packs to check [default: all]", "Los paquetes que se comprueban [por defecto: todos]"),
    ("Also play N random games of each, steered to reach every role, action, item and mode",
     "Juega además N partidas al azar de cada uno, guiadas para llegar a cada rol, acción, objeto y modo"),
    ("The seed of the first random game", "La semilla de la primera partida al azar"),
    ("Steer every game towards these, such as role.medico, action.medico.protect or item.potion",
     "Guía todas las partidas hacia esto, como role.medico, action.medico.protect o item.potion"),
    ("The same, and change the game with `put` where play does not get there",
     "Lo mismo, y cambia la partida con `put` si jugando no se llega"),

    // new, add and export
    ("The new pack's name", "El nombre del paquete nuevo"),
    ("The pack that it changes [default: none; it starts as a small game of its own]",
     "El paquete que modifica [por defecto: ninguno; empieza como un pequeño juego propio]"),
    ("The pack to add to [default: the one in this folder]",
     "El paquete al que se añade [por defecto: el de esta carpeta]"),
    ("role, mode, or one of the pack's kinds of content, such as item or spell",
     "rol, modo o una de las clases de contenido del paquete, como item o spell"),
    ("The new entry's name", "El nombre de la entrada nueva"),
    ("The entry to copy. Without it, you are asked what the new one does",
     "La entrada que se copia. Si no la das, se te pregunta qué hace la nueva"),
    ("A built-in pack, or one that extends it", "Un paquete incluido, o uno que lo extienda"),
    ("The end of the file's path. With no extension, both the TOML and the script",
     "El final de la ruta del archivo. Sin extensión, saca el TOML y el script"),

    // sim and balance
    ("The pack to play", "El paquete que se juega"),
    ("How the bots play: sensible, weak, strong, blind or random. 'blind,SIDE=sensible' sets one side apart",
     "Cómo juegan los bots: sensible (con cabeza), weak (flojos), strong (fuertes), blind (a ciegas) o random (al azar). 'blind,BANDO=sensible' distingue a un bando"),
    ("How many threads to use [default: one for each core]", "Cuántos hilos se usan [por defecto: uno por núcleo]"),
    ("A role that every deal has", "Un rol que sale en todos los repartos"),
    ("A game still going after this round counts as unfinished",
     "Una partida que siga tras esta ronda cuenta como no terminada"),
    ("Have Rhai run every script, as it does in `play`. The results are the same, about three times more slowly",
     "Hace que Rhai ejecute todos los scripts, como en `play`. Da los mismos resultados y tarda el triple, más o menos"),
    ("How many games to play [default: the mode's `games`, or 1000]",
     "Cuántas partidas se juegan [por defecto: el `games` del modo, o 1000]"),
    ("Play each value of a setting on the same seeds: KEY=LOW..HIGH[:STEP] or KEY=A,B,C. KEY is what --set takes, or `players`",
     "Juega cada valor de un ajuste con las mismas semillas: CLAVE=MÍN..MÁX[:PASO] o CLAVE=A,B,C. CLAVE es lo que admite --set, o `players`"),
    ("The side whose curve --vary draws [default: the first whose rate moves]",
     "El bando cuya curva dibuja --vary [por defecto: el primero cuyo porcentaje cambie]"),
    ("Play this pack too, on the same seeds and without --set, and report the differences",
     "Juega también este paquete, con las mismas semillas y sin --set, y muestra las diferencias"),
    ("Play the same games with weak and with strong bots too, and say whether the result holds",
     "Repite las partidas con bots flojos y con bots fuertes, y dice si el resultado se mantiene"),
    ("Count the finished games of which this is true, such as 'game.round <= 2'",
     "Cuenta las partidas terminadas en las que se cumple esto, como 'game.round <= 2'"),
    ("Save the games that match in this folder, and the first that fails or does not end",
     "Guarda en esta carpeta las partidas que lo cumplan, y la primera que falle o no termine"),
    ("Stop after this many matches", "Se detiene cuando lo hayan cumplido tantas partidas"),
    ("Print the report as CSV", "Da el informe en CSV"),
    ("Also write the report as a page with charts", "Guarda además el informe como una página con gráficas"),
    ("The role to weigh [default: each]", "El rol que se mide [por defecto: todos]"),
    ("How many deals to play for each role [default: 2000 for one role, and 1000 for several]",
     "Cuántos repartos se juegan con cada rol [por defecto: 2000 con un rol, y 1000 con varios]"),
    ("The side whose win rate is aimed at [default: the largest]",
     "El bando cuyo porcentaje de victorias se ajusta [por defecto: el más numeroso]"),
    ("Its ideal win rate, as a percentage", "Su porcentaje ideal de victorias"),
    ("Find the value of a setting instead of a role list: KEY=LOW..HIGH[:STEP] or KEY=A,B,C. KEY is what --set takes, or `players`",
     "Busca el valor de un ajuste en vez de una lista de roles: CLAVE=MÍN..MÁX[:PASO] o CLAVE=A,B,C. CLAVE es lo que admite --set, o `players`"),
    ("The slots that lists are made of, such as 'mafia*3,medico,policia'. `*N` allows up to N copies [default: any role]",
     "Los puestos con los que se forman las listas, como 'mafia*3,medico,policia'. `*N` permite hasta N copias [por defecto: cualquier rol]"),
    ("How many seats of --roles, or of the mode's list, may change [default: 2, or all with --pool alone]",
     "Cuántos asientos de --roles, o de la lista del modo, pueden cambiar [por defecto: 2, o todos si solo das --pool]"),
    ("How many games to spend on the search [default: 20000, or with --vary three times the games of sim]",
     "Cuántas partidas se dedican a la búsqueda [por defecto: 20000 o, con --vary, el triple que en simular]"),
    ("How many lists to report", "Cuántas listas se muestran"),
    ("How many fresh games each of those then plays [default: a tenth of --games, or with --vary a third]",
     "Cuántas partidas nuevas juega después cada una [por defecto: un décimo de --games o, con --vary, un tercio]"),

    // list, show, deal, print and replay
    ("The pack whose content to list [default: list the packs]",
     "El paquete cuyo contenido se enumera [por defecto: se enumeran los paquetes]"),
    ("The pack that has it", "El paquete que lo tiene"),
    ("A role, mode, item, option, step or other entry. `role:ID` picks one kind",
     "Un rol, modo, objeto, opción, paso u otra entrada. `role:ID` elige entre los de una clase"),
    ("Print its TOML and its script", "Muestra su TOML y su script"),
    ("The game to deal", "El juego que se reparte"),
    ("How many deals. Each takes the next seed", "Cuántos repartos. Cada uno usa la semilla siguiente"),
    ("The game to print", "El juego que se imprime"),
    ("The HTML file to write [default: PACK.html, or PACK-2.html and so on if that is taken]",
     "El archivo HTML que se crea [por defecto: PAQUETE.html o, si ya está ocupado, PAQUETE-2.html y siguientes]"),
    ("A saved game or a .play file", "Una partida guardada o un archivo .play"),
    ("Stop when this phase comes. It may have a round: 'PHASE 2'",
     "Se detiene al llegar a esta fase. Puede llevar la ronda: 'FASE 2'"),
    ("Make the same choices, with the same dice, under this pack as it is now",
     "Repite las mismas elecciones, con el mismo azar, con este paquete tal como está ahora"),
    ("The same, with an option or a dotted path into the content changed",
     "Lo mismo, cambiando una opción o un valor del contenido"),

    // completions and api
    ("The shell", "El intérprete de órdenes"),
    ("Print a Rhai definition file for editors instead",
     "Da en su lugar un archivo de definiciones de Rhai para editores"),
    ("Print a JSON Schema instead: of pack.toml and the files beside it, or of one entry's own file",
     "Da en su lugar un JSON Schema: el de pack.toml y los archivos que lo acompañan, o el del archivo propio de una entrada"),
    ("Write those schemas under --dir, with the settings that Taplo and VS Code need",
     "Guarda esos esquemas en --dir, con los ajustes que necesitan Taplo y VS Code"),
];
