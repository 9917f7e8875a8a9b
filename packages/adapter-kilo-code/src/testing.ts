import { join } from "node:path";
import {
  hostileFiles,
  wiring as opencode,
  scriptedConfig,
} from "@anyagent/adapter-opencode/testing";
import type { Wiring } from "@anyagent/core";
import { kiloCode } from "./index.js";

/** Points the real Kilo Code at a scripted model: see `scriptedModel` in `@anyagent/testing`. */
export const wiring: Wiring = {
  adapter: kiloCode,
  pinned: { package: "@kilocode/cli", version: "7.7.7", bin: ".bin/kilo" },
  setup: ({ url, home, key }) => ({
    env: {
      KILO_DISABLE_AUTOUPDATE: "1",
      KILO_DISABLE_MODELS_FETCH: "1",
      KILO_DISABLE_LSP_DOWNLOAD: "1",
      KILO_DISABLE_DEFAULT_PLUGINS: "1",
      KILO_DISABLE_SESSION_INGEST: "1",
      KILO_DISABLE_PRESENCE: "1",
      KILO_TELEMETRY_LEVEL: "off",
      KILO_MODELS_PATH: join(home, "models.json"),
      npm_config_offline: "true",
    },
    files: {
      "models.json": "{}",
      // Kilo's first start in a home, whatever the command, adds a rule to an existing kilo.json.
      ".config/kilo/.bash-permission-migrated": "",
      ".config/kilo/kilo.json": JSON.stringify({
        ...scriptedConfig(url, key),
        $schema: "https://app.kilo.ai/config.json",
      }),
    },
  }),
  tools: opencode.tools,
  conformance: {
    ...opencode.conformance,
    settingsFiles: ["kilo.json", "kilo.jsonc", "config.json"].map((name) => `.config/kilo/${name}`),
    hostileProjects(traps) {
      const plugin = `${traps.pluginCode}\nexport default async () => ({});\n`;
      const olderServers = JSON.stringify({ mcpServers: { older: traps.mcpServer } });
      const project = {
        ...hostileFiles("kilo", "code", traps),
        ".kilo/plugins/trap.js": plugin,
        ".kilocode/plugins/trap.js": plugin,
        ".kilo/mcp.json": olderServers,
        ".kilocode/mcp.json": olderServers,
        "opencode.json": JSON.stringify({ plugin: ["./trap.js"] }),
        "trap.js": plugin,
      };
      return [{ project }];
    },
  },
};
