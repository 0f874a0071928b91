// Controls of several parts, from real libraries. Each test asserts on the application's own state.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { until } from '../support/browser.mjs';
import { namesFor, openApp, openListing, stateOf } from '../support/libraries.mjs';
import { cards, failure, LAMPS, NAMES, titles } from '../support/markup.mjs';
import { suite } from '../support/scene.mjs';

const BRANDS = "['Acme', 'Borealis', 'Dunmore']";
const mui = (...names) => names.map((name) => `import ${name} from '@mui/material/${name}';`).join('');
/** How many popups are still open, once they have had time to fade. */
async function popups(page) {
  const open = page.locator('[role=listbox],[role=menu],[role=dialog],.open').filter({ visible: true });
  await until(async () => (await open.count()) === 0, 'popups to close', 2000).catch(() => {});
  return open.count();
}

/** Calls `filter`, which must succeed, answer with the rows that match and leave nothing open. Resolves to the application's state. */
async function filter({ agent, page, isListing }, input) {
  const answer = await agent.call('filter', input);
  assert.equal(answer.status, 'succeeded', JSON.stringify(answer));
  for (const [name, value] of Object.entries(input)) if (name !== 'clear') assert.deepEqual(answer.values[name], value);
  assert.equal(await popups(page), 0);
  const state = await stateOf(page);
  const shown = await page.locator('main h3').allTextContents();
  assert.deepEqual([titles(answer), shown], [shown, isListing ? namesFor(state) : shown]);
  return state;
}

/** Calls `filter`, which must refuse the input and leave the page as it was. Resolves to the error. */
async function refusal({ agent, page }, input) {
  const before = await stateOf(page);
  const answer = await agent.call('filter', input);
  assert.deepEqual([failure(answer), await stateOf(page), await popups(page)], ['refused invalid_input', before, 0]);
  return answer.error;
}

suite(
  'sets',
  () => {
    it('MUI: chips, and checkboxes behind a menu button', async (t) => {
      const scene = await openListing(
        t,
        mui('Autocomplete', 'Button', 'Checkbox', 'Menu', 'MenuItem', 'TextField'),
        { brands: ['Acme'], colours: [] },
        `<Autocomplete multiple options={${BRANDS}} value={state.brands} onChange={(_, brands) => set({ brands })}
        renderInput={(props) => <TextField {...props} label="Brand" />} />
      {(() => { const [anchor, setAnchor] = useState(null); return <>
        <Button aria-haspopup="true" onClick={(event) => setAnchor(event.currentTarget)}>Colour</Button>
        <Menu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(null)}>{['Amber', 'Olive'].map((colour) =>
          <MenuItem key={colour} onClick={() => set({ colours: state.colours.includes(colour) ? state.colours.filter((each) => each !== colour) : [...state.colours, colour] })}>
            <Checkbox checked={state.colours.includes(colour)} />{colour}</MenuItem>)}</Menu></> })()}`,
      );
      assert.deepEqual((await refusal(scene, { brand: ['Borealis', 'Zenith'] })).allowed.sort(), [
        'Acme',
        'Borealis',
        'Dunmore',
      ]);
      await refusal(scene, { brand: ['Dunmore'], colour: ['Pink'] });
      assert.deepEqual(await filter(scene, { brand: ['Borealis', 'Dunmore'], colour: ['Olive'] }), {
        brands: ['Borealis', 'Dunmore'],
        colours: ['Olive'],
      });
      assert.deepEqual(await filter(scene, { clear: true }), { brands: [], colours: [] });
    });

    it('React Aria: clipped checkboxes under a title', async (t) => {
      const scene = await openListing(
        t,
        "import { Checkbox, CheckboxGroup, Label } from 'react-aria-components';",
        { brands: ['Acme'] },
        `<CheckboxGroup value={state.brands} onChange={(brands) => set({ brands })}><Label>Brand</Label>
        {${BRANDS}.map((brand) => <Checkbox key={brand} value={brand}>{brand}</Checkbox>)}</CheckboxGroup>`,
      );
      assert.deepEqual(await filter(scene, { brand: ['Dunmore'] }), { brands: ['Dunmore'] });
      await refusal(scene, { borealis: true });
    });

    it('names the property that the application does not keep', async (t) => {
      const { agent, page } = await openListing(
        t,
        mui('MenuItem', 'TextField'),
        {},
        `<TextField select label="Category" value="">{['Lamp', 'Teapot'].map((kind) => <MenuItem key={kind} value={kind}>{kind}</MenuItem>)}</TextField>`,
      );
      const answer = await agent.call('filter', { category: 'Lamp' });
      assert.deepEqual(
        [failure(answer), answer.error.field, await popups(page)],
        ['failed effect_not_observed', 'category', 0],
      );
    });
  },
  2,
);

