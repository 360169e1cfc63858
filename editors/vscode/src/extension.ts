import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const files = workspace.createFileSystemWatcher("**/*.rail");

  async function start(): Promise<void> {
    await deactivate();
    const command = workspace.getConfiguration("railspec").get("path", "railspec");
    const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "rail" }));
    client = new LanguageClient("railspec", { command, args: ["lsp"] }, { documentSelector, synchronize: { fileEvents: files } });
    try {
      await client.start();
    } catch {
      const open = "Open the setting";
      const answer = await window.showErrorMessage(`"${command}" cannot be run. Say where railspec is.`, open);
      if (answer === open) await commands.executeCommand("workbench.action.openSettings", "railspec.path");
    }
  }

  context.subscriptions.push(
    files,
    commands.registerCommand("railspec.restart", start),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("railspec.path") && start()),
  );
  void start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
