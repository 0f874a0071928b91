import { define } from '../define.js';
import { WccInspector } from './inspector.js';

define('wcc-inspector', WccInspector);
