// npm clones the last commit, installs every dependency and builds.
import { it } from 'node:test';
import { ROOT } from '../support/site.mjs';
import { checkInstalled } from './installed.mjs';

it('works when it is installed from a git URL', (t) => checkInstalled(t, `git+file://${ROOT}`));
