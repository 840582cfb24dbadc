import { expose, proxy } from "comlink";
import { BrowserResults, Exports, Session } from "../index";
import analysisUrl from "./analysis.worker?worker&url";
import loaderUrl from "./loader.worker?worker&url";
import { workerTasks } from "./tasks";

const tasks = workerTasks();
// A built worker's name changes with any of its code.
const build = import.meta.env.PROD ? analysisUrl + loaderUrl : `${Math.random()}`;
const traces = new Session(tasks, new BrowserResults(build));
const services = { traces: proxy(traces), exporter: proxy(new Exports(tasks, traces)) };

export type Services = typeof services;

expose(services);
