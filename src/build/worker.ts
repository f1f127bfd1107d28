// The program of a worker process.
import { tuneEngine } from '../engine/tune.js';

tuneEngine();
Promise.all([import('./workers/serve.js'), import('../formats/registry.js')]).then(
  ([{ serve }, { FORMATS }]) => serve(FORMATS),
);
