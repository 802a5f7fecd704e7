// Installs the .vsix in code-server, points and types in examples/ as a user would, and saves pictures.
// Usage: npm run screenshots [FOLDER [SCENE...]]
import { mkdirSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Page } from "playwright-core";
import { ROOT, VSIX } from "../../scripts/lib/project.mjs";
import { saveHoverSheets } from "./hover-sheets.mjs";
import { withCodeServer } from "./rig/code-server.mjs";
import { goTo, SETTLE_MS, THEMES, useTheme } from "./rig/driving.mjs";
import { withCopyOf } from "./rig/workspace.mjs";

const SETTINGS = {
  "window.autoDetectColorScheme": true,
  "window.commandCenter": false,
  "workbench.activityBar.location": "hidden",
  "editor.hover.above": false,
  "breadcrumbs.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.wordBasedSuggestions": "off",
  // The copy of examples/ has no SDK beside it, which TypeScript would underline.
  "typescript.validate.enable": false,
};

/** The part of the window that the examples fill. */
const README_HEIGHT = 640;

const MARKUP = '<b>Bold</b> <img src="x" onerror="alert(1)"> **stars** [link](command:toolvet.restart) `ticks`';

const folder = path.resolve(process.argv[2] ?? path.join(ROOT, ".vscode-test/screenshots"));
const chosen = process.argv.slice(3);
mkdirSync(folder, { recursive: true });

const SCENES = {
  editingFeatures,
  generatedSchema,
  loopWarning,
  migration,
  reports,
  markupInReport,
  saveHoverSheets,
  gettingStarted,
};

await withCopyOf(path.join(ROOT, "examples"), (workspace) =>
  withCodeServer({ vsix: VSIX, settings: SETTINGS }, async ({ page, open }) => {
    page.setDefaultTimeout(90_000);
    await page.emulateMedia({ colorScheme: "dark" });
    try {
      await open(workspace, { openFile: path.join(workspace, "desktop-agent.ts") });
      await page.waitForSelector(".squiggly-error");
      await page.keyboard.press("Control+B");
      for (const [name, scene] of Object.entries(SCENES))
        if (chosen.length === 0 || chosen.includes(name)) await scene(page, workspace, folder);
    } catch (error) {
      const failure = path.join(os.tmpdir(), "toolvet-screenshot-failure.png");
      await page.screenshot({ path: failure });
      throw new Error(`The editor was not as expected: see ${failure}`, { cause: error });
    }
  }),
);

async function editingFeatures(page: Page): Promise<void> {
  await showHover(page, ":14:20", "Quick Fix...");
  await save(page, "diagnostic", README_HEIGHT);
  await page.keyboard.press("Escape");

  await goTo(page, ":14:20");
  await page.keyboard.press("Control+.");
  await page.waitForSelector(".action-widget");
  await save(page, "quick-fix");
  await page.keyboard.press("Enter");
  await page.locator(".notification-toast", { hasText: "toolset_name" }).waitFor();
  await save(page, "caveat");
  await page.locator(".notification-toast .monaco-button", { hasText: "OK" }).click();
  await goTo(page, ">File: Revert File");

  await showHover(page, ":15:20", "Capability-keyed");
  await save(page, "hover", README_HEIGHT);
  await page.keyboard.press("Escape");

  await goTo(page, ":16:1");
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("{  },");
  for (const _ of " },") await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(`type: "`, { delay: 80 });
  await page
    .locator(".suggest-widget.visible .monaco-list-row", { hasText: /_20\d{6}/ })
    .first()
    .waitFor();
  // Pressed while the list is open, this shows the selected item's details.
  await page.keyboard.press("Control+Space");
  // The panel takes the height of its text only from the second item on.
  await page.keyboard.press("ArrowDown");
  await save(page, "completion");
  await page.keyboard.press("Escape");
  await goTo(page, ">File: Revert File");
}

async function generatedSchema(page: Page, workspace: string): Promise<void> {
  const file = path.join(workspace, "book-table.ts");
  await goTo(page, file);
  await page.waitForSelector(".squiggly-error");
  await showHover(page, ":11:28", "Quick Fix...");
  await save(page, "generated-schema", README_HEIGHT);
  await page.keyboard.press("Escape");
  await goTo(page, ">View: Close Editor");
  await goTo(page, "desktop-agent.ts");
}

async function loopWarning(page: Page, workspace: string): Promise<void> {
  await goTo(page, path.join(workspace, "weather_agent.py"));
  await page.waitForSelector(".squiggly-warning");
  await goTo(page, ">Go to Next Problem (Error");
  await page.keyboard.press("Escape");
  await goTo(page, ">Show or Focus Hover");
  await page.locator(".monaco-hover:not(.hidden)", { hasText: "toolvet" }).waitFor();
  await save(page, "loop");
  await page.keyboard.press("Escape");
  await goTo(page, "desktop-agent.ts");
}

