// The program of the process that `ProofProcess` starts.
import { tuneEngine } from '../../engine/tune.js';

tuneEngine();
import('./serve.js');
