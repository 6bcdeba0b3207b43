import useSWRInfinite from "swr/infinite";

interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}

const REFRESH_MS = 5000;
/** Each page of a search may read a thousand runs. */
const COSTLY_REFRESH_MS = 60_000;

/** A list that stays fresh and grows a page at a time. `key` names it and its filters. */
export function usePages<Item>(
  key: string,
  load: (cursor: string | undefined) => Promise<Page<Item>>,
  { isCostly = false } = {},
) {
  const { data, error, mutate, size, setSize } = useSWRInfinite<Page<Item>, unknown>(
    (_index, before: Page<Item> | null) =>
      before?.next_cursor === null ? null : [key, before?.next_cursor],
    ([, cursor]: [string, string | undefined]) => load(cursor),
    {
      refreshInterval: isCostly ? COSTLY_REFRESH_MS : REFRESH_MS,
      revalidateAll: true,
      revalidateOnMount: true,
    },
  );
  return {
    data: data?.flatMap((page) => page.data),
    error,
    mutate: () => mutate(),
    showMore: data?.at(-1)?.next_cursor ? () => void setSize(size + 1) : null,
  };
}
