fn signal(me) {
    seats("living mafia").tell("signalled", #{ who: me });
}

fn point(me, target) {
    let team = seats("mafia");
    team.tell("pointed", #{ team: team });
}
