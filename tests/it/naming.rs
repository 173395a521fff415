//! Role lists and a pack's values take names as people write them, where only one thing can be meant.

use crate::support::Folder;

fn pack(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("content/x/pack.toml", text);
    folder
}

/// Requires that a role list is read as these ids.
#[track_caller]
fn reads_as(folder: &Folder, game: &str, typed: &str, ids: &str) {
    folder.play(&format!("game {game}\nroles {typed}\nhistory\n")).exits(0).says(&format!("roles {ids}\n"));
}

#[test]
fn role_lists_take_names_of_several_words() {
    let folder = Folder::new();
    for (typed, ids) in [
        ("Town Investigative, Random Mafia", "town-investigative random-mafia"),
        ("Town Investigative Random Mafia Serial Killer", "town-investigative random-mafia serial-killer"),
        ("Pueblo de apoyo*2, Mafia de engaño", "town-support*2 mafia-deception"),
        ("Vampire Hunter Vampire", "vampire-hunter vampire"),
        ("2 Town Killing, Random Mafia x3, Jailor ×2", "town-killing*2 random-mafia*3 jailor*2"),
        ("Serial Killer | Neutral Evil, doctor", "serial-killer|neutral-evil doctor"),
        ("Jailor, Doctor and Serial Killer", "jailor doctor serial-killer"),
        ("Serial Killer+One-shot", "serial-killer+one-shot"),
    ] {
        reads_as(&folder, "salem", typed, ids);
    }
    reads_as(&folder, "la-mafia", "Policía, Médico, 2 Mafias, 3 Civiles", "policia medico mafia*2 civil*3");
    folder.run(&["deal", "salem", "--roles", "Godfather, Random Mafia, 5 Random Town"]).exits(0);
    folder.play("game salem\nroles Town Investigativ, doctor\n").says("Did you mean `town-investigative`?");
    folder.play("game salem\nroles Town Killing zzz\n").says("`zzz`");
    folder.play("game salem\nroles 2 Doctr\n").says("Did you mean `doctor`?");
}

#[test]
fn words_that_are_each_a_slot_stay_apart_and_a_doubt_is_named() {
    let role = |id: &str, name: &str| format!("[role.{id}]\nname = '{name}'\nside = 'civil'\n");
    let roles =
        [("a", "Mafia Loco"), ("b", "Gran Jefe"), ("c", "Gran Jefe Civil"), ("d", "Dos Caras"), ("e", "Dos caras")];
    let folder = pack(&format!("extends = 'la-mafia'\n{}", roles.map(|(id, name)| role(id, name)).concat()));
    reads_as(&folder, "x", "Mafia Loco", "mafia loco");
    reads_as(&folder, "x", "Gran Jefe, Civil", "b civil");
    folder.play("game x\nroles Gran Jefe Civil\n").says("could be any of").says("`Gran-Jefe, Civil`");
    folder.play("game x\nroles Dos Caras\n").says("could be any of: `d`, `e`");
}

#[test]
fn values_take_names_and_scripts_see_ids() {
    let folder = pack(
        r#"
        extends = "La Mafia"
        default-mode = "Corto"
        [mode.short]
        name = "Corto"
        slots = "Mafia, Ángel Guardián, Policía, 2 Civil"
        set.Reveal-Roles = "False"
        [property.favourite]
        type = "role"
        [property.luck]
        type = "int"
        max = "9"
        [property.bag]
        type = "counts"
        of = "role"
        [property.holy]
        name = "Santo"
        [role.angel]
        name = "Ángel Guardián"
        like = "Policía"
        side = "Civiles"
        dealt = "true"
        tags = ["Santo"]
        favourite = "Policía"
        luck = "7"
        bag = { "Médico" = "2" }
        [role.angel.action.check]
        uses = "1"
        step = "Investigate"
        phase = "Noche"
        target = "Living !Ángel Guardián"
        "#,
    );
    let facts = [
        r#"seat(2).side == "civil""#,
        r#"seat(2).favourite == "policia""#,
        "seat(2).luck == 7 && seat(2).holy && seat(2).bag.medico == 2",
        r#"!option("reveal-roles")"#,
    ];
    let expected = facts.map(|fact| format!("expect that {fact}\n")).concat();
    let start = "game x\nstart as mafia angel policia civil civil";
    let uses = "expect refused 2: check 2\n2: check 3\nuntil night 2\nexpect refused 2: check 4";
    folder.play(&format!("{start}\n{expected}{uses}\nsave a.save\n")).exits(0);
    folder.play(&format!("load a.save\n{expected}")).exits(0);
}

#[test]
fn a_name_that_several_have_is_refused_with_all_of_them() {
    let twin = "extends = 'la-mafia'\n[side.pueblo]\nname = 'Civiles'\n[role.nuevo]\n";
    for rest in ["side = 'Civiles'", "side = 'civil'\nknows.roles = 'Civiles'"] {
        pack(&format!("{twin}{rest}")).run(&["check", "x"]).exits(1).says("could be any of: `civil`, `pueblo`");
    }
}

#[test]
fn an_id_means_itself_whatever_else_has_it_for_a_name() {
    let folder = pack("extends = 'la-mafia'\n[side.otro]\nname = 'loco'\n[role.medico]\nside = 'loco'");
    folder
        .play("game x\nplayers 5\nstart as medico mafia civil civil civil\nexpect that seat(1).side == \"loco\"\n")
        .exits(0);
}

#[test]
fn quotes_around_a_default_do_not_make_it_a_text() {
    let folder = pack(
        "extends = 'la-mafia'\noption.reveal-roles.default = 'false'\noption.day-seconds.default = '90'\n\
        option.doses = { name = 'Doses', default = '3' }\noption.code = { name = 'Code', type = 'text', default = '007' }\n\
        kind.card = { name = 'Card', field.cost = { min = 1, default = '2' } }\ncard.ace.name = 'Ace'",
    );
    folder.run(&["check", "x"]).exits(0);
    let facts = r#"!option("reveal-roles") && option("day-seconds") == 90 && option("doses") == 3"#;
    let more = r#"option("code") == "007" && content("card", "ace").cost == 2"#;
    folder.play(&format!("game x\nstart\nexpect that {facts}\nexpect that {more}")).exits(0);
}

#[test]
fn a_packs_own_id_or_name_comes_before_an_alias_of_its_base() {
    let folder = pack(
        "extends = 'la-mafia'\nrole.mafioso.like = 'mafia'\nrole.mafioso.name = 'Sicario'\nrole.b.like = 'Mafioso'\n\
        role.b.name = 'Ciudadano'",
    );
    reads_as(&folder, "x", "Mafioso, 2 Ciudadanos", "mafioso b*2");
}
