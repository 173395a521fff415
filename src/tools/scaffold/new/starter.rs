//! The pack in `src/tools/scaffold/starter/`, which a new pack with no base is a copy of.

use pack::Lang;

pub const ID: &str = "starter";

macro_rules! starter {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../starter/", $path)))),*] };
}

const FILES: [(&str, &str); 8] = starter![
    "content/starter/pack.toml",
    "content/starter/roles/detective.toml",
    "content/starter/roles/guest.toml",
    "content/starter/roles/spy.toml",
    "rules/starter/game.rhai",
    "rules/starter/roles/detective.rhai",
    "rules/starter/roles/spy.rhai",
    "tests/scenarios/starter/first-game.play"
];

/// Each of its comments, and the same in Spanish.
#[rustfmt::skip]
const COMMENTS: &[(&str, &str)] = &[
    ("A small, whole game. Change anything, then run `moonrule check starter` and `moonrule test`.",
     "Un juego pequeño y completo. Cambia lo que quieras y ejecuta `moonrule comprobar starter` y `moonrule probar`."),
    ("Its roles are in roles/, and its rules in rules/starter/.",
     "Sus roles están en roles/, y sus reglas en rules/starter/."),
    ("Its members know each other.", "Sus miembros se conocen entre sí."),
    ("The role for everyone else.", "El rol de todos los demás."),
    ("A house rule. Players change it with `set reveal-roles false`.",
     "Una regla de la casa. Se cambia al jugar con `--set reveal-roles=false`."),
    ("An action in this file belongs to every role.", "Las acciones de este archivo las tienen todos los roles."),
    ("A ballot has no function of its own: `step_count` reads it.",
     "Un voto no tiene función propia: lo lee `step_count`."),
    ("Wherever they can vote, players can claim a role and report what they found. Bots go by both.",
     "Allí donde votan, los jugadores pueden declarar un rol e informar de lo que averiguan. Los bots lo tienen en cuenta."),
    ("So that the odds and the bots can read it.", "Para que lo entiendan las probabilidades y los bots."),
    ("What players are told. A script fills in the parts between braces.",
     "Lo que se cuenta a los jugadores. Un script rellena lo que va entre llaves."),
    ("It calls the function `poison`, in this role's script, when the night reaches its step.",
     "Cuando la noche llega a su paso, llama a la función `poison`, que está en el script de este rol."),
    ("The steps of each phase, in order. A step runs the actions that name it, then its `step_` function.",
     "Los pasos de cada fase, por orden. Un paso ejecuta las acciones que lo nombran y luego su función `step_`."),
    ("Whoever has the most votes is out. A tie spares everyone.",
     "Quien tenga más votos queda fuera. Si hay empate, se salvan todos."),
    ("Runs once for every death, whatever caused it.", "Se ejecuta una vez por cada muerte, sea cual sea su causa."),
    ("`pend` leaves a note on the target, which a later step may cancel or carry out.",
     "`pend` deja en el objetivo un efecto pendiente, que un paso posterior puede anular o cumplir."),
    ("`step_dawn` carries it out.", "Lo cumple `step_dawn`."),
    ("The Detective finds the Spy, and the table votes him out.",
     "El Detective descubre al Espía y la mesa lo expulsa por votación."),
];

/// Each file's path and text, with its comments in a language.
pub fn files(lang: Lang) -> impl Iterator<Item = (&'static str, String)> {
    let translate = move |text: String, &(en, es): &(&str, &str)| text.replace(en, lang.pick(en, es));
    FILES.into_iter().map(move |(path, text)| (path, COMMENTS.iter().fold(text.to_owned(), translate)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn every_comment_has_spanish() {
        let lines = FILES.iter().flat_map(|(_, text)| text.lines());
        let comments = lines.filter_map(|line| line.split_once("# ").or(line.split_once("// ")));
        let comments: BTreeSet<&str> = comments.map(|(_, comment)| comment).collect();
        assert_eq!(comments, COMMENTS.iter().map(|(en, _)| *en).collect());
    }
}
