// `wcc.standalone.js`: everything but the inspector, in one file.
import * as engine from './engine.js';
import { runTag } from '../loader/run-tag.js';

runTag(() => Promise.resolve(engine), true);
