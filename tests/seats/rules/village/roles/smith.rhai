fn give(me, target) { target.grant("hunter.along"); }
