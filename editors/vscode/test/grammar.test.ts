// The grammar, run by the engine that VS Code runs it with.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const path = "syntaxes/rail.tmLanguage.json";
const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")).buffer).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar: async () => parseRawGrammar(readFileSync(path, "utf8"), path),
});

// Each piece that has a colour, with the start of its scope.
async function colored(text) {
  const grammar = await registry.loadGrammar("source.rail");
  let stack = INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    const scoped = tokens.filter((token) => token.scopes.length > 1);
    return scoped.map((it) => `${line.slice(it.startIndex, it.endIndex)}=${it.scopes.at(-1).split(".")[0]}`);
  });
}

test("statements, fields and values differ", async () => {
  assert.deepEqual(await colored("train 2+1 { cost $1,100?\n  rusts_on 3/5; count unlimited }"), [
    "train=storage",
    "cost=support",
    "$1,100=constant",
    "?=keyword",
    "rusts_on=support",
    "count=support",
    "unlimited=constant",
  ]);
});

test("a colour is no comment, and a text holds none", async () => {
  assert.deepEqual(await colored('zone "#" #0a70b3 # blue'), [
    "zone=storage",
    '"=string',
    "#=string",
    '"=string',
    "#0a70b3=constant",
    "# blue=comment",
  ]);
});

test("the words of a table's row are not keywords", async () => {
  assert.deepEqual(await colored("| Leeds and Hull | 60% |"), [
    "|=punctuation",
    "|=punctuation",
    "60%=constant",
    "|=punctuation",
  ]);
});

test("a formula has operators, members and calls", async () => {
  assert.deepEqual(await colored("define x count(it.trains) >= 2 and B&O.floated"), [
    "define=storage",
    "count=entity",
    "trains=variable",
    ">==keyword",
    "2=constant",
    "and=keyword",
    "floated=variable",
  ]);
});
