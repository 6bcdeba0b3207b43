import type { Source } from "@tripmate/contracts";
import { isSameSource } from "@tripmate/travel/render/sources";
import { createContext, use } from "react";

/** The plan's sources, in the order that numbers them. */
export const SourcesContext = createContext<Source[]>([]);

/** A fact's footnote: the kind of its source, and that source's number in the plan's list. */
export function SourceTag({ source }: { source: Source }) {
  const { name, kind } = source;
  const number = use(SourcesContext).findIndex((listed) => isSameSource(listed, source)) + 1;
  return (
    <span className={`source ${kind}`} title={name}>
      {kind} [{number}]<span className="visually-hidden"> {name}</span>
    </span>
  );
}
