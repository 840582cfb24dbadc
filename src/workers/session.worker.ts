import { expose, proxy } from "comlink";
import { BrowserResults, Exports, Session } from "../index";
import analysisUrl from "./analysis.worker?worker&url";
import loaderUrl from "./loader.worker?worker&url";
import { workerTasks } from "./tasks";

const tasks = workerTasks();
// A built worker's name changes with any of its code.
const build = import.meta.env.PROD ? analysisUrl + loaderUrl : `${Math.random()}`;
const session = new Session(tasks, new BrowserResults(build));
const services = { session: proxy(session), exporter: proxy(new Exports(tasks, session)) };

export type Services = typeof services;

expose(services);
