import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Update } from "../entries.ts";

/** The server said no. Any other error means that it could not be reached. */
export class Refusal extends Error {}

async function call(path: string, init?: RequestInit): Promise<Response> {
  const headers = { authorization: `Bearer ${location.hash.slice(1) || "none"}` };
  const response = await fetch(`/api${path}`, { headers, ...init }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.status === 401) throw new Refusal("Open the link that the server printed.");
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

export const get = async <Reply>(path: string): Promise<Reply> => (await call(path)).json();

export const post = async <Reply>(path: string, body = {}): Promise<Reply> =>
  (await call(path, { method: "POST", body: JSON.stringify(body) })).json();

/** A chat's updates until the connection ends. `EventSource` cannot send a token. */
export async function* updates(
  id: string,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<Update> {
  const { body } = await call(`/chats/${id}/updates?after=${after}`, { signal });
  const reader = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read())
    yield JSON.parse(read.value.data);
}
