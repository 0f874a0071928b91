import { livePage } from './pages.js';

export default { title: 'Writing' };

export const Refusals = () =>
  livePage(`
    <nav><a href="#/orders" target="_self">Orders</a> <a href="/orders/7/delete">Delete order</a> <a href="/logout">Sign out</a></nav>
    <h2>Sign in</h2>
    <form method="post"><input name="user" aria-label="User"> <input type="password" aria-label="Password"> <button>Sign in</button></form>
    <h2>Newsletter</h2>
    <form><input type="email" name="email" aria-label="E-mail"> <button>Subscribe</button></form>`);

function optedIn(mode) {
  const page = livePage(`
    <form id="message" class="stacked" method="post">
      <label>Message <textarea name="message" rows="4" required></textarea></label><button>Send</button>
    </form>
    <p role="status"></p>
    <wcc-capabilities><wcc-tool for="#message" name="message_shop" mode="${mode}" description="Write to the shop"></wcc-tool></wcc-capabilities>`);
  // A write succeeds only by a request of its own. A story has no server, so any request stands in for it.
  page.onsubmit = () =>
    fetch(location.href).then(
      () => (page.querySelector('[role=status]').textContent = 'Thank you. Your message was sent.'),
    );
  return page;
}

export const Prepare = () => optedIn('prepare');
export const Confirm = () => optedIn('confirm');
