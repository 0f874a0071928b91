// Changes to a page that should not matter to a scan. These run in the browser, so each stands alone.

/** Wraps parts of the page in elements that draw nothing. */
export function addWrappers(seed) {
  const random = () => (seed = (Math.imul(seed, 1_103_515_245) + 12_345) >>> 0) / 2 ** 32;
  const wrap = (nodes) => {
    for (let count = 1 + Math.floor(random() * 6); count > 0; count--) {
      const wrapper = Object.assign(document.createElement('div'), { style: 'display: contents' });
      nodes[0].before(wrapper);
      wrapper.append(...nodes);
      nodes = [wrapper];
    }
  };
  const holders = 'div,section,aside,nav,main,header,footer,article,li,td,label,form,fieldset';
  for (const holder of document.querySelectorAll(`body :is(${holders})`)) {
    const nodes = [...Reflect.get(Node.prototype, 'childNodes', holder)].filter((node) => node.localName !== 'legend');
    for (const node of nodes) if (node instanceof Element && random() < 0.3) wrap([node]);
    const all = [...Reflect.get(Node.prototype, 'childNodes', holder)].filter((node) => node.localName !== 'legend');
    if (all.length > 0 && random() < 0.3) wrap(all);
  }
}

/** Gives every class and id a meaningless name, and keeps the references to ids. */
export function scrambleNames(seed) {
  const names = new Map();
  const scrambled = (text) =>
    text.replace(/\S+/g, (name) => {
      if (!names.has(name))
        names.set(
          name,
          `x${(seed * 31 + names.size * 7919).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`,
        );
      return names.get(name);
    });
  for (const element of document.querySelectorAll('body *'))
    for (const name of ['class', 'id', 'for', 'aria-controls', 'aria-labelledby', 'aria-owns'])
      if (element.hasAttribute(name)) element.setAttribute(name, scrambled(element.getAttribute(name)));
}

/** Moves the whole page into a shadow root. */
export function moveIntoShadow() {
  const host = document.createElement('div');
  host.attachShadow({ mode: 'open' }).append(...document.body.childNodes);
  document.body.append(host);
}

/** Indents the markup, as a template engine or a formatter would. */
export function addWhiteSpace() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace(/ /g, '\n\t  ');
  for (const element of document.querySelectorAll('body :is(div,li,ul,label,tr,td,th,h3,h4,p,nav,form,option)')) {
    element.before('\n  ', document.createComment(' '));
    element.prepend('\n    ');
    element.append('\n  ');
  }
}
