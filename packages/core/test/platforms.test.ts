import { describe, expect, test } from "vitest";
import { mergeEnv } from "../src/process/environment.js";
import { parsePs } from "../src/process/process-table.js";
import { fileNames, installFolders, pathFolders } from "../src/process/search-path.js";
import { taskkillCommand } from "../src/process/taskkill.js";
import { bypassShim } from "../src/process/windows-shim.js";

describe("Windows", () => {
  const programs = { node: "C:\\node\\node.exe", cmd: "cmd.exe" };
  const path = "C:\\Program Files (x86)\\npm\\tool.cmd";
  const freeText = ['a" & calc & "%PATH%\n'];

  test("names get PATHEXT's endings, in its order", () => {
    expect(fileNames("tool", { Pathext: ".EXE;.JS;.CMD" }, "win32")).toEqual([
      "tool.exe",
      "tool.cmd",
    ]);
    expect(fileNames("tool.CMD", {}, "win32")).toEqual(["tool.CMD"]);
  });

  test("variables ignore case", () => {
    expect(pathFolders({ Path: '"C:\\a b";.;D:\\c' }, "win32")).toEqual(["C:\\a b", "D:\\c"]);
    expect(mergeEnv({ Path: "a", Temp: "t" }, { PATH: "b", TEMP: undefined }, "win32")).toEqual({
      Path: "b",
    });
    expect(installFolders({ AppData: "C:\\U" }, [], "win32")).toContain("C:\\U\\npm");
  });

  test.each([
    ['SET "_prog=node"\r\n"%_prog%"  "%dp0%\\node_modules\\t\\cli.js" %*\r\n'],
    [
      '@IF EXIST "%~dp0\\node.exe" (\r\n  "%~dp0\\node.exe"  "%~dp0\\node_modules\\t\\cli.js" %*\r\n)',
    ],
  ])("a shim for a script is bypassed for node", (text) => {
    expect(bypassShim({ path, text }, freeText, programs)).toEqual({
      command: programs.node,
      args: ["C:\\Program Files (x86)\\npm\\node_modules\\t\\cli.js", ...freeText],
    });
  });

  test("a shim for a program is bypassed for it", () => {
    const { command } = bypassShim({ path, text: '"%dp0%\\..\\t.exe"   %*' }, freeText, programs);
    expect(command).toBe("C:\\Program Files (x86)\\t.exe");
  });

  test("any other batch file gets plain words only", () => {
    const shim = { path, text: "powershell -File tool.ps1 %*" };
    expect(bypassShim(shim, ["-p", "C:\\a b\\"], programs)).toEqual({
      command: "cmd.exe",
      args: ["/d", "/s", "/c", `""${path}" "-p" "C:\\a b\\\\""`],
      verbatim: true,
    });
    for (const char of '"%!^&|<>\n') {
      expect(() => bypassShim(shim, [`a${char}b`], programs)).toThrow(/cmd\.exe would interpret/);
    }
  });

  test("the tree is ended by the system's own taskkill", () => {
    expect(taskkillCommand(12, "D:\\W")).toEqual([
      "D:\\W\\System32\\taskkill.exe",
      ["/pid", "12", "/T", "/F"],
    ]);
  });
});

test("macOS: ps output is read, without zombies", () => {
  const [entry, ...others] = parsePs(
    "  501     1   501 Ss   Thu Jan  1 09:05:01 2026     /bin/zsh -l MARK=1\n  502   501   501 Z    Thu Jan  1 09:05:02 2026     (sh)\n",
  );
  expect(entry).toMatchObject({
    pid: 501,
    parent: 1,
    group: 501,
    started: new Date(2026, 0, 1, 9, 5, 1).getTime(),
  });
  expect(entry.environment()).toContain("MARK=1");
  expect(others).toEqual([]);
});
