// Runs the installed tests with Windows' Node, in an environment that holds no key of anyone's.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "../workspace.mjs";
import { bed, drive, onWindows, underWine, winePrefix, wineRoot } from "./bed.mjs";
import { winePrograms } from "./wine.mjs";

const { wine, server } = winePrograms(wineRoot);
const nodeFolder = onWindows("nodejs");
const wineEnv = {
  WINEPREFIX: winePrefix,
  WINEPATH: [nodeFolder, onWindows("Program Files\\PowerShell\\7")].join(";"),
  WINEDEBUG: "-all",
  // No entry in this machine's menus, and no debugger to hold a crashed program.
  WINEDLLOVERRIDES: "winemenubuilder.exe,winedbg.exe=",
  LC_ALL: "C.UTF-8",
};
// The first start would offer to install Mono and Gecko, and link to the folders of the real home.
const firstStartEnv = {
  ...wineEnv,
  WINEDLLOVERRIDES: `mscoree,mshtml,${wineEnv.WINEDLLOVERRIDES}`,
  HOME: bed,
};

/** Under Wine, Node cannot write to a Unix pipe. So it writes to a file, which is followed. */
async function runUnderWine(args, cwd, env = wineEnv) {
  const log = join(bed, "output.log");
  writeFileSync(log, "");
  const file = openSync(log, "a");
  const child = spawn(wine, args, { cwd, env, stdio: ["ignore", file, file] });
  closeSync(file);
  const follow = ["--bytes=+1", "--follow", "--sleep-interval=0.1", `--pid=${child.pid}`, log];
  const tail = spawn("tail", follow, { stdio: "inherit" });
  const [[exitCode]] = await Promise.all([once(child, "exit"), once(tail, "exit")]);
  return exitCode;
}

function runNatively([program, ...args], cwd) {
  const system = /^(PathExt|SystemRoot|SystemDrive|ComSpec|ProgramData|ProgramFiles|Temp|Tmp)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => system.test(name)));
  env.Path = `${nodeFolder};${process.env.PATH}`;
  return spawnSync(program, args, { cwd, env, stdio: "inherit" }).status;
}

async function node(args, folder) {
  const cwd = join(drive, folder);
  const exitCode = await (underWine ? runUnderWine : runNatively)(
    [`${nodeFolder}\\node.exe`, ...args],
    cwd,
  );
  if (exitCode !== 0) process.exit(exitCode ?? 1);
}

if (underWine) {
  process.on("exit", () => spawnSync(server, ["--kill"], { env: wineEnv }));
  if (!existsSync(join(winePrefix, "system.reg"))) {
    await runUnderWine(["wineboot", "--init"], bed, firstStartEnv);
  }
}

// Windows' npm writes the shims that users have, and runs the CLIs' install scripts.
if (!existsSync(join(drive, "agents/node_modules/.bin"))) {
  const npm = join(nodeFolder, "node_modules/npm/bin/npm-cli.js");
  const clis = Object.keys(readJson(join(drive, "agents/package.json")).dependencies);
  await node([npm, "rebuild", "--offline", ...clis], "agents");
}

const args = process.argv.slice(2);
const files = args.some((arg) => !arg.startsWith("-")) ? [] : ["test/*.test.mjs"];
const options = [
  "--test-reporter=spec",
  "--test-concurrency=2",
  "--test-timeout=180000",
  "--test-force-exit",
];
await node(["--test", ...options, ...args, ...files], "project");
