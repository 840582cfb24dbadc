import { javascript } from "@codemirror/lang-javascript";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { useEffect, useRef } from "react";
import { useStableCallback } from "../state/use-latest";

/** The page's own colours, so that it follows the light and the dark theme. */
const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: [tags.string, tags.number, tags.bool, tags.null], color: "var(--warning)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

interface Props {
  label: string;
  text: string;
  onChange(text: string): void;
  /** A line to select, such as that of an error. It is selected again for each new object. */
  mark?: { line: number };
}

export function CodeEditor({ label, text, onChange, mark }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const initial = useRef(text);
  const report = useStableCallback((typed: string) => typed !== text && onChange(typed));

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: initial.current,
      extensions: [
        basicSetup,
        javascript(),
        syntaxHighlighting(COLOURS),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((each) => each.isUserEvent("outside")))
            report(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, report]);

  // The text also changes by the project's Undo, and when a file of the same name is dropped.
  useEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.eq(editor.state.toText(text))) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      userEvent: "outside",
    });
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !mark || mark.line > editor.state.doc.lines) return;
    const { from, to } = editor.state.doc.line(mark.line);
    editor.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    editor.focus();
  }, [mark]);

  return <div ref={parent} className="code-editor" />;
}
