import { dirname } from "node:path";
import type { Launch } from "@anyagent/core";
import type { TempFiles } from "@anyagent/core/internal";
import { real } from "./paths.js";
import type { Policy } from "./policy.js";
import { outsideEnv } from "./renewal.js";
import type { Parts, Site } from "./site.js";

type Connections = Pick<Policy, "network" | "networkEnv" | "canRenew">;

/** Describes the launchers of one sandbox. Each starts one command inside, and has a policy of its own. */
export class Launchers {
  #count = 0;

  constructor(
    private readonly parts: Parts,
    private readonly site: Site,
    private readonly files: TempFiles,
  ) {}

  for(launch: Launch, connections: Connections): Launch {
    const { system } = this.parts;
    const number = this.#count++;
    const folder = dirname(real(this.files.declare(`launch-${number}/start.sh`, "")));
    const policy = JSON.stringify(this.#policy(launch, folder, connections));
    // Kept work goes where the host would put it.
    const { HOME, XDG_STATE_HOME, TMPDIR } = process.env;
    const { NODE_EXTRA_CA_CERTS } = connections.networkEnv;
    const env = { PATH: system.path, HOME, XDG_STATE_HOME, TMPDIR, NODE_EXTRA_CA_CERTS };
    const policyFile = this.files.declare(`policy-${number}.json`, policy);
    return {
      command: system.node,
      // The launcher needs only the policy. The rest is for those who read an error or a process list.
      args: [system.launcher, policyFile, launch.command, ...launch.args],
      env: Object.fromEntries(
        Object.entries(env).flatMap(([name, value]) => (value ? [[name, value]] : [])),
      ),
      cwd: "/",
    };
  }

  #policy(launch: Launch, folder: string, connections: Connections): Policy {
    const { request, places, setup, system, inbox } = this.parts;
    const keys = setup.scrubber.finish();
    const hasHelper = keys.some(({ source }) => "command" in source);
    return {
      ...connections,
      launch: this.site.inside(launch),
      setUp: this.site.setUp,
      folder,
      disk: this.site.layout(folder),
      keys,
      ...(hasHelper && { helper: { cwd: places.home, env: outsideEnv(request, places) } }),
      programs: system,
      host: process.pid,
      mailbox: inbox.mailbox,
    };
  }
}
