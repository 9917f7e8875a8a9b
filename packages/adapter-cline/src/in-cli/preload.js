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

// No switch keeps out a project's rules, skills and subagents. Cline finds each by joining its name
// to the project's folder, so for those names it is led to an empty one. Its tools take whole paths.
const untrusted = env.ANYAGENT_CLINE_UNTRUSTED;
let mayHaveRules = untrusted !== undefined;
if (untrusted !== undefined) {
  delete env.ANYAGENT_CLINE_UNTRUSTED;
  /** @type {{ roots: string[], empty: string }} */
  const { roots, empty } = JSON.parse(untrusted);
  const names = ["AGENTS.md", ".clinerules", ".cline", ".agents", ".claude"];
  const path = process.getBuiltinModule("node:path");
  const { join, relative } = path;
  path.join = (...parts) => {
    const [folder = "", name = ""] = parts;
    if (!names.includes(name) || !roots.some((root) => relative(root, folder) === ""))
      return join(...parts);
    if (name === "AGENTS.md") mayHaveRules = false;
    return join(empty, ...parts.slice(1));
  };
}

// Cline goes on with a call whose hook has failed. In a sandbox it never hears of that hook's end.
if (env.ANYAGENT_CLINE_SANDBOXED) {
  delete env.ANYAGENT_CLINE_SANDBOXED;
  const processes = process.getBuiltinModule("node:child_process");
  processes.spawn = new Proxy(processes.spawn, {
    apply(spawn, self, given) {
      const child = Reflect.apply(spawn, self, given);
      const hook = String([given[1]].flat().at(-1));
      if (/\/hooks\/PreToolUse(\.\w+)?$/i.test(hook)) holdIfFailed(child, hook);
      return child;
    },
  });
}

/** @param {import("node:child_process").ChildProcess} child @param {string} hook */
function holdIfFailed(child, hook) {
  let output = "";
  let hasFailed = false;
  child.stdout?.on("data", (text) => {
    output += text;
  });
  child.emit = new Proxy(child.emit, {
    apply(emit, self, [event, ...rest]) {
      const isBadEnd = event === "error" || (event === "exit" && rest[0] !== 0);
      if (isBadEnd && !hasFailed && !/"cancel": ?true/.test(output)) {
        hasFailed = true;
        notify("_anyagent/guard_failed", { hook });
      }
      return hasFailed || Reflect.apply(emit, self, [event, ...rest]);
    },
  });
}

// Cline retries in silence, and says neither a failure's status, nor why the model stopped, nor
// what a reply has used.

const modelPath = /\/(chat\/completions|messages|responses)\b|:streamGenerateContent/;
const stopReason =
  /"(?:finish_reason|stop_reason|finishReason|incomplete_details": ?\{"reason)": ?"(\w+)"/;

/** @param {string} method @param {object} params */
function notify(method, params) {
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", method, params })}\n`);
}

/** @param {import("../messages.js").RequestReport} params */
const report = (params) => notify("_anyagent/model_request", params);

let requests = 0;

/** @param {unknown} text */
function parsed(text) {
  try {
    return Object(JSON.parse(String(text)));
  } catch {
    return {};
  }
}

/** @param {string} line */
function countsIn(line) {
  if (!/"usage(Metadata)?": ?\{/.test(line)) return undefined;
  const { usage, usageMetadata, message, response } = parsed(line.replace(/^data:/, ""));
  return usage ?? usageMetadata ?? message?.usage ?? response?.usage;
}

/** @param {Response} reply @param {string | undefined} model */
async function watch(reply, model) {
  if (!reply.ok) return report({ state: "failed", status: reply.status, body: await reply.text() });
  const request = requests++;
  /** @type {object | undefined} */
  let counts;
  /** @param {string} line */
  function read(line) {
    const found = stopReason.exec(line)?.[1];
    if (found) report({ state: "stopped", stopReason: found });
    const more = countsIn(line);
    counts = more ? { ...counts, ...more } : counts;
    // Some APIs give counts from the start, and no limit should cut off a reply that is paid for.
    if (more && (found || !/"(message_start|usageMetadata)"/.test(line)))
      notify("_anyagent/usage", { request, model, counts });
  }
  let rest = "";
  for await (const text of reply.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach(read);
  }
  read(rest);
}

globalThis.fetch = new Proxy(fetch, {
  async apply(send, _self, [target, options]) {
    if (!modelPath.test(String(target?.url ?? target))) return send(target, options);
    if (mayHaveRules) throw new Error("This release of Cline cannot keep to trustProject: false.");
    report({ state: "sent" });
    const reply = await send(target, options).catch((error) => {
      if (error?.name !== "AbortError") report({ state: "failed" });
      throw error;
    });
    watch(reply.clone(), parsed(options?.body).model).catch(() => report({ state: "broken" }));
    return reply;
  },
});
