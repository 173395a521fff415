// It sees a Ninja too. Whomever it strikes can be saved as from any kill, and it survives as if it were in jail.
fn strike_back(me, settings) {
    let victims = acts(if settings.at == "visitors" { "visits" } else { "kills" }).at(me).sources - me;
    if victims.is_empty { me.acts("lies-in-wait").refund(); }
    victims.pend("kill", #{ by: me });
    if settings.survives { me.pend("jail", #{ by: me }); }
}
