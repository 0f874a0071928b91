// What may leave the browser while a site is learnt. The browser's own network layer decides, so that no worker, beacon or
// socket gets past it, and it tells what each trial has tried to send.
import { createServer } from 'node:net';
import type { Browser, BrowserContext } from 'playwright-core';
import { intentOf, type Intent } from '../../act/gate/intent.js';
import { namesRequest } from '../../detect/hints/given.js';
import type { Survey } from '../../inspect/learning/learner.js';
import { countsOn } from '../../model/paths.js';
import { judgeAddress } from '../../safety/address-rules.js';
import { publicAddress } from '../../safety/redact.js';
import { isEvidentRead } from '../crawl/guard.js';
import { isLoopback, listenOnLoopback } from '../target.js';
import { withoutNames } from './privacy.js';

export interface Sent {
  /** As a `reads` hint would name it. */
  request: string;
  address: string;
  /** Its method and its words show that it `reads` or `writes`. Otherwise it is `unknown`. */
  kind: 'reads' | 'writes' | 'unknown';
  wasStopped: boolean;
}

const ASSET = /\.(m?js|css|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|otf|map|wasm)$/i;

/** Takes every connection that the browser sends to it as its proxy, and drops it. */
async function openDeadEnd(): Promise<{ port: string; close(): void }> {
  const server = createServer((socket) => socket.destroy());
  const { port } = await listenOnLoopback(server);
  return { port, close: () => server.close() };
}

export class Network {
  /** The owner's `reads` hints. */
  reads: Survey['reads'] = [];
  isSignedIn = false;
  ownNames: string[] = [];
  /** What the pages have sent by themselves, and was stopped. */
  readonly stoppedAtLoad = new Map<string, Sent>();
  #site = new URL('http://localhost');
  #trial: Sent[] | undefined;

  /** `openHost` is set for a disposable site. Anything may then go to it, and to this machine. */
  private constructor(
    private readonly deadEnd: Awaited<ReturnType<typeof openDeadEnd>>,
    private readonly openHost: string | undefined,
  ) {}

  static async open(openHost: string | undefined): Promise<Network> {
    return new Network(await openDeadEnd(), openHost);
  }

  /** No protocol command stops a socket. But Chromium sends sockets, and nothing else, to a proxy that is given for SOCKS alone. */
  get launchArgs(): string[] {
    return [
      `--proxy-server=http=direct://;https=direct://;socks=socks5://127.0.0.1:${this.deadEnd.port}`,
      `--proxy-bypass-list=${this.openHost ?? '<-loopback>'}`,
      '--disable-quic',
    ];
  }

  close(): void {
    this.deadEnd.close();
  }

  async guard(context: BrowserContext, site: URL): Promise<void> {
    this.#site = site;
    const session = await (context.browser() as Browser).newBrowserCDPSession();
    session.on('Fetch.requestPaused', ({ requestId, request, resourceType }) => {
      const mayLeave = this.#admit(
        request.method.toLowerCase(),
        request.url,
        request.postData ?? '',
        resourceType,
        request.headers.Referer,
      );
      const reply = mayLeave
        ? session.send('Fetch.continueRequest', { requestId })
        : session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
      reply.catch(() => undefined);
    });
    await session.send('Fetch.enable', { patterns: [{ urlPattern: 'http*' }] });
    const note = (address: string, message: string | Buffer): void =>
      void this.#admit('socket', address, String(message), '');
    // A page's socket seems to open, so that what a control would send on it is seen.
    await context.routeWebSocket(
      (url) => !this.#isOpen(url),
      (socket) => socket.onMessage((message) => note(socket.url(), message)),
    );
    context.on('page', (page) =>
      page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => note(socket.url(), payload))),
    );
  }

  /** Resolves to what the browser has sent, or tried to send, during `work`. */
  async during(work: () => Promise<void>): Promise<Sent[]> {
    const sent: Sent[] = (this.#trial = []);
    await work().finally(() => (this.#trial = undefined));
    return sent;
  }

  #isOpen(url: URL): boolean {
    return this.openHost !== undefined && (isLoopback(url) || url.hostname === this.openHost);
  }

  #kindOf(intent: Intent, url: URL, type: string): Sent['kind'] {
    if (intent.method !== 'get') {
      const writes = intent.saysChange || intent.isMutation || !/post|socket/.test(intent.method);
      return writes ? 'writes' : /Fetch|XHR/.test(type) && isEvidentRead(intent) ? 'reads' : 'unknown';
    }
    const isPage = type === 'Document';
    // The crawl has judged the pages that it opens itself.
    if ((isPage && !this.#trial) || (/Image|Script|Stylesheet|Font|Media/.test(type) && ASSET.test(url.pathname)))
      return 'reads';
    const isSignedIn = (): boolean => this.isSignedIn && this.#trial !== undefined;
    const { code } = judgeAddress(url, { here: new URL('/', this.#site), isSignedIn, isLink: isPage }) ?? {};
    return (isPage ? code : intent.saysChange || (code && code !== 'opens_editor')) ? 'writes' : 'reads';
  }

  #admit(method: string, address: string, body: string, type: string, referrer = ''): boolean {
    const [url, here] = [new URL(address), new URL('/', this.#site)];
    const intent = intentOf({ method, url, body, isBeacon: type === 'Ping' }, [], here);
    const kind = this.#kindOf(intent, url, type);
    // As on a visitor's page, analytics is dropped, and says nothing about a control.
    if (intent.saysMeasure && !intent.saysHeartbeat && kind === 'unknown') return false;
    const from = URL.canParse(referrer) ? new URL(referrer).pathname : undefined;
    const covers = ({ request, paths }: Survey['reads'][number]): boolean =>
      namesRequest(request, method, url, here) && countsOn(paths, from);
    // One socket carries reads and writes alike, so no hint lets it out here.
    const isVouched = kind === 'unknown' && intent.method !== 'socket' && this.reads.some(covers);
    const signsOut = judgeAddress(url, { here, isSignedIn: () => false })?.code === 'signs_out';
    const mayLeave = kind === 'reads' || isVouched || (this.#isOpen(url) && !signsOut);
    if (intent.saysHeartbeat && kind !== 'writes') return mayLeave;
    const request = this.#nameOf(intent.method === 'socket' ? 'socket' : method, url);
    const sent: Sent = { request, address, kind, wasStopped: !mayLeave };
    if (this.#trial && (kind !== 'reads' || /Fetch|XHR|Document/.test(type))) this.#trial.push(sent);
    else if (!mayLeave) this.stoppedAtLoad.set(request, sent);
    return mayLeave;
  }

  #nameOf(method: string, url: URL): string {
    const path = publicAddress(new URL(url.pathname, this.#site), this.#site).replace(
      /(?<=\/)(\d+|…|[\da-f-]{20,})(?=\/|$)/g,
      '*',
    );
    return `${method.toUpperCase()} ${url.host === this.#site.host ? '' : url.origin}${this.isSignedIn ? withoutNames(path, this.ownNames) : path}`;
  }
}
