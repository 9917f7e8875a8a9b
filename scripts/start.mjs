// `npm start` is the demo, and `npm start -- ARGS` is the `anyagent` command.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pnpm, root, run } from "./workspace.mjs";

const args = process.argv.slice(2);
if (!existsSync(join(root, "node_modules"))) console.error("Installing and building, once…");
// Kept from stdin, which may hold the prompt, and from stdout, which is for the answer.
pnpm(["run", "build"], { stdio: ["ignore", "pipe", "pipe"] });

// Ctrl+C reaches the command too, and it needs a moment to stop its agent.
process.on("SIGINT", () => {});
if (args.length === 0) pnpm(["--silent", "run", "demo"]);
else {
  const cli = join(root, "packages/anyagent/dist/cli.js");
  // npm puts this repository's tools first on PATH, and the agent's commands must not get them.
  const PATH = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !folder.startsWith(root))
    .join(delimiter);
  run(process.execPath, [cli, ...args], { cwd: process.env.INIT_CWD ?? ".", env: { PATH } });
}
