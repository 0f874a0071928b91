// The admin bar's "Inspect" button. The choice is kept for the tab, so the inspector stays as the owner browses.
addEventListener('DOMContentLoaded', () => {
  const KEY = 'wcc-capabilities:wordpress-inspect';
  const { tag: missingTag, saveUrl, saving, expired } = window.wccCapabilities;
  const switchedOn = document.createElement('wcc-capabilities');
  switchedOn.setAttribute('inspect', '');

  function addMissingTag() {
    const tag = document.createElement('script');
    for (const [name, value] of Object.entries(missingTag)) tag.setAttribute(name, value);
    document.head.append(tag);
  }

  async function save(block) {
    const response = await fetch(saveUrl, { method: 'POST', body: new URLSearchParams({ ...saving, block }) });
    const { success, data } = await response.json().catch(() => ({}));
    if (!success) throw new Error(data ?? (response.status < 500 ? expired : `HTTP ${response.status}`));
  }

  function show() {
    const hosts = [...document.querySelectorAll('#wcc-plugin > wcc-capabilities')];
    document[Symbol.for('wcc-capabilities.save')] = { hosts, save };
    sessionStorage.setItem(KEY, 'on');
    // The bar is no part of what visitors get.
    document.querySelector('#wpadminbar')?.setAttribute('data-wcc', 'ignore tooling');
    document.querySelector('#wp-admin-bar-wcc-inspect')?.style.setProperty('background', '#2271b1');
    document.body.append(switchedOn);
    if (missingTag) addMissingTag();
  }

  function hide() {
    sessionStorage.removeItem(KEY);
    location.reload();
  }

  document.querySelector('#wp-admin-bar-wcc-inspect a')?.addEventListener('click', (event) => {
    event.preventDefault();
    (switchedOn.isConnected ? hide : show)();
  });

  const isAsked = location.hash === '#wcc-inspect';
  if (isAsked) history.replaceState(history.state, '', location.pathname + location.search);
  if (isAsked || sessionStorage.getItem(KEY)) show();
});
