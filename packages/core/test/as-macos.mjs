// Preloaded into a host on Linux, this makes it take the code path of macOS.
import childProcess from "node:child_process";
import { fileURLToPath } from "node:url";

const standIns = {
  "/bin/ps": fileURLToPath(new URL("macos-ps.sh", import.meta.url)),
  "/usr/sbin/lsof": "lsof",
};
const replaced = (word) => standIns[word] ?? word;

if (process.platform === "linux") {
  Object.defineProperty(process, "platform", { value: "darwin" });
  for (const name of ["spawn", "execFile"]) {
    const start = childProcess[name];
    childProcess[name] = (file, args, ...rest) =>
      start(replaced(file), args.map(replaced), ...rest);
  }
}
