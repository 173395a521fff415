fn arm(me, target) { target.grant("vigilante.shoot", 1); }
