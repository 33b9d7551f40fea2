// Starting the `gullin` program, and saying what to do when that fails.

import { execFile } from "node:child_process";
import { homedir } from "node:os";

// Windows looks for a program in the current folder before the PATH. Starting in the workspace
// would let one of its files stand in for `gullin`.
export const startOptions = { cwd: homedir(), shell: false };

/** Says why a program cannot be the language server, and what to do next. It is undefined if it can. */
export function whyUnusable(program: string): Promise<string | undefined> {
  const nextStep = "Install Gullin, or set `gullin.path` to the absolute path of its program.";
  return new Promise<string | undefined>((resolve) => {
    execFile(program, ["lsp", "--help"], { ...startOptions, timeout: 30_000 }, (error) => {
      if (error === null) {
        resolve(undefined);
      } else if (error.code === "ENOENT") {
        resolve(`The program "${program}" was not found. ${nextStep}`);
      } else if (error.code === 2) {
        // This is Gullin's exit status for a command that it does not know.
        resolve(`The program "${program}" has no \`lsp\` command. Install a newer Gullin.`);
      } else {
        resolve(`The program "${program}" cannot be run (${String(error.code ?? error.signal)}). ${nextStep}`);
      }
    });
    // Node throws at once for some names, such as an empty one, or a `.cmd` file on Windows.
  }).catch(() => `"${program}" does not name a program. ${nextStep}`);
}
