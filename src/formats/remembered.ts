const [MAX_REMEMBERED, LONGEST_REMEMBERED] = [4096, 100];

/** Keeps a pure function's answers for short texts, since each of many files asks about the same names. */
export function remembered<T>(answer: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return answer(text);
    const known = answers.get(text);
    if (known !== undefined) return known;
    if (answers.size === MAX_REMEMBERED) answers.clear();
    // A slice of a string keeps the whole string alive, and this makes a copy.
    const copy = ` ${text}`.slice(1);
    const result = answer(copy);
    answers.set(copy, result);
    return result;
  };
}
