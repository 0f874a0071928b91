// The settings page: what each sample page offers, and the buttons that choose a file.
addEventListener('DOMContentLoaded', async () => {
  const { words } = window.wccCapabilities;
  const PATIENCE_MS = 30_000;
  /** What is withheld for one of these is the owner's to mend. */
  const FAULTS = /^(invalid_(setting|manifest|learned)|unapproved_)/;

  for (const chooser of document.querySelectorAll('[data-fills]'))
    chooser.addEventListener('change', () => {
      // Unlike `text()`, this reads the UTF-16 that a Windows shell writes.
      const reader = new FileReader();
      reader.onload = () => (document.getElementById(chooser.dataset.fills).value = reader.result);
      if (chooser.files[0]) reader.readAsText(chooser.files[0]);
    });

  /** Resolves to the report of the page's own script, or to why there is none. */
  async function reportIn(frame) {
    await new Promise((resolve) => frame.addEventListener('load', resolve));
    const page = frame.contentDocument;
    if (!page) return words.unseen;
    if (!frame.contentWindow.isSecureContext) return words.insecure;
    const element = page.body.appendChild(page.createElement('wcc-capabilities'));
    return (await element.rescan?.()) ?? words.noScript;
  }

  /** Resolves to whether the page has tools. */
  async function check(row) {
    const frame = Object.assign(document.createElement('iframe'), { src: row.dataset.url, inert: true });
    frame.sandbox = 'allow-scripts allow-same-origin';
    frame.style = 'position: fixed; top: 0; width: 1280px; height: 800px; max-width: none; opacity: 0';
    document.body.append(frame);
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, words.unseen));
    const report = await Promise.race([reportIn(frame), late]).catch(() => words.unseen);
    frame.remove();

    const cell = row.querySelector('td');
    if (typeof report === 'string') {
      cell.textContent = report;
      return false;
    }
    const { capabilities, refused } = report;
    const names = capabilities.flatMap(({ name, description }) => [
      Object.assign(document.createElement('code'), { textContent: name, title: description }),
      ' ',
    ]);
    const notes = refused
      .filter(({ code }) => names.length === 0 || FAULTS.test(code))
      .map(({ label, message }) => Object.assign(document.createElement('p'), { textContent: `${label}: ${message}` }));
    cell.replaceChildren(...(names.length > 0 ? names : [words.none]), ...notes);
    return names.length > 0;
  }

  const outcomes = [];
  for (const row of document.querySelectorAll('#wcc-samples tr')) outcomes.push(await check(row));
  document.getElementById('wcc-status').textContent = outcomes.every(Boolean) ? words.works : words.fails;
});
