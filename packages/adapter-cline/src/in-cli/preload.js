// Preloaded into Cline, which runs on Bun.
const { env } = process;

// Its commands must not inherit this script.
const ownOptions = env.BUN_OPTIONS?.replace(/^--preload=data:\S+ ?/, "");
if (ownOptions) env.BUN_OPTIONS = ownOptions;
else delete env.BUN_OPTIONS;

// The server takes a key only from its environment. This puts it where it is read but never listed.
const key = env.ANYAGENT_CLINE_KEY;
if (key !== undefined) {
  delete env.ANYAGENT_CLINE_KEY;
  const hidden = { CLINE_API_KEY: { value: key } };
  Object.setPrototypeOf(env, Object.create(Object.getPrototypeOf(env), hidden));
}

// Cline retries in silence, and says neither a failure's status nor why the model stopped.

const modelPath = /\/(chat\/completions|messages|responses)\b|:streamGenerateContent/;
const stopReason =
  /"(?:finish_reason|stop_reason|finishReason|incomplete_details": ?\{"reason)": ?"(\w+)"/;

/** @param {import("../messages.js").RequestReport} params */
function report(params) {
  const notice = { jsonrpc: "2.0", method: "_anyagent/model_request", params };
  process.stdout.write(`${JSON.stringify(notice)}\n`);
}

/** @param {Response} reply */
async function watch(reply) {
  if (!reply.ok) return report({ state: "failed", status: reply.status, body: await reply.text() });
  let tail = "";
  for await (const text of reply.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const found = stopReason.exec(tail + text)?.[1];
    if (found) report({ state: "stopped", stopReason: found });
    tail = text.slice(-60);
  }
}

globalThis.fetch = new Proxy(fetch, {
  async apply(send, _self, [target, options]) {
    if (!modelPath.test(String(target?.url ?? target))) return send(target, options);
    report({ state: "sent" });
    const reply = await send(target, options).catch((error) => {
      if (error?.name !== "AbortError") report({ state: "failed" });
      throw error;
    });
    watch(reply.clone()).catch(() => report({ state: "broken" }));
    return reply;
  },
});
