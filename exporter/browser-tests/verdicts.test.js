// What the page says, as someone on call would read it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { display, open, row, serve, start, structure } from "./support.js";

test("the demo starts with what needs attention, and leads to what to do", async (t) => {
  const page = await open(t, (await start(t, "--demo")).url);
  const headings = await page.locator("h1, h2").allInnerTexts();
  assert.match(headings[0], /^Act now/);
  assert.deepEqual([headings[1], headings.at(-1)], ["What is wrong", "Sources"]);
  const worst = await page.locator("#problems li.critical h3 a").allInnerTexts();
  assert.deepEqual(worst.toSorted(), ["DBP0_LOCK1", "IMSEMHQ01", "demo-broker"]);
  assert.match(await row(page, "structures", "JES2CKPT1").innerText(), /^OK/);
  assert.match(await page.locator("#unallocated").innerText(), /IMSEMHQ01OFLW/);

  const incident = page.locator("#problems li", { hasText: "IMSEMHQ01" });
  assert.match(await incident.innerText(), /full in about [34] min/);
  assert.ok((await incident.locator(".spark path").boundingBox()).width > 100, "it has a history from the start");
  await incident.getByRole("link", { name: "What to do" }).first().click();
  assert.match(await page.locator(":target + ul").innerText(), /D XCF,STR,STRNAME=IMSEMHQ01/);
});

test("each incident is marked as its alert is, in words", async (t) => {
  const mq = (name, rest) => `CSQM440I MQK1 CFSTATUS(${name}) ${rest}\n`;
  const summary = (name, used) => mq(name, `TYPE(SUMMARY) STATUS(ACTIVE) SIZEUSED(5) ENTSMAX(1000) ENTSUSED(${used})`);
  const structures = [
    structure("CALM", 100),
    structure("SIMPLEX", 100, { duplex: "ENABLED" }),
    structure("CUT_OFF", 100, { connector: "ACTIVE &" }),
    structure("DESERTED", 100, { connector: "FAILED-PERSISTENT" }),
  ];
  const files = {
    xcf: `${display(...structures)}IXC362I  07.05.10  DISPLAY XCF 120\nCFNAME: CFX\nCFNAME: CFY\n  COUPLING FACILITY FAILED\n`,
    cqs: " STRUCTURE NAME LEALLOC LEINUSE ELMALLOC ELMINUSE LE/EL\n EMHQ 1000 890 3000 900 00001/00003\n *2026120/070509*\n",
    mq: summary("APP1", 998) + summary("APP2", 10) + mq("APP2", "TYPE(SMDS) SMDS(MQK1) STATUS(FAILED)"),
  };
  const page = await open(t, (await serve(t, files, { mq: { qsg: "QSGK" } })).url);
  for (const [section, name, mark, words] of [
    ["ims", "EMHQ", "Critical", /89% of its entries/],
    ["mq", "QSGKAPP1", "Critical", /99\.8% of its entries/],
    ["mq", "QSGKAPP2", "Critical", /SMDS of MQK1 has failed/],
    ["cfs", "CFY", "Critical", /has failed/],
    ["structures", "SIMPLEX", "Warning", /not duplexed/],
    ["structures", "CUT_OFF", "Critical", /out of reach of 1 connector: LEDGERJ on SYSK/],
    ["structures", "DESERTED", "Warning", /lost 1 connector/],
  ]) {
    assert.equal(await row(page, section, name).locator(".mark").first().innerText(), mark, name);
    const item = await page.locator("#problems li", { has: page.getByRole("link", { name, exact: true }) }).innerText();
    assert.match(item, words);
    assert.match(item, new RegExp(mark));
  }
  assert.match(await row(page, "structures", "CALM").innerText(), /^OK/);
  assert.match(await row(page, "cfs", "CFX").innerText(), /^OK/);
  assert.doesNotMatch(await page.locator("#problems").innerText(), /CALM|CFX/);
});

test("a structure that only RMF sees is a warning at 85%", async (t) => {
  const cells = (...texts) => texts.map((text) => `<col>${text}</col>`).join("");
  const rmf = `<ddsml><report><row>${cells("LONELY", "LIST", "A", "*ALL", "CFX", 1000, 850, 1000, 10)}</row><column-headers>
    ${cells("CFAPSTRU", "CFAPTYPE", "CFAPSTAT", "CFAPSYS", "CFAINAM", "CFAILEL", "CFAILEM", "CFAIMAE", "CFAICUE")}
    </column-headers></report></ddsml>`;
  const page = await open(t, (await serve(t, { rmf })).url);
  assert.match(await page.locator("h1").innerText(), /^Needs a look/);
  assert.match(await row(page, "structures", "LONELY").innerText(), /^Warning[^]*85%/);
});

for (const javaScriptEnabled of [true, false]) {
  test(`each of 500 structures can be found, ${javaScriptEnabled ? "with" : "without"} scripts`, async (t) => {
    const names = Array.from({ length: 500 }, (_, number) => `APP${String(number).padStart(3, "0")}`);
    const exporter = await serve(t, { xcf: display(...names.map((name) => structure(name, 100))) });
    const page = await open(t, exporter.url, { javaScriptEnabled });
    const shown = () => page.locator("#structures td a").allInnerTexts();
    const found = await shown();
    for (let number = 2; number <= 5; number += 1) {
      await page.getByRole("link", { name: "Next" }).click();
      await page.waitForURL(new RegExp(`page=${number}`));
      found.push(...(await shown()));
    }
    assert.deepEqual(found, names);

    await page.getByLabel("Name").pressSequentially("p317");
    if (!javaScriptEnabled) await page.getByRole("button", { name: "Filter" }).click();
    await page.locator("#structures tbody tr:only-child").waitFor();
    // The URL is all that it takes to share the view.
    await page.goto(page.url());
    assert.deepEqual(await shown(), ["APP317"]);
  });
}
