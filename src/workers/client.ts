import type { Remote } from "comlink";
import type { Exports, Session } from "../index";
import { type Spawned, spawn } from "./spawn";
import type { Services } from "./traces.worker";
import tracesUrl from "./traces.worker?worker&url";

export type Preview = Awaited<ReturnType<Exports["preview"]>>;

let spawned: Spawned<Services> | undefined;
let fail: (error: unknown) => void;

export const tracesFailure = new Promise<never>((_, reject) => {
  fail = reject;
});

/** The first call to the worker starts it too, but later. */
export function startTraces(): Remote<Services> {
  if (!spawned) {
    spawned = spawn<Services>(tracesUrl);
    spawned.failure.catch(fail);
  }
  return spawned.api;
}

const onDemand = <T extends object>(service: () => T) =>
  new Proxy({} as T, { get: (_, method) => Reflect.get(service(), method) });

/** The page's one way to the data. */
export const traces: Remote<Session> = onDemand(() => startTraces().traces);
export const papers: Remote<Exports> = onDemand(() => startTraces().papers);
