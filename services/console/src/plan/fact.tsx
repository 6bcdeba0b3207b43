import type { Source } from "@tripmate/contracts";
import type { Line } from "@tripmate/travel/render/document";
import type { ReactNode } from "react";
import { WebLink } from "../ui/web-link.tsx";
import { SourceTag } from "./source-tag.tsx";

interface FactProps {
  line: Line;
  source?: Source | null;
  /** A supplier that added to what `source` says. */
  offerSource?: Source | undefined;
  /** Whether it differs from the draft before. */
  isChanged?: boolean | undefined;
  /** Set between the text and its detail. */
  children?: ReactNode;
}

/** One line of a plan, worded as in the exports, with where it came from. */
export function Fact({ line, source, offerSource, isChanged, children }: FactProps) {
  return (
    <div className="fact" dir="auto">
      {line.lead && <span className="fact-lead">{line.lead}</span>}
      <p className="fact-text">
        <WebLink url={line.url}>{line.text}</WebLink>
        {line.marks?.map((mark) => (
          <span key={mark} className="mark">
            {mark}
          </span>
        ))}
        {isChanged && <span className="mark changed">changed</span>}
      </p>
      {children}
      <p className="fact-detail">
        {line.detail} {source && <SourceTag source={source} />}{" "}
        {offerSource && <SourceTag source={offerSource} />}
      </p>
    </div>
  );
}
