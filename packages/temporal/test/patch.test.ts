import { create } from "@anyagent/core";
import { expect, test } from "vitest";
import { processAdapter } from "../../adapter-process/src/index.js";
import { scratch } from "../../core/test/fake-cli.js";
import { repository } from "../../workspace/test/repository.js";
import { Secrets } from "../src/secrets.js";
import { attemptJob } from "../src/worker/attempt.js";

test("a job's output holds nothing of an ignored file, which does not cost it its patch", async () => {
  const { cwd: repo } = repository({ ".gitignore": ".env\n", a: "a\n" });
  const env = { API_KEY: "synthetic-secret" };
  const script = "echo KEY=$API_KEY > .env; echo fixed > a; head -c 9 /dev/zero > image";
  const output = {};
  await attemptJob({
    job: { repo, prompt: "Go.", options: { env } },
    agent: create(processAdapter({ command: "sh", args: ["-c", script] })),
    cwd: scratch(),
    secrets: new Secrets({}, { env }),
    signal: new AbortController().signal,
    progress: { toolCalls: 0 },
    output,
  });
  expect(output.patch).toMatch(/\+fixed.*GIT binary patch/s);
  expect(JSON.stringify(output)).not.toMatch(/KEY|\.env/);
});
