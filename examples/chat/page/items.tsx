import type { FileDiff, ToolCall } from "anyagent";
import { parsePatch } from "diff";
import MarkdownIt from "markdown-it";
import { memo } from "preact/compat";
import type { Message } from "../entries.ts";
import type { Item } from "./transcript.ts";

// By default it leaves HTML as text. An image would be fetched from wherever the agent chose.
const markdown = new MarkdownIt().disable("image");
markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
  tokens[index]?.attrSet("target", "_blank");
  return renderer.renderToken(tokens, index, options);
};

export const localTime = (time: number | string) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

const withLocalTimes = (text: string) => text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, localTime);

const lineKinds: Record<string, string> = { "+": "added", "-": "removed", "@": "place" };

function Diff({ path, kind, diff, unknown }: FileDiff) {
  const [patch] = unknown ? [] : parsePatch(diff);
  const lines =
    patch?.hunks.flatMap(({ newStart, lines }) => [`@ line ${newStart}`, ...lines]) ?? [];
  const name = (kind === "deleted" ? patch?.oldFileName : patch?.newFileName)?.replace(
    /^[ab]\//,
    "",
  );
  return (
    <figure class="diff">
      <figcaption>
        {name ?? path} ({unknown === "before" && kind === "modified" ? "written" : kind})
      </figcaption>
      <pre>
        {lines.length === 0
          ? diff
          : lines.map((line) => <div class={lineKinds[line.charAt(0)]}>{line}</div>)}
      </pre>
    </figure>
  );
}

/** All that a call would do. */
export function CallDetails({ name, input, changes }: ToolCall) {
  if (changes?.length) return <>{changes.map(Diff)}</>;
  return <pre>{name === "bash" ? input.command : JSON.stringify(input, null, 2)}</pre>;
}

export function UserMessage({ text, images, note }: Message & { note?: string }) {
  return (
    <div class="user">
      {images.map((url) => (
        <img src={url} alt="Attached" />
      ))}
      {text}
      {note && <small>{note}</small>}
    </div>
  );
}

export const ItemView = memo(({ item }: { item: Item }) => {
  if (item.kind === "user")
    return <UserMessage {...item} note={item.sentAt ? localTime(item.sentAt) : item.note} />;
  if (item.kind === "agent") {
    return <div class="agent" dangerouslySetInnerHTML={{ __html: markdown.render(item.text) }} />;
  }
  if (item.kind !== "tool") return <div class={item.kind}>{withLocalTimes(item.text)}</div>;
  const { call, output, state } = item;
  return (
    <details
      class={call.parentCallId ? "tool nested" : "tool"}
      data-state={state}
      open={state === "running" && output !== ""}
    >
      <summary>
        {call.name} {call.input.command ?? call.input.path}
      </summary>
      {call.name !== "bash" && <CallDetails {...call} />}
      <div class="output">
        <pre>{output}</pre>
      </div>
    </details>
  );
});
