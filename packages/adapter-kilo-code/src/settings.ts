import {
  fieldsOf,
  firstFileIn,
  type Host,
  readSettings,
  type Settings,
} from "@anyagent/core/adapter";

// Kilo Code reads the files of its editor extension even with the project's configuration off.

export const configDirs = [".kilo", ".kilocode"];

export const olderServers = (host: Host) =>
  configDirs.flatMap((dir) =>
    Object.keys(fieldsOf(readSettings(host, `${dir}/mcp.json`)?.mcpServers)),
  );

/** Modes and ignore patterns are merged into the user's agents and rules. A workflow is a command. */
export const olderSettings = ({ slashCommands }: Settings, host: Host) =>
  firstFileIn(host, [
    ".kilocodemodes",
    ".kilocodeignore",
    ...(slashCommands ? configDirs.map((dir) => `${dir}/workflows`) : []),
  ]);
