// All of core that loads on first use. It is also what an adapter's body gets when it requires the kit.
import * as kit from "./adapter.js";
import { rawHandle } from "./engine/conversation/raw.js";
import { askProgram } from "./engine/process/ask-program.js";
import { runCommand } from "./engine/process/user-command.js";
import { localService } from "./engine/service.js";
import * as shared from "./internal.js";

export * from "./adapter.js";

const engine = { localService, rawHandle, askProgram, runCommand };

export const load = (): typeof engine & typeof kit & typeof shared => ({
  ...engine,
  ...kit,
  ...shared,
});
