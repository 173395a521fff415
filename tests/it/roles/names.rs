//! Names that could be taken for the referee.

use super::table;

use crate::support::Folder;

const ROLES: &str = "medico mafia civil civil civil";

#[test]
fn a_player_may_be_called_referee() {
    let folder = Folder::new();

    let start = table("la-mafia", ROLES).replace("Ana", "Referee");
    folder.play(&(start + "referee: protect Caro\nreferee: pass\nBeto: kill Caro\nnext\nexpect dead Caro")).exits(0);
}
