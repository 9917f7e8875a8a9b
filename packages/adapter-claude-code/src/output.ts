import { join } from "node:path";
import {
  type AdapterEvent,
  type Channel,
  filesIn,
  type Host,
  orUndefined,
} from "@anyagent/core/adapter";

// Claude reports a running command's output only with background tasks on, whose work would outlast
// the turn. But each command writes to a file in the session's temporary folder.

function outputFiles(host: Host, sessionId: string): string[] {
  const { CLAUDE_CODE_TMPDIR, TMPDIR, TEMP } = host.env;
  // Other users have folders there too.
  const inside = (folder: string) =>
    (orUndefined(() => host.list(folder)) ?? []).map((name) => join(folder, name));
  return [...new Set([CLAUDE_CODE_TMPDIR, TMPDIR, TEMP, "/tmp"])]
    .flatMap((temp) => (temp ? inside(temp) : []))
    .filter((folder) => /[\\/]claude(-\d+)?$/.test(folder))
    .flatMap(inside)
    .flatMap((project) => filesIn(host, join(project, sessionId, "tasks"), ".output"));
}

/** Follows a command's output while it is the only one open, since nothing says whose a file is. */
export class LiveOutput {
  readonly #open = new Set<string>();
  #sessionId = "";
  #idleSince = new Date();
  #followed?: { callId: string; stop(): void };

  constructor(
    private readonly channel: Channel,
    private readonly host: Host,
  ) {}

  note(event: AdapterEvent): void {
    if (event.type === "session") this.#sessionId = event.sessionId;
    if (event.type === "tool-call" && event.name === "bash") this.#open.add(event.callId);
    else if (event.type === "tool-result" && this.#open.delete(event.callId))
      this.#end(event.callId);
    else return;
    const [callId, other] = this.#open;
    if (!callId || other || this.#followed) return;
    const stop = this.channel.followOutput(
      () => this.#newFile(),
      (text) => [{ type: "tool-output", callId, text }],
    );
    this.#followed = { callId, stop };
  }

  #end(callId: string): void {
    this.#idleSince = new Date();
    if (this.#followed?.callId !== callId) return;
    this.#followed.stop();
    this.#followed = undefined;
  }

  #newFile(): string | undefined {
    if (this.#open.size > 1) return undefined;
    const isFresh = (path: string) => (this.host.modifiedAt(path) ?? 0) >= this.#idleSince;
    const [path, other] = outputFiles(this.host, this.#sessionId).filter(isFresh);
    return other ? undefined : path;
  }
}
