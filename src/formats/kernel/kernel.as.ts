// AssemblyScript, which the build compiles to WebAssembly. It has the loops that see every byte of a
// log, since SIMD and 64-bit arithmetic make them several times as fast. `kernel.ts` is the way in.
// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript has 64-bit integers.

const TAB = 9;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const COLON = 58;
const SEMICOLON = 59;
const CAPITAL_T = 84;
// "NA" and "-1", each as one 16-bit number.
const NA = 0x414e;
const UNKNOWN = 0x312d;

// As in `cells.ts`.
const EXACT_DIGITS = 15;
const TYPED_NUMBER = 16;
const EMPTY = 17;
const TEXT = 18;
const DATE = 19;
const CLOCK = 20;
const FINE_CLOCK = 21;

const SWF_FIELDS = 18;
const MAX_COLUMNS = 2048;
const MAX_DAY_DIGITS = 6;
/** More than any part of a date. */
const NOT_DIGITS = 10_000;

export const BATCH_ROWS = 1024;
/** Enough for a segment, so that each of its fields is copied out once. */
const SWF_ROWS = 1 << 16;
/** From a field of SWF to the next. Not a power of two, or the fields would share cache lines. */
export const FIELD_STRIDE = SWF_ROWS + 16;

// The memory. It starts with a block of whole lines, and takes up only the pages that are used.
export const BLOCK_BYTES = 17 << 20;
export const CELL = BLOCK_BYTES + 64;
export const CELL_BYTES = 4096;
export const IS_NAMED = CELL + CELL_BYTES + 64;
export const KINDS = IS_NAMED + MAX_COLUMNS;
export const LINES = KINDS + 2 * BATCH_ROWS;
export const WHOLES = LINES + 4 * SWF_ROWS;
export const VALUES = WHOLES + 4 * SWF_FIELDS * FIELD_STRIDE;
export const BOUNDS = VALUES + 8 * SWF_FIELDS * FIELD_STRIDE;
memory.grow(((BOUNDS + 8 * MAX_COLUMNS * BATCH_ROWS) >> 16) + 1);

// Further results of the last call.
let lastStart = 0;
let linesRead = 0;
let fractionalFields = 0;
export function stoppedAt(): i32 {
  return lastStart;
}
export function lineCount(): i32 {
  return linesRead;
}
export function fieldsWithFractions(): i32 {
  return fractionalFields;
}

function byteAt(at: i32): i32 {
  return load<u8>(at);
}

function isDigit(byte: i32): bool {
  return u32(byte - ZERO) < 10;
}

function endsLine(byte: i32): bool {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN;
}

function powerOfTen(power: i32): f64 {
  let value: f64 = 1;
  for (let i = 0; i < power; i++) value *= 10;
  return value;
}

// Delimited text.

/** Where the next line end, or either of two bytes, is. */
function next(from: i32, one: v128, other: v128): i32 {
  let at = from - 16;
  let found = 0;
  while (found === 0) {
    at += 16;
    const bytes = v128.load(at);
    const ends = v128.or(
      i8x16.eq(bytes, i8x16.splat(i8(LINE_FEED))),
      i8x16.eq(bytes, i8x16.splat(i8(CARRIAGE_RETURN))),
    );
    found = i8x16.bitmask(v128.or(ends, v128.or(i8x16.eq(bytes, one), i8x16.eq(bytes, other))));
  }
  return at + ctz(found);
}

/**
 * Writes to `BOUNDS` where each cell of the plain rows from `from` on starts and ends. Returns how
 * many rows. `quote` is −1 if the dialect has none.
 */
