// What only an owner's element needs. A page with just the script tag never loads it.
export { addOptIns } from '../classify/opt-ins.js';
export { reportOf } from './report.js';
