import { spawn } from "node:child_process";
import { once } from "node:events";
import { mcpServerScript } from "../assets.js";
import type { Step } from "../steps.js";

/** A server whose tool `save` writes `note-NAME` into `folder`, holding the secret it was given. */
export function notesServer(folder: string) {
  return { command: process.execPath, args: [mcpServerScript, folder] };
}

export async function startHttpNotesServer(folder: string) {
  const { command, args } = notesServer(folder);
  const server = spawn(command, [...args, "--http"], { stdio: ["pipe", "pipe", "inherit"] });
  const [url] = await once(server.stdout, "data");
  return { url: String(url).trim(), close: () => void server.kill() };
}

export async function withHttpNotesServer(folder: string, use: (url: string) => Promise<void>) {
  const { url, close } = await startHttpNotesServer(folder);
  await use(url).finally(close);
}

export const saveNote = (server: string, note: string): Step => ({
  tool: { server, name: "save", input: { note } },
});