export function cutRows(
  from: i32,
  end: i32,
  most: i32,
  width: i32,
  delimiter: i32,
  quote: i32,
): i32 {
  const delimiters = i8x16.splat(i8(delimiter));
  const quotes = i8x16.splat(i8(quote < 0 ? delimiter : quote));
  let bounds = BOUNDS;
  let at = from;
  let rows = 0;
  for (; rows < most && at < end; rows++) {
    let hasDigit = 0;
    for (let cell = 0; cell < width; cell++, bounds += 8, at++) {
      const isQuoted = byteAt(at) === quote;
      if (isQuoted) at++;
      store<i32>(bounds, at);
      hasDigit |= i32(isDigit(byteAt(at))) & byteAt(IS_NAMED + cell);
      at = inline.always(next(at, isQuoted ? quotes : delimiters, quotes));
      store<i32>(bounds, at, 4);
      if (isQuoted && byteAt(at++) !== quote) return rows;
      if (cell < width - 1 && byteAt(at) !== delimiter) return rows;
    }
    if (byteAt(at - 1) === CARRIAGE_RETURN && at < end) at++;
    if (!hasDigit || byteAt(at - 1) !== LINE_FEED) return rows;
  }
  return rows;
}

/**
 * Reads a cell of each row into `KINDS` and `VALUES`, from this place in `BOUNDS` on. A text's value
 * is 1 if the cell above is the same. Returns a bit for each kind that it met.
 */
export function readColumn(place: i32, stride: i32, rows: i32, holdsClocks: bool): i32 {
  let seen = 0;
  let above = 0;
  let lengthAbove = -1;
  for (let row = 0, bounds = BOUNDS + 4 * place; row < rows; row++, bounds += 4 * stride) {
    const from = load<i32>(bounds);
    const length = load<i32>(bounds, 4) - from;
    let kind = inline.always(readCell(from, from + length, row));
    if (kind >= CLOCK && !holdsClocks) kind = TEXT;
    if (kind === TEXT) setValue(row, f64(length === lengthAbove && areEqual(from, above, length)));
    store<u16>(KINDS + 2 * row, kind);
    seen |= 1 << kind;
    above = from;
    lengthAbove = length;
  }
  return seen;
}

function areEqual(one: i32, other: i32, length: i32): bool {
  for (let i = 0; i < length; i += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(one + i), v128.load(other + i)));
    if (differing !== 0) return i + ctz(differing) >= length;
  }
  return true;
}

function setValue(slot: i32, value: f64): void {
  store<f64>(VALUES + 8 * slot, value);
}

/** Returns a cell's kind and, unless it is text, writes its value to a slot of `VALUES`. */
export function readCell(from: i32, to: i32, slot: i32): i32 {
  const length = to - from;
  if (length === 0) {
    setValue(slot, 0);
    return EMPTY;
  }
  if (!isDigit(byteAt(from)) && byteAt(from) !== MINUS) return TEXT;
  if (length === 19 && byteAt(from + 4) === MINUS) return readDate(from, slot);
  if (length >= 8 && byteAt(to - 3) === COLON) return readClock(from, to, slot);
  if (length === 9 && byteAt(from + 2) === COLON) return readFineClock(from, slot);
  return readNumber(from, to, slot);
}

/** Only what can be written back: 007 and an id too long for a double stay text. */
function readNumber(from: i32, to: i32, slot: i32): i32 {
  const first = byteAt(from) === MINUS ? from + 1 : from;
  let digits: i64 = 0;
  let point = -1;
  for (let at = first; at < to; at++) {
    const byte = byteAt(at);
    if (isDigit(byte)) digits = digits * 10 + (byte - ZERO);
    else if (byte === POINT && point < 0) point = at;
    else return TEXT;
  }
  const wholeDigits = (point < 0 ? to : point) - first;
  if (wholeDigits === 0 || (wholeDigits > 1 && byteAt(first) === ZERO)) return TEXT;
  const value = f64(first > from ? -digits : digits);
  if (point < 0) {
    setValue(slot, value);
    return wholeDigits > EXACT_DIGITS + 1 || digits >= i64(1) << 53 ? TEXT : 0;
  }
  const decimals = to - point - 1;
  // Up to this many digits, dividing by a power of ten rounds as parsing the text would.
  if (wholeDigits + decimals > EXACT_DIGITS) return TYPED_NUMBER;
  setValue(slot, value / powerOfTen(decimals));
  return decimals;
}

