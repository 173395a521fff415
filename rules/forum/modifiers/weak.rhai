fn at_investigate(me) {
    if !me.acts("visits").at("mafia").is_empty { me.pend("death"); }
}
