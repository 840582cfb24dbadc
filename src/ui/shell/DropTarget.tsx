import { useEffect, useState } from "react";
import { notify } from "../state/notices";
import { openFiles } from "../state/opening";
import { droppedFiles } from "./FileInput";

/** Opens files and folders dropped anywhere on the page, and text pasted outside an input. */
export function DropTarget() {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const on = (
      type: "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent, data: DataTransfer) => void,
    ) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event, event.dataTransfer);
      };
      addEventListener(type, listener, { signal });
    };
    on("dragover", () => setHovering(true));
    on("dragleave", (event) => setHovering(event.relatedTarget !== null));
    on("drop", (_, data) => {
      setHovering(false);
      droppedFiles(data).then(openFiles).catch(notify);
    });
    addEventListener("paste", onPaste, { signal });
    return () => listening.abort();
  }, []);
  return hovering ? <div className="drop-target">Drop to open</div> : null;
}

function onPaste({ target, clipboardData }: ClipboardEvent): void {
  if (
    !clipboardData ||
    (target instanceof Element && target.closest("input, textarea, [role=dialog]"))
  )
    return;
  // Spreadsheets copy cells as both text and a picture. File managers copy a file and its name.
  const text = clipboardData.getData("text/plain");
  const isText = /\n/.test(text.trim()) || clipboardData.files.length === 0;
  if (!isText) droppedFiles(clipboardData).then(openFiles).catch(notify);
  else if (text.trim() !== "")
    openFiles([{ name: "Pasted text", content: new Blob([text]) }]).catch(notify);
}
