import { resolve, sep } from "node:path";
import type { Adapter } from "../../adapter/adapter.js";
import type { Attachment } from "../../adapter/transport.js";
import { limits } from "../../protocol/limits.js";
import type { AttachedBytes } from "../../protocol/option-values.js";
import { invalid, overLimit, unsupported } from "../../protocol/refusals.js";
import { readFileSync, statSync } from "../../system/node-modules.js";
import { intactText, textEncodings } from "../../system/text.js";
import type { CliContext } from "../process/cli-context.js";

// By content, since a model API rejects an image whose declared type is wrong.
const signatures: [start: RegExp, mediaType: string][] = [
  [/^\x89PNG\r\n/, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^GIF8[79]a/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
  [/^%PDF-/, "application/pdf"],
];

/** The file's bytes, unless they are more than `room`. */
function readAttachment(path: string, room: number): Buffer | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a file");
    return stats.size <= room ? readFileSync(path) : undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const why = code === "ENOENT" ? "it does not exist" : message;
    throw invalid(`The attachment ${path} cannot be read: ${why}.`);
  }
}

/** A prompt's files: text for the prompt itself, and images and PDFs for the adapter to deliver. */
export interface Attached {
  texts: string[];
  attachments: Attachment[];
}

export function attach(
  files: (string | AttachedBytes)[],
  { cwd, confinement }: CliContext,
  adapter: Adapter,
): Attached {
  const kinds =
    adapter.capabilities.attachments === "native" ? (adapter.attachmentKinds ?? ["image"]) : [];
  const attached: Attached = { texts: [], attachments: [] };
  let room = limits.attachmentBytes;
  for (const file of files) {
    const path = typeof file === "string" ? resolve(cwd, file) : file.name;
    // The caller chose a path outside the project, but the project chose where its links lead.
    if (path.startsWith(cwd + sep) && confinement?.canRead(path) === false) {
      throw invalid(`The attachment ${path} links to a file that the sandbox hides.`);
    }
    const bytes =
      typeof file === "string"
        ? readAttachment(path, room)
        : Buffer.from(new Uint8Array(file.data));
    if (!bytes || bytes.length > room) {
      throw overLimit(`With ${path}, the size of the attachments`, limits.attachmentBytes, "bytes");
    }
    room -= bytes.length;
    const start = bytes.toString("latin1", 0, 16);
    const mediaType = signatures.find(([signature]) => signature.test(start))?.[1];
    if (mediaType) {
      const kind: Attachment["kind"] = mediaType === "application/pdf" ? "pdf" : "image";
      if (!kinds.includes(kind)) {
        const accepted = ["text", ...kinds].join(", ");
        throw unsupported(
          `${adapter.meta.id} does not accept the ${kind} attachment ${path} (accepts: ${accepted})`,
        );
      }
      attached.attachments.push({ kind, path, mediaType, base64: bytes.toString("base64") });
    } else {
      const content = intactText(bytes);
      if (content === undefined) {
        throw invalid(
          `The attachment ${path} is not ${textEncodings}, nor a PDF, PNG, JPEG, GIF or WebP.`,
        );
      }
      attached.texts.push(`<attachment path=${JSON.stringify(path)}>\n${content}\n</attachment>`);
    }
  }
  return attached;
}
