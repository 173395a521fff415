// No one blow takes more than 70 vitality.
fn soften(me, stat, amount, cause) {
    if stat == "hp" { max(amount, -70) } else { amount }
}
