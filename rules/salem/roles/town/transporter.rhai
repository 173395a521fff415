// As a bot, the Transporter turns what is aimed at someone who matters onto a suspect.
fn sensible_transport(me, options) {
    let ward = pick("transport", those_who_matter(options));
    if ward != () { [ward, me.likeliest(options - ward - me, threat(), 5)] }
}
