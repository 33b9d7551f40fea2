// The life of the `gullin lsp` process.

import { commands, window, workspace, type LogOutputChannel } from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";

import { servedFiles } from "./files";
import { startOptions, whyUnusable } from "./program";

export class Server {
  private client: LanguageClient | undefined;
  /** The last start or stop that was asked for. Each waits for the one before, so two servers never run at once. */
  private lastChange: Promise<void> | undefined;

  constructor(
    private readonly output: LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  /** Whether it has been asked to start, even if that failed. */
  get isWanted(): boolean {
    return this.lastChange !== undefined;
  }

  /** Waits for any start in progress, and starts the server if it is not running. Returns whether it now runs. */
  async ensureRunning(): Promise<boolean> {
    await this.lastChange;
    if (!this.client?.isRunning()) {
      await this.restart();
    }
    return this.client?.isRunning() ?? false;
  }

  restart(): Promise<void> {
    void this.stop();
    return this.enqueue(() => this.start());
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose();
    });
  }

  private enqueue(change: () => Promise<void>): Promise<void> {
    // The client shows its own failures. They must not block the next start.
    this.lastChange = (this.lastChange ?? Promise.resolve()).then(change).catch((error: unknown) => {
      this.output.error(String(error));
    });
    return this.lastChange;
  }

  private async start(): Promise<void> {
    if (!workspace.isTrusted) {
      return;
    }
    const program = workspace.getConfiguration("gullin").get("path", "gullin");
    const problem = await whyUnusable(program);
    if (problem !== undefined) {
      void this.offerRemedies(problem);
      return;
    }
    this.client = new LanguageClient(
      "gullin",
      "Gullin",
      { command: program, args: ["lsp"], options: startOptions },
      { documentSelector: servedFiles, outputChannel: this.output, middleware: this.middleware },
    );
    await this.client.start();
  }

  private async offerRemedies(problem: string): Promise<void> {
    this.output.error(problem);
    const choice = await window.showErrorMessage(problem, "Open the Setting", "Try Again");
    if (choice === "Open the Setting") {
      await commands.executeCommand("workbench.action.openSettings", "gullin.path");
    } else if (choice === "Try Again") {
      await this.restart();
    }
  }
}
