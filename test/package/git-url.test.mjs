// This installs every dependency and builds, so it has a file of its own, and runs beside the others.
import { it } from 'node:test';
import { ROOT } from '../support/site.mjs';
import { checkInstalled } from './installed.mjs';

it('works when it is installed from a git URL', (t) => checkInstalled(t, `git+file://${ROOT}`));
