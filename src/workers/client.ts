import type { Remote } from "comlink";
import type { Exports, Session } from "../index";
import { openSandbox } from "./sandbox-frame";
import type { Services } from "./session.worker";
import sessionUrl from "./session.worker?worker&url";
import { type Spawned, spawn } from "./spawn";

export type Preview = Awaited<ReturnType<Exports["preview"]>>;

let spawned: Spawned<Services> | undefined;
let fail: (error: unknown) => void;

export const sessionFailure = new Promise<never>((_, reject) => {
  fail = reject;
});

/** Starts the worker ahead of the first call, which would otherwise start it. */
export function startSession(): Remote<Services> {
  if (!spawned) {
    spawned = spawn<Services>(sessionUrl, openSandbox);
    spawned.failure.catch(fail);
  }
  return spawned.api;
}

let pendingCalls = 0;
let mayBeEmpty = false;

/** An idle worker may never free a closed trace's memory, so it is stopped when it holds no traces. */
async function endIfEmpty(): Promise<void> {
  mayBeEmpty = false;
  if (!(await session.isEmpty())) return;
  if (pendingCalls > 0) {
    mayBeEmpty = true;
    return;
  }
  spawned?.stop();
  spawned = undefined;
}

function onDemand<T extends object>(service: () => T): T {
  async function call(method: string | symbol, args: unknown[]) {
    pendingCalls++;
    try {
      return await (Reflect.get(service(), method) as (...args: unknown[]) => unknown)(...args);
    } finally {
      mayBeEmpty ||= method === "close";
      if (--pendingCalls === 0 && mayBeEmpty) endIfEmpty().catch(fail);
    }
  }
  return new Proxy({} as T, {
    get:
      (_, method) =>
      (...args: unknown[]) =>
        call(method, args),
  });
}

/** The page's one way to the data. */
export const session: Remote<Session> = onDemand(() => startSession().session);
export const exporter: Remote<Exports> = onDemand(() => startSession().exporter);
