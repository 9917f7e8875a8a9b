import assert from "node:assert/strict";
import type { AgentEvent, PastTurn, SessionInfo, Wiring } from "@anyagent/core";
import { outputGap, plainDenial } from "@anyagent/core/adapter";
import { eventsOf, streamedText } from "./case.js";
import type { WatchedRun } from "./watched-runs.js";

type Facts = Pick<Wiring["conformance"], "unsaved">;

/** What a page shows of a turn. A history leaves out what subagents did. */
function fold(prompt: string, events: AgentEvent[]) {
  const results = new Map(eventsOf(events, "tool-result").map((each) => [each.callId, each]));
  return {
    // No CLI is sent half a character.
    prompt: Buffer.from(prompt).toString(),
    text: streamedText(events),
    calls: eventsOf(events, "tool-call")
      .filter(({ parentCallId }) => !parentCallId)
      .map(({ callId, name, input }) => ({
        name,
        subject: input.command ?? input.path,
        isError: results.get(callId)?.isError,
        output: results.get(callId)?.output,
      })),
    steers: eventsOf(events, "steer").map(({ text }) => text),
    compactions: eventsOf(events, "compaction").length,
    answer: eventsOf(events, "done")[0]?.result.text,
  };
}

type Turn = ReturnType<typeof fold>;
type Call = Turn["calls"][number];

const sessionOf = ({ events, error }: WatchedRun) =>
  eventsOf(events, "session").at(-1)?.sessionId ?? error?.sessionId;

/** A run in which the model finished no reply may have left no trace. */
const wasSilent = ({ error, events }: WatchedRun) =>
  error !== undefined &&
  eventsOf(events, "tool-call").length === 0 &&
  (error.sessionId === undefined || streamedText(events) === "");

const isCommand = ({ options, prompt }: WatchedRun) =>
  Boolean(options.slashCommands) && prompt.startsWith("/");

/** Nor need a command that the CLI answered by itself. */
const wasLocal = (run: WatchedRun) => isCommand(run) && !run.result?.usage?.outputTokens;

/** The runs that make up a session, with those that it was forked from. */
function runsOf(id: string, all: WatchedRun[]): WatchedRun[] {
  const first = all.find((run) => sessionOf(run) === id);
  if (!first) return [];
  const { resume } = first.options;
  const inherited = resume && resume !== id ? runsOf(resume, all.slice(0, all.indexOf(first))) : [];
  const sessions = new Set(all.flatMap((run) => (sessionOf(run) === id && run.session) || []));
  const isOwn = (run: WatchedRun) =>
    sessionOf(run) === id ||
    (wasSilent(run) && (run.options.resume === id || (run.session && sessions.has(run.session))));
  return [...inherited.filter((run) => !isOwn(run)), ...all.filter(isOwn)];
}

const endedNotice = /The call was ended before it had finished\.$/;
const wasEnded = (call?: Call) => endedNotice.test(call?.output ?? "");
/** What stands in a history for the start of an answer that the CLI has not saved. */
const gapMark = "[…] ";
const unsavedEndings = { limit: "token-limit", blocked: "filter", unavailable: "drop" } as const;

const unparted = (text: string) => text.replaceAll("\n\n", "");

/** A CLI may save only the two ends of a long result. */
function isShortened(saved: string, live = ""): boolean {
  const [start = "", end] = saved.split(outputGap);
  const [liveStart = ""] = live.split(outputGap);
  const startsAlike = liveStart.startsWith(start) || start.startsWith(liveStart);
  return end !== undefined && saved.length < live.length && startsAlike && live.endsWith(end);
}

