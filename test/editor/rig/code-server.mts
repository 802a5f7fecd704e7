// Starts a private code-server on loopback and opens it in headless Chromium.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { findBrowserEditor } from "../../../scripts/lib/editors.mjs";
import { withTemporaryFolder, writeProfile } from "./workspace.mjs";

const START_TIMEOUT_MS = 120_000;

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export interface Editor {
  readonly page: Page;
  /** `target` is a folder or a .code-workspace file. `payload` maps the workbench's option names to local paths. */
  open(target: string, payload?: Record<string, string>): Promise<void>;
}

interface Options {
  readonly vsix?: string;
  readonly settings?: object;
}

/** Runs `body` against a fresh profile, then stops everything that it started. */
export function withCodeServer<T>({ vsix, settings }: Options, body: (editor: Editor) => Promise<T>): Promise<T> {
  const found = findBrowserEditor();
  if (!found) throw new Error("code-server or Chromium is missing: see docs/editors.md.");
  return withTemporaryFolder(async (home) => {
    const password = randomBytes(16).toString("hex");
    writeFileSync(path.join(home, "config.yaml"), `auth: password\npassword: "${password}"\ncert: false\n`);
    writeProfile(path.join(home, "data"), settings);

    // Not bin/code-server, which runs whichever `node` is on the PATH.
    const node = path.join(found.prefix, "bin/node");
    const args = [
      path.join(found.prefix, "share/code-server/out/node/entry.js"),
      `--config=${path.join(home, "config.yaml")}`,
      `--user-data-dir=${path.join(home, "data")}`,
      `--extensions-dir=${path.join(home, "extensions")}`,
      "--disable-telemetry",
      "--disable-update-check",
    ];
    const env = { PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: "{}", TEST_ONLY: process.env.TEST_ONLY };
    if (vsix) execFileSync(node, [...args, "--install-extension", vsix], { env, stdio: "inherit" });

    const server = spawn(
      node,
      [...args, "--bind-addr=127.0.0.1:0", "--disable-workspace-trust", "--disable-proxy", "--ignore-last-opened"],
      { env, detached: true },
    );
    // The server leads its own process group, with the extension host and the language servers in it.
    const stop = (): boolean => server.pid !== undefined && server.exitCode === null && process.kill(-server.pid);
    process.once("exit", stop);
    let browser: Browser | undefined;
    try {
      const origin = await originOf(server);
      browser = await chromium.launch({ executablePath: found.chromium, args: CHROMIUM_FLAGS });
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "en-US" });
      await page.request.post(`${origin}/login`, { form: { password }, maxRedirects: 0 });
      return await body({ page, open: (target, payload = {}) => openWorkbench(page, origin, target, payload) });
    } finally {
      await browser?.close();
      process.off("exit", stop);
      if (stop()) await once(server, "exit");
    }
  });
}

function originOf(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let log = "";
    const read = (chunk: Buffer): void => {
      log += chunk;
      const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
      if (origin) resolve(origin);
    };
    server.stdout?.on("data", read);
    server.stderr?.on("data", read);
    server.on("error", reject);
    server.on("exit", (code) => reject(new Error(`code-server exited with ${code}:\n${log}`)));
    setTimeout(() => reject(new Error(`code-server did not start:\n${log}`)), START_TIMEOUT_MS).unref();
  });
}

async function openWorkbench(page: Page, origin: string, target: string, paths: Record<string, string>): Promise<void> {
  const { host } = new URL(origin);
  const payload = JSON.stringify(Object.entries(paths).map(([name, file]) => [name, `vscode-remote://${host}${file}`]));
  const kind = target.endsWith(".code-workspace") ? "workspace" : "folder";
  await page.goto(`${origin}/?${new URLSearchParams({ [kind]: target, payload })}`, { timeout: START_TIMEOUT_MS });
  await page.waitForSelector(".monaco-workbench", { timeout: START_TIMEOUT_MS });
}
