// Pages whose scripts search, filter and write by requests of their own.
import { cards, matching, searchForm } from './markup.mjs';

export const OUT = `<main id="out">${cards()}</main>`;

/** Draws the response that it is given into `#out`. */
export const DRAW = '.then((reply) => reply.text()).then((found) => (out.innerHTML = found))';

export const script = (code) => `<script>${code}</script>`;

/** A clear search, whose script runs `code` with the query in `q`. */
export const scriptedSearch = (code) =>
  searchForm('id="finder"') +
  script(`finder.onsubmit = (event) => { event.preventDefault(); const q = finder.q.value; ${code} }`);

/** A box that is offered as a search on the strength of its field's name alone. */
export const doubtfulSearch = (code) =>
  `<form id="box"><input name="text" aria-label="Yours"><button>Continue</button></form>` +
  script(`box.onsubmit = (event) => { event.preventDefault(); const q = box.text.value; ${code} }`);

export const posting = (address, body, method = 'POST') =>
  `fetch('${address}', { method: '${method}', body: JSON.stringify(${body}) })`;

/** Answers with the products that match the word "lamp" or "teapot", wherever in the request it stands. */
export const found = ({ line, body }) => cards(matching(/lamp|teapot/i.exec(line + body)?.[0]));

export const optIn = (mode, selector = 'form', name = 'act') =>
  `<wcc-capabilities><wcc-tool for="${selector}" name="${name}" mode="${mode}" description="Send a note"></wcc-tool></wcc-capabilities>`;

export const noteForm = (attributes = 'method="post" action="/notes"') =>
  `<form id="note" ${attributes}><label>Note <textarea name="text"></textarea></label><button>Send</button></form>`;
