import TinyQueue from "tinyqueue";

export interface Event {
  time: number;
  kind: number;
  /** The job, task or machine that it happens to. */
  subject: number;
  created: number;
}

const inOrder = (a: Event, b: Event) => a.time - b.time || a.kind - b.kind || a.created - b.created;

/** What a simulation has yet to handle: by time, then by kind, then in order of creation. */
export class EventQueue {
  readonly #heap = new TinyQueue<Event>([], inOrder);
  #created = 0;

  schedule(kind: number, subject: number, time: number): Event {
    const event = { time, kind, subject, created: this.#created++ };
    this.#heap.push(event);
    return event;
  }

  /** Infinity when there is none. */
  get nextTime(): number {
    return this.#heap.peek()?.time ?? Infinity;
  }

  /** Whether an event comes before a new one of this time and kind would. */
  hasBefore(time: number, kind: number): boolean {
    const next = this.#heap.peek();
    return next !== undefined && (next.time < time || (next.time === time && next.kind <= kind));
  }

  take(): Event {
    return this.#heap.pop() as Event;
  }

  /** Handles all events at each time and then calls `afterEvents`, until the queue is empty. */
  run(handle: (event: Event) => void, afterEvents?: (now: number) => void): void {
    for (let now = this.nextTime; now < Infinity; now = this.nextTime) {
      while (this.nextTime === now) handle(this.take());
      afterEvents?.(now);
    }
  }
}
