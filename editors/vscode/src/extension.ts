// What VS Code calls: this registers the commands, and decides when the language server starts.

import { commands, languages, window, workspace, type ExtensionContext } from "vscode";

import { servedFiles } from "./files";
import { acceptScenario, runScenario, saveBeforeScenarios, sendOpenScenario } from "./scenarios";
import { Server } from "./server";

let activeServer: Server | undefined;

export function activate(context: ExtensionContext): void {
  const output = window.createOutputChannel("Gullin", { log: true });
  const server = new Server(output, saveBeforeScenarios(output));
  activeServer = server;

  // The extension is active in every window, but only one that opens a game's file needs a server.
  const startIfNeeded = (): void => {
    if (!server.isWanted && workspace.textDocuments.some((document) => languages.match(servedFiles, document) > 0)) {
      void server.restart();
    }
  };
  const restartIfWanted = (): void => {
    if (server.isWanted) {
      void server.restart();
    }
  };

  context.subscriptions.push(
    output,
    commands.registerCommand("gullin.restartServer", () => server.restart()),
    commands.registerCommand("gullin.runOpenScenario", () => sendOpenScenario(server, runScenario)),
    commands.registerCommand("gullin.acceptOpenScenario", () => sendOpenScenario(server, acceptScenario)),
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidGrantWorkspaceTrust(restartIfWanted),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("gullin.path")) {
        restartIfWanted();
      }
    }),
  );
  startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
