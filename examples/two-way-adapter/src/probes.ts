import { type Host, jsonRpc, type ModelInfo } from "@anyagent/core/adapter";

export async function models(host: Host): Promise<ModelInfo[]> {
  const server = { args: [], rpc: jsonRpc };
  const ids = await host.query(server, ({ request }) => request<string[]>("models"));
  return ids.map((id) => ({ id }));
}
