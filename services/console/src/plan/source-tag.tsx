import type { Source } from "@tripmate/contracts";
import type { Line } from "@tripmate/travel/render/document";
import { createContext, use } from "react";

/** The plan's sources, in the order that numbers them. */
export const SourcesContext = createContext<Line[]>([]);

/** A fact's footnote: the kind of its source, and that source's number in the plan's list. */
export function SourceTag({ source }: { source: Source }) {
  const { name, url, kind } = source;
  const number =
    use(SourcesContext).findIndex((line) => line.text === name && line.url === url) + 1;
  return (
    <span className={`source ${kind}`} title={name}>
      {kind} [{number}]<span className="visually-hidden"> {name}</span>
    </span>
  );
}
