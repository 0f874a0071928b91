// `wcc.js`, which every visitor pays for.
import type { EngineModule } from '../loader/engine.js';
import { runTag } from '../loader/run-tag.js';
import { script } from '../loader/tag.js';

/** The build gives this the file's name. */
declare const ENGINE_FILE: string;

const folder = script?.src.replace(/[^/]*([?#].*)?$/, '');

runTag(() => import(folder + ENGINE_FILE) as Promise<EngineModule>);
