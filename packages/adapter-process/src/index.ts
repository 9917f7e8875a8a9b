import { type Adapter, defineAdapter, register } from "@anyagent/core";

/** The program to run. It is started directly, with no shell. */
export interface ProcessOptions {
  /** A name on PATH, or a path from the run's `cwd`. Without it, give `bin` to `create`. */
  command?: string;
  /** The arguments for `command`. No shell interprets them. */
  args?: readonly string[];
}

/**
 * An agent made of any executable: the prompt goes to its stdin, and its stdout is the answer. With
 * no command it has no executable, so `detect()` never lists it.
 */
export const processAdapter = register(
  ({ command, args = [] }: ProcessOptions = {}): Adapter =>
    defineAdapter({
      meta: {
        id: "process",
        name: command ?? "The process",
        bin: command ? [command] : [],
        hasNoVersion: true,
      },
      capabilities: {
        streaming: "native",
        attachments: "emulated",
        slashCommands: "native",
        sandbox: "emulated",
      },
      framing: "text",
      invocation: (prompt) => ({ args: [...args], stdin: prompt.text }),
      parser: () => ({
        message: (text: string) => [{ type: "text-delta", text }],
        exit: ({ exitCode }) => (exitCode === 0 ? [{ type: "done", raw: { exitCode } }] : []),
      }),
    }),
  { id: "process", release: import.meta.release },
);

declare module "@anyagent/core" {
  interface KnownAgents {
    process: true;
  }
}
