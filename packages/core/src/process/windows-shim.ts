import { win32 } from "node:path";
import { AnyAgentError } from "../errors/error.js";

// The last line of an npm, pnpm or Yarn shim: the target, relative to the shim, then `%*`.
const shimTarget = /"%~?dp0%?\\([^"]+)"\s+%\*/g;

// cmd.exe gives these a meaning even inside quotes, or once a batch file passes them on.
const shellSyntax = /["%!^&|<>\r\n]/;

/**
 * What to start in place of a `.cmd` or `.bat` file, which only a shell can run. A package
 * manager's shim is bypassed for its target. Any other goes through cmd.exe, with plain words only.
 */
export function bypassShim(
  shim: { path: string; text: string },
  args: string[],
  programs: { node: string; cmd: string },
): { command: string; args: string[]; verbatim?: boolean } {
  const relative = [...shim.text.matchAll(shimTarget)].at(-1)?.[1];
  const target = relative && win32.join(win32.dirname(shim.path), relative);
  if (target && /\.(exe|com)$/i.test(target)) return { command: target, args };
  if (target && /\bnode(\.exe)?\b/i.test(shim.text)) {
    return { command: programs.node, args: [target, ...args] };
  }
  const words = [shim.path, ...args];
  if (words.some((word) => shellSyntax.test(word))) {
    throw new AnyAgentError(
      "UnsupportedCapability",
      `${shim.path} is a batch file, and an argument holds a character that cmd.exe would interpret. Set "bin" to the program that it starts.`,
    );
  }
  // Backslashes before a closing quote would escape it.
  const line = words.map((word) => `"${word.replace(/\\+$/, "$&$&")}"`).join(" ");
  return { command: programs.cmd, args: ["/d", "/s", "/c", `"${line}"`], verbatim: true };
}
