import type { SessionConfigOption } from "@agentclientprotocol/sdk/unstable";

/** What a session offers to choose from. `models` and `modes` came before config options. */
export interface Offer {
  configOptions?: SessionConfigOption[] | null;
  models?: { currentModelId?: string; availableModels?: { modelId: string; name?: string }[] };
  modes?: { currentModeId?: string; availableModes?: { id: string; name?: string }[] } | null;
}

interface Option {
  /** Absent for one of the older kind. */
  configId?: string;
  current?: string;
  choices: { id: string; name?: string }[];
}

/** An option by its id or, failing that, its category. */
export function findOption({ configOptions, models, modes }: Offer, key: string) {
  const config =
    configOptions?.find(({ id }) => id === key) ??
    configOptions?.find(({ category }) => category === key);
  let option: Option | undefined;
  if (config) {
    const listed = config.type === "select" ? config.options : [];
    const choices = listed
      .flatMap((entry) => ("options" in entry ? entry.options : [entry]))
      .map(({ value, name }) => ({ id: value, name }));
    option = { configId: config.id, current: String(config.currentValue), choices };
  } else if (key === "model" && models) {
    const choices = models.availableModels?.map(({ modelId, name }) => ({ id: modelId, name }));
    option = { current: models.currentModelId, choices: choices ?? [] };
  } else if (key === "mode" && modes) {
    option = { current: modes.currentModeId, choices: modes.availableModes ?? [] };
  }
  return option;
}
