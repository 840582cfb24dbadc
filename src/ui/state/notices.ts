import { create } from "zustand";

export interface Notice {
  message: string;
  /** What the user can do about it. */
  remedy?: { label: string; run: () => void };
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function offer(message: string, remedy?: Notice["remedy"]): void {
  dismiss(message);
  useNotices.setState(({ notices }) => ({ notices: [...notices, { message, remedy }] }));
}

export function notify(error: unknown): void {
  offer(messageOf(error));
}

export function dismiss(message?: string): void {
  useNotices.setState(({ notices }) => ({
    notices: notices.filter((each) => each.message !== (message ?? each.message)),
  }));
}
