fn size_up(me, target) {
    let role = if target.hexed { "hex-master" } else if target.doused { "arsonist" } else { target.role };
    learn_role(me, target, role);
}
