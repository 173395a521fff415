//! What separates a player from their role: modifiers, beliefs, grants, knowledge, drawn lists and rulings.

mod audiences;
mod beyond;
mod drawn_beliefs;
mod dropping;
mod lists;
mod modifiers;
mod names;
mod pasted;
mod rulings;
mod spare;

use crate::support::Folder;

/// The lines that start a game with these roles, for Ana, Beto, Caro and so on.
fn table(pack: &str, roles: &str) -> String {
    let names = ["Ana", "Beto", "Caro", "Dani", "Eva", "Fito", "Gala"];
    let seats: String =
        names.iter().zip(roles.split(' ')).map(|(name, role)| format!("seat {name} {role}\n")).collect();
    format!("game {pack}\n{seats}start\n")
}

/// Plays lines that must all work, and again from a save made before the last of them, with the pack's files gone.
#[track_caller]
fn plays_and_resumes(folder: &Folder, lines: &str, last: &str) -> String {
    let run = folder.play(&format!("{lines}\nsave game.save\n{last}")).exits(0);
    let elsewhere = Folder::new();
    elsewhere.write("game.save", folder.read("game.save")).play(&format!("load game.save\n{last}")).exits(0);
    run.out
}
