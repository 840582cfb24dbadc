import { useSyncExternalStore } from "react";
import { DARK, LIGHT, type Theme } from "../../render/theme";

const dark = matchMedia("(prefers-color-scheme: dark)");

function subscribe(onChange: () => void) {
  dark.addEventListener("change", onChange);
  return () => dark.removeEventListener("change", onChange);
}

export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, () => (dark.matches ? DARK : LIGHT));
}
