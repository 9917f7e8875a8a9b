/** A server on the host's loopback, which is given the same port on the sandbox's own. */
export interface LocalServer {
  host: string;
  port: number;
  /** It is the model's provider, so its requests get the real keys. */
  takesKeys: boolean;
}

export interface Network {
  allowed: string[];
  /** The hosts whose requests get the real keys from the proxy. */
  providers: string[];
  usesTls: boolean;
  local: LocalServer[];
  unneeded: string[];
}

/** A sign-in file of the user's, and its copy in the sandbox. */
export interface SignIn {
  original: string;
  copy: string;
  /** What the original held when it was copied. */
  text: string;
}

/** The project's root, and the file in which its git can be told to ignore a path. */
export interface Ignoring {
  root: string;
  excludeFile?: string;
}

/** All that the launcher is told, in a file that the sandbox cannot see. */
export interface Policy {
  /** A shell script that sets the variables and starts the command. */
  script: string;
  hidden: string[];
  readable: string[];
  writable: string[];
  protected: string[];
  /** Paths that may not come to be, and can have no placeholder. */
  unheld: string[];
  ignoring: Ignoring;
  /** The CLI's own read-only files. It may try to write to those by itself, which is no news. */
  settings: string[];
  network: Network;
  keys: { key: string; standIn: string }[];
  signIns: SignIn[];
  /** The file that gets a line for each warning. */
  warnings: string;
  /** One that is known from the start, or else empty. */
  warning: string;
  /** The folder for the runtime's sockets. */
  sockets: string;
}
