// The campaign's `stat-hook`, named in content/campaign/pack.toml. Every change to a stat passes through it, and it
// gives the amount to use. This one changes nothing: a role with a rule of its own defines it again, as the wyrm does.
fn soften(target, stat, amount, cause) {
    amount
}
