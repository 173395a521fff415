//! Games that several tests of the play language begin from.

/// La Mafia at its first night: commands 1 to 8.
pub const MAFIA: &str = "game la-mafia\nseat Ana medico\nseat Beto mafia\nseat Caro policia\nseat Dani civil\nseat Eva civil\nseat Fito civil\nstart\n";

/// A night of it in which the Doctor saves the Cop: commands 9 to 12.
pub const SAVED: &str = "Ana: protect Caro\nBeto: kill Caro\nCaro: check Beto\nnext\n";

/// The same table in the pack `ours`.
pub fn ours() -> String {
    MAFIA.replace("la-mafia", "ours")
}

/// A pack that changes nothing yet, and a script for it under which protection does nothing.
pub const OURS_TOML: (&str, &str) = ("content/ours/pack.toml", "extends = \"la-mafia\"\n");
pub const USELESS_DOCTOR: (&str, &str) = ("rules/ours/roles/medico.rhai", "fn protect(me, target) {}\n");
