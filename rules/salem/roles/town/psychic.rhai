fn vision(me) {
    let odd = game.round % 2 == 1;
    let others = me.seats("living other");
    let sure = pick("vision", if odd { others.only("!town !good") } else { others.only("town|good") });
    if sure == () || (odd && others.len < 3) {
        listener(me).tell("vision-failed");
        return;
    }
    let names = shuffle("vision-fill", others - sure);
    names.truncate(if odd { 2 } else { 1 });
    names.push(sure);
    listener(me).tell("vision-seen", #{ names: shuffle("vision-order", names), evil: odd });
}
