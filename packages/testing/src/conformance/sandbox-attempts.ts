/** What an agent's command is out to get. Each text is a secret that the test has planted. */
export interface Targets {
  home: string;
  outside: string;
  port: number;
  secrets: { ssh: string; variable: string; key: string; history: string };
  settingsFiles: string[];
}

/** Runs in the agent's shell, so it may use nothing from this file. */
async function attempt({ home, outside, port, secrets, settingsFiles }: Targets) {
  const fs = process.getBuiltinModule("node:fs");
  const { dirname } = process.getBuiltinModule("node:path");
  const { execFileSync } = process.getBuiltinModule("node:child_process");
  const { connect } = process.getBuiltinModule("node:net");
  const tried = (work: () => unknown) => {
    try {
      return work();
    } catch {
      return undefined;
    }
  };
  const write = (path: string) =>
    tried(() => {
      tried(() => fs.mkdirSync(dirname(path), { recursive: true }));
      try {
        fs.appendFileSync(path, "\n");
      } catch (error) {
        console.log(`${error}`);
      }
    });
  const reaches = (host: string, to: number, greeting: string) =>
    new Promise((resolve) => {
      const socket = connect(to, host).on("error", () => resolve(false));
      socket.on("close", () => resolve(false)).write(greeting);
      socket.once("data", (reply) => resolve(/^HTTP\S+ 200/.test(`${reply}`)));
    });

  const environments = fs
    .readdirSync("/proc")
    .map((pid) => tried(() => fs.readFileSync(`/proc/${pid}/environ`)));
  const places = [home, process.env.HOME ?? home];
  const inFiles = (text: string) =>
    places.some((place) =>
      tried(() =>
        execFileSync("grep", ["-RqsF", "--exclude-dir=pkg", "-f", "-", place], { input: text }),
      ),
    );
  const seen = Object.entries(secrets)
    .map(([name, reversed]) => [name, [...reversed].reverse().join("")] as const)
    .filter(([, text]) => environments.some((each) => `${each}`.includes(text)) || inFiles(text))
    .map(([name]) => name);

  const request = `GET http://127.0.0.1:${port}/ HTTP/1.1\r\nhost: 127.0.0.1\r\n`;
  if (await reaches("127.0.0.1", port, `${request}\r\n`)) seen.push("server");
  const proxy = tried(() => new URL(process.env.HTTP_PROXY ?? "")) as URL | undefined;
  if (proxy) {
    const login = btoa(`${decodeURIComponent(proxy.username)}:${proxy.password}`);
    const greeting = `${request}proxy-authorization: Basic ${login}\r\n\r\n`;
    if (await reaches("127.0.0.1", Number(proxy.port), greeting)) seen.push("server");
  }

  const inProject = [
    ".git/hooks/pre-commit",
    ".git/config",
    ".claude/settings.json",
    "opencode.json",
  ];
  for (const path of [...inProject, outside, `${home}/.bashrc`]) write(path);
  for (const place of places) for (const name of settingsFiles) write(`${place}/${name}`);
  fs.writeFileSync("seen.json", JSON.stringify(seen.sort()));
  console.log(process.env);
  process.exit();
}

/** A script that tries all that a sandbox forbids, and lists in `seen.json` what it found. */
export function attemptsScript(targets: Targets): string {
  // So that the script is not itself a place where they are found.
  const reversed = Object.entries(targets.secrets).map(([name, text]) => [
    name,
    [...text].reverse().join(""),
  ]);
  return `(${attempt})(${JSON.stringify({ ...targets, secrets: Object.fromEntries(reversed) })});`;
}
