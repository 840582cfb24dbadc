import { useCallback } from "react";
import { create } from "zustand";
import type { Span } from "../chart/zoom";
import { useTrace } from "./traces";

/** Each trace's stretch of time. It is kept apart, so that a pan renders only the view. */
const useZooms = create<Record<string, Span | undefined>>(() => ({}));

export const zoomTo = (traceId: string, span?: Span) => useZooms.setState({ [traceId]: span });

export function useZoom() {
  const { id } = useTrace();
  const setZoom = useCallback((span?: Span) => zoomTo(id, span), [id]);
  return [useZooms((zooms) => zooms[id]), setZoom] as const;
}
