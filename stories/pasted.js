// Pasted HTML, made harmless: it runs no script, and its styles reach nothing outside it.
import DOMPurify from 'dompurify';

/** These need the site's own server or origin. */
const OF_THE_SITE = ['manifest', 'approved-only', 'origin-trial', 'learned', 'inspect', 'load'];

/** What the scan reads stays, including a field's name and attributes such as `hx-post`. */
const KEEP = {
  RETURN_DOM_FRAGMENT: true,
  FORCE_BODY: true,
  SANITIZE_DOM: false,
  ADD_TAGS: ['search'],
  // With no script, a custom element is only a container, as it is on a site until its script has come.
  CUSTOM_ELEMENT_HANDLING: {
    tagNameCheck: (tag) => tag !== 'wcc-inspector',
    attributeNameCheck: (name) => !/^on/.test(name),
  },
  ADD_ATTR: (name) => /^(hx-(?!on)|tool|form$|formmethod$|contenteditable$|target$)/.test(name),
};

const purifier = DOMPurify();

// A selector such as `form:has(input)` would be taken for an address with an unknown scheme.
purifier.addHook('uponSanitizeAttribute', (element, attribute) => {
  const { attrName, attrValue } = attribute;
  const isOurs = element.localName.startsWith('wcc-');
  attribute.keepAttr = !(isOurs && OF_THE_SITE.includes(attrName));
  attribute.forceKeepAttr = attrName === 'onclick' || (isOurs && attribute.keepAttr && !/^(on|style$)/.test(attrName));
  // The scan goes by what a handler says. As a comment, it says the same and does nothing.
  if (attrName === 'onclick') element.setAttribute(attrName, `// ${attrValue.replace(/\s+/g, ' ')}`);
});

/** The script tag cannot run here, so an element takes its settings. */
function settingsOfTags(text) {
  const tags = new DOMParser().parseFromString(text, 'text/html').querySelectorAll('script[src*="wcc"]');
  return [...tags].map(({ attributes }) => {
    const element = document.createElement('wcc-capabilities');
    for (const { name, value } of attributes)
      if (/^data-(?!on)[a-z-]+$/.test(name) && !OF_THE_SITE.includes(name.slice(5)))
        element.setAttribute(name.slice(5), value);
    return element;
  });
}

/** Parsing the rules first drops any brace that would close the wrapper early. */
function confine(style, selector) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style.textContent);
  style.textContent = `@scope (${selector}) { ${[...sheet.cssRules].map(({ cssText }) => cssText).join('\n')} }`;
}

export function paste(holder, text) {
  const fragment = purifier.sanitize(text, KEEP);
  for (const style of fragment.querySelectorAll('style')) confine(style, `#${holder.id}`);
  holder.replaceChildren(...settingsOfTags(text), fragment);
}
