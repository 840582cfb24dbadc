import type { Numbers } from "./numbers";
export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 86_400;
export const WEEK = 7 * DAY;
export const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** 5 January 1970. A clock with no date starts here, so that its first day is weekday 1. */
export const FIRST_MONDAY = 4 * DAY;
const DATE =
  /^(\d{4}-\d\d)(?:-(\d\d)(?:[T ](\d\d?:\d\d)(:\d\d(?:\.\d+)?)?\s*(Z|[+-]\d\d:\d\d)?)?)?$/;

export interface Clock {
  /** The Unix time of the clock's zero, or null if it has no date. */
  origin: number | null;
  /** An IANA time zone. */
  zone: string;
}

export function isTimeZone(zone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en-US", { timeZone: zone }));
  } catch {
    return false;
  }
}

/** Converts between a clock's seconds and wall time: local time, written as if it were UTC. */
export class Calendar {
  readonly #origin: number | null;
  readonly #offsetName: Intl.DateTimeFormat;
  readonly #offsets = new Map<number, number>();
  /** The last day asked about on which the clocks did not change. */
  #steady = { day: NaN, offset: 0 };

  constructor({ origin, zone }: Clock) {
    this.#origin = origin;
    this.#offsetName = new Intl.DateTimeFormat("en-US", {
      timeZone: zone,
      timeZoneName: "longOffset",
    });
  }

  get dated(): boolean {
    return this.#origin !== null;
  }

  toWall(time: number): number {
    if (this.#origin === null) return time + FIRST_MONDAY;
    return time + this.#origin + this.#offset(time + this.#origin);
  }

  fromWall(wall: number): number {
    if (this.#origin === null) return wall - FIRST_MONDAY;
    // Try the offsets before and after any clock change. A repeated time means its first
    // occurrence.
    const [before, after] = [this.#offset(wall - DAY), this.#offset(wall + DAY)];
    const offset = [before, after].find((each) => this.#offset(wall - each) === each) ?? before;
    return wall - offset - this.#origin;
  }

  /** Where clocks go back, the second moment with the same local time. Otherwise `time` itself. */
  secondOccurrence(time: number): number {
    const unix = time + (this.#origin ?? 0);
    const setBack = this.#offset(unix) - this.#offset(unix + DAY);
    return setBack > 0 && this.toWall(time + setBack) === this.toWall(time) ? time + setBack : time;
  }

  hour(time: number): number {
    return Math.floor(modulo(this.toWall(time), DAY) / HOUR);
  }

  /** From 0 on Monday at midnight, and −1 for unknown. It is quickest for times in order. */
  hoursOfWeek(times: Numbers): Int16Array {
    const hours = new Int16Array(times.length);
    for (let i = 0; i < hours.length; ) {
      const wall = this.toWall(times[i]);
      const hour = Number.isNaN(wall) ? -1 : Math.floor(modulo(wall - FIRST_MONDAY, WEEK) / HOUR);
      const minute = times[i] - modulo(wall, MINUTE);
      do hours[i++] = hour;
      while (i < hours.length && times[i] >= minute && times[i] < minute + MINUTE);
    }
    return hours;
  }

  /** A Date whose UTC fields are the local ones. */
  wallDate(time: number): Date {
    return new Date(this.toWall(time) * 1000);
  }

  /** The local time, as in `1997-03-01 14:05:09`. */
  write(time: number): string {
    return this.wallDate(time).toISOString().slice(0, 19).replace("T", " ");
  }

  /** Reads an ISO 8601 date, local unless it names an offset. NaN if it is not one. */
  read(text: string): number {
    const match = DATE.exec(text.trim());
    if (!match || this.#origin === null) return NaN;
    const [, month, day = "01", minute = "00:00", second = ":00", offset] = match;
    const local = `${month}-${day}T${minute.padStart(5, "0")}${second}`;
    // Date.parse would turn 30 February into 2 March.
    if (new Date(`${month}-${day}`).getUTCDate() !== Number(day)) return NaN;
    const seconds = Date.parse(local + (offset ?? "Z")) / 1000;
    if (Number.isNaN(seconds)) return NaN;
    return offset ? seconds - this.#origin : this.fromWall(seconds);
  }

  /** Asking Intl is slow, so it is asked once a day, and for each minute only when clocks change. */
  #offset(unix: number): number {
    if (Number.isNaN(unix)) return 0;
    const day = Math.floor(unix / DAY);
    if (day === this.#steady.day) return this.#steady.offset;
    const offset = this.#offsetAt(day * DAY);
    if (offset !== this.#offsetAt((day + 1) * DAY))
      return this.#offsetAt(Math.floor(unix / MINUTE) * MINUTE);
    this.#steady = { day, offset };
    return offset;
  }

  #offsetAt(unix: number): number {
    const offset = this.#offsets.get(unix) ?? this.#lookUpOffset(unix);
    this.#offsets.set(unix, offset);
    return offset;
  }

  #lookUpOffset(unix: number): number {
    const match = /GMT([+-])(\d\d):(\d\d)/.exec(this.#offsetName.format(unix * 1000));
    if (!match) return 0;
    return (match[1] === "-" ? -1 : 1) * (Number(match[2]) * HOUR + Number(match[3]) * MINUTE);
  }
}

const calendars = new Map<string, Calendar>();

/** One shared Calendar for each clock, since making one is slow. */
export function calendarOf(clock: Clock): Calendar {
  const key = `${clock.origin} ${clock.zone}`;
  const calendar = calendars.get(key) ?? new Calendar(clock);
  calendars.set(key, calendar);
  return calendar;
}

function modulo(value: number, period: number): number {
  return value - Math.floor(value / period) * period;
}
