// `wcc.standalone.js`: everything but the inspector, in one file.
import { runTag } from '../loader/run-tag.js';
import * as engine from './engine.js';

runTag(() => Promise.resolve(engine), true);
