import { describe, expect, test } from "vitest";
import { asOrdinaryUser, inHost } from "./host.js";
import { repository } from "./repository.js";

/** What a program prints, in a project that `setUp` has prepared. */
async function printed(setUp, program) {
  const { cwd } = repository({ a: "a\n", "dir/b": "b\n" });
  const whole = `
    const list = () => sh(".", "find * -prune -perm -u=w; cat a dir/*").replaceAll("\\n", " ");
    sh(".", "${setUp}");
    try { ${program} } finally { sh("..", "chmod -R u+rwx . $HOME"); }`;
  const { stdout, stderr, exitCode } = await inHost(cwd, whole, { through: asOrdinaryUser });
  expect(exitCode, stderr).toBe(0);
  return stdout.trim();
}

describe("a read-only folder", () => {
  test.each([
    ["chmod a-w dir", "echo more >> dir/b", "a a b"],
    ["chmod a-w dir", "chmod u+w dir; rm -r dir", "a a b"],
    [":", "mkdir -p new/in; echo n | tee new/in/n dir/n; chmod -R a-w new dir", "a dir a b"],
    [":", "chmod a-w dir", "a dir a b"],
  ])("is restored with its mode: `%s`, then `%s`", async (setUp, script, expected) => {
    const program = `
      const before = await snapshot(".");
      sh(".", "${script}");
      await before.restore();
      console.log(list());`;
    expect(await printed(setUp, program)).toBe(expected);
  });

  test("takes an apply, and stays read-only", async () => {
    const program = `
      const copy = await isolate(".");
      sh(copy.path, "echo more >> dir/b");
      await copy.apply();
      console.log(list());`;
    expect(await printed("chmod a-w dir", program)).toBe("a a b more");
  });
});

describe("what cannot be read", () => {
  test("is left alone if git does not track it, and stops neither a snapshot nor a copy", async () => {
    const program = `
      const before = await snapshot(".");
      const copy = await isolate(".");
      sh(copy.path, "echo more >> a");
      await copy.apply();
      sh(".", "echo n > new; chmod 0 new");
      console.log(kinds(await before.changes()));
      await before.restore();
      console.log(sh(".", "echo *; cat a"));`;
    const setUp = "mkdir shut; echo s | tee key shut/key; chmod 0 key; chmod 644 shut";
    expect(await printed(setUp, program)).toBe("modified a\na dir key new shut\na");
  });

  test.each(["dir", "dir/b", ".gitignore", ".git/info/exclude", ".git/info/attributes"])(
    "is otherwise an error that names it: %s",
    async (path) => {
      const program = `
        for (const start of [snapshot, isolate]) {
          const { message } = await start(".").catch((error) => error);
          console.log(message?.includes("/${path} cannot be read"));
        }`;
      // Were its rules taken for none, a `.gitignore` that hides itself would go unnoticed.
      const setUp = `echo .gitignore > .gitignore; touch ${path}; chmod 0 ${path}`;
      expect(await printed(setUp, program)).toBe("true\ntrue");
    },
  );

  test.each(["touch new", "mkdir new"])(
    "stops an apply if the agent made it, but not if the setup did: `%s`",
    async (make) => {
      const program = `
        const script = "${make}; chmod 0 new";
        for (const setup of [undefined, ["sh", "-c", script]]) {
          const copy = await isolate(".", { setup });
          sh(copy.path, "echo more >> a;" + (setup ? "" : script));
          const { message } = await copy.apply().catch((error) => error);
          console.log(/new cannot be read/.test(message), list());
        }`;
      expect(await printed(":", program)).toBe("true a dir a b \nfalse a dir a more b");
    },
  );

  test.each(["dir", "dir/b"])("is not taken for deleted: %s", async (path) => {
    const program = `
      const copy = await isolate(".");
      sh(copy.path, "chmod 0 ${path}");
      const { message } = await copy.apply().catch((error) => error);
      console.log(/permission denied/i.test(message), list());`;
    expect(await printed(":", program)).toBe("true a dir a b");
  });
});
