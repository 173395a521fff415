fn follow(me, target) {
    let visited = effects("visit").from(target).targets;
    listener(me).tell("tracked", #{ target: house_of(target), visited: visited });
}
