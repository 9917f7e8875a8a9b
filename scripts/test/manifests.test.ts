import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packages, readJson, root, shippedPackages } from "../workspace.mjs";

const standIn = readJson(join(root, "package.json"));
const [meta] = shippedPackages();

test("the root stands in for the meta-package in a git install", () => {
  for (const field of ["dependencies", "optionalDependencies"]) {
    const outside = shippedPackages()
      .flatMap(({ manifest }) => Object.entries(manifest[field] ?? {}))
      .filter(([name]) => !name.startsWith("@anyagent/"));
    expect(standIn[field]).toEqual(Object.fromEntries(outside));
  }
  expect([standIn.exports, standIn.bin]).toEqual([meta.manifest.exports, meta.manifest.bin]);
});

test("the meta-package has every adapter", () => {
  const adapters = packages()
    .map(({ manifest }) => manifest.name)
    .filter((name) => name.includes("/adapter-"));
  const source = readFileSync(join(meta.folder, "src/adapters.ts"), "utf8");
  expect(
    adapters.filter((name) => !meta.manifest.dependencies[name] || !source.includes(name)),
  ).toEqual([]);
});

test("each adapter loads once, whichever entry point brings it", () => {
  const program = `
    const { codex, create, register } = await import("anyagent");
    register(() => ({ ...codex(), efforts: ["mine"] }));
    const others = [await import("anyagent/codex"), await import("@anyagent/adapter-codex")];
    await import("@anyagent/adapter-codex/testing");
    console.log(others.map((other) => other.codex === codex).join(), create("codex").adapter.efforts.join());`;
  const options = { cwd: meta.folder, encoding: "utf8" };
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], options);
  expect(output).toBe("true,true mine\n");
});

test.each(packages())(
  "$manifest.name has a README, and shares one core",
  ({ folder, manifest }) => {
    expect(existsSync(join(folder, "README.md"))).toBe(true);
    expect(manifest.exports["./package.json"]).toBe("./package.json");
    if (manifest.name === "@anyagent/core") return;
    // A bundler would drop the import that registers an adapter.
    if (/^anyagent$|adapter-/.test(manifest.name)) expect(manifest.sideEffects).toBeUndefined();
    if (manifest.name !== "anyagent")
      expect(manifest.peerDependencies).toHaveProperty(["@anyagent/core"]);
  },
);

test("the lockfile names no registry", () => {
  expect(readFileSync(join(root, "pnpm-lock.yaml"), "utf8")).not.toMatch(
    /(tarball|registry): .*https?:\/\//,
  );
});
