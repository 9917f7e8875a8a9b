import { limits } from "@anyagent/core";
import { intactText, textEncodings } from "@anyagent/core/internal";
import { invalid } from "@anyagent/core/protocol";
import { colors, note } from "./terminal.js";

const patienceMs = 3000;

/** No character takes more than three bytes, and nor does a BOM. */
const mostBytes = 3 * (limits.promptLength + 1);

function tooLong() {
  const limit = limits.promptLength.toLocaleString("en-US");
  return invalid(`The text on stdin is over the prompt's limit of ${limit} characters.`);
}

async function readStdin(onFirstBytes = () => {}): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    onFirstBytes();
    chunks.push(chunk);
    size += chunk.length;
    if (size > mostBytes) throw tooLong();
  }
  const text = intactText(Buffer.concat(chunks));
  if (text === undefined)
    throw invalid(`What came on stdin is not ${textEncodings}. Pipe in UTF-8 with no NUL bytes.`);
  if (text.length > limits.promptLength) throw tooLong();
  return text;
}

/** A script or a CI job may leave stdin open and never write to it. */
function readStdinUnlessSilent(): Promise<string> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      const advice = 'End the prompt with "-" to wait for it, or add </dev/null not to wait.';
      note(
        colors.dim(
          `Nothing came on stdin for ${patienceMs / 1000} s, so it is left out. ${advice}`,
        ),
      );
      resolve("");
      process.stdin.destroy();
    }, patienceMs);
    const stopTimer = () => clearTimeout(timer);
    readStdin(stopTimer).then(resolve, reject).finally(stopTimer);
  });
}

/** The prompt: the words given, and then what is piped in. A last `-` waits for stdin. */
export async function readPrompt(words: string[]): Promise<string> {
  const { isTTY } = process.stdin;
  if (words.length === 0 && isTTY)
    throw invalid('Give a prompt: anyagent run "Fix the failing test."');
  const waits = words.length === 0 || words.at(-1) === "-";
  const given = (waits ? words.slice(0, -1) : words).join(" ");
  const piped = waits ? await readStdin() : isTTY ? "" : await readStdinUnlessSilent();
  return [given, piped].filter(Boolean).join("\n\n");
}
