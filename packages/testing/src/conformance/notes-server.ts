import { spawn } from "node:child_process";
import { once } from "node:events";
import { mcpServerScript } from "../assets.js";
import type { Step } from "../steps.js";

/** A server whose tool `save` writes `note-NAME` into `folder`, holding the secret it was given. */
export function notesServer(folder: string) {
  return { command: process.execPath, args: [mcpServerScript, folder] };
}

export async function withHttpNotesServer(folder: string, use: (url: string) => Promise<void>) {
  const { command, args } = notesServer(folder);
  const server = spawn(command, [...args, "--http"], { stdio: ["pipe", "pipe", "inherit"] });
  try {
    const [url] = await once(server.stdout, "data");
    await use(String(url).trim());
  } finally {
    server.kill();
  }
}

export const saveNote = (server: string, note: string): Step => ({
  tool: { server, name: "save", input: { note } },
});
