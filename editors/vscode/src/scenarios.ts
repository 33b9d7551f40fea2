// Running and accepting a scenario, from the palette or from a code lens.

import { commands, languages, window, workspace, type OutputChannel } from "vscode";
import type { Middleware } from "vscode-languageclient/node";

import { scenarioFiles } from "./files";
import type { Server } from "./server";

/** The server's own commands. Each takes the URI of a scenario. */
export const runScenario = "gullin.runScenario";
export const acceptScenario = "gullin.acceptScenario";

/** Saves every edited file before a scenario is played, because it reads its scenes and scripts from the disk. */
export function saveBeforeScenarios(output: OutputChannel): Middleware {
  return {
    async executeCommand(command, commandArguments, next): Promise<unknown> {
      if (command === runScenario || command === acceptScenario) {
        if (!(await workspace.saveAll())) {
          void window.showErrorMessage("The scenario was not run, because a file could not be saved. Save or revert that file first.");
          return undefined;
        }
        output.show(true);
      }
      return next(command, commandArguments);
    },
  };
}

/** Gives the scenario in the active editor to one of the server's commands. */
export async function sendOpenScenario(server: Server, command: string): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (document === undefined || languages.match(scenarioFiles, document) === 0) {
    void window.showErrorMessage("This command needs a scenario. Open a file whose name ends with .scenario.toml.");
  } else if (await server.ensureRunning()) {
    await commands.executeCommand(command, document.uri.toString());
  }
}
