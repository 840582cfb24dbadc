import { useCallback } from "react";
import { create } from "zustand";
import type { Span } from "../chart/zoom";
import { useTrace } from "./traces";

/** Each trace's stretch of time. It is kept apart, so that a pan renders only the view. */
const useZooms = create<Record<string, Span | undefined>>(() => ({}));

/** A study has a time of its own. */
export const zoomTo = (traceId: string, span?: Span, study = "") =>
  useZooms.setState({ [traceId + study]: span });

export function useZoom(study = "") {
  const { id } = useTrace();
  const setZoom = useCallback((span?: Span) => zoomTo(id, span, study), [id, study]);
  return [useZooms((zooms) => zooms[id + study]), setZoom] as const;
}
