// Highlights text with the same two libraries that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, Registry, parseRawGrammar } from "vscode-textmate";

type Language = "decay" | "weave";

interface Token {
  text: string;
  /** The innermost scope, without the language's name at its end. */
  scope: string;
}

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar(scope) {
    const path = `languages/${scope.replace("source.", "")}.tmLanguage.json`;
    return Promise.resolve(parseRawGrammar(readFileSync(path, "utf8"), path));
  },
});

/** The tokens of a text, and whether every rule that began in it also ended. */
export async function highlight(language: Language, text: string): Promise<{ tokens: Token[]; isClosed: boolean }> {
  const grammar = await registry.loadGrammar(`source.${language}`);
  assert.ok(grammar);
  const tokens: Token[] = [];
  let stack = INITIAL;
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, stack);
    stack = result.ruleStack;
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      const scope = (scopes.at(-1) ?? "").replace(`.${language}`, "");
      tokens.push({ text: line.slice(startIndex, endIndex), scope });
    }
  }
  return { tokens, isClosed: stack.depth === 1 };
}

/** Asserts that each key is a whole token of the text, and has its scope wherever it is one. */
export async function assertScopes(language: Language, text: string, expected: Record<string, string>): Promise<void> {
  const { tokens } = await highlight(language, text);
  const scopesOf = (word: string) => new Set(tokens.filter((token) => token.text === word).map((token) => token.scope));
  const found = Object.keys(expected).map((word) => [word, [...scopesOf(word)].join(" and ")]);
  assert.deepEqual(Object.fromEntries(found), expected, text);
}

/** Asserts that the sample games' files have a scope for every word, and nothing that is invalid or left open. */
export async function assertSamplesAreClean(language: Language): Promise<void> {
  const paths = filesUnder("../../scenarios").filter((path) => path.endsWith(`.${language}`));
  assert.ok(paths.length > 0);
  for (const path of paths) {
    const { tokens, isClosed } = await highlight(language, readFileSync(path, "utf8"));
    const faults = tokens.filter(({ text, scope }) => scope.startsWith("invalid") || (scope === "source" && /\w/.test(text)));
    assert.deepEqual({ path, faults, isClosed }, { path, faults: [], isClosed: true });
  }
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : [path];
  });
}
