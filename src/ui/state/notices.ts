import { create } from "zustand";

export const useNotices = create<{ messages: string[] }>(() => ({ messages: [] }));

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function notify(error: unknown): void {
  useNotices.setState(({ messages }) => ({
    messages: [...new Set([...messages, messageOf(error)])],
  }));
}

export function dismiss(message?: string): void {
  useNotices.setState(({ messages }) => ({
    messages: messages.filter((each) => each !== (message ?? each)),
  }));
}
