fn seance(me, target) {
    target.pend("seance", #{ by: me });
    me.channel = "seance";
    if target.channel == "" { target.channel = "seance"; }
    me.tell("seance-opened", #{ who: target });
    target.tell("seance-felt");
}