/** A live turn as a history can know it: where `saved` may rightly differ, it has the saved part. */
function asSaved(run: WatchedRun, saved: Turn | undefined, { unsaved = [] }: Facts): Turn {
  const turn = fold(run.prompt, run.events);
  // A steer that joins during a reply is saved after it, which moves the blank line between replies.
  if (turn.steers.length > 0 && saved && unparted(saved.text) === unparted(turn.text))
    turn.text = saved.text;
  const { error } = run;
  if (!saved) return turn;
  if (unsaved.includes("command") && isCommand(run)) turn.prompt = saved.prompt;
  if (run.compactedAfter) turn.compactions++;
  // A reply past a limit is held back live, but the CLI may save it before it can be stopped.
  const mayOverrun = error?.reason === "limit";
  // It may report a call only some time after it has begun it.
  const unreported = error ? saved.calls.slice(turn.calls.length) : [];
  turn.calls.push(...unreported.filter((call) => mayOverrun || wasEnded(call)));
  const placeOf = ({ name, subject }: Call) => `${name} ${subject}`;
  if (unsaved.includes("call-order"))
    for (const { calls } of [turn, saved])
      calls.sort((a, b) => placeOf(a).localeCompare(placeOf(b)));
  // Not every CLI says so live, when it compacts by itself.
  turn.compactions ||= saved.compactions;
  for (const [n, call] of turn.calls.entries()) {
    const { output = "", isError } = saved.calls[n] ?? {};
    // A CLI need not save what a command had printed by then.
    if (wasEnded(call) && wasEnded(saved.calls[n])) call.output = output;
    if (unsaved.includes("long-result") && isShortened(output, call.output)) call.output = output;
    // The call may have failed by itself as we stopped the turn.
    if (wasEnded(call) && isError && error && error.code !== "Aborted") call.output = output;
    if (unsaved.includes("denial-reason") && call.isError && output === plainDenial)
      call.output = output;
  }
  if (unsaved.includes("empty-reply") && turn.answer === "") turn.answer = saved.answer;
  const wasRetried = eventsOf(run.events, "text-discard").length > 0;
  if (unsaved.includes("drop") && wasRetried && saved.text.endsWith(turn.text))
    Object.assign(turn, { text: saved.text, answer: saved.answer });
  if (saved.text.startsWith(gapMark) && turn.text.endsWith(saved.text.slice(gapMark.length)))
    Object.assign(turn, { text: saved.text, answer: turn.answer && saved.answer });
  if (!error) return turn;
  // A CLI saves whole messages, so it may lack the one that a failure cut short.
  if (turn.text.startsWith(saved.text)) turn.text = saved.text;
  if (unsaved.includes("stopped-reply"))
    turn.calls.length = Math.min(turn.calls.length, saved.calls.length);
  if (mayOverrun && saved.text.startsWith(turn.text)) turn.text = saved.text;
  const ending = Object.entries(unsavedEndings).find(([reason]) => reason === error.reason)?.[1];
  // What we found wrong with a whole turn, such as a missed schema, is no part of the CLI's record.
  const isOurFinding = error.code === "Parse" || error.option !== undefined;
  if (isOurFinding || (ending && unsaved.includes(ending))) turn.answer = saved.answer;
  return turn;
}

function assertSameTurns(runs: WatchedRun[], past: PastTurn[], facts: Facts): void {
  const saved = past.map(({ prompt, events }) => fold(prompt, events));
  const live: Turn[] = [];
  for (const [n, run] of runs.entries()) {
    const counterpart = saved[live.length];
    const isRetried = runs[n + 1]?.prompt === run.prompt && counterpart?.answer !== undefined;
    if (wasSilent(run) && (counterpart?.prompt !== run.prompt || isRetried)) continue;
    live.push(asSaved(run, counterpart, facts));
  }
  assert.deepEqual(saved, live, "The history differs from the live turns.");
}

function assertListedOnce(id: string, typed: string[], lists: SessionInfo[][]): void {
  const found = lists.map((list) => list.filter((each) => each.id === id));
  const [own] = found.flat();
  assert.ok(
    own && found.every(({ length }) => length < 2),
    `The session is not listed once: ${JSON.stringify(lists)}`,
  );
  const start = own.title.replace(/(…|\.\.\.)$/, "");
  const prompts = typed.map((prompt) => fold(prompt, []).prompt.replace(/\s+/g, " ").trim());
  assert.ok(
    start !== "" && prompts.some((prompt) => prompt.startsWith(start)),
    `The title is not the user's words: ${own.title}`,
  );
}

/** Each session of a case must be listed once, and its history must fold to the live turns. */
export async function assertHistoryIsWhatWasLive(
  all: WatchedRun[],
  can: (capability: "history" | "sessions") => boolean,
  facts: Facts,
): Promise<void> {
  for (const id of new Set(all.flatMap((run) => sessionOf(run) ?? []))) {
    const runs = runsOf(id, all);
    const own = runs.filter((run) => sessionOf(run) === id);
    const [first] = own;
    // A run's own `env`, or the host's at that time, may name a home that neither method can be given.
    if (
      !first ||
      first.options.ephemeral ||
      runs.every((run) => wasSilent(run) || wasLocal(run)) ||
      runs.some(({ options }) => options.env ?? options.inheritEnv)
    )
      continue;
    const { agent } = first;
    const folders = [...new Set(own.map(({ options }) => options.cwd))];
    const [past, ...lists] = await Promise.all([
      can("history") ? agent.history(id, { cwd: first.options.cwd }) : undefined,
      ...(can("sessions") ? folders.map((cwd) => agent.sessions({ cwd })) : []),
    ]);
    if (past) assertSameTurns(runs, past, facts);
    const isExpanded = facts.unsaved?.includes("command") && isCommand(first);
    const prompts = (isExpanded && past ? past : runs).map(({ prompt }) => prompt);
    if (can("sessions")) assertListedOnce(id, prompts, lists);
  }
}
