// One constant a line, so that the bundler writes their values into the scanners' loops.
export const TAB = 9;
export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const HASH = 35;
export const PLUS = 43;
export const COMMA = 44;
export const POINT = 46;
export const ZERO = 48;
export const NINE = 57;
export const SEMICOLON = 59;
export const UNDERSCORE = 95;
export const LAST_VISIBLE = 126;

export const endsLine = (byte: number) => byte === LINE_FEED || byte === CARRIAGE_RETURN;
