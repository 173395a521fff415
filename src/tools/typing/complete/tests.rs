use super::*;
use table::play::PackCache;

const TABLE: &str = "game la-mafia\nseat \"Ana María\" medico\nseat Beto mafia\nseat Íñigo policia\nseat Dani civil\nseat Eva civil\nstart";

fn session(lang: Lang, lines: &str) -> Session {
    let mut session = Session::new(PackCache::new(system::testing::library()), lang);
    lines.lines().for_each(|line| drop(session.execute(line).unwrap()));
    session
}

fn offered(session: &Session, line: &str) -> String {
    let Completions::Words(_, words) = complete(session, line) else { return "files".into() };
    words.concat().trim_end().to_owned()
}

#[test]
fn commands_and_packs_complete_in_either_language() {
    let session = session(Lang::En, "");
    assert_eq!(offered(&session, "ga"), "game");
    assert_eq!(offered(&session, "jue"), "juego");
    assert_eq!(offered(&session, "game la"), "la-mafia");
    assert_eq!(offered(&session, "game salem cl"), "classic");
    assert_eq!(offered(&session, "cargar "), "files");
}

#[test]
fn a_move_completes_to_what_is_legal() {
    let session = session(Lang::En, &format!("{TABLE}\nput Eva alive false"));
    assert_eq!(offered(&session, "ini"), "Íñigo:");
    assert_eq!(offered(&session, "\"ana m"), "\"Ana María\":");
    assert_eq!(offered(&session, "Íñigo: ch"), "check");
    assert_eq!(offered(&session, "Íñigo: check "), "\"Ana María\" Beto Dani");
    assert_eq!(offered(&session, "Íñigo: check Beto "), "");
    assert_eq!(offered(&session, "amend 8 Íñigo: check B"), "Beto");
    assert_eq!(offered(&session, "put Dani role pol"), "policia");
}

#[test]
fn spanish_comes_first_in_spanish() {
    let session = session(Lang::Es, TABLE);
    assert_eq!(offered(&session, "hasta no"), "noche");
    assert_eq!(offered(&session, "1: pro"), "proteger");
}

#[test]
fn every_beginning_of_a_line_is_safe_to_complete() {
    let session = session(Lang::En, TABLE);
    for line in ["\"Ana María\",李: protect 'x' # é", "expect refused amend 2 all: kill Dani Dani", "set a=b|c, \""]
    {
        for (at, _) in line.char_indices() {
            if let Completions::Words(start, _) = complete(&session, &line[..at]) {
                assert!(line[..at].is_char_boundary(start));
            }
        }
    }
}

#[test]
fn modifiers_teams_numbers_and_the_referee_complete() {
    assert_eq!(offered(&session(Lang::En, "game forum"), "seat Ana cop+o"), "odd-night one-shot");
    let mut session = Session::new(
        PackCache::new(system::testing::library().with_dir(format!("{}/examples/lantern", system::testing::ROOT))),
        Lang::En,
    );
    let table = "game lantern\nseat Ana drunk\nseat Beto shade\nseat Caro villager\nseat Dani villager\nstart";
    table.lines().for_each(|line| drop(session.execute(line).unwrap()));
    assert_eq!(offered(&session, "Ana: gaze Caro "), "Beto Dani");
    assert_eq!(offered(&session, "Ana: gaze Caro Dani "), "");
    ["Ana: gaze Caro Dani", "next"].iter().for_each(|line| drop(session.execute(line).unwrap()));
    assert_eq!(offered(&session, "referee"), "referee:");
    assert_eq!(offered(&session, "referee: mislead "), "0 1 2");
}
