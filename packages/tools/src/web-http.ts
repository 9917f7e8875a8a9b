// The MCP SDK takes web requests. Its own bridge from node:http would install a web framework.
import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";

export function toRequest(request: IncomingMessage): Request {
  const { url, method, headers } = request;
  return new Request(`http://${headers.host}${url}`, {
    method,
    headers: Object.entries(headers).map(([name, value]) => [name, String(value)]),
    body: Readable.toWeb(request) as ReadableStream<Uint8Array>,
    duplex: "half",
  });
}

export async function sendResponse({ status, headers, body }: Response, response: ServerResponse) {
  // At once, since a client may give up on headers long before a slow tool has answered.
  response.writeHead(status, Object.fromEntries(headers)).flushHeaders();
  for await (const chunk of body ?? []) response.write(chunk);
  response.end();
}
