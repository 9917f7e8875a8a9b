import type { AdapterMeta } from "../../adapter/adapter.js";
import type { Connection, Prompt, TurnSink, Verdict } from "../../adapter/transport.js";
import type { Capability } from "../../protocol/capabilities.js";
import type { AnyAgentError, ErrorDetails } from "../../protocol/error.js";
import { unsupported } from "../../protocol/refusals.js";
import type { Confinement } from "../process/confinement.js";
import type { Traffic } from "./traffic.js";

export const refusal = (message: string): Verdict => ({ allow: false, message });

/** The last line of the result of a call that is ended. */
export const endedNotice = "The call was ended before it had finished.";

/** A CLI saves this as the result, so it is what a call that is ended says live. */
export const stopped = refusal(endedNotice);

/** What core's own connections can tell a turn, beyond what an adapter can. */
export interface TurnListener extends TurnSink {
  readonly isOver?: boolean;
  fail(error: unknown): void;
  /** The prompt has gone. From now on `steer` adds to it, if this transport can. */
  prompted?(steer: Connection["steer"]): void;
  /** The agent showed a sign of life. */
  pulse(): void;
  /** Gives a promise to wait for if the caller is far behind in reading the events. */
  backlog?(): Promise<unknown> | undefined;
}

/** What core needs of a connection, beyond what an adapter gives, to keep it between turns. */
export interface ManagedConnection extends Pick<Connection, "switchModel"> {
  readonly traffic: Traffic;
  /** The sandbox that its process runs in. */
  readonly confinement?: Confinement;
  /** Whether it can take another turn. */
  readonly reusable: boolean;
  /** Whether the agent reports the end of a turn that was interrupted. */
  readonly answersInterrupt: boolean;
  /** What an error should say about the process. `exitCode` is one that it chose itself. */
  readonly details: Pick<ErrorDetails, "argv" | "stderr" | "exitCode">;
  /** A signal that ended the process, and that was not ours. */
  readonly killedBy?: string;
  /** Makes the agent ready, and then gives it the prompt, if there is one. `uses` are its needs. */
  start(prompt: Prompt | undefined, listener: TurnListener, uses?: Capability[]): Promise<void>;
  /** Makes the agent as ready as it must be to tell which model its next prompt will go to. */
  nextModel(
    listener: TurnListener,
    uses: Capability[],
    asked?: string,
  ): Promise<string | undefined>;
  /** Has a started agent compact its history, as a turn. */
  compact(listener: TurnListener): Promise<void>;
  /** The cause behind a failure, if the agent is too old and that was still being found out. */
  outdated?(): Promise<AnyAgentError | undefined>;
  interrupt(): Promise<void>;
  /** No turn is running, so the host may exit. */
  rest(): void;
  /** Ends everything. Unless `urgent`, a CLI first gets a moment to exit by itself. */
  close(urgent?: boolean): Promise<void>;
}

/** An adapter may have one transport that can, and another that cannot. */
export const cannotCompact = ({ name }: AdapterMeta) =>
  unsupported(`${name} cannot compact a session that has these options.`);
