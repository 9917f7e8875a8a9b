import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** What a program prints. If it fails, the error holds its stderr. */
export async function output(command, args, options) {
  return (await promisify(execFile)(command, args, { maxBuffer: 2 ** 26, ...options })).stdout;
}
