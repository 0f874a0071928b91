import { createShop } from './shop.mjs';

const { server } = createShop();
server.on('listening', () => console.log(`The example shop is at http://localhost:${server.address().port}/`));
// If the usual port is taken, any free one will do.
server.once('error', () => server.listen(0, 'localhost'));
server.listen(Number(process.env.PORT ?? 8080), 'localhost');
