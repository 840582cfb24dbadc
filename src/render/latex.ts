const COMMANDS = new Map(
  Object.entries({
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
    "|": "\\textbar{}",
    // The usual commands for these two take a bitmap font in a plain installation.
    "`": "\\`{}",
    $: "$\\$$",
    '"': "\\texttt{\\char34}",
    // After \\, these would be read as its arguments.
    "[": "{[}",
    "*": "{*}",
    "–": "--",
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "…": "\\dots{}",
    "×": "$\\times$",
    "≥": "$\\geq$",
    "≤": "$\\leq$",
    "±": "$\\pm$",
    "−": "$-$",
    "·": "$\\cdot$",
    τ: "$\\tau$",
    μ: "$\\mu$",
    σ: "$\\sigma$",
  }),
);

/** What pdflatex sets from UTF-8 with no package: plain letters, their common accents, and a few more. */
const TYPESETTABLE =
  /^([ -~]|[a-z][\u0300-\u0304\u0306-\u0308\u030a-\u030c\u0327]|[æœøßłÆŒØŁ¡¿£§°µ©])$/i;
const ACCENTS = new Map(
  [..."`'^~=", "", "u", ".", '"', "", "r", "H", "v"].map((name, i) => [0x300 + i, name]),
);

/** Text that LaTeX sets as it stands. What pdflatex cannot set becomes [U+XXXX], with a warning. */
export function latexText(text: string, warn: (message: string) => void = () => {}): string {
  const letters = [
    ...text
      .normalize("NFC")
      .replace(/[\s\p{Cc}]+/gu, " ")
      .replace(/-(?=-)/g, "-\0"),
  ];
  return letters
    .map((letter) => {
      // Keeps two hyphens from becoming a dash.
      if (letter === "\0") return "{}";
      if ("#%&_{}".includes(letter)) return `\\${letter}`;
      const [base, accent] = letter.normalize("NFD");
      if (COMMANDS.has(letter)) return COMMANDS.get(letter);
      if (TYPESETTABLE.test(letter.normalize("NFD"))) {
        return accent ? `\\${ACCENTS.get(accent.charCodeAt(0)) ?? "c"}{${base}}` : letter;
      }
      const code = `U+${letter.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
      warn(`pdflatex cannot set ${letter}, so the LaTeX has [${code}] in its place.`);
      return `{[}${code}]`;
    })
    .join("");
}
