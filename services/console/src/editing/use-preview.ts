import type { Edit, Preview } from "@tripmate/contracts";
import { useState } from "react";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { codeOf } from "../api/errors.ts";

export interface Previewing {
  /** Of exactly the edits that were given. */
  current: Preview | undefined;
  /** To show meanwhile. It may be of other edits. */
  latest: Preview | undefined;
  error: unknown;
  retry: () => void;
}

/** Asks for one preview at a time. Edits that are made meanwhile go together into the next. */
export function usePreview(approvalId: string, edits: Edit[]): Previewing {
  const client = useClient();
  const wanted = JSON.stringify(edits);
  const [asked, setAsked] = useState({ key: wanted, edits });
  const { data, error, isValidating, mutate } = useSWR<{ key: string; preview: Preview }, unknown>(
    asked.edits.length > 0 ? ["preview", approvalId, asked.key] : null,
    async () => ({ key: asked.key, preview: await client.preview(approvalId, asked.edits) }),
    { keepPreviousData: true, revalidateOnFocus: false, errorRetryInterval: 1000 },
  );
  if (!isValidating && asked.key !== wanted) setAsked({ key: wanted, edits });

  const isSettled = !isValidating && asked.key === wanted;
  const latest = edits.length > 0 ? data?.preview : undefined;
  return {
    current: isSettled && !error && data?.key === wanted ? latest : undefined,
    latest,
    // The fleet is busy with other previews for a moment, and is asked again.
    error: isSettled && codeOf(error) !== "previews_busy" ? error : undefined,
    retry: () => void mutate(),
  };
}
