// A thread of Node's that helps to read a long file.
import { expose } from "comlink";
import { scanService } from "../formats/scan-service";

const { workerData: port, parentPort } = process.getBuiltinModule("node:worker_threads");

expose(scanService, port);
parentPort?.postMessage("ready");
