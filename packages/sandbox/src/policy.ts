import type { Launch } from "@anyagent/core";

/** A server on the host's loopback, which is given the same port on the sandbox's own. */
export interface LocalServer {
  host: string;
  port: number;
}

export interface Network {
  allowed: string[];
  /** Those of them that are the model's. Absent for a program that is not known to have one. */
  providers?: string[];
  local: LocalServer[];
  /** Where the CLI would refresh its sign-in. No rule opens these. */
  refresh: string[];
  unneeded: string[];
}

/** A secret that the proxy puts in its stand-in's place. */
export interface Key {
  standIn: string;
  source: { value: string } | { file: string; trail: string[] } | { command: string };
  /** The addresses that get it. */
  hosts: string[];
  /** A header that it goes in, besides those that are for keys. */
  header?: string;
  inUrl?: boolean;
}

/** A read-only folder that is shown with some of its files replaced. The others are copies. */
export interface Mirror {
  folder: string;
  copy: string;
  replaced: string[];
}

export interface Mount {
  path: string;
  /** Default: `path`. */
  source?: string;
  kind: "read" | "write" | "guard" | "mask" | "empty";
}

/** A Linux sandbox's disk. */
export interface Mounts {
  root: string;
  mounts: Mount[];
  /** The writable folders, and the folders in them that may not be renamed. */
  pins: [string, string[]][];
  mirrors: Mirror[];
}

/** A macOS sandbox's rules. Each list overrides those before it, and all else is denied. */
export interface PathRules {
  system: string[];
  hidden: string[];
  readable: string[];
  /** The folders of which only the names can be read. */
  listed: string[];
  /** The links that can be followed, wherever they lie. */
  links: string[];
  writable: string[];
  guarded: string[];
  /** The guarded paths that do not exist yet, each as a folder that does and the rest. */
  absent: [folder: string, rest: string][];
  /** The folders that may not be renamed. */
  pins: string[];
  /** The sandbox's own folder, which alone may hold the sockets that it uses. */
  root: string;
  /** They lead programs into that folder. */
  variables: Record<string, string>;
}

/** The files by which a sandbox's launchers and its host talk. The sandbox sees none of them. */
export interface Mailbox {
  /** It gets a line for each `Report`. */
  reports: string;
  /** The host rewrites it each time that it has renewed the sign-in. */
  renewed: string;
  /** The `Watch`. */
  watch: string;
}

export type Report =
  | { type: "warning" | "moved" | "stop"; message: string }
  | { type: "started"; init: number }
  | { type: "rejected" };

/** All that a launcher is told, in a file that the sandbox cannot see. */
export interface Policy {
  launch: Launch;
  /** Shell commands that run inside first, with its variables. */
  setUp: string[];
  /** The launcher's own folder, which the sandbox can read. */
  folder: string;
  disk: Mounts | PathRules;
  network: Network;
  /** The user's proxy and authorities. */
  networkEnv: Record<string, string>;
  keys: Key[];
  /** Where and with what a command that prints a key runs. */
  helper?: { cwd: string; env: Record<string, string> };
  /** The host can have the CLI renew its sign-in. */
  canRenew: boolean;
  programs: { bwrap: string; socat: string };
  /** The pid of the program that started the launcher. */
  host: number;
  mailbox: Mailbox;
}

/** An agent could cause warnings without end. */
export const mostWarnings = 50;
