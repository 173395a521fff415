// The page as `moonrule host` serves it.

import { run } from './app.js';
import { openSocket } from './socket.js';

run(openSocket);
