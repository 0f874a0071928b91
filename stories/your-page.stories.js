import DOMPurify from 'dompurify';
import { livePage } from './pages.js';

export default { title: 'Your page' };

const SAMPLE = `<form role="search"><input type="search" name="q" aria-label="Search"> <button>Search</button></form>
<ul>
  <li><h3><a href="/lamp">Desk lamp</a></h3> €24 <a href="/lamp/delete">Delete</a></li>
  <li><h3><a href="/mug">Tall mug</a></h3> €9 <a href="/mug/delete">Delete</a></li>
</ul>`;

/** Scripts and handlers go. What the scan reads stays, including a field's name and attributes such as `hx-post`. */
const KEEP = {
  FORCE_BODY: true,
  SANITIZE_DOM: false,
  ADD_TAGS: ['wcc-capabilities', 'wcc-tool', 'search'],
  ADD_ATTR: (name) =>
    /^(hx-(?!on)|tool|form$|formmethod$|mode$|exclude|description$|contenteditable$|target$)/.test(name),
};

export const PasteHtml = () => {
  const page = livePage(`
    <label class="stacked" data-wcc="ignore">Paste a page's HTML. Its scripts do not run. <textarea rows="8" cols="70" spellcheck="false"></textarea></label>
    <hr><div id="pasted"></div>`);
  const [box, pasted] = [page.querySelector('textarea'), page.querySelector('#pasted')];
  box.oninput = () => pasted.replaceChildren(DOMPurify.sanitize(box.value, { ...KEEP, RETURN_DOM_FRAGMENT: true }));
  box.value = SAMPLE;
  box.oninput();
  return page;
};
PasteHtml.storyName = 'Paste HTML';
