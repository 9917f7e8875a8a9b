import type { AcpSession } from "@anyagent/acp";
import type { AdapterEvent, Host, Settings } from "@anyagent/core/adapter";

import { serversOf } from "./launch.js";
import { extensionsLoadingProject } from "./settings.js";

interface Extension {
  type: string;
  name?: string;
  description?: string;
  available_tools?: string[];
  server?: { name: string };
}

interface Entry {
  extension: Extension;
  extensionKey?: string;
  configKey?: string;
  enabled?: boolean;
}

type Request = (method: string, params: object) => Promise<unknown>;

const ofSession = "_goose/unstable/session/extensions";
const forReading: Extension[] = [
  { type: "platform", name: "developer", available_tools: ["read", "tree"] },
  { type: "platform", name: "skills" },
];
/** Each of these runs tools on the model's behalf with no question. */
const unsupervised = ["summon", "code_execution", "orchestrator", "scheduler"];

const nameOf = ({ name, server }: Extension) => server?.name ?? name ?? "";
const identity = (extension: Extension) =>
  `${nameOf(extension)}:${extension.available_tools ?? ""}`;

async function list(request: Request, method: string, params = {}): Promise<Entry[]> {
  return ((await request(method, params)) as { extensions: Entry[] }).extensions;
}

/**
 * Gives a session the tools of this run. goose saves them with the session, so otherwise a resumed
 * turn would keep an earlier one's MCP servers, and its restrictions or its lack of them.
 */
export class Extensions {
  /** All that a restricted run gets, besides its own MCP servers. */
  readonly #only?: Extension[];
  readonly #barred: string[];
  #configured: Entry[] = [];
  #unwantedServers: string[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly host: Host,
  ) {
    this.#barred = extensionsLoadingProject(settings, host);
    if (settings.readOnly) this.#only = forReading;
    else if (settings.onlyMcpTools) this.#only = [];
  }

  /** goose heeds the list only for a new session. The run's MCP servers are added afterwards. */
  get sessionParams(): object {
    const only = this.settings.readOnly && { _meta: { enabledExtensions: forReading } };
    return { mcpServers: [], ...only };
  }

  /** The user's MCP servers. goose opens no session until each has answered or timed out. */
  get awaitedServers(): string[] {
    const servers = this.#configured.filter(
      ({ enabled, extension }) => enabled && extension.server,
    );
    return this.settings.readOnly ? [] : servers.map(({ extension }) => nameOf(extension));
  }

  /** Looks at the user's extensions, and at a session that is to be resumed. This starts nothing. */
  async inspect(request: Request): Promise<void> {
    const sessionId = this.settings.resume;
    const configured = list(request, "_goose/unstable/config/extensions/list");
    // A new session needs the list only to explain a stall.
    this.#configured = await (sessionId === undefined ? configured.catch(() => []) : configured);
    if (sessionId === undefined) return;
    this.#unwantedServers = (await list(request, `${ofSession}/list`, { sessionId }))
      .map(({ extension }) => extension)
      .filter((extension) => extension.server && !this.#belongs(extension))
      .map(nameOf);
  }

  /** Removing a saved server would start it first, so one that cannot start takes its name. */
  standIns() {
    const command = `disabled-${this.host.randomId()}`;
    return this.#unwantedServers.map((name) => ({ name, command, args: [], env: [] }));
  }

  /** `asks`: every call must come to us as a question. */
  async apply(session: AcpSession, asks: boolean): Promise<void> {
    const { resume, onlyMcpTools, readOnly, cwd } = this.settings;
    if (resume === undefined && !asks && !onlyMcpTools && this.#barred.length === 0) return;
    const belongs = (extension: Extension) =>
      this.#belongs(extension) && !(asks && unsupervised.includes(nameOf(extension)));
    const present = await list(session.request.bind(session), `${ofSession}/list`);
    const kept = new Set<string>();
    for (const { extension, extensionKey } of present) {
      if (belongs(extension)) kept.add(nameOf(extension));
      else await session.request(`${ofSession}/remove`, { extensionKey });
    }
    // The list hides the variables of the user's servers, so those cannot be put back.
    const usual = this.#configured.filter(({ enabled, extension }) => enabled && !extension.server);
    const missing = (this.#only ?? usual.map(({ extension }) => extension)).filter(
      (extension) => !kept.has(nameOf(extension)) && belongs(extension),
    );
    for (const extension of missing) await session.request(`${ofSession}/add`, { extension });
    // goose adds the tool `read` only as it loads a session.
    if (readOnly && missing.length > 0)
      await session.request("session/load", { cwd, mcpServers: [] });
  }

  async addTodoList(session: AcpSession): Promise<void> {
    if (!this.settings.todos) return;
    await session.request(`${ofSession}/add`, { extension: { type: "platform", name: "todo" } });
  }

  /** Starts the run's MCP servers, and gives an event for each that fails. */
  async addServers(session: AcpSession): Promise<AdapterEvent[]> {
    const failures: AdapterEvent[] = [];
    for (const { server, secrets } of serversOf(this.settings, this.host)) {
      const extension = { type: "mcp", server, envKeys: Object.keys(secrets) };
      await session.request(`${ofSession}/add`, { extension }).catch(({ message }: Error) => {
        failures.push({ type: "mcp-failed", server: server.name, message });
      });
    }
    return failures;
  }

  #belongs(extension: Extension): boolean {
    const { mcp, resume } = this.settings;
    const name = nameOf(extension);
    if (extension.server && Object.hasOwn(mcp, name)) return false;
    if (this.#barred.includes(name.toLowerCase())) return false;
    if (this.#only) return this.#only.map(identity).includes(identity(extension));
    if (resume === undefined) return true;
    if (this.#configured.some((entry) => identity(entry.extension) === identity(extension)))
      return true;
    // What is left of an earlier run: its servers, which have no description, and its limits.
    return extension.server ? Boolean(extension.description) : !extension.available_tools;
  }
}
