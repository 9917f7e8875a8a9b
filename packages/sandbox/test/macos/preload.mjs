// Makes the launcher believe that it is on a Mac, whose sandbox-exec is the stand-in beside this file.
import childProcess from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { fileURLToPath } from "node:url";

const standIn = fileURLToPath(new URL("sandbox-exec", import.meta.url));
const { spawn } = childProcess;
const { RECORD, READ_ONLY } = process.env;

Object.defineProperty(process, "platform", { value: "darwin" });
childProcess.spawn = (command, args, options) =>
  command === "/usr/bin/sandbox-exec"
    ? spawn(standIn, [RECORD, READ_ONLY, ...args], options)
    : spawn(command, args, options);
syncBuiltinESMExports();
