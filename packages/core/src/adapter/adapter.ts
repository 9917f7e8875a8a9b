import type { Capabilities, Capability } from "../protocol/capabilities.js";
import type { HistoryEvent } from "../protocol/events.js";
import type { JsonSchema } from "../protocol/option-values.js";
import type { AuthStatus, ModelInfo, SessionInfo, UsageWindow } from "../protocol/queries.js";
import type { Footprint } from "./footprint.js";
import type { CommandResult, Host } from "./host.js";
import type { SettingsFile } from "./settings-file.js";
import type { Attachment, Prompt, Settings, Transport } from "./transport.js";

/** Who an agent is, and how to find it. */
export interface AdapterMeta {
  id: string;
  name: string;
  aliases?: readonly string[];
  /** Executable names, best first. With none, `detect()` never lists the agent. */
  bin: readonly string[];
  /** Install folders beyond the usual ones. `~` and `%NAME%` are expanded. */
  installDirs?: readonly string[];
  /** Names in `bin` that other programs use too, each with what this one's `--help` shows. */
  ambiguous?: Readonly<Record<string, string>>;
  /** The npm packages that hold the CLI, if their version is the CLI's. */
  packages?: readonly string[];
  /** Its Homebrew formulas and casks. */
  homebrew?: readonly string[];
  /** Matches the real path, with `/`, at which its own installer puts it. A group is the version. */
  ownPath?: RegExp;
  /** It may be any program, so it is asked for `--version` only by `agent.version()`. */
  hasNoVersion?: boolean;
  /** The command that installs the CLI. */
  install?: string;
  /** The same for Windows, if it differs. */
  installOnWindows?: string;
  /** The command that upgrades a CLI which no package manager installed. Default: `install`. */
  upgrade?: string;
  /** The command that signs in. */
  signIn?: string;
  /** Folders in a project where the CLI finds skills. */
  skillDirs?: readonly string[];
  /**
   * What the CLI loads from a project or a home, and may run, such as `.acme`. A path that starts with
   * `~/` is in the home alone. Once the adapter is registered, every agent's sandbox guards these.
   */
  settingsPaths?: readonly string[];
}

/** The releases on which an adapter keeps its promises. A newer one is never refused. */
export interface Versions {
  /** The oldest that passes the conformance suite. */
  oldest: string;
  /** A later one, for each capability that needs it. */
  since?: Readonly<Partial<Record<Capability, string>>>;
  /** Its protocol's `version()` gives it, so a CLI that is slow to start need not be asked apart. */
  inHandshake?: boolean;
  /** Makes the CLI print its version, if a bare `--version` will not do. */
  probe?(host: Host): Promise<CommandResult>;
}

/** What an agent is, as data. It is all that `detect()`, `create()` and `capabilities` need. */
export interface AdapterManifest {
  meta: AdapterMeta;
  /** What the CLI does itself, and what core should emulate. One that is not named is refused. */
  capabilities: Partial<Capabilities>;
  /** What the CLI lacks and core cannot emulate, but the adapter's own code makes up for. */
  emulates?: readonly Capability[];
  /** With these, an older CLI fails with reason `outdated` before it gets the prompt. */
  versions?: Versions;
  /** The closed list of `effort` values, if there is one. */
  efforts?: readonly string[];
  /** What `attachments: "native"` takes besides text. Default: images. */
  attachmentKinds?: readonly Attachment["kind"][];
  /** The CLI never says that an MCP server did not start, so core greets each one first. */
  hidesMcpFailures?: boolean;
  /**
   * The files, or folders of them, that the CLI reads as a project's instructions. If one links out
   * of the project, core warns a restricted run, or refuses it if the CLI would send it under that access.
   */
  instructions?: { files: readonly string[]; followsLinksUnder?: readonly Settings["access"][] };
  /** The CLI cuts a tool's result past this many characters, so host tools give an error instead. */
  longestToolResult?: number;
  /** Where the CLI bends a promise, by capability or by topic. The matrix shows each. */
  caveats?: Readonly<
    Partial<Record<keyof Capabilities | "prompt" | "answer" | "usage" | "settings", string>>
  >;
}

/** All of an adapter's code but its transport. */
export interface AdapterCode {
  /** The native names of tools that change nothing, beyond `read`, `grep`, `glob` and `webSearch`. */
  harmlessTools?: readonly string[];
  /**
   * Each matches where the CLI has cut a command's result, and core puts `outputGap` in its place. A
   * match may be empty, to keep a notice that names the file with the whole output.
   */
  outputCuts?: readonly RegExp[];
  /** The CLI's flags whose value may look like a flag, or may be attached to a short one. */
  valueFlags?: readonly string[];
  /** The schema as the CLI can carry it, or `undefined` to ask for it in the prompt. */
  nativeSchema?(schema: JsonSchema): JsonSchema | undefined;
  /**
   * Says why this CLI cannot keep its promises for this turn. Core then refuses the run as
   * `UnsupportedCapability`; for another code, throw an `AnyAgentError`.
   */
  refuse?(prompt: Prompt, settings: Settings, host: Host): string | undefined;
  /**
   * The files of settings that this turn loads. Many CLIs take one that they cannot parse for empty, and
   * run without its rules. So core fails the turn first, and names the file.
   */
  settingsFiles?(settings: Settings, host: Host): SettingsFile[];
  /** What the CLI needs of the machine. With it, declare `sandbox: "emulated"`. */
  footprint?(host: Host): Footprint;
  /**
   * Has the CLI refresh its sign-in, if that is about to expire, with no request to the model. Core
   * calls it outside the sandbox, in the home folder, and never twice at once: before a sandboxed run,
   * every two minutes during it, and with `isRejected` when the provider has turned the token down.
   */
  renewSignIn?(host: Host, state: { isRejected: boolean }): Promise<void>;
  authStatus?(host: Host): Promise<AuthStatus>;
  models?(host: Host): Promise<ModelInfo[]>;
  /** The sessions of `host.cwd`, in any order: at least the newest `limit`. A title may be a whole prompt. */
  sessions?(host: Host, limit: number): Promise<SessionInfo[]>;
  /** A session's turns, or `undefined` if there is none with that id. Only a whole turn has a `done`. */
  history?(host: Host, id: string): Promise<Iterable<HistoryEvent> | undefined>;
  /** None, if the account has no such limits or the CLI cannot tell. */
  usageWindows?(host: Host): Promise<UsageWindow[]>;
}

/** An adapter's code, with one transport or a function that chooses among several. */
export type AdapterBody = AdapterCode & (Transport | Pick<Adapter, "transport">);

/** What an author writes: a manifest, with its body or with the way to load that on first use. */
export type AdapterDefinition = AdapterManifest & (AdapterBody | { load(): AdapterBody });

/** All that core knows about one agent. Make one with {@link defineAdapter}. */
export interface Adapter extends AdapterManifest, AdapterCode {
  /** The version of this contract. */
  contract: 1;
  /** For each capability, whether it is native, emulated or refused. */
  capabilities: Capabilities;
  transport(settings: Settings, host: Host): Transport;
}
