// Starts the exporter and Chromium for a test. Every server is on loopback, and all data is made up.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

// Only a hung test meets this; it measures nothing.
const PATIENCE_MS = 60_000;
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--no-proxy-server"] });
});
after(() => browser.close());

/** A page that fails its test if the browser complains, as it does of whatever the Content-Security-Policy forbids. */
export async function open(test, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => {
    // Some tests stop the server on purpose.
    if (!message.text().startsWith("Failed to load resource")) complaints.push(message.text());
  });
  test.after(async () => {
    await page.close();
    if (complaints.length > 0) throw new Error(complaints.join("\n"));
  });
  await page.goto(url);
  return page;
}

/** `files` are by name. Each is a source of the kind that its name starts with, with the `keys` under that name. */
export async function serve(test, files, keys = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "status-page-"));
  test.after(() => fs.rmSync(folder, { recursive: true }));
  const write = (name, text, secondsAgo = 0) => {
    const next = path.join(folder, "next");
    fs.writeFileSync(next, text);
    const time = Date.now() / 1000 - secondsAgo;
    fs.utimesSync(next, time, time);
    fs.renameSync(next, path.join(folder, name));
  };
  const sources = [];
  for (const [name, text] of Object.entries(files)) {
    write(name, text);
    sources.push({ name, kind: name.split("-")[0], sysplex: "PLEX1", file: name, interval: "100ms", ...keys[name] });
  }
  write("config.yml", JSON.stringify({ sources }));
  const exporter = await start(test, `--config.file=${folder}/config.yml`);
  return { ...exporter, write, remove: (name) => fs.rmSync(path.join(folder, name)) };
}

export async function start(test, flag) {
  const child = spawn(process.env.SYSPLEX_EXPORTER, [flag, "--web.listen-address=127.0.0.1:0"]);
  const ended = once(child, "exit");
  const stop = async () => {
    child.kill();
    await ended;
  };
  test.after(stop);
  for await (const line of readline.createInterface(child.stderr)) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (url) {
      child.stderr.resume();
      while (!(await fetch(`${url}-/ready`)).ok) await new Promise((resolve) => setTimeout(resolve, 50));
      return { url, stop };
    }
  }
  throw new Error("the exporter ended before it listened");
}

/** One structure's part of a display, with so many of 1000 entries in use. */
export function structure(name, used, { duplex = "DISABLED", connector = "ACTIVE" } = {}) {
  return `STRNAME: ${name}
 STATUS: ALLOCATED
 TYPE: LIST
 POLICY INFORMATION:
  POLICY SIZE    : 20 M
  FULLTHRESHOLD  : 75
  ALLOWAUTOALT   : NO
  DUPLEX         : ${duplex}
 ACTIVE STRUCTURE
  CFNAME         : CFX
  SPACE USAGE  IN-USE  TOTAL  %
   ENTRIES:  ${used}  1000  ${Math.floor(used / 10)}
   ELEMENTS:  40  4000  1
 CONNECTION NAME  ID VERSION  SYSNAME  JOBNAME  ASID STATE
 LEDGER_SYSK      01 00010003 SYSK     LEDGERJ  003B ${connector}

`;
}

export function display(...structures) {
  return `IXC360I  07.05.09  DISPLAY XCF 118\n${structures.join("")}EVENT MANAGEMENT: POLICY-BASED\n`;
}

/** The row of a section's table that has a link with this name. */
export function row(page, section, name) {
  return page.locator(`#${section} tr`, { has: page.getByRole("link", { name, exact: true }) });
}
