import type { Adapter } from "../../adapter/adapter.js";
import { outsideLinks, outsideLinkWarnings } from "../../adapter/kit/instructions.js";
import { type RunOptions, runOptionRows } from "../../protocol/options.js";
import { unsupported } from "../../protocol/refusals.js";
import { orUndefined } from "../../protocol/values.js";
import { type Request, settingsFor } from "./request.js";
import { checkSettingsFiles } from "./settings-files.js";

function linkObjection({ instructions }: Adapter, { settings, host }: Request): string | undefined {
  if (!settings.trustProject) return undefined;
  if (!instructions?.followsLinksUnder?.includes(settings.access)) return undefined;
  const [link] = outsideLinks(host, instructions.files);
  return link && `${link} links to a file outside the project, which it would send to the model.`;
}

const objectionTo = (adapter: Adapter, request: Request) =>
  adapter.refuse?.(request.prompt, request.settings, request.host) ||
  linkObjection(adapter, request);

/**
 * Refuses a turn on which the CLI could not keep its promises, in this project. An adapter gives only
 * its reason, so the options at fault are found by asking it again without each.
 */
export function checkProject(adapter: Adapter, request: Request, options: RunOptions): void {
  checkSettingsFiles(adapter, request.settings, request.host);
  const objection = objectionTo(adapter, request);
  if (!objection) return;
  const { cwd, schema, live } = request.settings;
  const isAtFault = (name: keyof RunOptions) => {
    const settings = settingsFor(adapter, { ...options, [name]: undefined }, { cwd, live });
    if (name !== "schema") settings.schema = schema;
    return orUndefined(() => objectionTo(adapter, { ...request, settings })) !== objection;
  };
  const [option, ...others] = runOptionRows
    .map(([name]) => name)
    .filter((name) => options[name] !== undefined && isAtFault(name));
  const conflicts = others.length > 0 ? others : undefined;
  throw unsupported(`${adapter.meta.id} cannot run this: ${objection}`, { option, conflicts });
}

/** What the caller should know that a restricted turn goes without. */
export const projectWarnings = ({ instructions }: Adapter, { settings, host }: Request) =>
  instructions && settings.trustProject && settings.access !== "full"
    ? outsideLinkWarnings(host, instructions.files)
    : [];
