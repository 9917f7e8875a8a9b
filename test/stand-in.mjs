// What the stand-ins for CLIs that cannot be installed share: an agent loop on the scripted model.
// They show that an adapter fits the behaviour that we believe its CLI has, and no more.
import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export const has = (name) => process.argv.includes(name);
export const option = (name) =>
  has(name) ? process.argv[process.argv.indexOf(name) + 1] : undefined;
export const print = (line) => console.log(JSON.stringify(line));
export const readIfAny = (path) => (existsSync(path) ? readFileSync(path, "utf8") : undefined);
export const pieces = (text) => text.match(/.{1,20}/gsu) ?? [];

export function save(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export function quit(code, message) {
  console.error(message);
  process.exit(code);
}

export function perform({ name, input }) {
  if (name === "read") return readFileSync(input.path, "utf8");
  if (name === "write") return save(input.path, input.content) ?? "";
  return spawnSync("sh", ["-c", input.command], { encoding: "utf8" }).stdout;
}

/** Yields each reply of the model, and sends back the `output` set on its call. An HTTP failure is `status`. */
export async function* converse({ chatFile, prompt, skillDirs, request }) {
  const context = ["AGENTS.md", ...globSync(skillDirs.map((dir) => `${dir}/*/SKILL.md`))];
  const system = { role: "system", content: context.map(readIfAny).join("\n") };
  const messages = [...JSON.parse(readIfAny(chatFile) ?? "[]"), { role: "user", content: prompt }];
  for (;;) {
    const response = await fetch(`${process.env.STAND_IN_URL}/v1/chat/completions`, {
      method: "POST",
      body: JSON.stringify({
        ...request,
        model: request.model ?? "auto",
        messages: [system, ...messages],
      }),
    });
    if (!response.ok) return yield { status: response.status };
    const { choices, usage } = await response.json();
    const { message } = choices[0];
    save(chatFile, JSON.stringify([...messages, message]));
    const [native] = message.tool_calls ?? [];
    const call = native && {
      id: native.id,
      name: native.function.name,
      input: JSON.parse(native.function.arguments),
    };
    const reply = {
      text: message.content ?? "",
      call,
      input: usage.prompt_tokens,
      output: usage.completion_tokens,
    };
    yield reply;
    if (!call) return;
    messages.push(message, { role: "tool", tool_call_id: call.id, content: call.output ?? "" });
  }
}

/** The part of a wiring that every stand-in has. */
export const standInWiring = {
  setup: ({ url }) => ({ env: { STAND_IN_URL: url } }),
  tools: {
    shell: (command) => ({ name: "shell", input: { command } }),
    write: (path, content) => ({ name: "write", input: { path, content } }),
    read: (path) => ({ name: "read", input: { path } }),
  },
};
