// A page that is left open, and one behind a proxy.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { display, open, row, serve, start, structure } from "./support.js";

for (const javaScriptEnabled of [true, false]) {
  test(`it refreshes, and marks old figures, ${javaScriptEnabled ? "with" : "without"} scripts`, async (t) => {
    const exporter = await serve(t, { xcf: display(structure("ONE", 100)) }, { xcf: { max_age: "10m" } });
    // A link to a section must not stop the refresh.
    const page = await open(t, `${exporter.url}?refresh=1#structures`, { javaScriptEnabled });
    const until = (text) => row(page, "structures", "ONE").filter({ hasText: text }).waitFor();
    await until(/OK.*10%/);
    exporter.write("xcf", display(structure("ONE", 990)));
    await until(/Critical.*99%/);
    exporter.write("xcf", display(structure("ONE", 200)), 9 * 60);
    await until(/Unknown old: \d+ min.*20%/);
    exporter.write("xcf", display(structure("ONE", 300)));
    await until(/OK.*30%/);
    exporter.remove("xcf");
    await until(/Unknown old: \d+ s.*30%/);
    await page.locator("#problems", { hasText: "Its last poll failed" }).waitFor();
  });
}

test("a refresh keeps the focus and what is being typed, and can be paused", async (t) => {
  const exporter = await serve(t, { xcf: display(structure("ONE", 100)) });
  const page = await open(t, `${exporter.url}?refresh=1`);
  await page.getByLabel("Name").fill("on");
  await page.getByRole("link", { name: "Show everything" }).waitFor();
  await row(page, "structures", "ONE").getByRole("link").focus();
  exporter.write("xcf", display(structure("ONE", 200)));
  await page.locator("#structures", { hasText: "20%" }).waitFor();
  assert.equal(await page.locator(":focus").innerText(), "ONE");
  assert.equal(await page.getByLabel("Name").inputValue(), "on");

  await page.getByRole("link", { name: "Pause" }).click();
  await page.getByText("Paused.").waitFor();
  assert.equal(new URL(page.url()).search, "?name=on&refresh=0");
  assert.equal(await page.locator("body").getAttribute("data-refresh"), "0");
});

test("it says so when the exporter is gone", async (t) => {
  const exporter = await serve(t, { xcf: display(structure("ONE", 100)) });
  const page = await open(t, `${exporter.url}?refresh=1`);
  await exporter.stop();
  await page.getByRole("alert").filter({ hasText: /Out of date: this page is from \d/ }).waitFor();
  assert.match(await page.title(), /^Out of date/);
});

test("everything works under a proxy's path prefix, and a proxy's error is not taken for the status", async (t) => {
  const target = new URL((await start(t, "--demo")).url);
  const strays = [];
  let isBroken = false;
  const proxy = http.createServer((request, response) => {
    if (!request.url.startsWith("/ops/sysplex/")) strays.push(request.url);
    if (isBroken) return response.writeHead(502).end("<h1>Bad gateway</h1>");
    http.get({ host: target.hostname, port: target.port, path: request.url.replace("/ops/sysplex", "") }, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  const base = `http://127.0.0.1:${proxy.address().port}/ops/sysplex/`;

  const page = await open(t, base);
  const links = new Set();
  for (const path of ["runbook", "structure?name=QSG1PAYMENTS", "?refresh=1"]) {
    await page.goto(base + path);
    for (const link of await page.evaluate(() => [...document.links].map((it) => it.href))) links.add(link.split("#")[0]);
  }
  for (const link of links) assert.equal((await fetch(link)).status, 200, link);
  await page.getByLabel("Exploiter").selectOption("mq");
  await page.getByRole("link", { name: "Show everything" }).waitFor();
  await page.getByRole("button", { name: "Filter" }).click();
  await page.waitForURL(/name=&/);
  assert.deepEqual(strays, []);

  isBroken = true;
  await page.getByRole("alert").filter({ hasText: "HTTP 502" }).waitFor();
  isBroken = false;
  await page.locator("#lost:empty").waitFor({ state: "attached" });
});

test("the policy allows the page's own script and style, and no other", async (t) => {
  const { url } = await start(t, "--demo");
  const policy = (await fetch(url)).headers.get("content-security-policy");
  assert.match(policy, /^default-src 'none'; style-src 'sha256-[^' ]+'; script-src 'sha256-[^' ]+';/);
  assert.doesNotMatch(policy, /unsafe|\*/);
  const page = await open(t, url);
  assert.equal(await page.locator("header").evaluate((header) => getComputedStyle(header).display), "flex");
});
