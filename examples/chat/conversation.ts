import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import type { CodingAgent, PermissionDecision, Run, Session, ToolCall } from "anyagent";

interface Saved {
  sessionId?: string;
  messages: { role: "user" | "agent"; text: string }[];
}

/** One agent's conversation. The agent keeps the history; the file has its id, and what to show. */
export class Conversation {
  readonly saved: Saved;
  readonly #agent: CodingAgent;
  readonly #file: string;
  readonly #questions = new Map<
    string,
    { call: ToolCall; answer(decision: PermissionDecision): void }
  >();
  #session?: Session;
  #run?: Run;
  /** Called when a question opens or closes. */
  onQuestions = () => {};

  constructor(agent: CodingAgent, file: string) {
    this.#agent = agent;
    this.#file = file;
    this.saved = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { messages: [] };
  }

  get isBusy(): boolean {
    return this.#run !== undefined;
  }

  get questions() {
    return [...this.#questions].map(([id, { call }]) => ({ id, ...call }));
  }

  say(text: string): Run {
    this.#session ??= this.#agent.session({
      resume: this.saved.sessionId,
      onPermission: (call) => this.#ask(call),
    });
    const run = this.#session.run(text, { keepEvents: false });
    this.#run = run;
    run.then(
      (result) => this.#record(text, result.text),
      (error) =>
        error.reason === "session-not-found"
          ? this.#startOver()
          : this.#record(text, error.partial?.text),
    );
    return run;
  }

  answer(id: string, allow: boolean): void {
    this.#questions.get(id)?.answer(allow ? "allow" : "deny");
    this.#questions.delete(id);
    this.onQuestions();
  }

  stop(): void {
    this.#run?.abort();
  }

  #ask(call: ToolCall): Promise<PermissionDecision> {
    return new Promise((answer) => {
      this.#questions.set(randomUUID(), { call, answer });
      this.onQuestions();
    });
  }

  #startOver(): void {
    void this.#session?.close();
    this.#session = undefined;
    this.saved.messages = [];
    this.#finishTurn();
  }

  #record(prompt: string, reply: string | undefined): void {
    this.saved.messages.push({ role: "user", text: prompt });
    if (reply) this.saved.messages.push({ role: "agent", text: reply });
    this.#finishTurn();
  }

  #finishTurn(): void {
    this.#run = undefined;
    this.#questions.clear();
    this.onQuestions();
    this.saved.sessionId = this.#session?.id;
    writeFileSync(`${this.#file}.new`, JSON.stringify(this.saved), { mode: 0o600 });
    renameSync(`${this.#file}.new`, this.#file);
  }
}
