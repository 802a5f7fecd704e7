import type { Page } from "playwright-core";

/** Widgets fade in and themes repaint, with nothing to wait for. */
export const SETTLE_MS = 1000;

export const THEMES = ["light", "dark"] as const;

/** Quick Open takes a file's name, `:line:column` or `>command`. */
export async function goTo(page: Page, target: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(target);
  await page.waitForTimeout(SETTLE_MS);
  await page.keyboard.press("Enter");
  await page.waitForTimeout(SETTLE_MS);
}

export async function useTheme(page: Page, colorScheme: (typeof THEMES)[number]): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await page.waitForSelector(colorScheme === "dark" ? ".monaco-workbench.vs-dark" : ".monaco-workbench.vs");
}
