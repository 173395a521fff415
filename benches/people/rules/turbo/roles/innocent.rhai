fn at_morning(me) {
    if me.shown_role == () {
        me.shown_role = me.role;
        announce("unveiled", #{ who: me });
    }
}
