// A program that uses the library: it runs the CLI that it is given, with a secret in a temporary
// file. A line on its stdin makes it exit, or abort the run.
import { create, defineAdapter } from "@anyagent/core";

const adapter = defineAdapter({
  meta: { id: "fake", name: "Fake", bin: [] },
  capabilities: {},
  invocation: (prompt, _settings, host) => ({
    args: [host.tempFile("secret", "x")],
    stdin: prompt.text,
  }),
  parser: () => ({ message: (line) => [line] }),
});

const [bin, cwd] = process.argv.slice(2);
const run = create(adapter, { bin, cwd }).run("hi");
process.stdin.on("data", (order) => (String(order) === "exit" ? process.exit(7) : run.abort()));
run.then(
  ({ text }) => console.log(text),
  ({ code }) => console.log(code),
);
