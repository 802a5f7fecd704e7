// Points at a tool of every family, with and without an error, and puts the hovers on one sheet for each theme.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "playwright-core";
import { builtinCatalog as catalog } from "../../server/src/catalog";
import type { ToolSpec } from "../../server/src/catalog/types";
import { goTo, THEMES, useTheme } from "./rig/driving.mjs";

const MODELS = ["claude-opus-5-6", "claude-opus-5", "claude-haiku-4-5"];

function request(tool: ToolSpec, model: string, isWhole: boolean): string {
  const required = Object.entries(tool.fields ?? {}).filter(([, field]) => field.required);
  const fields = {
    name: tool.name ?? undefined,
    ...Object.fromEntries(required.map(([key, { sample }]) => [key, sample])),
  };
  const [entry, betas] = [{ type: tool.type, ...(isWhole && fields) }, isWhole ? tool.betas.anyOf.slice(0, 1) : []];
  return `client.beta.messages.create(\n    tools=[${JSON.stringify(entry)}],\n    model="${model}", betas=${JSON.stringify(betas)})\n`;
}

/** Where no model refuses a version, the error is a missing field or beta. */
function requestOf(family: string, hasError: boolean): string {
  const versions = catalog.versions(family).toReversed();
  const pairs = MODELS.flatMap((id) => versions.map((tool) => ({ tool, id, spec: catalog.matchModel(id)?.spec })));
  const wanted = hasError ? "no" : "yes";
  const found = pairs.find(
    ({ tool, spec }) => spec && catalog.modelSupport(tool, spec, "claude_api").status === wanted,
  );
  const { tool, id } = found ?? (pairs[0] as (typeof pairs)[number]);
  return request(tool, id, found !== undefined || !hasError);
}

export async function saveHoverSheets(page: Page, workspace: string, folder: string): Promise<void> {
  const families = [...new Set(catalog.tools.map(({ family }) => family))];
  for (const hasError of [true, false]) {
    const name = hasError ? "hovers-with-error" : "hovers";
    const file = path.join(workspace, `${name}.py`);
    const requests = families.map((family) => requestOf(family, hasError));
    writeFileSync(file, `import anthropic\nclient = anthropic.Anthropic()\n${requests.join("")}`);
    await goTo(page, file);
    await page.locator(".codelens-decoration a").first().waitFor();
    for (const theme of THEMES) {
      await useTheme(page, theme);
      const pictures: Buffer[] = [];
      for (const index of families.keys()) pictures.push(await hoverAt(page, 4 + 3 * index, hasError));
      await saveSheet(page, pictures, path.join(folder, `${name}-${theme}.png`));
    }
  }
}

async function hoverAt(page: Page, line: number, hasError: boolean): Promise<Buffer> {
  await page.keyboard.press("Control+G");
  await page.locator(".quick-input-box input").fill(`:${line}:23`);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+K");
  await page.keyboard.press("Control+I");
  const hover = page.locator(".monaco-hover:not(.hidden)", { hasText: "Full card" });
  await hover.waitFor();
  await page.waitForTimeout(500);
  const picture = await hover.screenshot();
  const hidden = await hover.locator(".monaco-hover-content").evaluate((box) => box.scrollHeight - box.clientHeight);
  assert.ok(!hasError || hidden <= 1, `Beside its error, the hover on line ${line} hides ${hidden} pixels.`);
  await page.keyboard.press("Escape");
  return picture;
}

async function saveSheet(page: Page, pictures: readonly Buffer[], file: string): Promise<void> {
  const sheet = await page
    .context()
    .browser()
    ?.newPage({ viewport: { width: 1760, height: 800 } });
  assert.ok(sheet);
  const images = pictures.map((picture) => `<img src="data:image/png;base64,${picture.toString("base64")}">`);
  const style = "display:grid;grid-template-columns:1fr 1fr;gap:8px;background:gray";
  await sheet.setContent(`<body style="${style}">${images.join("")}</body>`);
  await sheet.screenshot({ path: file, fullPage: true });
  await sheet.close();
  console.log(file);
}
