import { parentPort, workerData } from "node:worker_threads";
import { startServer } from "./server";
import { serveTasks } from "./worker";

if (parentPort) void serveTasks(parentPort, workerData);
else startServer();
