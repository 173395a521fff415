fn on_eliminated(me) {
    finish(seats("town"));
}
