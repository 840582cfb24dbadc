import { DAY, HOUR, MINUTE } from "../../math/calendar";

const MONTH_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/** As in POSIX, 69 is 1969 and 68 is 2068. */
const CENTURY_PIVOT = 69;
/** Only the abbreviations that mean one thing. */
const ZONE_HOURS: Record<string, number> = {
  z: 0,
  utc: 0,
  gmt: 0,
  cet: 1,
  cest: 2,
  eet: 2,
  eest: 3,
  jst: 9,
  est: -5,
  edt: -4,
  mst: -7,
  mdt: -6,
  pst: -8,
  pdt: -7,
};

const TIME_OF_DAY =
  /(?:t|,? +|_)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.?m\b\.?)?(?: ?(z|utc|gmt|[a-z]{1,2}[esd]t)\b)?(?: ?([+-])(\d\d?):?(\d\d)?(?!\d))?/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +/;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)\.?[ -]([a-z]{3})[a-z]*\.?,?[ -](\d{4}|\d\d)$/;
const NAME_THEN_DAY = /^([a-z]{3})[a-z]*\.? +(\d\d?),? +(\d{4})$/;

export interface WrittenDate {
  /** The local time, as if it were UTC, under each order of day and month. NaN where impossible. */
  dmy: number;
  mdy: number;
  /** Seconds east of Greenwich, if it says. */
  offset?: number;
}

/** NaN unless there is such a day. */
function midnight(year: number, month: number, day: number): number {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  if (!(day >= 1 && day <= DAYS_IN_MONTH[month - 1]) || (month === 2 && day === 29 && !isLeap))
    return NaN;
  // Counted from March, the leap day comes last. Date.UTC would cost several times as much.
  const years = month > 2 ? year : year - 1;
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  const inYear = Math.floor((153 * ((month + 9) % 12) + 2) / 5) + day - 1;
  return (365 * years + leapDays + inYear - 719_468) * DAY;
}

function timeOfDay(hour: number, minute: number, second: number): number {
  return hour <= 24 && minute < 60 && second < 61 ? hour * HOUR + minute * MINUTE + second : NaN;
}

/** Any usual spelling of a date, with or without a time of day. */
export function readDate(written: string): WrittenDate | undefined {
  if (written.length > 60) return undefined;
  const text = written.toLowerCase().replace(/\s+/g, " ").replace(WEEKDAY, "");
  const [
    clock = "",
    hour = "0",
    minute = "0",
    second = "0",
    half,
    zone,
    sign,
    hours,
    minutes = "0",
  ] = TIME_OF_DAY.exec(text) ?? [];
  if (zone && !Object.hasOwn(ZONE_HOURS, zone)) return undefined;
  const hourOfDay = half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour);
  const seconds = timeOfDay(hourOfDay, Number(minute), Number(second.replace(",", ".")));
  const [dmy, mdy = dmy] = daysOf(text.replace(clock, "").trim()).map((day) => day + seconds);
  if (Number.isNaN(dmy) && Number.isNaN(mdy)) return undefined;
  const east = sign && Number(`${sign}1`) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  return { dmy, mdy, offset: sign ? Number(east) : zone ? ZONE_HOURS[zone] * HOUR : undefined };
}

/** The day or, where the order is open, the day first and the month first. */
function daysOf(text: string): number[] {
  const fullYear = (digits: string) =>
    Number(digits) + (digits.length > 2 ? 0 : Number(digits) < CENTURY_PIVOT ? 2000 : 1900);
  const monthOf = (name: string) => MONTH_NAMES.indexOf(name) + 1;
  let match = YEAR_FIRST.exec(text);
  if (match) return [midnight(Number(match[1]), Number(match[2]), Number(match[3]))];
  match = DAY_THEN_NAME.exec(text);
  if (match) return [midnight(fullYear(match[3]), monthOf(match[2]), Number(match[1]))];
  match = NAME_THEN_DAY.exec(text);
  if (match) return [midnight(Number(match[3]), monthOf(match[1]), Number(match[2]))];
  match = YEAR_LAST.exec(text);
  if (!match) return [NaN];
  const [year, first, second] = [fullYear(match[4]), Number(match[1]), Number(match[3])];
  // No country that writes dots puts the month first.
  if (match[2] === ".") return [midnight(year, second, first)];
  return [midnight(year, second, first), midnight(year, first, second)];
}
