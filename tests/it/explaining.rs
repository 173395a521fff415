//! `why`, `help`, `actions`, `view`, and the advice that comes with an error.

use crate::support::Folder;
use crate::tables::{MAFIA, SAVED};

/// The sentences of `why`, without their steps and script lines.
fn why(game: &str, who: &str) -> Vec<String> {
    let out = Folder::new().play(&format!("{game}\neval \"<>\"\nwhy {who}")).exits(0).out;
    let rows = out.split_once("<>\n").unwrap().1.lines().skip(1);
    rows.map(|row| row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).nth(1).unwrap().to_owned()).collect()
}

#[track_caller]
fn has(sentences: &[String], wanted: &str) {
    assert!(sentences.iter().any(|sentence| sentence.contains(wanted)), "no `{wanted}` in {sentences:#?}");
}

#[test]
fn a_kill_that_failed_is_explained_to_all_three() {
    let night = format!("{MAFIA}Ana: protect Dani\nBeto: kill Dani\nCaro: check Eva\nnext");
    for who in ["Ana", "Beto", "Dani"] {
        let told = [
            "Ana uses `protect` on Dani.",
            "Beto uses `kill` on Dani.",
            "Ana's `protect` cancels Beto's `kill` on Dani.",
        ];
        assert_eq!(why(&night, who), told, "{who}");
    }
    Folder::new()
        .play(&format!("{night}\nwhy Dani\nwhy Fito"))
        .says("roles/medico.rhai:")
        .says("Nothing has happened to Fito");
}

#[test]
fn the_dead_are_told_how_they_died_however_long_ago() {
    let sentences = why(&format!("{MAFIA}until vote\nAna,Beto,Caro: vote Dani\nuntil vote 2"), "Dani");
    has(&sentences, "Ana, Beto and Caro use `vote` on Dani.");
    has(&sentences, "Dani dies.");
}

const SALEM: &str = "game salem\nseat Ana doctor\nseat Beto mafioso\nseat Caro sheriff\nseat Dani escort\nseat Eva transporter\nseat Fito lookout\nstart\nuntil night";

#[test]
fn a_block_and_a_redirection_are_named_and_bookkeeping_is_not() {
    let night = "Ana: heal Fito\nBeto: kill Caro\nDani: distract Ana\nEva: transport Caro Fito\nnext";
    let sentences = why(&format!("{SALEM}\n{night}"), "Fito");
    has(&sentences, "Eva's `transport` redirects Beto's `kill` from Caro to Fito.");
    has(&sentences, "Dani's `distract` cancels Ana's `heal` on Caro.");
    assert!(
        !sentences.iter().any(|sentence| sentence.contains("`notice`") || sentence.contains("is cleared")),
        "{sentences:#?}"
    );
}

#[test]
fn an_attacker_learns_of_the_shield_that_stopped_them() {
    has(&why(&format!("{SALEM}\nAna: heal Caro\nBeto: kill Caro\nnext"), "Beto"), "Ana's `shield` on Caro");
}

#[test]
fn what_follows_from_a_reaction_is_put_down_to_what_set_it_off() {
    let night = format!("{SALEM}\nBeto: kill Caro\nnext");
    let sentences = why(&night, "Caro");
    has(&sentences, "because of Caro's death.");
    assert!(!sentences.iter().any(|sentence| sentence.contains("'s role")), "{sentences:#?}");
    Folder::new().pipe(&["play", "--lang", "es"], format!("{night}\nwhy Caro")).says("por la muerte de Caro.");

    let after = |command: &str, who: &str| Folder::new().play(&format!("{command}\nwhy {who}")).exits(0);
    after(&format!("{SALEM}\nleave Caro"), "Caro").says("Caro dies because of Caro's leaving.");
    after("game rpg\nstart\nput mage hp 0", "mage").says("Mage dies because of `put` on Mage.");
    let shot = "put Ana role vigilante\nuntil night 2\nAna: shoot Caro\nnext";
    has(&why(&format!("{SALEM}\n{shot}"), "Ana"), "Ana is marked `remorse` because of Ana's reaction to `kill`.");
    after(&format!("{SALEM}\nput Ana role vampire"), "Ana").says("because of Ana's new role.");
}

