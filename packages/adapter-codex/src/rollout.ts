import { contentText, fieldsOf, parseJson, stringOf } from "@anyagent/core/adapter";
import type { Item, Turn } from "./messages.js";

// The server lists a command where it ended, and not at all if Codex stopped before it saw that
// end. The thread's own file has each where the model called it.

export interface RolloutRow {
  type: string;
  payload?: {
    type?: string;
    cwd?: string;
    turn_id?: string;
    item?: { id?: string };
    started_at_ms?: number;
    name?: string;
    call_id?: string;
    arguments?: string;
    output?: unknown;
  };
}

type SavedTurn = Turn & { items: Item[] };

const wasKilled = (item: Item) => item.type === "commandExecution" && item.exitCode === -1;

/** The turns with their items in the order in which they began, as a live turn has them. */
export function inStartOrder(turns: SavedTurn[], rollout: RolloutRow[]): SavedTurn[] {
  const starts = new Map(rollout.map(({ payload }) => [payload?.item?.id, payload?.started_at_ms]));
  const startOf = ({ id }: Item) => starts.get(id) ?? 0;
  const called = new Map(
    rollout.map(({ payload }, n) => [payload?.arguments && payload.call_id, n]),
  );
  const callOrder = (a: Item, b: Item) => Number(called.get(a.id)) - Number(called.get(b.id)) || 0;
  const byStart = (a: Item, b: Item) => startOf(a) - startOf(b) || callOrder(a, b);
  return turns.map((turn) =>
    turn.items.every(startOf) ? { ...turn, items: [...turn.items].sort(byStart) } : turn,
  );
}

interface Command {
  id: string;
  command: string;
  /** The last item that was complete when the model made the call. */
  after?: string;
  /** What the model was told of it. */
  output?: string;
  /** Its exit code then tells only how it was stopped. */
  outlivedTurn?: true;
}

function commandsByTurn(rollout: RolloutRow[]): Map<string, Command[]> {
  const byTurn = new Map<string, Command[]>();
  let commands: Command[] = [];
  const ofEndedTurns = new Map<string | undefined, Command>();
  let after: string | undefined;
  for (const { payload = {} } of rollout) {
    const { type, call_id: id = "" } = payload;
    if (type === "task_started") {
      commands = [];
      byTurn.set(payload.turn_id ?? "", commands);
    } else if (type === "task_complete" || type === "turn_aborted") {
      for (const command of commands) ofEndedTurns.set(command.id, command);
    } else if (type === "item_completed") {
      const late = ofEndedTurns.get(payload.item?.id);
      if (late) late.outlivedTurn = true;
      else after = payload.item?.id;
    } else if (type === "function_call" && payload.name === "exec_command") {
      const command = stringOf(fieldsOf(parseJson(payload.arguments)).cmd) ?? "";
      commands.push({ id, command, after });
      // Some model servers number their calls anew in each turn.
      ofEndedTurns.delete(id);
    } else if (type === "function_call_output") {
      const called = commands.find((each) => each.id === id);
      if (called) called.output = contentText(payload.output);
    }
  }
  return byTurn;
}

function wasEnded({ output = "aborted", outlivedTurn }: Command, listed?: Item): boolean {
  if (/^(Wall time: .*\n)?aborted/.test(output)) return listed?.status !== "completed";
  return /^Process running/m.test(output) && (outlivedTurn || !listed || wasKilled(listed));
}

/** The turns with each command that was ended from outside, in its place and as still in progress. */
export function withEndedCommands(turns: SavedTurn[], rollout: RolloutRow[]): SavedTurn[] {
  const byTurn = commandsByTurn(rollout);
  return turns.map((turn) => {
    const items = [...turn.items];
    // Last first, so that the calls of one reply keep their order.
    for (const called of byTurn.get(turn.id)?.reverse() ?? []) {
      const { id, command, after } = called;
      const listed = items.find((item) => item.id === id);
      if (!wasEnded(called, listed)) continue;
      if (listed) items.splice(items.indexOf(listed), 1);
      const place = items.findIndex((item) => item.id === after) + 1 || items.length;
      const item = listed ?? { type: "commandExecution", id, command };
      items.splice(place, 0, { ...item, status: "inProgress" });
    }
    return { ...turn, items };
  });
}
