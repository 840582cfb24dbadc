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

let callsUnderWay = 0;
let mayBeEmpty = false;

/** An idle worker may never collect a closed trace. So it ends with its last one, until the next call. */
async function endIfEmpty(): Promise<void> {
  mayBeEmpty = false;
  if (!(await traces.isEmpty())) return;
  if (callsUnderWay > 0) {
    mayBeEmpty = true;
    return;
  }
  spawned?.stop();
  spawned = undefined;
}

function onDemand<T extends object>(service: () => T): T {
  async function call(method: string | symbol, given: unknown[]) {
    callsUnderWay++;
    try {
      return await (Reflect.get(service(), method) as (...given: unknown[]) => unknown)(...given);
    } finally {
      mayBeEmpty ||= method === "close";
      if (--callsUnderWay === 0 && mayBeEmpty) endIfEmpty().catch(fail);
    }
  }
  return new Proxy({} as T, {
    get:
      (_, method) =>
      (...given: unknown[]) =>
        call(method, given),
  });
}

/** The page's one way to the data. */
export const traces: Remote<Session> = onDemand(() => startTraces().traces);
export const exporter: Remote<Exports> = onDemand(() => startTraces().exporter);
