import { teach } from './teach.js';

void teach().catch(String).then(postMessage);
