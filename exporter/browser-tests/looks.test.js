// Wide and narrow, light and dark. SCREENSHOTS=folder keeps a picture of each page.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { display, open, serve, start, structure } from "./support.js";

/** Pages that between them have every kind of mark, and the longest names. */
async function pages(t) {
  const demo = (await start(t, "--demo")).url;
  const longName = `xcf-${"w".repeat(56)}`;
  const files = { [longName]: display(structure("W".repeat(16), 990), structure("CALM", 100)) };
  const broken = await serve(t, files, { [longName]: { sysplex: "W".repeat(40) } });
  broken.remove(longName);
  while (!(await (await fetch(broken.url)).text()).includes("poll failed"));
  return {
    overview: demo,
    ims: `${demo}structure?name=IMSEMHQ01`,
    mq: `${demo}structure?name=QSG1PAYMENTS`,
    fine: `${demo}?exploiter=jes2`,
    runbook: `${demo}runbook`,
    stale: broken.url,
    "stale-structure": `${broken.url}structure?name=CALM`,
  };
}

/** The lowest contrast of a bar or a line with what is behind it. axe measures only text. */
function lowestContrastOfGraphics() {
  const luminance = (colour) => {
    const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = colour.match(/[\d.]+/g).map((part) => linear(part / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const contrasts = [...document.querySelectorAll("svg rect, svg line, svg path:not(.grid)")].map((shape) => {
    const ink = getComputedStyle(shape)[shape.tagName === "rect" ? "fill" : "stroke"];
    const [darker, lighter] = [luminance(ink), luminance(behind(shape))].toSorted((one, other) => one - other);
    return (lighter + 0.05) / (darker + 0.05);
  });
  return Math.min(21, ...contrasts);
}

for (const colorScheme of ["light", "dark"]) {
  for (const width of [390, 1200]) {
    test(`all is readable ${width} px wide in ${colorScheme} mode`, async (t) => {
      for (const [name, url] of Object.entries(await pages(t))) {
        const page = await open(t, url, { colorScheme, viewport: { width, height: 900 } });
        if (process.env.SCREENSHOTS) {
          await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${width}-${colorScheme}.png`, fullPage: true });
        }
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
        const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        assert.equal(background === "rgb(255, 255, 255)", colorScheme === "light");
        assert.ok((await page.evaluate(lowestContrastOfGraphics)) >= 3, name);

        await page.evaluate(axe.source);
        const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
        const { violations, passes } = await page.evaluate((options) => window.axe.run(options), { runOnly });
        assert.deepEqual(violations.map((it) => `${name}: ${it.id}: ${it.nodes[0].html}`), []);
        assert.ok(passes.some((rule) => rule.id === "color-contrast"), name);
      }
    });
  }
}
