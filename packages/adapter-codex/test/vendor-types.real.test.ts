import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runToEnd } from "@anyagent/core/internal";
import { expect, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";
import { codes } from "../src/failures.js";
import { wiring } from "../src/testing.js";

const pathTo = (file) => fileURLToPath(new URL(file, import.meta.url));

const checks = `
import type * as Ours from ${JSON.stringify(pathTo("../src/messages.js"))};
import type { ServerNotification, ServerRequest, v2 } from "./vendor/index.js";

interface Results {
  "account/read": v2.GetAccountResponse;
  "config/read": v2.ConfigReadResponse;
  "configRequirements/read": v2.ConfigRequirementsReadResponse;
  "hooks/list": v2.HooksListResponse;
  "model/list": v2.ModelListResponse;
  "account/rateLimits/read": v2.GetAccountRateLimitsResponse;
  "thread/list": v2.ThreadListResponse;
  "thread/start": v2.ThreadStartResponse;
  "thread/resume": v2.ThreadResumeResponse;
  "thread/fork": v2.ThreadForkResponse;
  "turn/start": v2.TurnStartResponse;
}

type NameOf<Info> = Info extends string ? Info : keyof Info;
type ErrorCode = NameOf<v2.CodexErrorInfo>;

// We allow for these on every item and notification, and only some have them.
type NotOnEveryKind = ".params.item.status" | ".params.threadId";
// These lie in objects that the types leave open.
type InMeta = ".params._meta.codex_approval_kind" | ".params._meta.tool_name" | ".params._meta.tool_params";
type InConfig = ".config/read.config.mcp_servers" | ".config/read.config.oss_provider" | ".config/read.config.default_permissions" | ".config/read.config.project_doc_fallback_filenames";

export type Checks = [
  Same<keyof ${JSON.stringify(codes)}, ErrorCode>,
  Same<Undeclared<Ours.Notification, ServerNotification>, NotOnEveryKind>,
  Same<Undeclared<Ours.Question, ServerRequest>, InMeta>,
  Same<Undeclared<Pick<Ours.Results, keyof Results>, Results>, InConfig>,
];
`;

test("the app-server's own types have each field that we read, and no error code that we lack", async () => {
  const { cwd, model } = await testBed(wiring, []);
  const generate = ["app-server", "generate-ts", "--experimental", "--out", "vendor"];
  const generated = await runToEnd(realCli(wiring), generate, { ...model.options, cwd });
  expect(generated).toMatchObject({ exitCode: 0 });
  const project = {
    compilerOptions: {
      strict: true,
      noEmit: true,
      noErrorTruncation: true,
      module: "preserve",
      // Our types import core's, so its source is checked too.
      paths: { "@anyagent/core/adapter": [pathTo("../../core/src/adapter.ts")] },
      typeRoots: [pathTo("../../../node_modules/@types")],
      types: ["node"],
    },
    files: ["checks.ts", pathTo("../../../build-types.d.ts")],
  };
  // The type ends in `| string`, which would swallow its names.
  const info = readFileSync(join(cwd, "vendor/v2/CodexErrorInfo.ts"), "utf8");
  const named = info.replace(/ \| string\b| \| \{ \[key: string\]: unknown \}/g, "");
  writeFileSync(join(cwd, "vendor/v2/CodexErrorInfo.ts"), named);
  writeFileSync(join(cwd, "checks.ts"), checks);
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify(project));
  const tsc = pathTo("../../../node_modules/.bin/tsc");
  const { status, stdout } = spawnSync(tsc, ["--project", cwd], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
