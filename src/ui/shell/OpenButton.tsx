import { useRef } from "react";
import { openSources } from "../state/traces";

export function OpenButton({ primary = false }: { primary?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className={primary ? "button primary" : "button"}
        onClick={() => input.current?.click()}
      >
        Open a trace
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void openSources([...(target.files ?? [])]);
          // Otherwise choosing the same file again would do nothing.
          target.value = "";
        }}
      />
    </>
  );
}
