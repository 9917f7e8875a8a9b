const [agent, log, questions, composer, prompt, send, stop] =
  "agent log questions composer prompt send stop"
    .split(" ")
    .map((id) => document.getElementById(id));
let watching = new AbortController();

/** Everything on the page goes through `append`, so an agent's text is never read as HTML. */
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function add(node) {
  log.append(node);
  node.scrollIntoView({ block: "end" });
  return node;
}

const showError = (error) => add(element("div", "error", error.message));

async function api(path, body, signal) {
  const response = await fetch(`/api/agents${path}`, {
    headers: { authorization: `Bearer ${location.hash.slice(1) || "none"}` },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    signal,
  });
  if (response.status === 401) throw new Error("Open the link that the server printed.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** The JSON of each server-sent event. `EventSource` can neither POST nor send a token. */
async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (pending + read.value).split("\n");
    pending = lines.pop();
    for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice(6));
  }
}

function question({ id, name, input }) {
  const button = (label, allow) =>
    Object.assign(element("button", allow ? "primary" : "", label), {
      onclick: () => api(`/${agent.value}/answer`, { id, allow }).catch(showError),
    });
  const details = element("pre", "", input.command ?? JSON.stringify(input, null, 2));
  const title = element("strong", "", `Allow this ${name} call?`);
  return element("div", "question", title, details, button("Allow", true), button("Deny", false));
}

async function watchQuestions(signal) {
  for await (const open of events(await api(`/${agent.value}/questions`, undefined, signal))) {
    questions.replaceChildren(...open.map(question));
    questions.scrollIntoView({ block: "end" });
  }
}

async function showTurn(response) {
  const tools = new Map();
  let reply;
  for await (const event of events(response)) {
    if (event.type === "text-delta") {
      reply ??= add(element("div", "agent"));
      reply.append(event.text);
      reply.scrollIntoView({ block: "end" });
    } else if (event.type === "text-discard") {
      if (reply) reply.textContent = reply.textContent.slice(0, -event.text.length);
    } else if (event.type === "tool-call") {
      reply = undefined;
      const title = `${event.name} ${event.input.command ?? event.input.path ?? ""}`;
      tools.set(event.callId, add(element("details", "tool", element("summary", "", title))));
    } else if (event.type === "tool-result") {
      tools.get(event.callId)?.append(element("pre", "", event.output));
      tools.get(event.callId)?.setAttribute("data-state", event.isError ? "failed" : "ok");
    } else if (event.type === "warning") add(element("div", "note", event.message));
    else if (event.error?.code === "Aborted") add(element("div", "note", "Stopped."));
    else if (event.type === "error") showError(event.error);
  }
}

function setBusy(busy) {
  send.hidden = send.disabled = agent.disabled = busy;
  stop.hidden = !busy;
}

async function openConversation() {
  localStorage.agent = agent.value;
  const messages = await (await api(`/${agent.value}/messages`)).json();
  log.replaceChildren();
  for (const { role, text } of messages) add(element("div", role, text));
  setBusy(false);
}

composer.onsubmit = async (submit) => {
  submit.preventDefault();
  const text = prompt.value;
  if (send.disabled || !text.trim()) return;
  prompt.value = "";
  add(element("div", "user", text));
  setBusy(true);
  watching = new AbortController();
  // If the server goes away, the turn's own stream says so.
  watchQuestions(watching.signal).catch(() => {});
  await api(`/${agent.value}/messages`, { text }).then(showTurn).catch(showError);
  watching.abort();
  questions.replaceChildren();
  setBusy(false);
};
prompt.onkeydown = (key) => {
  if (key.key !== "Enter" || key.shiftKey || key.isComposing) return;
  key.preventDefault();
  composer.requestSubmit();
};
stop.onclick = () => api(`/${agent.value}/stop`, {}).catch(showError);
agent.onchange = () => openConversation().catch(showError);

try {
  const installed = await (await api("")).json();
  if (installed.length === 0) throw new Error("No agent that can ask for approval is installed.");
  agent.append(
    ...installed.map(({ id, name }) => new Option(name, id, false, id === localStorage.agent)),
  );
  await openConversation();
} catch (error) {
  showError(error);
}
