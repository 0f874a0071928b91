// The admin bar's "Inspect" button. The choice is kept for the tab, so the inspector stays as the owner browses.
addEventListener('DOMContentLoaded', () => {
  const KEY = 'wcc-capabilities:wordpress-inspect';
  const switchedOn = document.createElement('wcc-capabilities');
  switchedOn.setAttribute('inspect', '');

  function addMissingTag() {
    const tag = document.createElement('script');
    for (const [name, value] of Object.entries(window.wccCapabilitiesTag)) tag.setAttribute(name, value);
    document.head.append(tag);
  }

  function show() {
    sessionStorage.setItem(KEY, 'on');
    // The bar is no part of what visitors get.
    document.querySelector('#wpadminbar')?.setAttribute('data-wcc', 'ignore tooling');
    document.body.append(switchedOn);
    if (window.wccCapabilitiesTag) addMissingTag();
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
