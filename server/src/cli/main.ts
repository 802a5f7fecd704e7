import { isMainThread, workerData } from "node:worker_threads";
import { runProgram } from "./program";
import { help } from "./threads";

if (isMainThread) runProgram();
else void help(workerData);
