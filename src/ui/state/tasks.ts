import { proxy } from "comlink";
import { create } from "zustand";
import { messageOf } from "../../trace/errors";
import { session } from "../../workers/client";
import { notify } from "./notices";

export interface Task {
  id: number;
  title: string;
  /** What the task is for, so that a view can find its own. */
  topic: string;
  progress?: number;
}

export const useTasks = create<{ tasks: Task[]; started: number }>(() => ({
  tasks: [],
  started: 0,
}));

const isRunning = (id: number) => useTasks.getState().tasks.some((task) => task.id === id);
const end = (id: number) =>
  useTasks.setState(({ tasks }) => ({ tasks: tasks.filter((task) => task.id !== id) }));

export function newTaskId(): number {
  useTasks.setState(({ started }) => ({ started: started + 1 }));
  return useTasks.getState().started;
}

/** Shows work with its progress and a Cancel button. Gives undefined if it is cancelled. */
export async function asTask<T>(
  title: string,
  topic: string,
  work: (id: number, onProgress: (share: number) => void) => Promise<T>,
): Promise<T | undefined> {
  const id = newTaskId();
  useTasks.setState(({ tasks }) => ({ tasks: [...tasks, { id, title, topic }] }));
  const onProgress = (progress: number) =>
    useTasks.setState(({ tasks }) => ({
      tasks: tasks.map((task) => (task.id === id ? { ...task, progress } : task)),
    }));
  try {
    return await work(id, proxy(onProgress));
  } catch (error) {
    if (isRunning(id)) throw error;
    return undefined;
  } finally {
    end(id);
  }
}

export function cancelTask(id: number): void {
  end(id);
  session.cancel(id).catch(notify);
}

/** Cancels the tasks whose topic starts with this text. */
export function cancelTasks(topic: string): void {
  for (const task of useTasks.getState().tasks)
    if (task.topic.startsWith(topic)) cancelTask(task.id);
}

export type Outcome<T> = { value?: T; error?: string };

/** After a delay, starts work that shows no progress. Returns the function that cancels it. */
export function inBackground<T>(
  delayMs: number,
  work: (task: number) => Promise<T>,
  onEnd?: (outcome: Outcome<T>) => void,
): () => void {
  let running: number | undefined;
  const timer = setTimeout(async () => {
    const task = newTaskId();
    running = task;
    const outcome = await work(task).then(
      (value) => ({ value }),
      (error) => ({ error: messageOf(error) }),
    );
    if (running !== task) return;
    running = undefined;
    onEnd?.(outcome);
  }, delayMs);
  return () => {
    clearTimeout(timer);
    if (running !== undefined) session.cancel(running).catch(notify);
    running = undefined;
  };
}
