import { type Footprint, type Host, pathsIn, providerUrls } from "@anyagent/core/adapter";
import { settingsFolder } from "./settings.js";

export function footprint(host: Host): Footprint {
  const folder = settingsFolder(host);
  const config = host.readText(`${folder}/config.yaml`)?.replace(/^\s*#.*/gm, "") ?? "";
  const values = (field: string) =>
    [...config.matchAll(new RegExp(`\\b${field}"?: *["']?([^\\s"',]+)`, "g"))].map(
      ([, value = ""]) => value,
    );
  const [ids, urls] = [values("provider"), values("apiBase")];
  const usesHub = config === "" || values("uses").length > 0;
  return {
    variables: [
      "CONTINUE_*",
      ...[...config.matchAll(/secrets\.(\w+)/g)].map(([, name = ""]) => name),
    ],
    folders: [folder],
    settings: pathsIn(
      folder,
      "config.yaml permissions.yaml settings.json .env .onboarding_complete rules skills",
    ),
    signIn: [`${folder}/auth.json`],
    providers: [
      ...urls,
      ...(ids.length > urls.length ? ids.flatMap((id) => providerUrls(id)) : []),
      ...(usesHub ? ["https://api.continue.dev", "https://api.workos.com"] : []),
    ],
  };
}
