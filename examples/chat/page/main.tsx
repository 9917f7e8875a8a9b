import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ChatSummary, Message } from "../entries.ts";
import { Composer } from "./composer.tsx";
import { Conversation } from "./conversation.tsx";
import { localTime } from "./items.tsx";
import { get, post } from "./server.ts";

interface Agent {
  id: string;
  name: string;
}

const chatInAddress = () => new URLSearchParams(location.search).get("chat") ?? undefined;

function App() {
  const [agents, setAgents] = useState<Agent[]>([]);
  const [chosen, setChosen] = useState<string>(localStorage.agent);
  const [chatId, setChatId] = useState(chatInAddress);
  const [chats, setChats] = useState<ChatSummary[]>([]);
  const [sessions, setSessions] = useState<ChatSummary[]>([]);
  const [isListOpen, setListOpen] = useState(false);
  const [problem, setProblem] = useState<string>();
  const onError = ({ message }: Error) => setProblem(message);
  const agent =
    chats.find(({ id }) => id === chatId)?.agent ??
    (agents.find(({ id }) => id === chosen) ?? agents[0])?.id;

  const refreshChats = () => get<ChatSummary[]>("/chats").then(setChats, onError);
  useEffect(() => {
    addEventListener("popstate", () => setChatId(chatInAddress));
    addEventListener("focus", refreshChats);
    void refreshChats();
    get<Agent[]>("/agents").then((installed) => {
      setAgents(installed);
      if (installed.length === 0) setProblem("No agent that can ask for approval is installed.");
    }, onError);
  }, []);
  useEffect(() => {
    // The chats of our own are there whether or not the CLI can list its sessions.
    if (agent) get<ChatSummary[]>(`/agents/${agent}/sessions`).then(setSessions, () => {});
  }, [agent]);

  function show(id?: string) {
    history.pushState(null, "", `/${id ? `?chat=${id}` : ""}${location.hash}`);
    setChatId(id);
    setListOpen(false);
    setProblem(undefined);
    void refreshChats();
  }

  const open = async ({ id, agent, sessionId }: ChatSummary) =>
    show(id ?? (await post<string>("/chats", { agent, sessionId })));

  function choose(id: string) {
    localStorage.agent = id;
    setChosen(id);
    show();
  }

  async function send(message: Message) {
    const id = chatId ?? (await post<string>("/chats", { agent }));
    await post(`/chats/${id}/messages`, message);
    if (id === chatId) setProblem(undefined);
    else show(id);
    return true;
  }

  const others = sessions.filter(
    ({ sessionId }) => !chats.some((chat) => chat.sessionId === sessionId),
  );
  return (
    <>
      <header>
        <button
          type="button"
          class="list-toggle"
          aria-expanded={isListOpen}
          onClick={() => setListOpen(!isListOpen)}
        >
          Chats
        </button>
        <h1>AnyAgent chat</h1>
        <select
          aria-label="Agent"
          value={agent}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {agents.map(({ id, name }) => (
            <option value={id}>{name}</option>
          ))}
        </select>
        <button type="button" onClick={() => show()}>
          New chat
        </button>
      </header>
      <nav aria-label="Chats" data-open={isListOpen}>
        {[...chats, ...others]
          .sort((a, b) => b.updatedAt - a.updatedAt)
          .map((chat) => (
            <button
              type="button"
              key={chat.id ?? chat.sessionId}
              aria-current={!!chatId && chat.id === chatId}
              onClick={() => open(chat).catch(onError)}
            >
              <span>{chat.title}</span>
              <small>
                {agents.find(({ id }) => id === chat.agent)?.name ?? chat.agent} ·{" "}
                {localTime(chat.updatedAt)}
              </small>
            </button>
          ))}
      </nav>
      <main>
        {chatId ? (
          <Conversation key={chatId} id={chatId} onError={onError} />
        ) : (
          <p class="scroller note">Ask about this project, or open a past chat.</p>
        )}
        {problem && (
          <p class="error" role="alert">
            {problem}
          </p>
        )}
        <Composer send={(message) => send(message).catch((error) => onError(error) ?? false)} />
      </main>
    </>
  );
}

// The token is in the hash, and a link that differs only there does not load the page again.
addEventListener("hashchange", () => location.reload());
render(<App />, document.body);
