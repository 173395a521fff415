fn on_death(me) {
    game.succession = true;
}

// What an Amnesiac becomes by remembering this corpse.
fn remembered_as(me) {
    if exists("living mafia") { me.role } else { "mafioso" }
}
