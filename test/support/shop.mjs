import { createShop } from '../../examples/shop/shop.mjs';
import { listen } from './site.mjs';

export async function serveShop(t) {
  const { server, basket } = createShop();
  const { url, close } = await listen(server);
  t.after(close);
  return { url, basket };
}
