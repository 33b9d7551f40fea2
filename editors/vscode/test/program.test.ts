import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { whyUnusable } from "../src/program";

const folder = mkdtempSync(join(tmpdir(), "gullin $extension "));
after(() => {
  rmSync(folder, { recursive: true });
});

function script(name: string, body: string, mode = 0o755): string {
  const path = join(folder, name);
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode });
  return path;
}

test("a program with an lsp command is usable, at a path that a shell would misread", async () => {
  assert.equal(await whyUnusable(script("current", '[ "$1" = lsp ]')), undefined);
});

test("a missing program is named, with the setting to change", async () => {
  assert.match((await whyUnusable(join(folder, "absent"))) ?? "", /absent" was not found\. .*`gullin\.path`/);
});

test("a Gullin from before the language server asks for an upgrade", async () => {
  assert.match((await whyUnusable(script("old", "exit 2"))) ?? "", /has no `lsp` command\. Install a newer Gullin/);
});

test("a file that may not be run gives the cause", async () => {
  assert.match((await whyUnusable(script("text", "", 0o644))) ?? "", /cannot be run \(EACCES\)/);
});

test("an empty setting is explained", async () => {
  assert.match((await whyUnusable("")) ?? "", /does not name a program\. .*`gullin\.path`/);
});

test("a program is not looked for in the current folder", async () => {
  script("planted", "");
  const before = process.cwd();
  process.chdir(folder);
  const problem = await whyUnusable("./planted");
  process.chdir(before);
  assert.match(problem ?? "", /was not found/);
});
