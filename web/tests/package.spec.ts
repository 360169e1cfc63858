import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { railspec, root } from "../tools/site";
import { packageOf, rulesOf } from "./table";

test("a whole game in Node goes through the same states as the native engine", async () => {
  const { Game } = await rulesOf("1870");
  const setup = { players: ["Ann", "Bob", "Cy", "Dee"], seed: 3 };
  const game = Game.start(setup);
  const calls: object[] = [{ call: "start", setup }];
  const answers: unknown[] = [game.status()];
  for (let action = game.suggest(); action; action = game.suggest()) {
    calls.push({ call: "apply", action }, { call: "state" });
    answers.push(game.apply({ action }), game.state());
  }
  calls.push({ call: "result" }, { call: "save" }, { call: "load", save: game.save() }, { call: "screen" });
  answers.push(game.result(), game.save(), game.status(), game.screen());
  expect(game.result()).toHaveLength(4);
  expect(game.log().filter(({ event }) => event.type === "ran").length).toBeGreaterThan(50);

  const input = calls.map((call) => JSON.stringify(call)).join("\n");
  const output = execFileSync(...railspec("play", "1870", "--json"), { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  const lines = output.trim().split("\n");
  expect(lines).toHaveLength(answers.length);
  expect(lines.findIndex((line, place) => line !== JSON.stringify({ ok: answers[place] }))).toBe(-1);
});

test("a refusal is thrown with its code, and the game goes on", async () => {
  const { Game, RefusalError } = await rulesOf("1870");
  const game = Game.start({ players: ["Ann", "Bob"] });
  const pass = (player: number) => game.apply({ action: { by: { player }, play: { type: "pass" } } });
  expect(() => pass(1)).toThrow(RefusalError);
  expect(() => pass(1)).toThrow(expect.objectContaining({ code: "not_your_turn" }));
  expect(pass(0)[0]?.text).toBe("Ann passes");
});

test("a call that JSON would garble is an error", async () => {
  const { Game } = await rulesOf("1870");
  const game = Game.start({ players: ["Ann", "Bob", "Cy"] });
  const action = { by: { player: 0 }, play: { type: "pass" } };
  const loose = game as unknown as Record<string, (...details: unknown[]) => unknown>;
  const calls: [string, ...unknown[]][] = [
    ...[Number.NaN, Infinity, undefined, () => 1, new Date(Number.NaN), 1n, "0"].map((player): [string, unknown] => [
      "apply",
      { action, player },
    ]),
    ["apply", { action }, 2],
    ["choices", 2],
    ["choices", [2]],
    ["undo", 3],
    ["seat", Number.NaN],
    ["seat", 3],
  ];
  for (const [method, ...details] of calls) {
    expect(() => loose[method]?.(...details), method).toThrow(expect.objectContaining({ code: "bad_call" }));
  }
  expect(game.screen().decisions).toBe(0);
});

test("a seat makes only its own player's moves", async () => {
  const game = (await rulesOf("1870")).Game.start({ players: ["Ann", "Bob"] });
  const pass = JSON.stringify({ call: "apply", action: { by: { player: 0 }, play: { type: "pass" } } });
  expect(JSON.parse(game.seat(1).reply(pass)).error.code).toBe("not_your_turn");
  expect(JSON.parse(game.seat(0).reply(pass)).ok[0].text).toBe("Ann passes");
  expect(JSON.parse(game.seat(0).reply('{"call":"undo"}')).error.code).toBe("host_only");
});

test("a title's own move has named fields", async () => {
  const { moveOf, ownMove } = await rulesOf("1870");
  const own = { action: "redeem", choices: { company: "ATSF", seller: { player: 1 } } } as const;
  const play = moveOf(own);
  expect(play).toEqual({ type: "use", action: "redeem", choices: [{ company: "ATSF" }, { holder: { player: 1 } }] });
  expect(ownMove(play)).toEqual(own);
  expect(ownMove({ type: "pass" })).toBeUndefined();
  const incomplete = { action: "redeem", choices: { company: "ATSF" } } as unknown as typeof own;
  expect(() => moveOf(incomplete)).toThrow(expect.objectContaining({ code: "bad_call" }));
});

test("the package is small, and its types have no gaps", () => {
  const read = (file: string) => readFileSync(join(packageOf("1870"), file));
  const size = gzipSync(Buffer.concat(["wasm/engine_bg.wasm", "wasm/engine.js", "game.js"].map(read))).length;
  console.log(`The package of 1870 is ${Math.round(size / 1000)} KB gzipped.`);
  expect(size).toBeLessThan(700_000);
  expect(String(read("index.d.ts")).replace(/\/\*\*.*\*\//g, "")).not.toMatch(/\b(any|unknown)\b[^"]/);
});

test("the guide's example type-checks and runs against the installed package", () => {
  const project = test.info().outputPath();
  mkdirSync(join(project, "node_modules"));
  symlinkSync(packageOf("1870"), join(project, "node_modules", "rules-1870"));
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(join(root, "docs", "frontends.md"), "utf8")) ?? [];
  writeFileSync(join(project, "example.mts"), example ?? "missing");
  const compilerOptions = { strict: true, module: "nodenext", target: "es2023", types: [] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  execFileSync(join(root, "web", "node_modules", ".bin", "tsc"), { cwd: project, stdio: "inherit" });
  expect(execFileSync("node", ["example.mjs"], { cwd: project, encoding: "utf8" })).toContain("Great River");
});
