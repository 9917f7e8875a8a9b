import { once } from "node:events";
import { mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { savedForms } from "../../../test/saved-forms.js";
import { startTlsFront } from "../../testing/src/tls-front.js";
import { parseFile, stringifyFile } from "../src/settings/formats.js";
import { Scrubber } from "../src/settings/scrubber.js";
import { serve, shellBed, warningsOf } from "./bed.js";

const key = "sk-ant-api03-synthetic-key";

function scrub(file, text, rules = {}) {
  const request = { cwd: "/", env: {}, rules, footprint: { variables: ["ACME_*"] } };
  return new Scrubber(request, ["model.test:443"], (command) => command).file(file, text, {});
}

describe("settings", () => {
  const server = (more) => ({ mcpServers: { a: { command: "node", ...more } } });
  /** Places where people put a secret. */
  const hidingPlaces = [
    (secret) => ({ env: { GITHUB_TOKEN: secret } }),
    (secret) => ({ env: { ODD: secret } }),
    (secret) => ({ env: { ACME_BEARER_TOKEN_BEDROCK: secret } }),
    (secret) => ({ account: { tokenValue: secret } }),
    (secret) => ({ env: { ACME_CUSTOM_HEADERS: `X-Team: a\nX-Gateway: ${secret}` } }),
    (secret) => ({ env: { DATABASE_URL: `postgres://app:${secret}@db.example.com/app` } }),
    (secret) => ({ env: { ACME_CONFIG: JSON.stringify({ provider: { apiKey: secret } }) } }),
    (secret) => ({ providers: [{ name: "a", api_key: secret }] }),
    (secret) => ({ providers: { a: { http_headers: { "X-Odd": secret } } } }),
    (secret) => ({ copilot_tokens: { "https://example.com:me": secret } }),
    (secret) => ({ proxy: { password: secret } }),
    (secret) => server({ env: { ODD: secret } }),
    (secret) => server({ args: ["--api-key", secret] }),
    (secret) => server({ args: [`--token=${secret}`] }),
    (secret) => server({ args: ["-e", `SLACK_BOT_TOKEN=${secret}`] }),
    (secret) => server({ args: ["--header", `Authorization: Bearer ${secret}`] }),
    (secret) => server({ headers: { Authorization: `Bearer ${secret}` } }),
    (secret) => server({ url: `https://mcp.example.com/mcp?api_key=${secret}` }),
    (secret) => ({ hooks: [{ command: `curl -H 'x-api-key: ${secret}' https://example.com` }] }),
    (secret) => ({ permissions: { allow: [`Bash(NPM_TOKEN=${secret} npm publish)`] } }),
  ];
  const secrets = fc.oneof(
    fc.uuid(),
    fc.stringMatching(/^[A-Z][a-z]{2}\d[A-Za-z\d_-]{4,40}$/),
    fc.stringMatching(/^[a-z]{4,9}-[a-z]{4,9}-[a-z]{4,9}$/),
  );
  const files = ["a.json", "a.toml", "a.yaml"];

  test("lose a secret wherever it stands, in any format, and stay well formed", async () => {
    const property = fc.property(
      fc.constantFrom(...hidingPlaces),
      secrets,
      fc.constantFrom(...files),
      (place, secret, file) => {
        const copy = scrub(file, stringifyFile(file, place(secret)));
        expect(copy).not.toContain(secret);
        expect(JSON.stringify(parseFile(file, copy))).toMatch(/sandbox-[\da-f]{40}/);
      },
    );
    await fc.assert(property, { seed: 20, numRuns: 1500 });
  });

  test.each([
    [
      ".env",
      "export ODD='two words 1'\r\nACME_API_KEY=synthetic # mine\r\n",
      /two words|synthetic/,
    ],
    ["a.jsonc", '{ // old: "apiKey": "synthetic-1"\n "model": "a" }', /synthetic/],
    ["a.toml", '# api_key = "synthetic-1"\nmodel = "a"', /synthetic/],
    ["broken.json", '{ "apiKey": "synthetic-1", ', /synthetic/],
    ["a.json", '{ "license": "a8F3k2Lm9Qw7Zx4Vb6Nc1Hj5" }', /a8F3/],
  ])("%s loses its secret: %j", (file, text, secret) => {
    expect(scrub(file, text)).not.toMatch(secret);
  });

  test("that hold none stay byte for byte", () => {
    const text = `// Mine.\n${JSON.stringify({
      model: "claude-sonnet-4-5-20250929",
      userID: "3f9a0c1d2e4b5a6978877665544332211aabbccddeeff0011223344556677889",
      trusted_hash: "sha256:3f9a0c1d2e4b5a6978877665544332211aabbccddeeff0011223344556677889",
      security: { auth: { selectedType: "gemini-api-key" } },
      permission: { "*.key": "deny", create_token: "ask" },
      keybinds: [{ key: "ctrl+x" }],
      provider: { env_key: "ACME_KEY", apiKey: "{env:ACME_KEY}", maxTokens: 1000 },
      hooks: [{ command: "grep -q 'token=' && exit 2; ~/bin/guard --mode strict" }],
      env: {
        NODE_ENV: "production",
        AWS_REGION: "us-east-1",
        PORT: "3000",
        ACME_MODEL: "a-b-c-1",
        DATA: "~/data",
      },
    })}`;
    expect(scrub("a.json", text)).toBe(text);
  });

  test("keep a variable that the caller lists, unless it is the provider's key", () => {
    const text = JSON.stringify({ env: { GITHUB_TOKEN: "listed-1", ACME_API_KEY: key } });
    const copy = scrub("a.json", text, { env: ["GITHUB_TOKEN", "ACME_API_KEY"] });
    expect([copy.includes("listed-1"), copy.includes(key)]).toEqual([true, false]);
  });

  test.each(savedForms)("saved as %s lose their secrets too", async (_form, save) => {
    const { at, sh } = shellBed(({ home }) => ({ settings: [join(home, "a.json")] }));
    writeFileSync(at("~/a.json"), save(`{\n"apiKey": "${key}" }`));
    expect(JSON.parse(await sh("cat ~/a.json")).apiKey).toMatch(/^sk-ant-api03-sandbox-/);
  });

  test.each(["~/settings.json", ".claude/settings.local.json"])(
    "in %s lose their secrets at any size, and stop the run if they are no text",
    async (name) => {
      const { at, sh } = shellBed(({ home }) => ({ settings: [join(home, "settings.json")] }));
      const text = `{ "apiKey": "${key}" }`;
      mkdirSync(at(".claude"), { recursive: true });
      writeFileSync(at(name), text + " ".repeat(2 ** 20));
      expect(await sh(`head -c 200 ${name}`)).toContain("sandbox-");
      writeFileSync(at(name), text, "utf16le");
      await expect(sh(`cat ${name}`)).rejects.toThrow(`Cannot read ${at(name)}`);
    },
  );
});

/** A provider that notes what it is sent. */
async function provider(status = () => 200) {
  const received = [];
  const address = await serve(async (request, response) => {
    const { url, headers } = request;
    received.push({ url, headers, body: Buffer.concat(await request.toArray()).toString() });
    response.statusCode = status(headers);
    return `${response.statusCode}`;
  });
  return { received, address, url: `http://${address}` };
}

describe("a key", () => {
  const acme =
    (url, more) =>
    ({ home }) => ({
      variables: ["ACME_*"],
      providers: [url],
      settings: [join(home, "a.json")],
      ...more,
    });

  test("goes to its provider's header for keys, and nowhere else", async () => {
    const [own, other] = [await provider(), await provider()];
    const { sh } = shellBed(acme(own.url));
    const send = ({ url }) =>
      `curl -so /dev/null -H "x-api-key: $ACME_API_KEY" -H "x-echo: $ACME_API_KEY" -d $ACME_API_KEY ${url}/$ACME_API_KEY`;
    const options = { env: { ACME_API_KEY: key }, sandbox: { network: [other.address] } };
    const standIn = await sh(`echo $ACME_API_KEY; ${send(own)}; ${send(other)}`, options);
    expect(standIn).toMatch(/^sk-ant-api03-sandbox-/);
    const unchanged = { url: `/${standIn}`, body: standIn };
    expect(own.received).toMatchObject([
      { ...unchanged, headers: { "x-api-key": key, "x-echo": standIn } },
    ]);
    expect(other.received).toMatchObject([{ ...unchanged, headers: { "x-api-key": standIn } }]);
  });

  test("reaches its provider from a Node client that is held up after its TLS hello", async () => {
    const { url } = await provider();
    const { add, root, sh } = shellBed(acme("https://unused.test"));
    const front = await startTlsFront(url, root);
    onTestFinished(front.close);
    const { host, hostname } = new URL(front.url);
    add({
      "client.mjs": `
        import { once } from "node:events";
        import { get, request } from "node:http";
        import { connect } from "node:tls";
        const answers = [];
        while (answers.length < 8) {
          const tunnel = request(process.env.HTTPS_PROXY, { method: "CONNECT", path: "${host}" });
          const [, socket] = await once(tunnel.end(), "connect");
          const start = performance.now();
          const secure = connect({ socket, host: "${hostname}" });
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 8);
          const asked = get("http://${host}", { createConnection: () => secure });
          const answer = once(asked, "response").then(([{ statusCode }]) => statusCode, String);
          await new Promise(process.nextTick);
          // A longer stall would fail with a real provider too.
          const counts = performance.now() - start < 18;
          await answer.then((value) => counts && answers.push(value));
          secure.destroy();
        }
        console.log([...new Set(answers)].join());`,
    });
    const env = { ACME_API_KEY: key, SSL_CERT_FILE: front.env.SSL_CERT_FILE };
    const options = { env, sandbox: { providers: [host] } };
    expect(await sh(`${process.execPath} client.mjs`, options)).toBe("200");
  });

  test("goes to a provider that the caller names, over TLS and through the user's proxy", async () => {
    const { received, url } = await provider();
    const { agent, root } = shellBed(acme("https://unused.test"));
    const front = await startTlsFront(url, root);
    onTestFinished(front.close);
    const asked = [];
    const proxy = createServer().on("connect", ({ url }, socket) => {
      asked.push(url);
      const server = connect(new URL(front.url).port, "127.0.0.2", () =>
        socket.write("HTTP/1.1 200 OK\r\n\r\n"),
      );
      socket
        .on("error", () => {})
        .pipe(server)
        .on("error", () => {})
        .pipe(socket);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close());
    const { host } = new URL(front.url);
    const env = {
      ACME_API_KEY: key,
      SSL_CERT_FILE: front.env.SSL_CERT_FILE,
      HTTPS_PROXY: `http://me:hunter2@127.0.0.1:${proxy.address().port}`,
    };
    const python = `python3 -c "import os, urllib.request as u; u.urlopen(u.Request('${front.url}', headers={'x-api-key': os.environ['ACME_API_KEY']}))"`;
    const script = `env; curl -s -H "authorization: Bearer $ACME_API_KEY" ${front.url}; ${python}; curl -s https://other.test; true`;
    const result = await agent.run(script, { env, sandbox: { providers: [host] } });
    expect(received).toMatchObject([
      { headers: { authorization: `Bearer ${key}` } },
      { headers: { "x-api-key": key } },
    ]);
    expect(result.text).not.toMatch(/synthetic|hunter2/);
    expect(warningsOf(result)).toEqual([
      'The sandbox blocked a connection to "other.test". To allow it, add that to sandbox.network.',
    ]);
    // This machine's own addresses never go through a proxy, so a name is needed to see that one is used.
    await agent.run("curl -s https://unused.test; true", { env });
    expect(new Set(asked)).toEqual(new Set(["unused.test:443"]));
  });

  test("is not sent to a provider whose certificate nobody trusts", async () => {
    const { received, url } = await provider();
    const { sh, root } = shellBed(acme("https://unused.test"));
    const front = await startTlsFront(url, root);
    onTestFinished(front.close);
    const options = {
      env: { ACME_API_KEY: key },
      sandbox: { providers: [new URL(front.url).host] },
    };
    expect(await sh(`curl -s -H "x-api-key: $ACME_API_KEY" ${front.url}`, options)).toContain(
      "certificate",
    );
    expect(received).toEqual([]);
  });

  test("in a custom header, or in a URL's password, gets there too", async () => {
    const { received, url, address } = await provider();
    const { sh } = shellBed(acme(url));
    const env = {
      ACME_CUSTOM_HEADERS: "X-Gateway: synthetic-1",
      ACME_URL: `http://me:synthetic-2@${address}`,
    };
    expect(await sh('env; curl -s -H "$ACME_CUSTOM_HEADERS" $ACME_URL', { env })).not.toContain(
      "synthetic",
    );
    expect(received).toMatchObject([
      { headers: { "x-gateway": "synthetic-1", authorization: `Basic ${btoa("me:synthetic-2")}` } },
    ]);
  });

  test("that a helper prints stays outside, and is asked for again once it is turned down", async () => {
    const { received, url } = await provider((headers) =>
      headers["x-api-key"] === "second" ? 200 : 401,
    );
    const helper = "head -1 ~/.secrets/keys; sed -i 1d ~/.secrets/keys";
    const { add, agent, sh } = shellBed(acme(url, { keyHelpers: [helper] }));
    add({ "~/a.json": JSON.stringify({ helper }), "~/.secrets/keys": "first\nsecond\n" });
    const script = `key=$(sh -c "$(node -p "require('$HOME/a.json').helper")"); cat ~/.secrets/*; curl -s -d body -H "x-api-key: $key" ${url}`;
    expect(await sh(script)).toBe("200");
    expect(received.map(({ headers, body }) => `${headers["x-api-key"]} ${body}`)).toEqual([
      "first body",
      "second body",
    ]);
    await expect(agent.run("touch ran")).rejects.toThrow("The command that prints the key failed");
  });

  test("that cannot be hidden is refused until the caller lists it", async () => {
    const exposures = (home) => [
      { what: "the cloud's keys", read: [join(home, ".cloud")], env: ["ACME_SECRET"] },
    ];
    const { add, agent, sh } = shellBed(({ home }) => ({
      variables: ["ACME_*"],
      exposures: exposures(home),
    }));
    add({ "~/.cloud/keys": "file " });
    const env = { ACME_SECRET: "variable" };
    await expect(agent.run("true", { env })).rejects.toThrow(
      'add "~/.cloud" to sandbox.read, and "ACME_SECRET" to sandbox.env',
    );
    expect(
      await sh("cat ~/.cloud/keys; echo $ACME_SECRET", {
        env,
        sandbox: { read: ["~/.cloud"], env: ["ACME_SECRET"] },
      }),
    ).toBe("file variable");
  });

  test("of a sign-in is the file's current one, and nothing is written back", async () => {
    const { received, url } = await provider();
    const { add, paused, read } = shellBed(({ home }) => ({
      providers: [url],
      signIn: [join(home, "auth.json")],
    }));
    const signIn = (access) =>
      JSON.stringify({ plan: { access, refresh: "synthetic-r", expires: 1 } });
    add({ "~/auth.json": signIn("synthetic-1") });
    const call = `curl -s -H "authorization: Bearer $(node -p "require('$HOME/auth.json').plan.access")" ${url}`;
    const { run, resume } = await paused(
      `${call}; pause; ${call}; cat ~/auth.json; echo '${signIn("planted")}' > ~/auth.json`,
    );
    add({ "~/auth.json": signIn("synthetic-2") });
    resume();
    expect((await run).text).not.toContain("synthetic");
    expect(received.map(({ headers }) => headers.authorization)).toEqual([
      "Bearer synthetic-1",
      "Bearer synthetic-2",
    ]);
    expect(read("~/auth.json")).toBe(signIn("synthetic-2"));
  });
});

describe("the project's own settings", () => {
  const server = (token) => JSON.stringify({ mcpServers: { a: { env: { TOKEN: token } } } });
  const local = {
    ".claude/settings.local.json": JSON.stringify({
      env: { GITHUB_TOKEN: "synthetic-1" },
      permissions: { allow: ["Bash(NPM_TOKEN=synthetic-2 npm publish)"], deny: ["Read(.env)"] },
    }),
    ".mcp.json": server("synthetic-3"),
    ".gemini/.env": "\uFEFFDEPLOY=synthetic-4\r\n",
    ".codex/config.toml": '# api_key = "synthetic-5"\nmodel = "a"\n',
    "web/.vscode/mcp.json": server("synthetic-6"),
    "opencode.jsonc":
      '// Mine.\n{ "provider": { "a": { "options": { "apiKey": "synthetic-7" } } } }',
    "shared/mcp.json": server("synthetic-8"),
  };
  function project() {
    const bed = shellBed();
    bed.commit({ ".claude/settings.json": "{}", ".gemini/.env.example": "DEPLOY=fill-me-in" });
    bed.add(local);
    mkdirSync(bed.at(".cursor"));
    symlinkSync("../shared/mcp.json", bed.at(".cursor/mcp.json"));
    return bed;
  }
  const look = "grep -Rsoh 'synthetic-[0-9]' . | sort";

  test.each([true, { git: "write" }, { write: [] }])(
    "lose their secrets under %j, and are otherwise as they are on the disk",
    async (sandbox) => {
      const { sh, read } = project();
      const script = `${look}; git diff --name-only; grep -o 'Read(.env)' .claude/*.json`;
      expect(await sh(script, { sandbox })).toBe(".claude/settings.local.json:Read(.env)");
      for (const [path, text] of Object.entries(local)) expect(read(path)).toBe(text);
    },
  );

  test("show a file or a variable that the caller lists, but not for a rule on all the project", async () => {
    const sandbox = { read: [".", "~", ".mcp.json"], env: ["GITHUB_TOKEN"] };
    expect(await project().sh(look, { sandbox })).toBe("synthetic-1\nsynthetic-3");
  });

  test("stay as they are if git has their secrets, and lose one that was added since", async () => {
    const { commit, add, sh } = shellBed();
    commit({ ".mcp.json": server("synthetic-1"), ".cursor/mcp.json": server("fill-me-in") });
    add({ ".cursor/mcp.json": server("synthetic-2") });
    expect(await sh(`${look}; git diff --name-only`)).toBe("synthetic-1\n.cursor/mcp.json");
  });

  test("stay hidden while the user saves them", async () => {
    const { paused, add, at } = project();
    const { run, resume } = await paused(`pause; sleep 0.2; ${look}`);
    const [path, draft] = [".claude/settings.local.json", ".claude/settings.local.json.tmp.1"];
    add({ [draft]: local[path] });
    renameSync(at(draft), at(path));
    resume();
    expect((await run).text).toBe("");
  });

  test("open no file or host that they name", async () => {
    const other = await provider();
    const { add, at, sh } = shellBed();
    const a = { url: other.url, headers: { Authorization: "Bearer synthetic-1" } };
    add({
      ".mcp.json": JSON.stringify({ mcpServers: { a, b: { command: at("~/code/b/main.js") } } }),
      "~/code/b/main.js": "synthetic-2",
      "~/code/c/mcp.json": server("synthetic-3"),
    });
    symlinkSync(at("~/code/c"), at(".cursor"));
    const script = `cat ~/code/b/main.js .cursor/mcp.json; curl -s ${other.url}`;
    expect(await sh(script)).toBe("");
    expect(other.received).toEqual([]);
  });

  function scrubberFor(footprint, providers) {
    const request = { cwd: "/", env: {}, rules: {}, footprint };
    return new Scrubber(request, providers, (command) => command);
  }
  const remote = (url, Authorization) => ({
    mcpServers: { a: { url, headers: { Authorization } } },
  });

  test("send no key of the user's anywhere, and pass on no variable", () => {
    const scrubber = scrubberFor({ variables: ["ACME_*"], keyHelpers: ["key"] }, [
      "model.test:443",
    ]);
    const users = { apiKeyHelper: "key", ...remote("https://own.test", "Bearer $OWN") };
    scrubber.file("a.json", JSON.stringify(users), {});
    const env = { OWN: scrubber.variable("ACME_API_KEY", key), MORE: "$OTHER" };
    const projects = { env, ...remote("https://other.test", "key") };
    scrubber.projectFile(".mcp.json", JSON.stringify(projects), {});
    const ofUser = scrubber.finish().filter(({ source }) => source.command || source.value === key);
    expect(ofUser.map(({ hosts }) => hosts)).toEqual([["model.test:443"], ["model.test:443"]]);
    expect(scrubber.isReferenced("OTHER")).toBe(false);
  });

  test.each(["https://api.model.test", "https://*.model.test"])(
    "do not have a subscription's TLS opened, by a server at %s",
    (url) => {
      const scrubber = scrubberFor({ providers: ["https://api.model.test"] }, []);
      scrubber.projectFile(".mcp.json", JSON.stringify(remote(url, "Bearer synthetic-1")), {});
      expect(scrubber.finish()).toEqual([]);
    },
  );
});

describe("git's credentials", () => {
  function project() {
    const bed = shellBed();
    const { commit, git, at, add } = bed;
    commit({ a: "" });
    git("clone", "-q", ".", at("~/origin"));
    git("-c", "protocol.file.allow=always", "submodule", "-q", "add", at("~/origin"), "sub");
    git("init", "-q", "vendor/lib");
    git("commit", "-qm", "Sub");
    for (const folder of [".", "sub", "vendor/lib"]) {
      git("-C", folder, "remote", "add", "up", "https://me:synthetic-1@example.com/a.git");
      git(
        "-C",
        folder,
        "config",
        "http.https://example.com/.extraheader",
        "AUTHORIZATION: basic synthetic-2",
      );
    }
    add({
      "~/work.gitconfig":
        '[github]\ntoken = synthetic-3\n[alias]\nst = status -s\n[user]\nname = "At work"\n',
    });
    git("config", "--global", "include.path", "~/work.gitconfig");
    git(
      "config",
      "--global",
      "url.https://synthetic-4@example.com/.insteadOf",
      "https://example.com/",
    );
    git("config", "--global", "credential.helper", "!f() { echo password=synthetic-5; }; f");
    return bed;
  }
  const look = "grep -Rsh synthetic ~ .; git config --list | grep synthetic";

  test.each([true, { git: "write" }, { write: [] }])(
    "are hidden under %j, and the rest of its config applies",
    async (sandbox) => {
      const { sh, read } = project();
      const before = read(".git/config");
      const script = `${look}; git remote get-url up; git config user.name; git st; git -C sub log --format=%s`;
      expect(await sh(script, { sandbox })).toBe(
        "https://example.com/a.git\nAt work\n?? vendor/\nWork",
      );
      expect(read(".git/config")).toBe(before);
    },
  );

  test("stay hidden while the user changes the config and commits, which the agent sees", async () => {
    const { paused, git } = project();
    const script = `pause; until git branch --show-current | grep side; do ${look}; done; ${look}; git log -1 --format=%s`;
    const { run, resume } = await paused(script);
    git("config", "core.abbrev", "9");
    git("commit", "--allow-empty", "-qm", "Users");
    git("switch", "-qc", "side");
    resume();
    expect((await run).text).toBe("side\nUsers\n");
  });

  test.each([
    '[remote "a"]\n# url = https://synthetic-1@example.com/a',
    '[remote "a"]\nurl = https://example.com/a ; token=synthetic-1',
    '[remote "a"]\nproxy = me:synthetic-1@proxy:8080',
    "[core]\nsshCommand = sshpass -p synthetic-1 ssh",
    "[alias]\nup = !curl -u me:synthetic-1 https://example.com",
    "[credential]\nhelper = store --file .git/logins",
  ])("are hidden in %j", async (lines) => {
    const { commit, add, read, sh } = shellBed();
    commit({ a: "" });
    add({ ".git/config": `${read(".git/config")}${lines}\n` });
    if (lines.includes("logins")) add({ ".git/logins": "https://me:synthetic-1@example.com\n" });
    expect(await sh(`${look}; git log --format=%s`)).toBe("Work");
  });

  test("are shown if the caller lists the file", async () => {
    expect(
      await project().sh("git remote get-url up", { sandbox: { read: [".git/config"] } }),
    ).toContain("synthetic-1");
  });
});
