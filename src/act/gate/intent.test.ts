import { expect } from '@open-wc/testing';
import { intentOf } from './intent.js';
import { carries } from './outgoing.js';

const request = (line, body = '') => {
  const [method, address] = line.split(' ');
  return { method: method.toLowerCase(), url: new URL(address, location.href), body, isBeacon: false };
};

describe('what a request says of itself', () => {
  for (const [line, body, expected] of [
    ['POST /index.php?route=product/review.write', '', true],
    ['POST /api/todos/7/toggle', '', true],
    ['POST /api/preferences', '', true],
    ['POST /?wc-ajax=add_to_cart', '', true],
    ['POST /graphql', '{"operationName":"DeleteItem"}', true],
    ['GET /item/delete/id/5', '', true],
    ['GET /account/logout', '', true],
    ['POST /search/submit', 'action=update_results', false],
    ['POST /ajax', 'action=remove_filter', false],
    ['GET /api/auto-complete?q=a', '', false],
    ['GET /api/checkout/config', '', false],
    ['GET /docs/delete-a-branch.json', '', false],
    ['GET /products/smart-lock?_rsc=1', '', false],
    ['GET /docs/create-react-app.json', '', false],
    ['GET /delete-post/4', '', true],
    ['GET /api/preferences', '', false],
    ['POST /livewire/update', '{"components":[{"calls":[{"method":"gotoPage"}]}]}', false],
    ['POST /livewire/update', '{"components":[{"calls":[{"method":"setPage"}]}]}', false],
    ['POST /trpc/post.list,user.setView', '', true],
    ['SOCKET /ws', '42["item:update",{}]', true],
  ]) {
    it(`${line} ${body} ${expected ? 'changes' : 'does not change'} something`, () =>
      expect(intentOf(request(line, body)).saysChange).to.equal(expected));
  }

  for (const [line, body, says] of [
    ['POST /rpc/get_message', '', 'saysRead'],
    ['POST /1/indexes/*/queries', '', 'saysRead'],
    ['POST /api/messages/7/read-receipt', '', undefined],
    ['POST /api/reading-list', '', undefined],
    ['POST /api/spam-filter', '', undefined],
    ['POST /v1/auth/refresh-tokens', '', 'saysRefresh'],
    ['POST /api/users/refresh', '', 'saysRefresh'],
    ['POST /', '{"AuthFlow":"REFRESH_TOKEN_AUTH"}', 'saysRefresh'],
    ['POST /graphql', '{"query":"mutation { refreshToken { jwt } }"}', 'saysRefresh'],
    ['POST /api/feeds/4/refresh', '', undefined],
    ['SOCKET /ws', '{"msg":"pong"}', 'saysHeartbeat'],
    ['SOCKET /ws', '{"type":"connection_init"}', 'saysHeartbeat'],
    ['SOCKET /ws', '{"command":"subscribe","identifier":"x"}', 'saysHeartbeat'],
    ['POST /socket.io/?EIO=4', '3', 'saysHeartbeat'],
    ['SOCKET /ws', '', undefined],
    ['SOCKET /ws', '42["read_message",7]', undefined],
  ]) {
    it(`${line} ${body} gives ${says ?? 'no reason to leave'}`, () => {
      const intent = intentOf(request(line, body));
      expect(['saysRead', 'saysRefresh', 'saysHeartbeat'].find((name) => intent[name])).to.equal(says);
    });
  }

  for (const [body, expected] of [
    ['{"query":"lamp"}', false],
    ['{"query":"query { mutation { id } }"}', false],
    ['{"query":"fragment A on B { c } mutation Keep { d }"}', true],
    ['mutation{keep}', true],
    [`query=${encodeURIComponent('mutation { keep }')}`, true],
  ]) {
    it(`${body} is ${expected ? 'a' : 'no'} mutation`, () =>
      expect(intentOf(request('POST /graphql', body)).isMutation).to.equal(expected));
  }

  for (const [line, body, expected] of [
    ['GET /find/Oak%20lamp', '', true],
    ['POST /a', '{"requests":[{"params":"query=oak+lamp&page=0"}]}', true],
    ['POST /a', '{"query":"{ find(text: \\"oak lamp\\") }"}', true],
    ['PUT /draft', '{"text":"I would like an oak lamp, please"}', false],
  ]) {
    it(`${line} ${body} ${expected ? 'carries' : 'only mentions'} the value`, () =>
      expect(carries(request(line, body), 'oak lamp')).to.equal(expected));
  }
});
