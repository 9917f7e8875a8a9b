import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  eventually,
  fakeCli,
  familySize,
  familyStarted,
  living,
  notedPids,
  scratch,
  startFamily,
} from "./fake-cli.mjs";

/** The CLI keeps its temporary file open, so that the folder cannot go before it does. */
const working = `fs.readFileSync(0); process.chdir(require("path").dirname(process.argv[2]));
  spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "ignore" }).unref();
  process.chdir(__dirname); ${startFamily}`;

function startHost(t, program, ending) {
  const cwd = scratch(t);
  const temp = join(cwd, "%OS% !OS! ^temp");
  mkdirSync(temp);
  const bin = fakeCli(cwd, working + ending);
  const env = { ...process.env, TEMP: temp, TMP: temp };
  const host = spawn(process.execPath, [program(cwd), bin, cwd], { env, windowsHide: true });
  t.after(() => host.kill());
  host.stderr.pipe(process.stderr);
  const folders = () => readdirSync(temp).filter((name) => name.startsWith("anyagent-"));
  return { host, cwd, leftovers: () => [...living(cwd), ...folders()] };
}

const programs = {
  "an installed host": () => join(import.meta.dirname, "host.mjs"),
  "a host that is one file": (cwd) => {
    copyFileSync(join(import.meta.dirname, "host.bundle.cjs"), join(cwd, "host.cjs"));
    return join(cwd, "host.cjs");
  },
};

for (const [name, program] of Object.entries(programs)) {
  describe(`${name} leaves nothing`, () => {
    const endings = {
      "when it exits": (host) => host.stdin.write("exit"),
      "when it is killed": (host) => host.kill("SIGKILL"),
    };
    for (const [when, end] of Object.entries(endings)) {
      test(when, async (t) => {
        const { host, cwd, leftovers } = startHost(t, program, "hang();");
        await familyStarted(cwd);
        assert.equal(leftovers().length, familySize + 1);
        end(host);
        await once(host, "exit");
        await eventually(leftovers, [], 15_000);
      });
    }

    test("when its run ends, and is then free to end", async (t) => {
      const { host, cwd, leftovers } = startHost(t, program, 'await done("a");');
      assert.equal(String(await once(host.stdout, "data")), "a\n");
      assert.equal(notedPids(cwd).length, familySize);
      assert.deepEqual(leftovers(), []);
      host.stdin.end();
      assert.deepEqual(await once(host, "exit"), [0, null]);
    });
  });
}
