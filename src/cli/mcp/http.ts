import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { NodeStreamableHTTPServerTransport as Session, toNodeHandler, toWebRequest } from '@modelcontextprotocol/node';
import { createMcpHandler, isLegacyRequest, type McpServer } from '@modelcontextprotocol/server';
import { causeOf } from '../cause.js';
import { Failure } from '../failure.js';
import { listenOnLoopback } from '../target.js';

const MOST_SESSIONS = 20;

const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** A web page can reach loopback too, by its own origin or by a name that it has rebound. */
function objectionTo(
  { headers, socket }: IncomingMessage,
  token: string,
): [status: number, message: string] | undefined {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${socket.localPort}`);
  if (!hosts.includes(headers.host?.toLowerCase() ?? '')) return [403, 'The Host header must name loopback.'];
  if (headers.origin !== undefined && !hosts.some((host) => headers.origin === `http://${host}`))
    return [403, 'Other origins may not call this server.'];
  const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  return timingSafeEqual(hashOf(given), hashOf(token))
    ? undefined
    : [401, 'Send the token as Authorization: Bearer TOKEN.'];
}

/** Serves streamable HTTP on loopback. A client from before 2026-07-28 gets a session, without which it cannot be asked. */
export async function serveHttp(
  port: number,
  token: string,
  createMcp: () => McpServer,
): Promise<{ url: URL; close(): void }> {
  const sessions = new Map<string, Session>();

  const modern = createMcpHandler(createMcp, { legacy: 'reject' });
  const serveModern = toNodeHandler(modern);

  async function newSession(): Promise<Session> {
    const transport: Session = new Session({
      sessionIdGenerator: randomUUID,
      onsessioninitialized(id) {
        sessions.set(id, transport);
        // Clients often leave without saying so.
        if (sessions.size > MOST_SESSIONS) void [...sessions.values()][0]?.close();
      },
    });
    transport.onclose = () => sessions.delete(transport.sessionId ?? '');
    await createMcp().connect(transport);
    return transport;
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const id = request.headers['mcp-session-id']?.toString();
    const [status, message] =
      objectionTo(request, token) ?? (id === undefined || sessions.has(id) ? [] : [404, 'There is no such session.']);
    if (status)
      return void response
        .writeHead(status, { 'Content-Type': 'text/plain', ...(status === 401 && { 'WWW-Authenticate': 'Bearer' }) })
        .end(message);
    const session = sessions.get(id ?? '');
    if (session) return session.handleRequest(request, response);
    // Reading a body uses it up, so it is handed on.
    const read = await toWebRequest(request);
    const body: unknown = await read
      .clone()
      .json()
      .catch(() => undefined);
    if (await isLegacyRequest(read)) await (await newSession()).handleRequest(request, response, body);
    else await serveModern(request, response, body);
  }

  const server = createServer((request, response) => void handle(request, response).catch(() => response.destroy()));
  const url = await listenOnLoopback(server, port).catch((cause: unknown) => {
    throw new Failure(`Cannot listen on port ${port}: ${causeOf(cause)}.`, { cause });
  });
  return { url: new URL('/mcp', url), close: () => (void modern.close(), server.close().closeAllConnections()) };
}
