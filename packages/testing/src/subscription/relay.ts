import { once } from "node:events";
import { type IncomingMessage, request, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { Completion } from "./provider.js";
import type { ProviderRequest } from "./proxy.js";

type Wrap = NonNullable<Completion["wrap"]>;

const wrapJson = (json: string, wrap: Wrap) => JSON.stringify(wrap(JSON.parse(json)));

async function* wrapEvents(answer: IncomingMessage, wrap: Wrap) {
  let rest = "";
  for await (const chunk of answer.setEncoding("utf8")) {
    const lines = `${rest}${chunk}`.split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines)
      yield line.startsWith("data: {") ? `data: ${wrapJson(line.slice(6), wrap)}\n` : `${line}\n`;
  }
}

/** Puts a request to the scripted model, and passes its reply on. */
export async function relay(
  modelUrl: string,
  { path, body, wrap }: Completion,
  { headers: given }: ProviderRequest,
  outgoing: ServerResponse,
): Promise<void> {
  const headers = { ...given };
  for (const name of ["content-length", "content-encoding", "transfer-encoding"])
    delete headers[name];
  const forwarded = request(modelUrl, { method: "POST", path, headers, agent: false }).end(body);
  outgoing.on("close", () => forwarded.destroy());
  const [answer] = (await once(forwarded, "response")) as [IncomingMessage];
  outgoing.writeHead(answer.statusCode ?? 500, answer.headers);
  if (!wrap || answer.statusCode !== 200) return pipeline(answer, outgoing);
  if (answer.headers["content-type"]?.includes("event-stream"))
    return pipeline(wrapEvents(answer, wrap), outgoing);
  outgoing.end(wrapJson(await text(answer), wrap));
}