async function migration(page: Page): Promise<void> {
  await goTo(page, ">Toolvet: Migrate to Model");
  await page.locator(".quick-input-title", { hasText: "Migrate" }).waitFor();
  await page.keyboard.type("claude-opus-5-6");
  await page.waitForTimeout(SETTLE_MS);
  await page.keyboard.press("Enter");
  // The second question comes only where the examples use several models.
  const question = page.locator(".quick-input-title:visible", { hasText: "Models to move" });
  await question.or(page.locator(".bulk-edit-panel .monaco-list-row")).first().waitFor();
  if (await question.isVisible()) await page.keyboard.press("Enter");
  await page.locator(".bulk-edit-panel .monaco-list-row").first().waitFor();
  await goTo(page, ">View: Toggle Maximized Panel");
  await save(page, "migration");
  await goTo(page, ">View: Toggle Maximized Panel");
  await page.locator(".bulk-edit-panel .monaco-button", { hasText: "Apply" }).click();
  await page.getByText("Migration to").waitFor();
  await save(page, "migration-notes");
  await page.keyboard.press("Control+Z");
  await page.locator(".view-line", { hasText: "computer_20251124" }).first().waitFor();
  await goTo(page, ">View: Close Editors in Other Groups");
  await goTo(page, ">File: Save All");
  await goTo(page, ">View: Close Other Editors in Group");
}

async function reports(page: Page): Promise<void> {
  await goTo(page, "desktop-agent.ts");
  await report(page, "model", "models");
  await goTo(page, "support-desk.ts");
  await report(page, "token", "tokens");
}

async function markupInReport(page: Page, workspace: string): Promise<void> {
  const tools = [
    { type: "tool_search_tool_bm25_20251119", name: "tool_search_tool_bm25" },
    { name: "markup", description: MARKUP, input_schema: { type: "object" }, defer_loading: true },
  ];
  const file = path.join(workspace, "markup.claude-tools.json");
  writeFileSync(file, JSON.stringify(tools, null, 2));
  await goTo(page, file);
  await report(page, "token", "markup", MARKUP);
}

/** Opens the report behind the lens that has `word`, and saves it in both themes once it shows `text`. */
async function report(page: Page, word: string, name: string, text = word): Promise<void> {
  await page.locator(".codelens-decoration a", { hasText: word }).first().click();
  const frame = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await frame.locator("body", { hasText: text }).waitFor();
  await saveInBothThemes(page, name);
  await goTo(page, ">View: Close Editors in Other Groups");
}

async function gettingStarted(page: Page): Promise<void> {
  await goTo(page, ">Extensions: Show Installed Extensions");
  await page.locator(".extension-list-item", { hasText: "Toolvet" }).click();
  await inWebview(page, "Try it");
  await saveInBothThemes(page, "extension-page");
  await goTo(page, ">View: Close All Editors");

  await goTo(page, ">Welcome: Open Walkthrough");
  await page.getByPlaceholder("Select a walkthrough").fill("Toolvet");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "Toolvet" }).click();
  const button = page.locator(".getting-started-step .monaco-button", { hasText: "Open Sample" });
  await inWebview(page, "Point at the type");
  await saveInBothThemes(page, "walkthrough");
  for (const [index, step] of ["model", "workspace", "migrate", "request"].entries()) {
    await page.locator(`.getting-started-step[data-step-id$="#${step}"]`).click({ position: { x: 120, y: 20 } });
    if (step !== "request") await save(page, `walkthrough-${index + 2}`);
  }
  await button.click();
  await page.locator(".squiggly-error").waitFor();
  await showHover(page, ":16:28", "Full card");
  await saveInBothThemes(page, "sample");
  await page.locator(".monaco-hover:not(.hidden) a", { hasText: "Full card" }).click();
  await inWebview(page, "Platforms:");
  await save(page, "full-card");
  // A webview keeps the keys to itself.
  await page.locator(".tab", { hasText: "sample" }).click();
  await goTo(page, ">Toolvet: Open Manual");
  await inWebview(page, "Toolvet's manual");
  await save(page, "manual");
}

async function inWebview(page: Page, text: string): Promise<void> {
  await page.frameLocator("iframe.webview:visible").frameLocator("#active-frame").getByText(text).waitFor();
  // Its style sheets come after its text.
  await page.waitForTimeout(3 * SETTLE_MS);
}

async function showHover(page: Page, place: string, text: string): Promise<void> {
  await goTo(page, place);
  await goTo(page, ">Show or Focus Hover");
  await page.locator(".monaco-hover:not(.hidden)", { hasText: text }).waitFor();
}

async function saveInBothThemes(page: Page, name: string): Promise<void> {
  for (const theme of THEMES) {
    await useTheme(page, theme);
    await save(page, `${name}-${theme}`);
  }
}

async function save(page: Page, name: string, height?: number): Promise<void> {
  await page.waitForTimeout(SETTLE_MS);
  const file = path.join(folder, `${name}.png`);
  await page.screenshot({ path: file, clip: height ? { x: 0, y: 0, width: 1280, height } : undefined });
  console.log(file);
}