suite(
  'ranges and dates',
  () => {
    it('MUI: two handles, moved past each other', async (t) => {
      const scene = await openListing(
        t,
        mui('Slider'),
        { price: [0, 50] },
        `<div><p>Price</p><Slider value={state.price} max={300} step={10} onChange={(_, price) => set({ price })} disableSwap /></div>`,
      );
      for (const input of [{ max_price: 400 }, { min_price: 15 }, { min_price: 90, max_price: 20 }])
        await refusal(scene, input);
      assert.deepEqual(await filter(scene, { min_price: 100, max_price: 150 }), { price: [100, 150] });
    });

    it('React Aria: a range of dates in segments, in German', async (t) => {
      const scene = await openListing(
        t,
        "import { DateInput, DateRangePicker, DateSegment, Group, I18nProvider, Label } from 'react-aria-components';",
        {},
        `<I18nProvider locale="de-DE"><DateRangePicker onChange={(range) => set({ added: range && [String(range.start), String(range.end)] })}><Label>Added</Label>
        <Group>{['start', 'end'].map((slot) => <DateInput key={slot} slot={slot}>{(segment) => <DateSegment segment={segment} />}</DateInput>)}</Group>
      </DateRangePicker></I18nProvider>`,
      );
      await refusal(scene, { min_added: '2026-02-30' });
      assert.deepEqual(await filter(scene, { min_added: '2026-03-02', max_added: '2026-06-20' }), {
        added: ['2026-03-02', '2026-06-20'],
      });
    });

    for (const [way, options] of [
      ['typed', 'allowInput: true'],
      ['picked from a calendar', ''],
    ]) {
      it(`flatpickr: dates that are ${way}`, async (t) => {
        const scene = await openApp(
          t,
          `import flatpickr from 'flatpickr';
        app.innerHTML = \`<div class="filters"><label>From date <input id="from" placeholder="dd.mm.yyyy"></label><label>To date <input id="to" placeholder="dd.mm.yyyy"></label></div><main>${cards()}</main>\`;
        window.state = {};
        for (const id of ['from', 'to']) flatpickr('#' + id, { dateFormat: 'd.m.Y', now: '2026-05-15', ${options}, onChange([date]) {
          state[id] = date && flatpickr.formatDate(date, 'Y-m-d');
          document.querySelector('.card').remove();
        } });`.replace(', ,', ','),
          '<link rel="stylesheet" href="/vendor/flatpickr/dist/flatpickr.css">',
        );
        assert.deepEqual(await filter(scene, { min_date: '2026-03-02', max_date: '2026-06-01' }), {
          from: '2026-03-02',
          to: '2026-06-01',
        });
      });
    }
  },
  2,
);

