import { expose, proxy } from "comlink";
import analysisUrl from "./analysis.worker?worker&url";
import loaderUrl from "./loader.worker?worker&url";
import { Papers } from "./papers";
import { BrowserResults } from "./result-store";
import { Tasks } from "./tasks";
import { Traces } from "./traces";

const tasks = new Tasks();
// A built worker's name changes with any of its code.
const build = import.meta.env.PROD ? analysisUrl + loaderUrl : `${Math.random()}`;
const traces = new Traces(tasks, new BrowserResults(build));
const services = { traces: proxy(traces), papers: proxy(new Papers(tasks, traces)) };

export type Services = typeof services;

expose(services);
