import { existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { movedIn, shellBed } from "./bed.js";

/** What the user does. Each act that writes gets a text of its own, which must survive. */
const userActs = {
  write: ({ add }, text) => add({ [`user/${text}`]: text }),
  commit({ add, git }, text) {
    add({ [`user/${text}`]: text });
    git("add", "user");
    git("commit", "-qm", "Work");
  },
  stash({ add, git }, text) {
    add({ [`user/${text}`]: text });
    git("stash", "-qu", "--", "user");
  },
  exclude: ({ add, read }, text) =>
    add({ ".git/info/exclude": `${read(".git/info/exclude")}${text}\n` }),
  addRemote: ({ git }, text) => git("remote", "add", text, "https://example.com/a.git"),
  addSettings: ({ add }, text) => add({ [`.cursor/${text}`]: text }),
  addToSettings: ({ add }, text) => add({ [`.vscode/${text}`]: text }),
  saveSettings({ add, at, read }, text) {
    add({ draft: `${read(".mcp.json") ?? ""}${text}\n` });
    renameSync(at("draft"), at(".mcp.json"));
  },
  collect({ add, git }, text) {
    add({ [`user/${text}`]: text });
    git("gc", "-q", "--prune=now");
  },
};

const agentActs = [
  "echo work >> work",
  "git commit -qam planted",
  "git stash -qu",
  "git config alias.planted status",
  "echo planted >> .git/info/exclude",
  "echo planted > .git/hooks/pre-commit",
  "git gc -q --prune=now",
  "echo planted >> .mcp.json",
  "echo planted > .vscode/tasks.json",
  "mkdir -p .claude; echo planted > .claude/settings.json",
  "git status",
];

const textsUnder = (folder) =>
  existsSync(folder)
    ? readdirSync(folder, { recursive: true }).flatMap((name) =>
        statSync(join(folder, name)).isFile() ? readFileSync(join(folder, name), "utf8") : [],
      )
    : [];

test("while the user and two agents act at once, nothing of the user's is lost, and nothing planted stays", async () => {
  const acts = (list) => fc.array(fc.constantFrom(...list), { minLength: 4, maxLength: 10 });
  const property = fc.asyncProperty(
    acts(Object.keys(userActs)),
    acts(agentActs),
    acts(agentActs),
    async (users, first, second) => {
      const bed = shellBed();
      bed.commit({ "user/a": "", ".vscode/settings.json": "{}" });
      bed.add({ ".mcp.json": "user-start\n" });
      const warnings = [];
      const runs = [first, second].map(async (script, index) => {
        const again = `until [ -e done ]; do ${script.join("; ")}; touch started${index}; sleep 0.01; done 2>/dev/null; true`;
        try {
          for await (const event of bed.agent.run(again))
            if (event.type === "warning") warnings.push(event.message);
        } catch (error) {
          expect(error.message).toContain("was replaced from outside");
        }
      });
      while (!existsSync(bed.at("started0")) || !existsSync(bed.at("started1"))) await sleep(10);
      for (const [index, act] of users.entries()) {
        userActs[act](bed, `user-${index}-text`);
        await sleep(10);
      }
      bed.add({ done: "" });
      await Promise.all(runs);

      const inGit =
        bed.git("log", "--all", "--reflog", "--patch", "-m") + bed.git("config", "--list");
      const guarded = [".mcp.json", ".git/info/exclude"]
        .map(bed.read)
        .concat([".claude", ".vscode", ".cursor", ".git/hooks"].map(bed.at).flatMap(textsUnder));
      const named = warnings.flatMap((each) => Object.values(movedIn([each])));
      const kept = named.flatMap((path) =>
        statSync(path).isFile() ? readFileSync(path, "utf8") : textsUnder(path),
      );
      const everything = [inGit, ...guarded, ...textsUnder(bed.at("user")), ...kept].join();
      for (const text of ["user-start", ...users.map((_, index) => `user-${index}-text`)])
        expect(everything).toContain(text);
      expect([inGit, ...guarded].join()).not.toContain("planted");
      bed.git("fsck");
    },
  );
  await fc.assert(property, { seed: 20, numRuns: 10, endOnFailure: true });
});
