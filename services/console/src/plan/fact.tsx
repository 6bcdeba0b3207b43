import type { Source } from "@tripmate/contracts";
import type { Line } from "@tripmate/travel/render/document";
import { WebLink } from "../ui/web-link.tsx";
import { SourceTag } from "./source-tag.tsx";

/** One line of a plan, worded as in the exports, with where it came from. */
export function Fact({ line, source }: { line: Line; source?: Source | null }) {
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
      </p>
      <p className="fact-detail">
        {line.detail} {source && <SourceTag source={source} />}
      </p>
    </div>
  );
}
