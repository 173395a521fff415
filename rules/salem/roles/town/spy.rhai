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
    for visit in effects("visit|astral-visit").from(spied) { places.push(visit.target); }
    shuffle("eavesdrop", places)
}
