fn on_death(player) {
    base(player);
    player.shown_role = ();
}
