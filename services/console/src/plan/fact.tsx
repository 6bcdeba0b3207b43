import type { Source } from "@tripmate/contracts";
import type { Line } from "@tripmate/travel/render/document";
import { WebLink } from "../ui/web-link.tsx";

export function SourceTag({ source }: { source: Source }) {
  const saysKind = source.name.toLowerCase().includes(source.kind);
  return (
    <span className={`source ${source.kind}`}>
      <span className="visually-hidden">Source: </span>
      {saysKind ? source.name : `${source.name}, ${source.kind}`}
    </span>
  );
}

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
      {line.detail && <p className="fact-detail">{line.detail}</p>}
      {source && <SourceTag source={source} />}
    </div>
  );
}
