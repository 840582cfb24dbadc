import { type AnyNode, type ImportDeclaration, type Node, parse } from "acorn";
import { ancestor } from "acorn-walk";
import MagicString from "magic-string";
import { InputError } from "../../trace/errors";

/** What a rewritten module is given. */
export interface Hooks {
  /** Is passed each value that is returned or thrown, and is called at each turn of a loop. */
  at<T>(value: T, line: number): T;
  random(): number;
  import(specifier: string, line: number): unknown;
  meta: { url?: string };
  console: Partial<Console>;
}

const lineOf = ({ loc }: Node) => loc?.start.line ?? 0;

/**
 * A module as the text of a function that takes `Hooks` and returns the default export. Each call
 * evaluates the module afresh, so no replay can remember another. Every line keeps its number.
 */
export function asFunction(name: string, text: string): string {
  const tree = parsed(name, text.replace(/^#!/, "//"));
  const output = new MagicString(text.replace(/^#!/, "//"));
  const replace = (from: number, to: number, by: string) =>
    output.update(from, to, by + text.slice(from, to).replace(/[^\r\n]/g, ""));
  const watch = (value: Node | null | undefined, line: number) =>
    value && output.prependRight(value.start, " $$at((").appendLeft(value.end, `), ${line})`);
  const guard = (loop: Node & { body: Node }) =>
    output
      .prependRight(loop.body.start, `{$$at(0, ${lineOf(loop)}); `)
      .appendLeft(loop.body.end, "}");
  const imports: string[] = [];
  let exported: string | undefined;

  // Inner nodes are visited first, so each wrapping goes outside the earlier ones.
  ancestor(tree, {
    ForStatement: guard,
    ForInStatement: guard,
    ForOfStatement: guard,
    WhileStatement: guard,
    DoWhileStatement: guard,
    ReturnStatement: (node) => watch(node.argument, lineOf(node)),
    ThrowStatement: (node) => watch(node.argument, lineOf(node)),
    ArrowFunctionExpression: ({ expression, body }, _, ancestors) => {
      // A callback, as of sort or filter, gives no answer of its own, and runs too often to watch.
      if (expression && ancestors.at(-2)?.type !== "CallExpression") watch(body, lineOf(body));
    },
    MemberExpression({ object, property, start, end }) {
      if (nameOf(object) === "Math" && nameOf(property) === "random")
        replace(start, end, "$$hooks.random");
    },
    MetaProperty: ({ meta, start, end }) =>
      meta.name === "import" && replace(start, end, "$$hooks.meta"),
    ImportDeclaration(node) {
      imports.push(importStatement(node));
      replace(node.start, node.end, ";");
    },
    ExportDefaultDeclaration({ start, end, declaration }) {
      exported = /Declaration$/.test(declaration.type) ? nameOf(idOf(declaration)) : undefined;
      const keywords = /^export\s+default/.exec(text.slice(start))?.[0].length;
      replace(
        start,
        keywords ? start + keywords : declaration.start,
        exported ? "" : "$$default =",
      );
      if (!exported) output.appendLeft(end, ";");
      exported ??= "$$default";
    },
    ExportNamedDeclaration({ start, end, declaration, specifiers }) {
      replace(start, declaration?.start ?? end, ";");
      exported ??= nameOf(specifiers.find((each) => nameOf(each.exported) === "default")?.local);
    },
  });
  if (!exported)
    throw new InputError(
      `${name} has no default export. Write export default before its function.`,
    );
  const prelude = `"use strict"; const { at: $$at, console } = $$hooks; let $$default;`;
  return `(function ($$hooks) { ${prelude} { ${imports.join(" ")}${output}\n;return ${exported}; } })`;
}

function parsed(name: string, text: string) {
  try {
    return parse(text, {
      ecmaVersion: "latest",
      sourceType: "module",
      locations: true,
      allowAwaitOutsideFunction: false,
    });
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    const cause = message.replace(/ \(\d+:\d+\)$/, "");
    throw new InputError(`${name}, line ${loc?.line}: it is not valid JavaScript. ${cause}.`);
  }
}

const idOf = (node: AnyNode) => ("id" in node ? node.id : undefined);
const nameOf = (node?: AnyNode | null) => (node?.type === "Identifier" ? node.name : undefined);

function importStatement(node: ImportDeclaration): string {
  const module = `$$hooks.import(${JSON.stringify(node.source.value)}, ${lineOf(node)})`;
  const bindings = node.specifiers.map((each) => {
    if (each.type === "ImportNamespaceSpecifier") return `const ${each.local.name} = ${module};`;
    const imported = each.type === "ImportSpecifier" ? nameOf(each.imported) : "default";
    return `const ${each.local.name} = ${module}.${imported};`;
  });
  return bindings.join(" ") || `${module};`;
}
