// Servers on loopback that stand in for the hub, a mirror and a proxy.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import type { TestContext } from "node:test";

export type Handler = (request: IncomingMessage, response: ServerResponse) => void;

// The user's own proxies, tokens and caches play no part.
for (const name of Object.keys(process.env))
  if (/^(HF_|HUGGING_?FACE_|TRANSFORMERS_)|_proxy$/i.test(name))
    Reflect.deleteProperty(process.env, name);

/** Starts a server that ends with the test, and gives its address. */
export async function serve(
  t: TestContext,
  handler: Handler,
  onConnect?: (request: IncomingMessage, socket: Duplex) => void,
): Promise<string> {
  const server = createServer(handler).listen(0, "127.0.0.1");
  if (onConnect) server.on("connect", onConnect);
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Sets variables until the test ends. */
export function setEnv(t: TestContext, variables: Record<string, string>): void {
  Object.assign(process.env, variables);
  t.after(() => Object.keys(variables).map((name) => Reflect.deleteProperty(process.env, name)));
}

/** Answers with a file, or the range of it that was asked for. After `most` bytes the line breaks. */
export function sendFile(body: Buffer, most = Infinity): Handler {
  return (request, response) => {
    const start = Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? "")?.[1] ?? 0);
    const rest = body.subarray(start);
    response.writeHead(start > 0 ? 206 : 200, {
      "content-length": rest.length,
      ...(start > 0 && { "content-range": `bytes ${start}-${body.length - 1}/${body.length}` }),
    });
    if (rest.length <= most) response.end(rest);
    else response.write(rest.subarray(0, most), () => setTimeout(() => response.destroy(), 30));
  };
}

export function sendStatus(status: number, headers: Record<string, string> = {}): Handler {
  return (_, response) => response.writeHead(status, headers).end();
}

export const signInPage: Handler = (_, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end("<html>Sign in</html>");
