import { FORMATS } from '../formats/registry.js';
import { serve } from './workers/serve.js';

serve(FORMATS);
