import assert from "node:assert/strict";
import { finding, inspect, replace, show, type Tests, until } from "./harness";

export const start: Tests = {
  "no server runs until a Claude file opens": async () => {
    await replace(await show("unrelated.ts"), "hammer", "mallet");
    await show("notes.md");
    const before = await inspect();
    assert.deepEqual(before, { state: "idle", pid: undefined, statusItem: undefined, report: undefined });

    await finding((await show("start.json")).uri, "wrong-tool-name");
    assert.ok((await inspect()).pid);
  },

  "the status item counts requests and gives the catalog's date": async () => {
    await show("start.json");
    const item = await until("the status item", async () => (await inspect()).statusItem);
    await until("the request to be counted", () => item.text === "Toolvet: 1 request");
    assert.match(item.detail ?? "", /Catalog of \d{4}-\d\d-\d\d/);
  },
};
