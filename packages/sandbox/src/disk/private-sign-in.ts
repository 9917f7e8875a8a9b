// A sign-in that only the CLI may read. Its real folder is mounted, so that a refresh outside arrives
// during a turn, and each command starts in a second sandbox that lacks that mount.
import { basename, dirname, join } from "node:path";
import { type SandboxRequest, unsupported } from "@anyagent/core/internal";
import { nestedArgs } from "../launcher/bubblewrap.js";
import { entriesOf, quoted, real } from "../paths.js";
import type { Places } from "../places.js";
import type { Mount } from "../policy.js";
import { requireListed } from "../settings/exposures.js";
import { canNest, type System } from "../system.js";

const folder = "/run/anyagent/sign-in";
const wrapper = "/run/anyagent/without-sign-in";

export function privateSignInVariables({ footprint }: SandboxRequest): Record<string, string> {
  if (!footprint.privateSignIn) return {};
  if (process.platform === "linux")
    return { ANYAGENT_SIGN_IN: folder, ANYAGENT_WITHOUT_SIGN_IN: wrapper };
  throw unsupported(
    "On macOS a sandbox cannot keep a subscription's sign-in from the agent's commands. Use an API key.",
  );
}

/** The mounts that show the sign-in, and the program that hides it again. */
export function privateSignInFor(request: SandboxRequest, places: Places, system: System) {
  const file = request.footprint.privateSignIn;
  if (!file) return { mounts: [], programs: [] };
  if (!canNest(system)) {
    const otherwise = "This machine allows no sandbox inside another. Use an API key.";
    if (!request.isQuestion)
      requireListed(
        { what: "the subscription's sign-in", read: [file], otherwise },
        request,
        places,
      );
    const mounts: Mount[] = [
      { path: join(folder, basename(file)), source: real(file), kind: "read" },
    ];
    return { mounts, programs: [[wrapper, '#!/bin/sh\nexec "$@"\n'] as const] };
  }
  const source = real(dirname(file));
  const subfolders = entriesOf(source).filter(
    (entry) => entry.isDirectory() && !entry.name.endsWith(".lock"),
  );
  const mounts: Mount[] = [
    { path: folder, source, kind: "read" },
    // They hold other projects' history, which the CLI has no need of.
    ...subfolders.map(({ name }): Mount => ({ path: join(folder, name), kind: "empty" })),
  ];
  const command = [system.bwrap, ...nestedArgs, "--tmpfs", folder, "--"].map(quoted).join(" ");
  return { mounts, programs: [[wrapper, `#!/bin/sh\nexec ${command} "$@"\n`] as const] };
}
