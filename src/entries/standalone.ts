// `wcc.standalone.js`: everything but the inspector, in one file.
import { optionsOf } from '../model/settings.js';
import { boot } from './engine.js';

boot(optionsOf(Reflect.get(Document.prototype, 'currentScript', document) as Element, 'data-'));
