// The campaign's `stat-hook`. Every change to a stat passes through it, and a role's own file may define it again.
fn soften(target, stat, amount, cause) {
    amount
}
