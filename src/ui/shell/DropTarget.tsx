import { useEffect, useState } from "react";
import { openSources } from "../state/opening";

/** Takes files dropped anywhere on the page, at any time. */
export function DropTarget() {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragover", () => setHovering(true));
    on("dragleave", (event) => setHovering(event.relatedTarget !== null));
    on("drop", (event) => {
      setHovering(false);
      void openSources([...(event.dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, []);
  return hovering ? <div className="drop-target">Drop to open</div> : null;
}
