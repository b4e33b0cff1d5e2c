// Starts `sysplex-lint server`, which does all the work.
const { execFile } = require("node:child_process");
const os = require("node:os");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// A member has no language of its own, so documents are chosen by where they are. The server tells members by their text.
const SCHEMES = ["file", "untitled", "zowe-ds", "zowe-uss"];

let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("sysplex-lint").get("path");
  // Windows looks for a program in the working folder first, so that must not be the workspace.
  const options = { cwd: os.homedir() };
  try {
    // The client's own message would not say what is wrong.
    await promisify(execFile)(command, ["server", "--help"], options);
  } catch (error) {
    const advice = "Install it, or set sysplex-lint.path, and reload the window";
    vscode.window.showErrorMessage(`Cannot run "${command} server". ${advice}. ${error.message}`);
    return;
  }
  const documentSelector = SCHEMES.map((scheme) => ({ scheme }));
  client = new LanguageClient("sysplex-lint", { command, args: ["server"], options }, { documentSelector });
  await client.start();
};

exports.deactivate = () => client?.stop();
