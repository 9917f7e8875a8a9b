import { isAbsolute, join } from "node:path";
import type { Host } from "@anyagent/core/adapter";

const absolute = (path = "") => (isAbsolute(path) ? path : undefined);

function folderOf({ env, home, platform }: Host, kind: "config" | "state"): string {
  const root = absolute(env.GOOSE_PATH_ROOT);
  if (root) return join(root, kind);
  if (platform === "win32") {
    const roaming = env.APPDATA ?? join(home, "AppData", "Roaming");
    return join(roaming, "Block", "goose", kind === "config" ? kind : "data");
  }
  const usual = kind === "config" ? join(home, ".config") : join(home, ".local", "state");
  return join(absolute(env[`XDG_${kind.toUpperCase()}_HOME`]) ?? usual, "goose");
}

export const configFolder = (host: Host) => folderOf(host, "config");

/** The logs of the last two days, oldest first. Each is named for the second when goose started. */
export function recentLogs(host: Host): string[] {
  const folder = join(folderOf(host, "state"), "logs", "cli");
  const days = host.list(folder).sort().slice(-2);
  return days.flatMap((day) =>
    host
      .list(join(folder, day))
      .sort()
      .map((name) => join(folder, day, name)),
  );
}
