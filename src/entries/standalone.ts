// `wcc.standalone.js`: everything but the inspector, in one file.
import { fromDocument } from '../dom/node.js';
import './element.js';
import { boot } from './engine.js';

boot(fromDocument(document, 'currentScript'));
