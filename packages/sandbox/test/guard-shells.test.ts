import { expect, test } from "vitest";
import { shellBed } from "./bed.js";

const withGuards = (...projectGuards) => shellBed(() => ({ projectGuards }));

test.each(["sh", "bash"])("%s keeps the answer of a project's guard that works", async (shell) => {
  const guard = 'read call; echo "it\'s [$call]"; exit $STATUS';
  const { sh } = withGuards(guard);
  const script = `for STATUS in 0 2; do export STATUS; echo '*' | ${shell} -c "$GUARD"; echo $?; done`;
  expect(await sh(script, { env: { GUARD: guard } })).toBe("it's [*]\n0\nit's [*]\n2");
});

test.each([
  ["$ROOT/guard --strict", "/a/b/guard --strict"],
  ["API_TOKEN=synthetic-1 ./guard", "API_TOKEN=sandbox-1 ./guard"],
])("the guard `%s` stops the run when `%s` fails", async (guard, started) => {
  const error = await withGuards(guard)
    .sh(`sh -c '${started}'; sleep 5`)
    .catch((thrown) => thrown);
  expect(error.message).toMatch(/guard hook failed in the sandbox.*guard/);
  expect(error.message).not.toContain("synthetic");
});

test("any other command runs as it would outside", async () => {
  const { sh } = withGuards("$GUARD", "./guard");
  const script = `bash -c 'f() { echo "$1"; }; export -f f; bash -c "f one"; exit 7'; echo $?; echo 'echo two' | sh`;
  expect(await sh(script)).toBe("one\n7\ntwo");
});
