fn seance(me, target) {
    target.pend("seance", #{ by: me });
    me.channel = "seance";
    if target.channel == "" { target.channel = "seance"; }
    target.also_heard_by += ["the-seance-medium"];
    me.tell("seance-opened", #{ who: target });
    target.tell("seance-felt");
}
