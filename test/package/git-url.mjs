// This installs every dependency and builds, which takes minutes, so only `npm run test:package` runs it.
import { it } from 'node:test';
import { ROOT } from '../support/site.mjs';
import { checkInstalled } from './installed.mjs';

it('works when it is installed from a git URL', (t) => checkInstalled(t, `git+file://${ROOT}`));