function twoDigits(at: i32): i32 {
  const tens = byteAt(at);
  const ones = byteAt(at + 1);
  return i32(isDigit(tens)) & i32(isDigit(ones)) ? 10 * tens + ones - 11 * ZERO : NOT_DIGITS;
}

/** The seconds in `HH:MM:SS`, or −1. */
function timeOfDay(at: i32, mostHours: i32, mostSeconds: i32): i32 {
  const hours = twoDigits(at);
  const minutes = twoDigits(at + 3);
  const seconds = twoDigits(at + 6);
  const isShaped = byteAt(at + 2) === COLON && byteAt(at + 5) === COLON;
  const isValid = isShaped && hours <= mostHours && minutes < 60 && seconds <= mostSeconds;
  return isValid ? 3600 * hours + 60 * minutes + seconds : -1;
}

/** As in `2024-03-25T08:00:00`, with a T or a blank. */
function readDate(from: i32, slot: i32): i32 {
  const year = 100 * twoDigits(from) + twoDigits(from + 2);
  const month = twoDigits(from + 5);
  const day = twoDigits(from + 8);
  const seconds = timeOfDay(from + 11, 24, 60);
  const between = byteAt(from + 10);
  const isShaped = byteAt(from + 7) === MINUS && (between === CAPITAL_T || between === SPACE);
  if (!isShaped || seconds < 0 || year >= NOT_DIGITS || month < 1 || month > 12 || day < 1)
    return TEXT;
  const days = daysBefore(year, month) + day - 1;
  if (day > 28 && days >= daysBefore(year + i32(month === 12), (month % 12) + 1)) return TEXT;
  setValue(slot, 86_400 * f64(days) + seconds);
  return DATE;
}

/** Since 1970. Counted from March, the leap day comes last, and the calendar repeats after 400 years. */
function daysBefore(year: i32, month: i32): i32 {
  const years = u32(400 + year - i32(month <= 2));
  const inYear = (153 * (u32(month + 9) % 12) + 2) / 5;
  return i32(365 * years + years / 4 - years / 100 + years / 400 + inYear) - 865_565;
}

/** `[D-]HH:MM:SS` */
function readClock(from: i32, to: i32, slot: i32): i32 {
  const seconds = timeOfDay(to - 8, 23, 59);
  const dash = to - 9;
  const hasDays = dash > from && dash - from <= MAX_DAY_DIGITS && byteAt(dash) === MINUS;
  if (seconds < 0 || (dash >= from && (!hasDays || byteAt(from) === ZERO))) return TEXT;
  let days = 0;
  for (let at = from; at < dash; at++) {
    if (!isDigit(byteAt(at))) return TEXT;
    days = 10 * days + byteAt(at) - ZERO;
  }
  setValue(slot, 86_400 * f64(days) + seconds);
  return CLOCK;
}

/** `MM:SS.mmm` */
function readFineClock(from: i32, slot: i32): i32 {
  const minutes = twoDigits(from);
  const seconds = twoDigits(from + 3);
  const hundredths = twoDigits(from + 6);
  const last = byteAt(from + 8);
  const isShaped = byteAt(from + 5) === POINT && hundredths < 100 && isDigit(last);
  setValue(slot, 1000 * (60 * minutes + seconds) + 10 * hundredths + last - ZERO);
  return isShaped && minutes < 60 && seconds < 60 ? FINE_CLOCK : TEXT;
}

// SWF.

function afterBlanks(from: i32): i32 {
  let at = from;
  while (byteAt(at) === SPACE || byteAt(at) === TAB) at++;
  return at;
}

