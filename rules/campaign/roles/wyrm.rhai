// No one blow takes more than 70 vitality. Harm is an amount below 0, so `max` is what limits it.
fn soften(me, stat, amount, cause) {
    if stat == "hp" { max(amount, -70) } else { amount }
}
