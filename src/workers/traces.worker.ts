import { expose, proxy } from "comlink";
import { Papers } from "./papers";
import { Tasks } from "./tasks";
import { Traces } from "./traces";

const tasks = new Tasks();
const traces = new Traces(tasks);
const services = { traces: proxy(traces), papers: proxy(new Papers(tasks, traces)) };

export type Services = typeof services;

expose(services);
