import type {
  AgentCapabilities,
  AuthMethod,
  InitializeResponse,
  McpServer,
  SessionUpdate,
} from "@agentclientprotocol/sdk/unstable";
import { type Settings, unsupported } from "@anyagent/core/adapter";
import type { AcpDialect, AcpSession } from "./dialect.js";
import { authRequired, codeOf } from "./failures.js";
import { findOption, type Offer } from "./options.js";

type Request = <Reply>(method: string, params: object) => Promise<Reply>;

type Opened = (Offer & { sessionId?: string }) | null;

const protocolVersion = 1;

export const lacks = (what: string, option?: string) =>
  unsupported(`The agent's ACP handshake does not offer ${what}.`, { option });

export const initializeParams = ({ servesReads = false, clientMeta }: AcpDialect) => ({
  protocolVersion,
  clientCapabilities: {
    fs: { readTextFile: servesReads, writeTextFile: false },
    terminal: false,
    ...(clientMeta && { _meta: clientMeta }),
  },
});

const pairs = (record: Record<string, string> = {}) =>
  Object.entries(record).map(([name, value]) => ({ name, value }));

function mcpServers({ mcp }: Settings): McpServer[] {
  return Object.entries(mcp).map(([name, server]) =>
    "url" in server
      ? { type: "http", name, url: server.url, headers: pairs(server.headers) }
      : { name, command: server.command, args: server.args ?? [], env: pairs(server.env) },
  );
}

function openingMethod({ resume, forkSession }: Settings, offered: AgentCapabilities): string {
  if (resume === undefined) return "session/new";
  // Some agents fork without saying so, and the others answer "method not found".
  if (forkSession) return "session/fork";
  if (offered.loadSession) return "session/load";
  if (offered.sessionCapabilities?.resume) return "session/resume";
  throw lacks('a way to reopen a session, which "resume" needs', "resume");
}

/** Opens a session, and tries again after signing in if the agent asks for that. */
export function signedIn<Reply>(
  send: Request,
  { authenticate: methodId }: AcpDialect,
  open: () => Promise<Reply>,
) {
  return open().catch(async (error: unknown) => {
    if (codeOf(error) !== authRequired || typeof methodId !== "string") throw error;
    await send("authenticate", { methodId });
    return open();
  });
}

/** The one session of an agent's process. */
export class Session implements AcpSession {
  id = "";
  capabilities: AgentCapabilities = {};
  authMethods: AuthMethod[] = [];
  agentVersion?: string;
  #offer: Offer = {};
  /** Set in a reopened session: the parameters of a spare one. */
  #spareParams?: object;
  #defaults?: Promise<Offer>;
  #defaultModel?: string;

  constructor(private readonly send: Request) {}

  get model(): string | undefined {
    return this.current("model");
  }

  async open(settings: Settings, dialect: AcpDialect): Promise<void> {
    const hello = await this.send<InitializeResponse>("initialize", initializeParams(dialect));
    if (hello.protocolVersion !== protocolVersion) {
      throw lacks(`protocol version ${protocolVersion}, only ${hello.protocolVersion}`);
    }
    this.capabilities = hello.agentCapabilities ?? {};
    this.agentVersion = hello.agentInfo?.version;
    this.authMethods = hello.authMethods ?? [];
    const { cwd, resume, forkSession, model, effort } = settings;
    const params = { cwd, mcpServers: mcpServers(settings), ...dialect.sessionParams };
    if (params.mcpServers.some((server) => "url" in server)) {
      if (!this.capabilities.mcpCapabilities?.http) throw lacks("MCP servers with a URL", "mcp");
    }
    await dialect.prepare?.(this.send);
    params.mcpServers = [...params.mcpServers, ...(dialect.extraServers?.() ?? [])];
    const method = openingMethod(settings, this.capabilities);
    const opened = await signedIn(this.send, dialect, () =>
      this.send<Opened>(method, { ...params, sessionId: resume }),
    );
    const id = opened?.sessionId ?? (forkSession ? undefined : resume);
    if (typeof id !== "string") throw new TypeError("the new session has no id");
    this.id = id;
    this.#offer = { ...opened };
    if (resume !== undefined) this.#spareParams = { ...params, mcpServers: [] };

    if (resume === undefined) this.#defaultModel = this.model;

    if (dialect.configure) await dialect.configure(this);
    else {
      await this.selectOrReset("model", model);
      await this.selectOrReset("thought_level", effort);
    }
    if (model === undefined) this.#defaultModel = this.model;
  }

  async switchModel(chosen: string | undefined, effort: string | undefined): Promise<void> {
    const model = chosen ?? this.#defaultModel;
    if (model === undefined) throw lacks("a default model");
    await this.select("model", model);
    if (effort !== undefined) await this.select("thought_level", effort);
  }

  /** Takes note of an option that the agent has changed by itself. */
  note(update: SessionUpdate): void {
    if (update.sessionUpdate === "config_option_update") {
      this.#offer.configOptions = update.configOptions;
    } else if (update.sessionUpdate === "current_mode_update" && this.#offer.modes) {
      this.#offer.modes.currentModeId = update.currentModeId;
    }
  }

  current(key: string): string | undefined {
    return findOption(this.#offer, key)?.current;
  }

  choices(key: string): string[] {
    return findOption(this.#offer, key)?.choices.map(({ id }) => id) ?? [];
  }

  async select(key: string, value: string): Promise<void> {
    const option = findOption(this.#offer, key);
    const what = key === "thought_level" ? "effort" : key;
    if (!option) throw lacks(`a choice of ${what}${this.model ? ` for ${this.model}` : ""}`, what);
    const refusal = () => {
      const accepted = this.choices(key).join(", ");
      const message = `The agent does not accept ${what} "${value}" (accepts: ${accepted})`;
      return unsupported(message, { option: what });
    };
    // A list of models is often only a suggestion.
    const listed = key === "model" ? [] : this.choices(key);
    if (listed.length > 0 && !listed.includes(value)) throw refusal();

    if (option.configId === undefined) {
      await this.request(`session/set_${key}`, { [`${key}Id`]: value });
      if (key === "model") this.#offer.models = { ...this.#offer.models, currentModelId: value };
      return;
    }
    const params = { configId: option.configId, value };
    const reply = await this.request<Offer | null>("session/set_config_option", params);
    if (!reply?.configOptions) return;
    this.#offer.configOptions = reply.configOptions;
    if (findOption(this.#offer, key)?.current !== value) throw refusal();
  }

  async selectOrReset(key: string, value: string | undefined): Promise<void> {
    if (value !== undefined) return this.select(key, value);
    if (!this.#spareParams || this.current(key) === undefined) return;
    this.#defaults ??= this.#offerOfSpare(this.#spareParams);
    const initial = findOption(await this.#defaults, key)?.current;
    if (initial === undefined || initial === this.current(key)) return;
    // The default model's effort may be one that the chosen model lacks.
    if (key === "model" || this.choices(key).includes(initial)) await this.select(key, initial);
  }

  request<Reply>(method: string, params: object = {}): Promise<Reply> {
    return this.send(method, { sessionId: this.id, ...params });
  }

  async #offerOfSpare(params: object): Promise<Offer> {
    const spare = await this.send<Opened>("session/new", params);
    const offered = this.capabilities.sessionCapabilities;
    const ending = offered?.delete ? "session/delete" : offered?.close && "session/close";
    if (ending && spare?.sessionId && spare.sessionId !== this.id) {
      await this.send(ending, { sessionId: spare.sessionId }).catch(() => {});
    }
    return { ...spare };
  }
}
