/** The thread of `parse-ahead.ts`. It has a bundle of its own, so that it starts at once. */
import { workerData } from "node:worker_threads";
import { loadGrammar } from "../host/grammars";
import { Parsers } from "../syntax/parsers";
import { withinLimits } from "../values/limits";
import { claim, type Order, type ParserData, type Result } from "./parse-orders";

async function serve({ claims, port }: ParserData): Promise<void> {
  const parsers = await Parsers.create(loadGrammar);
  port.on("message", (order: Order) => {
    const table = claim(claims, order) && withinLimits(() => parsers.tableOf(order.file));
    parsers.forget(order.file.path);
    if (!table) return;
    const buffers = Object.values(table).map(({ buffer }) => buffer);
    port.postMessage({ id: order.id, table } satisfies Result, buffers);
  });
}

void serve(workerData);
