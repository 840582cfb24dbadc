import { create } from "zustand";
import { messageOf } from "../../trace/errors";

export interface Notice {
  message: string;
  /** What the user can do about it. */
  remedy?: { label: string; run: () => void };
  /** Notices of one kind are grouped. If it is unset, they are grouped by their wording. */
  kind?: string;
}

export const useNotices = create<{ notices: Notice[]; outcome?: string }>(() => ({ notices: [] }));

/** Shows what the latest action did, until the next action. With no text, clears the message. */
export function announce(outcome?: string): void {
  useNotices.setState({ outcome });
}

export function showNotice(message: string, remedy?: Notice["remedy"], kind?: string): void {
  dismiss([message]);
  useNotices.setState(({ notices }) => ({ notices: [...notices, { message, remedy, kind }] }));
}

export function notify(error: unknown): void {
  showNotice(messageOf(error));
}

/** The warnings of one export, as one notice. */
export function showWarnings(warnings: string[]): void {
  for (const warning of warnings) showNotice(warning, undefined, "export");
}

export function dismiss(messages?: string[]): void {
  useNotices.setState(({ notices }) => ({
    notices: notices.filter(({ message }) => messages && !messages.includes(message)),
  }));
}

/** Messages are of one kind if they differ only in what they quote, in numbers, or in files' names. */
export function groupByKind(notices: Notice[]): Notice[][] {
  const kinds = new Map<string, Notice[]>();
  for (const notice of notices) {
    const kind = notice.kind ?? notice.message.replace(/"[^"]*"|\S*(\d|\.\w)\S*/g, "");
    kinds.set(kind, [...(kinds.get(kind) ?? []), notice]);
  }
  return [...kinds.values()];
}
