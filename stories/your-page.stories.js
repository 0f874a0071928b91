import { paste } from './pasted.js';

export default { title: 'Your page' };

const SAMPLE = `<form role="search"><input type="search" name="q" aria-label="Search"> <button>Search</button></form>
<ul>
  <li><h3><a href="/lamp">Desk lamp</a></h3> €24 <a href="/lamp/delete">Delete</a></li>
  <li><h3><a href="/mug">Tall mug</a></h3> €9 <a href="/mug/delete">Delete</a></li>
</ul>`;

export const PasteHtml = () => {
  const page = document.createElement('div');
  page.innerHTML = `
    <div data-wcc="ignore tooling"><label class="stacked">Paste a page's HTML. Its scripts do not run. <textarea rows="8" cols="60" spellcheck="false"></textarea></label><hr></div>
    <div style="contain: paint; min-height: 50vh"><div id="pasted"></div></div>`;
  const [box, pasted] = [page.querySelector('textarea'), page.querySelector('#pasted')];
  // The decorator keeps the tab here for a call. This does so for a person.
  pasted.onclick = pasted.onkeydown = (event) => {
    const leaves =
      event.type === 'click'
        ? event.target.closest('a[href],button,[type=submit],[type=image]')
        : event.key === 'Enter' && event.target.matches('input');
    if (event.isTrusted && leaves) event.preventDefault();
  };
  box.oninput = () => paste(pasted, box.value);
  box.value = SAMPLE;
  box.oninput();
  return page;
};
PasteHtml.storyName = 'Paste HTML';
