import assert from 'node:assert/strict';
import { it } from 'node:test';
import { cards, failure, LAMPS, NAMES, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

function listing({ query }) {
  const link = (key, value, label) =>
    `<a href="?${new URLSearchParams({ ...Object.fromEntries(query), [key]: value })}" ${query.get(key) === value ? 'aria-current="true"' : ''}>${label}</a>`;
  const facet = (name, values) =>
    `<h3>${name}</h3><ul>${values.map((value) => `<li>${link(name, value, `${value} (4)`)}`).join('')}</ul>`;
  const found = NAMES.filter(
    (name) => name.includes(query.get('Kind') ?? '') && name.includes(query.get('Colour') ?? ''),
  );
  const isReversed = query.get('sort') === 'za';
  return html(`<aside>${facet('Kind', ['Lamp', 'Teapot'])}${facet('Colour', ['Amber', 'Olive'])}</aside><main>
    <select aria-label="Sort by" onchange="location = this.value"><option value="?">A to Z<option value="?sort=za" ${isReversed ? 'selected' : ''}>Z to A</select>
    ${cards(isReversed ? found.reverse() : found)}</main>`);
}

suite('filters that load a page', () => {
  it('offers link facets without their counts', async (t) => {
    const { agent } = await visit(t, { '/': listing });
    assert.deepEqual((await agent.tools()).filter.inputSchema.properties.kind.enum, ['Lamp', 'Teapot']);
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp' })), LAMPS);
  });

  it('sets two of them in one call', async (t) => {
    const { agent, page } = await visit(t, { '/': listing });
    const answer = await agent.call('filter', { kind: 'Teapot', colour: 'Olive' });
    assert.deepEqual(titles(answer), ['Olive Teapot']);
    assert.equal(new URL(page.url()).search, '?Kind=Teapot&Colour=Olive');
  });

  it('fails when the server ignores a filter', async (t) => {
    const form = '<form class="filters"><label>Kind <select name="k"><option>All<option>Lamp</select></label></form>';
    const { agent } = await visit(t, `${form}<main>${cards()}</main>`);
    assert.equal(failure(await agent.call('filter', { kind: 'Lamp' })), 'failed effect_not_observed');
  });

  it('drives a select that navigates on change', async (t) => {
    const { agent } = await visit(t, { '/': listing });
    const sorted = await agent.call('filter', { sort: 'Z to A' });
    const rest = await agent.call('read_results', { offset: sorted.results.nextOffset });
    assert.deepEqual([...titles(sorted), ...titles(rest)], NAMES.toReversed());
  });
});