#[test]
fn a_spanish_list_has_e_before_an_i() {
    let table =
        "juego la-mafia\nasiento Ana mafia\nasiento Yago civil\nasiento Caro civil\nasiento Inés civil\nempezar";
    let run =
        |more: &str| Folder::new().pipe(&["play", "--lang", "es"], format!("{table}\n{more}\nretirar Ana")).exits(0);
    run("").says("Yago, Caro e Inés");
    run("renombrar Inés Hierro").says("Yago, Caro y Hierro");
}

#[test]
fn a_wound_is_explained() {
    let sentences = why("game rpg\nstart\nbot all\nuntil rest 2", "knight");
    assert!(!sentences.is_empty() && sentences.iter().all(|sentence| sentence.ends_with(['.', '!'])), "{sentences:#?}");
}

#[test]
fn a_view_has_only_what_that_player_knows() {
    let out = Folder::new().play(&format!("{MAFIA}{SAVED}eval \"<>\"\nview Dani\nlog Dani")).exits(0).out;
    let seen = out.split_once("<>").unwrap().1;
    assert!(["Doctor", "Cop", "looks bad", "seed"].iter().all(|secret| !seen.contains(secret)), "{seen}");
}

#[test]
fn actions_that_everyone_has_are_listed_once() {
    let run = Folder::new().play(&format!("{SALEM}\nactions")).exits(0).says("transport WHO WHO");
    assert_eq!(run.out.matches("will TEXT").count(), 1, "{run:?}");
}

#[test]
fn help_covers_commands_and_the_packs_own_words() {
    let run =
        Folder::new().play(&format!("{MAFIA}help\nhelp medico\nhelp set\nhelp pass\nhelp expect\nhelp medco")).exits(2);
    run.says("amend N COMMAND").says("protect WHO").says("vote-tie").says("untold WHO").says("Did you mean `medico`?");
}

#[test]
fn a_move_that_is_nearly_right_gets_the_line_that_was_meant() {
    let run = Folder::new().play(&format!("{MAFIA}Beto kill Caro\nkill Caro\nBeto: frob\nall: check Caro")).exits(2);
    run.says("`Beto: kill Caro`").says("`WHO: kill Caro`").says("Beto can: kill").says("Caro cannot pick themself");
}

#[test]
fn a_pardon_is_explained_with_the_vote_that_it_undid() {
    let folder = Folder::new();
    let pack = "extends = 'la-mafia'\nrole.lawyer = { side = 'civil', action.defend.does = 'pardon' }";
    folder.write("content/ours/pack.toml", pack);
    let seats = "seat Ana lawyer\nseat Beto mafia\nseat Caro civil\nseat Dani civil";
    let run = folder
        .play(&format!("game ours\n{seats}\nstart\nuntil vote\nAna: defend Caro\nall: vote Caro\nnext\nwhy Caro"));
    run.exits(0).says("Caro, Vote 1:").says("use `vote` on Caro").says("Ana uses `defend` on Caro");
}

#[test]
fn the_town_does_not_see_the_book_of_one_who_has_left_the_coven() {
    let seats = "seat Ana medusa\nseat Beto sheriff\nseat Caro doctor\nseat Dani godfather\nseat Eva escort";
    let game = format!("game salem all-any\n{seats}\nstart\nuntil night\nput Ana role lookout");
    let run = Folder::new().play(&format!("{game}\nexpect Ana book true\neval \"<>\"\nview Beto")).exits(0);
    let row = run.out.split_once("<>").unwrap().1.lines().find(|row| row.contains("Ana")).unwrap();
    assert!(row.trim_end().ends_with('?'), "{row}");
}
