fn at_investigate(me) {
    let spirit = game.last_hanged;
    if spirit != () { me.tell("seance", #{ target: spirit, bad: spirit.has("wolf") }); }
}