/**
 * Reads the rows of `width` fields from `from` on, whose first 18 are plain numbers, into `WHOLES`
 * and `LINES`, and into `VALUES` the fields that have fractions. Returns how many, and stops at the
 * first other line that is not blank.
 */
export function readSwfRows(from: i32, end: i32, width: i32): i32 {
  let rows = 0;
  linesRead = fractionalFields = 0;
  for (lastStart = from; rows < SWF_ROWS && lastStart < end; ) {
    let at = afterBlanks(lastStart);
    if (!endsLine(byteAt(at))) {
      for (let field = 0; field < SWF_FIELDS; field++) {
        at = inline.always(readField(at, field, rows));
        if (at < 0) return rows;
        if (byteAt(at) === SPACE && byteAt(at + 1) > SPACE) at++;
        else at = afterBlanks(at);
      }
      for (let field = SWF_FIELDS; field < width; field++) {
        if (byteAt(at) <= SPACE) return rows;
        for (; byteAt(at) > SPACE; at++) if (byteAt(at) === SEMICOLON) return rows;
        at = afterBlanks(at);
      }
      if (!endsLine(byteAt(at))) return rows;
      store<i32>(LINES + 4 * rows++, linesRead + 1);
    }
    const isPair = byteAt(at) === CARRIAGE_RETURN && at + 1 < end && byteAt(at + 1) === LINE_FEED;
    lastStart = at + 1 + i32(isPair);
    linesRead++;
  }
  return rows;
}

/** Returns where the number ends, or −1 if it is not a plain one. */
function readField(from: i32, field: i32, row: i32): i32 {
  // Up to eight digits are found, and added up, as one 64-bit word.
  const word = load<u64>(from) ^ 0x3030303030303030;
  const bits = ctz(((word + 0x7676767676767676) | word) & 0x8080808080808080) & ~7;
  const end = from + i32(bits >> 3);
  const slot = WHOLES + 4 * (field * FIELD_STRIDE + row);
  if (fractionalFields & (1 << field)) return readOtherField(from, field, row);
  if (bits === 0 || byteAt(end) > SPACE) {
    if (load<u16>(from) !== UNKNOWN || byteAt(from + 2) > SPACE)
      return readOtherField(from, field, row);
    store<i32>(slot, -1);
    return from + 2;
  }
  let digits = word << (64 - bits);
  digits = ((digits * 2561) >> 8) & 0x00ff00ff00ff00ff;
  digits = ((digits * 6_553_601) >> 16) & 0x0000ffff0000ffff;
  store<i32>(slot, i32((digits * 42_949_672_960_001) >> 32));
  return end;
}

/** One that is negative, long or has a point, or is among such. R writes NA for unknown. */
function readOtherField(from: i32, field: i32, row: i32): i32 {
  const first = from + i32(byteAt(from) === MINUS);
  let at = first;
  let whole: i64 = 0;
  let point = -1;
  for (; isDigit(byteAt(at)) || (byteAt(at) === POINT && point < 0 && at > first); at++) {
    if (byteAt(at) === POINT) point = at;
    else whole = whole * 10 + (byteAt(at) - ZERO);
  }
  if (first > from) whole = -whole;
  else if (load<u16>(from) === NA) {
    whole = -1;
    at += 2;
  }
  if (at === first || at - first > EXACT_DIGITS || byteAt(at) > SPACE) return -1;
  const slot = field * FIELD_STRIDE + row;
  if ((point >= 0 || whole !== i64(i32(whole))) && !(fractionalFields & (1 << field))) {
    fractionalFields |= 1 << field;
    for (let above = slot - row; above < slot; above++)
      setValue(above, load<i32>(WHOLES + 4 * above));
  }
  store<i32>(WHOLES + 4 * slot, i32(whole));
  setValue(slot, point < 0 ? f64(whole) : f64(whole) / powerOfTen(at - point - 1));
  return at;
}
