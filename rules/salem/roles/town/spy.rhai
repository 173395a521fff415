fn bug(me, target) {
    listener(me).tell("bugged", #{
        target: house_of(target),
        notices: notices_of(target),
        attacked: target.attacked,
        doused: !target.effects("dousing").is_empty,
    });
}

fn eavesdrop(me) {
    listener(me).tell("visits-overheard", #{
        mafia: places_visited(seats("living mafia !model")),
        coven: places_visited(seats("living coven")),
    });
}

fn places_visited(spied) {
    let places = [];
    for visit in effects("visit").from(spied) { places.push(visit.target); }
    for act in acts("visits").from(spied.only("astral")) { places.push(act.target); }
    shuffle("eavesdrop", places)
}
