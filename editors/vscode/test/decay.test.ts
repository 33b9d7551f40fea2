import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { assertSamplesAreClean, assertScopes, highlight } from "./highlighting";

/** The strings of one of the lexer's tables. */
function lexerTable(name: string): string[] {
  const source = readFileSync("../../engine/decay/src/syntax/token.rs", "utf8");
  const table = new RegExp(`const ${name}: .*?= \\[(.*?)\\n\\];`, "s").exec(source)?.[1];
  assert.ok(table, `token.rs has no table called ${name}`);
  return JSON.parse(`[${table.replace(/,\s*$/, "")}]`) as string[];
}

test("each of the lexer's keywords is highlighted, but not as a part of a name", async () => {
  for (const keyword of lexerTable("KEYWORDS")) {
    const { tokens } = await highlight("decay", keyword);
    assert.match(tokens[0]?.scope ?? "", /^(keyword\.control|storage\.type|constant\.language)$/, keyword);
    await assertScopes("decay", `${keyword}s + a_${keyword}`, { [`${keyword}s`]: "variable.other", [`a_${keyword}`]: "variable.other" });
  }
});

test("each of the lexer's operators is one token", async () => {
  for (const symbol of lexerTable("SYMBOLS").filter((symbol) => !"@.,;:(){}[]".includes(symbol))) {
    await assertScopes("decay", `a ${symbol} b`, { [symbol]: symbol === "->" ? "keyword.operator.arrow" : "keyword.operator" });
  }
});

test("a contextual keyword is a keyword where it declares something", async () => {
  const text = `shared const TOP: number = 3;
    shared fn twice(n) { }
    enum Metal { Gold }
    struct Pin { }
    state Game { }
    event Hit(by: Entity);
    script Hero { on Hit(by) { } }`;
  await assertScopes("decay", text, {
    shared: "storage.modifier",
    const: "storage.type",
    enum: "storage.type",
    struct: "storage.type",
    state: "storage.type",
    event: "storage.type",
    on: "storage.type",
    TOP: "variable.other.constant",
    twice: "entity.name.function",
    Hit: "entity.name.function",
    by: "variable.parameter",
    Hero: "entity.name.type",
  });
});

test("a contextual keyword is an ordinary name anywhere else", async () => {
  for (const word of ["shared", "const", "enum", "struct", "state", "event", "on"]) {
    const text = `var ${word} = 1; for ${word} in (all) { if ${word} { ${word} += 1; } }`;
    await assertScopes("decay", text, { [word]: "variable.other", in: "keyword.control" });
  }
  await assertScopes("decay", "Coin.on(this.state)", { on: "entity.name.function", state: "variable.other.property", this: "variable.language" });
});

test("a type's name is a type only in an annotation", async () => {
  for (const text of ["let a: unit = b;", "fn f(a: Map<bool, List<unit>>, b) { }", "fn f() -> unit? { }", "struct S { a: bool, b: unit }"]) {
    await assertScopes("decay", text, { unit: "support.type.primitive" });
  }
  for (const text of ["f(a, unit);", "let a: bool = b < unit;", "Pin(a: unit)", 'struct S { a: Pin = Pin(a: unit), b: Map = ["a": unit] }']) {
    await assertScopes("decay", text, { unit: "variable.other" });
  }
});

test("a struct ends at its own brace, and not at a method's", async () => {
  const text = "struct Pin\n{\n  fn m() { if a { } }\n  late: bool\n}\noutside: unit";
  await assertScopes("decay", text, { m: "entity.name.function", late: "variable.other.property", unit: "variable.other" });
});

test("a range is not a fraction or a member", async () => {
  await assertScopes("decay", "for i in 0..count { x = 1.5; }", {
    "0": "constant.numeric",
    "..": "keyword.operator",
    count: "variable.other",
    "1.5": "constant.numeric",
  });
});

test("calls, constants, variants and attributes are told apart", async () => {
  await assertScopes("decay", "@export let a = match m { Metal.Gold => min(TAU, Vec2(1, 2).x), _ => 0 };", {
    "@export": "storage.modifier.attribute",
    Gold: "variable.other.enummember",
    min: "entity.name.function",
    TAU: "variable.other.constant",
    Vec2: "entity.name.type",
    _: "variable.language",
  });
});

test("a string holds no comment, and ends with its line", async () => {
  await assertScopes("decay", '"a // b\\" c" // "d"\n"open\nreturn', {
    "a // b": "string.quoted.double",
    '\\"': "constant.character.escape",
    " c": "string.quoted.double",
    '// "d"': "comment.line.double-slash",
    return: "keyword.control",
  });
});

test("what Decay refuses is marked as invalid", async () => {
  await assertScopes("decay", '1e3 1.5f 0x1F 1_000 "\\q" /* note */ @import', {
    "1e3": "invalid.illegal.number",
    "1.5f": "invalid.illegal.number",
    "0x1F": "invalid.illegal.number",
    "1_000": "invalid.illegal.number",
    "\\q": "invalid.illegal.escape",
    "/* note */": "invalid.illegal.block-comment",
    "@import": "invalid.illegal.attribute",
  });
});

test("a line that is half typed does not spoil the next", async () => {
  for (const start of ["let a:", "let a: List<", "fn f() ->", "fn f(a: {", "f(a;"]) {
    await assertScopes("decay", `${start}\nreturn;`, { return: "keyword.control" });
  }
});

test("every sample script is highlighted to its end", () => assertSamplesAreClean("decay"));
