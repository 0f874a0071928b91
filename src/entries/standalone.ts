// `wcc.standalone.js`: everything but the inspector, in one file.
import { fromDocument } from '../dom/node.js';
import { optionsOf } from '../model/settings.js';
import { boot } from './engine.js';

const script = fromDocument(document, 'currentScript');
boot(script ? optionsOf(script, 'data-') : {});
