import { useEffect } from "react";
import { useTrace } from "./traces";
import type { Presented } from "./use-presentation";

/** When the page is unset or a figure is sought, the worker answers with the page that holds it. */
export function useFollowedPage(
  { busy, pages }: Presented,
  page: number | undefined,
  setPage: (page: number) => void,
): void {
  const { sought } = useTrace();
  useEffect(() => {
    if (busy || (page !== undefined && !sought)) return;
    setPage(pages?.page ?? 0);
  });
}
