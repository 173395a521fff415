fn frame(me, target) {
    target.framed = true;
}
