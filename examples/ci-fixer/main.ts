// Takes the repository in the current folder from a failing `npm test` to a branch with the fix.
//   node main.ts [BRANCH]
import { fallback, runCommand } from "anyagent";
import "anyagent/sandbox";
import { isolate } from "anyagent/workspace";

const [branch = "fix-tests"] = process.argv.slice(2);
const check = ["npm", "test"];
const timeoutMs = 20 * 60_000;

// Only the install reaches the registry. The agent reaches its model, and the tests nothing.
const registry = new URL((await runCommand(["npm", "config", "get", "registry"])).stdout);
await using copy = await isolate(".", {
  setup: ["npm", "install", "--no-audit", `--registry=${registry}`],
  sandbox: { network: [registry.host] },
});
const before = await runCommand(check, { cwd: copy.path, sandbox: true, timeoutMs });

if (before.exitCode === 0) {
  console.log("The tests already pass.");
} else {
  const failure = (before.stdout + before.stderr).slice(-8000);
  const task = `npm test fails. Fix the code, and leave the tests as they are.\n\n${failure}`;
  const { agent, text } = await fallback(["claude-code", "codex"]).run(task, {
    cwd: copy.path,
    sandbox: true,
    until: { check, protect: ["test", "tests", "*.{test,spec}.*", "*.config.*", "package.json"] },
    maxTokens: 2_000_000,
    timeoutMs,
  });
  await copy.commit({ branch, message: `Fix the failing tests\n\n${text}` });
  console.log(`${agent} fixed the tests on the branch ${branch}.`);
}
