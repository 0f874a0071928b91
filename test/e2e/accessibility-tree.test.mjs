// The tree's roles, names and states, beside those of Playwright's snapshot.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { APP, bundle } from '../support/bundle.mjs';
import { visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const PROBE = await bundle(`
  import { namesOf } from './dist/lib/src/tree/names.js';
  import { liveTree } from './dist/lib/src/tree/page-tree.js';
  import { isDisabled, roleOf, statedChoice } from './dist/lib/src/tree/roles.js';
  window.describe = (element) => ({
    role: roleOf(element),
    name: namesOf(liveTree({ exclude: [], excludePaths: [] }), element)[0] ?? '',
    isChosen: Boolean(statedChoice(element)),
    isDisabled: isDisabled(element),
  });`);

const CASES = [
  '<button data-t>Save <b>all</b><i hidden>no</i></button>',
  '<button data-t aria-label="Close" title="Tip">×</button>',
  '<button data-t title="Settings"></button>',
  '<button data-t aria-pressed="true" disabled><img alt="Bold"></button>',
  '<button data-t><svg><title>Zoom</title></svg></button>',
  '<button data-t><span style="position:absolute;clip:rect(0,0,0,0)">Menu</span></button>',
  '<input data-t type="submit" value="Go"><input data-t type="image" alt="Find">',
  '<a data-t href="/a"><div>Two</div><div>lines</div></a><a data-t href="/b" role="button">Odd</a>',
  '<label>Town <input data-t placeholder="Oslo"></label>',
  '<label for="a">Query</label><input data-t id="a" type="search">',
  '<input data-t placeholder="Only a hint"><input data-t type="number" title="Count">',
  '<p id="b" hidden>Billing</p><p id="c">Name</p><input data-t aria-labelledby="b c" aria-label="No">',
  '<label><input data-t type="checkbox" checked> Gift <span>wrap</span></label>',
  '<fieldset disabled><label><input data-t type="radio"> Red</label></fieldset>',
  '<label>Kind <select data-t><option>Lamp</select></label><select data-t multiple aria-label="Tags"></select>',
  '<label for="d">Note</label><textarea data-t id="d">Typed</textarea>',
  '<input data-t type="range" aria-label="Price"><b data-t role="slider" aria-label="Heat" aria-valuenow="3">o</b>',
  '<div role="tablist" data-t aria-label="Views"><b data-t role="tab" aria-selected="true">List</b><b data-t role="tab" aria-disabled="true">Map</b></div>',
  '<b data-t role="switch" aria-checked="true">Alerts</b><b data-t role="checkbox" aria-checked="false" aria-label="All">.</b>',
  '<div data-t role="combobox" aria-label="Brand">Acme</div><p data-t role="option" aria-selected="true">Acme</p>',
  '<button data-t role="switch" aria-checked="false">Lights <i aria-hidden="true">Off</i></button>',
  '<button data-t title="Add one"><i aria-hidden="true">+</i></button><label>Name<i aria-hidden="true">*</i><input data-t></label>',
  '<p id="f">Ann</p><button data-t id="g" aria-label="Remove" aria-labelledby="g f">×</button>',
  '<h2 data-t>Lamps <small>and more</small></h2><nav data-t aria-label="Pages">.</nav>',
  '<div><template shadowrootmode="open"><label for="e">Inner</label><input data-t id="e"><button data-t><slot></slot></button></template>Slotted</div>',
];

it("each element has the role, name and state of Playwright's snapshot", async (t) => {
  const { page } = await visit(t, {
    '/': html(CASES.map((markup) => `<div>${markup}</div>`).join('') + APP, { head: '' }),
    '/app.js': PROBE,
  });
  await page.waitForFunction('window.describe');
  const elements = await page.locator('[data-t]').all();
  assert.equal(elements.length, CASES.join('').match(/data-t\b/g).length);
  for (const element of elements) {
    const [line] = (await element.ariaSnapshot()).split('\n');
    const [, role, name = ''] = /^- '?(\w+)(?: "(.*?)")?/.exec(line);
    assert.deepEqual(
      await element.evaluate((each) => window.describe(each)),
      { role, name, isChosen: /\[(checked|pressed|selected)\]/.test(line), isDisabled: line.includes('[disabled]') },
      line,
    );
  }
});
