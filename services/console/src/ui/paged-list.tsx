import type { ReactNode } from "react";
import type { usePages } from "../api/use-pages.ts";
import { Loaded } from "./states.tsx";

interface PagedListProps<Item> {
  pages: ReturnType<typeof usePages<Item>>;
  empty: ReactNode;
  /** Gives an `<li>`. */
  children: (item: Item) => ReactNode;
}

export function PagedList<Item>({ pages, empty, children }: PagedListProps<Item>) {
  return (
    <Loaded resource={pages}>
      {(items) => (
        <>
          {items.length === 0 && pages.showMore && (
            <p className="muted">Nothing so far. Older ones have not been searched yet.</p>
          )}
          {items.length > 0 ? (
            <ul className="listing">{items.map(children)}</ul>
          ) : (
            !pages.showMore && empty
          )}
          {pages.showMore && (
            <button className="button more" onClick={pages.showMore}>
              Show older
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}
