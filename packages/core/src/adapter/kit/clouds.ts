// A cloud's credentials sign each request, or mint tokens, inside the CLI. So no stand-in can take their place.
import { join, resolve } from "node:path";
import { fieldsOf, parseJson, stringOf, valueAt, words } from "../../protocol/values.js";
import { expandHome } from "../../system/environment.js";
import type { Footprint } from "../footprint.js";
import type { Host } from "../host.js";

/** What a sandbox needs to reach a cloud's models. */
export type CloudFootprint = Required<Pick<Footprint, "variables" | "providers" | "exposures">>;

/** Reads a variable, from wherever the CLI would. */
type Get = (name: string) => string | undefined;

const pathOf = (host: Host, path: string | undefined) =>
  path ? [resolve(host.cwd, expandHome(path, host.home))] : [];

const awsKeys = words("AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN");
const awsSettings = words(`
  AWS_REGION AWS_DEFAULT_REGION AWS_PROFILE AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE
  AWS_WEB_IDENTITY_TOKEN_FILE AWS_ROLE_ARN AWS_ROLE_SESSION_NAME AWS_ENDPOINT_URL* AWS_USE_FIPS_ENDPOINT
  AWS_BEARER_TOKEN_BEDROCK AWS_BEDROCK_*`);

/** The files from which AWS's SDKs would take credentials. */
function awsFiles(host: Host, get: Get): string[] {
  if (get("AWS_SECRET_ACCESS_KEY") && !get("AWS_PROFILE")) return [];
  const named = words("AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_WEB_IDENTITY_TOKEN_FILE");
  return [join(host.home, ".aws"), ...named.flatMap((name) => pathOf(host, get(name)))].filter(
    (path) => host.exists(path),
  );
}

/** For Amazon Bedrock. Its own API key is an ordinary key, and any other credential is an exposure. */
export function bedrockFootprint(host: Host, get: Get, baseUrl?: string): CloudFootprint {
  const [file = join(host.home, ".aws", "config")] = pathOf(host, get("AWS_CONFIG_FILE"));
  const config = host.readText(file) ?? "";
  const inConfig = (field: string) =>
    [...config.matchAll(new RegExp(`^[ \\t]*${field} *= *([a-z\\d-]+)`, "gm"))].flatMap(
      ([, region]) => region ?? [],
    );
  const chosen = get("AWS_REGION") || get("AWS_DEFAULT_REGION");
  const regions = chosen ? [chosen] : [...new Set([...inConfig("region"), "us-east-1"])];
  const fips = get("AWS_USE_FIPS_ENDPOINT") === "true" ? "-fips" : "";
  const at = (service: string, where = regions) =>
    where.map((region) => `https://${service}.${region}.amazonaws.com`);
  const own = baseUrl || get("AWS_ENDPOINT_URL_BEDROCK_RUNTIME") || get("AWS_ENDPOINT_URL");
  const usual = [
    ...[...at(`bedrock-runtime${fips}`), ...at(`bedrock${fips}`)],
    ...regions.map((region) => `https://bedrock-mantle.${region}.api.aws`),
  ];
  const providers = own ? [own] : usual;
  if (get("AWS_BEARER_TOKEN_BEDROCK")) return { variables: awsSettings, providers, exposures: [] };

  const [read, env] = [awsFiles(host, get), awsKeys.filter((name) => get(name))];
  const otherwise = "Use a Bedrock API key, in AWS_BEARER_TOKEN_BEDROCK.";
  const exposure =
    read.length + env.length > 0
      ? { what: "AWS credentials", read, env, otherwise }
      : {
          what: "an AWS role",
          env: awsKeys,
          otherwise: `${otherwise} This machine's own role is out of reach, but \`aws configure export-credentials\` gives its keys.`,
        };
  const forRoles = [
    get("AWS_ENDPOINT_URL_STS") || "https://sts.amazonaws.com",
    ...at(`sts${fips}`, [...new Set([...regions, ...inConfig("region")])]),
    ...at("portal.sso", inConfig("sso_region")),
  ];
  return { variables: awsSettings, providers: [...providers, ...forRoles], exposures: [exposure] };
}

/** Where Vertex AI serves a region. */
export function vertexUrl(region: string | undefined): string {
  if (!region || region === "global") return "https://aiplatform.googleapis.com";
  return /^(us|eu)$/.test(region)
    ? `https://aiplatform.${region}.rep.googleapis.com`
    : `https://${region}-aiplatform.googleapis.com`;
}

/** For Vertex AI with Google's default credentials. With an API key, {@link vertexUrl} is all it takes. */
export function vertexFootprint(
  host: Host,
  get: Get,
  region: string | undefined,
  baseUrl?: string,
): CloudFootprint {
  const usual = join(host.home, ".config", "gcloud", "application_default_credentials.json");
  const [file = usual] = pathOf(host, get("GOOGLE_APPLICATION_CREDENTIALS"));
  // Google also takes a key file that is not JSON, such as a `.p12`.
  const saved = fieldsOf(parseJson(host.readText(file)));
  const source = pathOf(host, stringOf(valueAt(saved, "credential_source", "file")));
  const otherwise = host.exists(file)
    ? undefined
    : "This machine's own service account is out of reach, so run `gcloud auth application-default login`.";
  return {
    variables: words(`
      GOOGLE_APPLICATION_CREDENTIALS GOOGLE_CLOUD_PROJECT GOOGLE_CLOUD_LOCATION GOOGLE_CLOUD_QUOTA_PROJECT
      GCLOUD_PROJECT`),
    providers: [
      baseUrl || vertexUrl(region),
      ...words("oauth2 www sts iamcredentials").map((name) => `https://${name}.googleapis.com`),
      ...[saved.token_uri, saved.token_url].flatMap((url) => stringOf(url) ?? []),
    ],
    exposures: [{ what: "Google's default credentials", read: [file, ...source], otherwise }],
  };
}

/** For a resource at `url` on Azure, with an Entra ID sign-in and no API key. */
export function azureFootprint(host: Host, get: Get, url: string): CloudFootprint {
  const env = words("AZURE_CLIENT_SECRET AZURE_CLIENT_CERTIFICATE_PASSWORD").filter((name) =>
    get(name),
  );
  const fileNames = words("AZURE_CLIENT_CERTIFICATE_PATH AZURE_FEDERATED_TOKEN_FILE");
  const files = fileNames.flatMap((name) => pathOf(host, get(name)));
  const [folder = join(host.home, ".azure")] = pathOf(host, get("AZURE_CONFIG_DIR"));
  const read = env.length + files.length > 0 ? files : [folder];
  return {
    variables: [
      ...words("AZURE_TENANT_ID AZURE_CLIENT_ID AZURE_AUTHORITY_HOST AZURE_CONFIG_DIR"),
      ...fileNames,
    ],
    providers: [url, get("AZURE_AUTHORITY_HOST") || "https://login.microsoftonline.com"],
    exposures: [{ what: "Azure credentials", read, env, otherwise: "Use the resource's API key." }],
  };
}
