import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const CONTENTS = "docs/README.md";
const TYPES = { ".html": "text/html", ".css": "text/css", ".png": "image/png" };

/** The Markdown files that become pages. */
export const pageFiles = () => [
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : [])),
  "CHANGELOG.md",
];

const htmlName = (file) =>
  file === CONTENTS ? "index.html" : `${posix.basename(file, ".md").toLowerCase()}.html`;

/** The file and heading that a link in `from` leads to, or nothing for a full URL. */
export function targetOf(from, href) {
  if (URL.canParse(href)) return undefined;
  const [path, anchor] = href.split("#");
  return { file: path ? posix.join(posix.dirname(from), path) : from, anchor };
}

/** A file's HTML, with GitHub's heading anchors, and its links and pictures as they are written. */
export function render(file) {
  const pages = pageFiles();
  const links = [];
  const pictures = [];
  const marked = new Marked(gfmHeadingId(), {
    renderer: {
      link({ href, tokens }) {
        links.push(href);
        const target = targetOf(file, href);
        if (!target) return false;
        const text = this.parser.parseInline(tokens);
        // Source files are not shipped, so a link to one is left as its text.
        if (!pages.includes(target.file)) return text;
        const hash = target.anchor ? `#${target.anchor}` : "";
        return `<a href="${htmlName(target.file)}${hash}">${text}</a>`;
      },
      image({ href }) {
        pictures.push(href);
        return false;
      },
    },
  });
  return { html: marked.parse(readFileSync(file, "utf8")), links, pictures };
}

/** The groups of the table of contents, each with the link that starts each of its items. */
function navigation() {
  const [, ...groups] = render(CONTENTS).html.split("<h2");
  return groups
    .map((group) => {
      const items = group.match(/<li><a .*?<\/a>/g) ?? [];
      const list = items.map((item) => `${item}</li>`).join("");
      return `<div><p>${group.match(/>(.*?)<\/h2>/)[1]}</p><ul>${list}</ul></div>`;
    })
    .join("\n");
}

function page(name, html, contents, policy) {
  const title = html.match(/<h1.*?>(.*?)<\/h1>/)[1].replace(/<.*?>/g, "");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<title>${title} · Queuelore</title>
</head>
<body>
<header><a href="index.html">Queuelore manual</a><a href="#manual-contents">Contents</a></header>
<main>
${html.replace(/<(pre|table)>/g, '<$1 tabindex="0">')}</main>
<nav id="manual-contents" aria-label="Contents">
${contents.replace(`href="${name}"`, '$& aria-current="page"')}
</nav>
</body>
</html>
`;
}

/** Every file of the manual, by its path within it. */
function manualFiles(policy) {
  const contents = navigation();
  const files = new Map([["manual.css", readFileSync("scripts/manual.css")]]);
  for (const file of pageFiles()) {
    const { html, pictures } = render(file);
    files.set(htmlName(file), page(htmlName(file), html, contents, policy));
    for (const href of pictures.filter((href) => existsSync(`docs/${href}`)))
      files.set(href, readFileSync(`docs/${href}`));
  }
  return files;
}

/** Puts docs/ in the page's build as `manual/`, under the security policy, and serves it in development. */
export function manual(policy) {
  return {
    name: "manual",
    apply: (_, { isSsrBuild }) => !isSsrBuild,
    generateBundle() {
      for (const [name, source] of manualFiles(policy))
        this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
    },
    configureServer({ middlewares }) {
      middlewares.use("/manual", (request, response) => {
        const name = request.url.split("?")[0].slice(1) || "index.html";
        const content = manualFiles(policy).get(name);
        if (!content) return response.writeHead(404).end();
        const type = TYPES[posix.extname(name)];
        return response.writeHead(200, type && { "Content-Type": type }).end(content);
      });
    },
  };
}
