import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Status } from "../entries.ts";
import { AskView } from "./asks.tsx";
import { ItemView, UserMessage } from "./items.tsx";
import { post, Refusal, updates } from "./server.ts";
import { Transcript } from "./transcript.ts";

const idle: Status = { isBusy: false, asks: [] };

/** Follows a chat, and takes it up where it was when the server comes back. */
function useChat(id: string) {
  const transcript = useMemo(() => new Transcript(), []);
  const [status, setStatus] = useState<Status & { problem?: string }>(idle);
  useEffect(() => {
    const leaving = new AbortController();
    let seen = 0;
    async function follow() {
      try {
        for await (const { entries, ...next } of updates(id, seen, leaving.signal)) {
          for (const entry of entries) transcript.add(entry);
          seen += entries.length;
          setStatus(next);
        }
      } catch (error) {
        if (error instanceof Refusal) return setStatus({ ...idle, problem: error.message });
      }
      if (leaving.signal.aborted) return;
      setStatus({ ...idle, problem: "Reconnecting…" });
      setTimeout(follow, 1000);
    }
    void follow();
    return () => leaving.abort();
  }, [id, transcript]);
  return { transcript, ...status };
}

/** Keeps the end in view, unless the reader has scrolled away from it. */
function useStickyEnd() {
  const ref = useRef<HTMLDivElement>(null);
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = ref.current ?? {};
  useLayoutEffect(() => {
    if (scrollHeight - scrollTop - clientHeight < 8)
      ref.current?.scrollTo(0, ref.current.scrollHeight);
  });
  return ref;
}

export function Conversation({ id, onError }: { id: string; onError(error: Error): void }) {
  const { transcript, isBusy, asks, problem } = useChat(id);
  const { items, queued, plan, context } = transcript;
  const act = (action: string, body?: object) =>
    post(`/chats/${id}/${action}`, body).catch(onError);
  return (
    <>
      <div
        class="scroller"
        role="log"
        aria-label="Conversation"
        aria-busy={isBusy && asks.length === 0}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: so that a keyboard can scroll it
        tabIndex={0}
        ref={useStickyEnd()}
      >
        {items.map((item) => (
          <ItemView item={item} />
        ))}
        {queued.map((message) => (
          <UserMessage {...message} note="Waiting for the agent" />
        ))}
        {asks.map((ask) => (
          <AskView
            key={ask.id}
            ask={ask}
            answer={(answer) => act("answer", { id: ask.id, answer })}
          />
        ))}
      </div>
      {plan.length > 0 && (
        <ol class="plan" aria-label="Plan">
          {plan.map(({ text, status }) => (
            <li data-status={status}>{text}</li>
          ))}
        </ol>
      )}
      <div class="status">
        {isBusy && (
          <button type="button" onClick={() => act("stop")}>
            Stop
          </button>
        )}
        <span role="status">
          {problem ?? (asks.length > 0 ? "Waiting for you" : isBusy && "Working…")}
        </span>
        {context && (
          <label>
            Context {Math.round((100 * context.usedTokens) / context.maxTokens)}%{" "}
            <meter value={context.usedTokens} max={context.maxTokens} />
          </label>
        )}
      </div>
    </>
  );
}