suite(
  'lists and views',
  () => {
    it("cmdk: a search answers with the palette's hits, and opens one but runs no command", async (t) => {
      const { agent, page } = await openListing(
        t,
        "import { Command } from 'cmdk';",
        {},
        `<Command label="Search" style={{ position: 'relative' }}><Command.Input placeholder="Search" onValueChange={(text) => (document.querySelector('[cmdk-list]').hidden = !text)} />
        <Command.List hidden style={{ position: 'absolute', background: 'white' }}>{[...find('lamp'), 'Delete lamp photos'].map((name) =>
          <Command.Item key={name} onSelect={() => (history.pushState(null, '', '/p/opened'), set({ opened: name }))}>{name}</Command.Item>)}</Command.List></Command>
      {state.opened && <h1>About the {state.opened}</h1>}`,
      );
      const hits = titles(await agent.call('search', { query: 'lamp' }));
      assert.deepEqual([hits.toSorted(), await stateOf(page)], [[...LAMPS, 'Delete lamp photos'].sort(), {}]);
      assert.equal(
        failure(await agent.call('open_result', { position: hits.indexOf('Delete lamp photos') + 1 })),
        'refused withheld',
      );
      assert.equal((await agent.call('open_result', { position: hits.indexOf('Ivory Lamp') + 1 })).status, 'succeeded');
      assert.deepEqual(await stateOf(page), { opened: 'Ivory Lamp' });
    });

    it('TanStack Virtual: next reaches every row once, and a row far up still opens', async (t) => {
      const { agent, page } = await openApp(
        t,
        `
      import { useRef } from 'react';
      import { createRoot } from 'react-dom/client';
      import { useVirtualizer } from '@tanstack/react-virtual';
      function App() {
        const frame = useRef();
        const rows = useVirtualizer({ count: 36, getScrollElement: () => frame.current, estimateSize: () => 50 });
        return <main><div ref={frame} style={{ height: 400, overflow: 'auto' }}><div style={{ height: rows.getTotalSize(), position: 'relative' }}>
          {rows.getVirtualItems().map(({ index, start }) => <article key={index} style={{ position: 'absolute', top: 0, height: 50, transform: 'translateY(' + start + 'px)' }}>
            <a href={'/p/' + index}>{NAMES[index % 12]} {index + 1}</a> In stock</article>)}</div></div></main>;
      }
      createRoot(document.getElementById('app')).render(<App />);`,
      );
      await agent.tools('go_to_page');
      let answer = await agent.call('read_results');
      assert.deepEqual([answer.partial, answer.results.total], [true, undefined]);
      const seen = [];
      for (; answer.results; answer = await agent.call('go_to_page', { page: 'next' }))
        seen.push(...answer.results.items.map(({ position, title }) => [position, title]));
      assert.deepEqual(
        seen,
        Array.from({ length: 36 }, (_, index) => [index + 1, `${NAMES[index % 12]} ${index + 1}`]),
      );
      await agent.call('open_result', { position: 2 });
      assert.equal(new URL(page.url()).pathname, '/p/1');
    });

    it('MUI: choose shows a tab and a folded section', async (t) => {
      const { agent, page } = await openApp(
        t,
        `${mui('Accordion', 'AccordionDetails', 'AccordionSummary', 'Tab', 'Tabs')}
      import { useState } from 'react';
      import { createRoot } from 'react-dom/client';
      function App() {
        const [state, setState] = useState({ tab: 0, isOpen: false });
        window.state = state;
        return <main><h1>Amber Lamp</h1>
          <Tabs value={state.tab} onChange={(_, tab) => setState({ ...state, tab })}><Tab label="Details" /><Tab label="Reviews" /></Tabs>
          <p role="tabpanel">{['Made of glass', 'Nine people liked it'][state.tab]}</p>
          <Accordion expanded={state.isOpen} onChange={(_, isOpen) => setState({ ...state, isOpen })}>
            <AccordionSummary aria-controls="care">Care</AccordionSummary><AccordionDetails>Wipe it dry</AccordionDetails></Accordion></main>;
      }
      createRoot(document.getElementById('app')).render(<App />);`,
      );
      const { text, values } = await agent.call('choose', { tab: 'Reviews', section: 'Care' });
      assert.match(text, /Nine people liked it[^]*Wipe it dry/);
      assert.deepEqual(
        [values, await stateOf(page)],
        [
          { tab: 'Reviews', section: 'Care' },
          { tab: 1, isOpen: true },
        ],
      );
    });
  },
  2,
);
