import { execFileSync } from "node:child_process";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import "@anyagent/sandbox";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { lacksSandbox, testBed, wiringsWith } from "../../../test/real-cli.js";
import { movedIn, until, warningsOf } from "./bed.js";

const wirings = await wiringsWith(
  "warm turns",
  ({ wiring }) => wiring.adapter().capabilities.liveSession,
);

describe.skipIf(lacksSandbox).each(wirings)(
  "$id, between the turns of a sandboxed session",
  ({ id, wiring }) => {
    async function warmBed() {
      const bed = await testBed(wiring, [], wiring.conformance.options);
      vi.stubEnv("XDG_STATE_HOME", bed.folder("state"));
      onTestFinished(() => vi.unstubAllEnvs());
      const git = (...args) =>
        execFileSync("git", args, { cwd: bed.cwd, env: bed.options.env, encoding: "utf8" });
      git("init", "-q");
      const session = bed.session({ sandbox: true });
      const turn = (shell) => {
        bed.model.script([{ shell }, { say: `Ran ${shell}.` }]);
        return session.run("Work.");
      };
      const launchers = () =>
        bed
          .processes()
          .filter(({ command }) => command.includes("dist/launcher.js"))
          .map(({ pid }) => pid);
      return { ...bed, git, turn, launchers };
    }

    test("the user's changes stay, and are guarded from the next turn on", async () => {
      const { add, cwd, git, read, turn, launchers, model } = await warmBed();
      add({ ".cursor/a": "" });
      await turn("echo first");
      const warm = launchers();
      git("remote", "add", "origin", "https://example.com/a.git");
      await turn("git config alias.x status; git remote > remotes");
      expect([read("remotes"), git("config", "--list").includes("alias"), launchers()]).toEqual([
        "origin\n",
        false,
        warm,
      ]);

      add({ ".idea/a": "new" });
      renameSync(join(cwd, ".cursor"), join(cwd, "old"));
      add({ ".cursor/a": "replaced" });
      const result = await turn("echo x > .idea/a; echo x > .cursor/a; true");
      expect([read(".idea/a"), read(".cursor/a"), movedIn(warningsOf(result))]).toEqual([
        "new",
        "replaced",
        {},
      ]);
      expect(model.requests.at(-1).text).toContain("Ran echo first.");
    });

    // opencode's own calls of git outlast its turns in this way, but not each time.
    test.runIf(id === "claude-code")(
      "a process that ends just after a turn casts no doubt",
      async () => {
        const { add, read, turn } = await warmBed();
        await turn("setsid sh -c 'sleep 0.5; touch ended' >/dev/null 2>&1 &");
        await until(() => read("ended") !== undefined);
        add({ ".idea/a": "the user's" });
        expect([movedIn(warningsOf(await turn("true"))), read(".idea/a")]).toEqual([
          {},
          "the user's",
        ]);
      },
    );

    test.runIf(id === "claude-code")(
      "what a process of the agent's writes is moved aside",
      async () => {
        const { add, cwd, read, turn } = await warmBed();
        await turn("mkfifo go; setsid sh -c 'cat go; echo planted > .mcp.json' >/dev/null 2>&1 &");
        add({ ".idea/a": "the user's" });
        expect([movedIn(warningsOf(await turn("true"))), read(".idea/a")]).toEqual([
          {},
          "the user's",
        ]);

        await turn("setsid sh -c 'cat go; echo planted > .mcp.json' >/dev/null 2>&1 &");
        execFileSync("sh", ["-c", "echo > go"], { cwd });
        await until(() => read(".mcp.json"));
        const moved = movedIn(warningsOf(await turn("true")));
        expect([read(".mcp.json"), readFileSync(moved[join(cwd, ".mcp.json")], "utf8")]).toEqual([
          undefined,
          "planted\n",
        ]);
      },
    );
  },
);
