import type { RequirementOutcome, RequirementStatus } from "@tripmate/contracts";
import { GRAVEST_FIRST, type Passage } from "./marks.ts";
import { STATUSES } from "./statuses.ts";

const classOf = (status: RequirementStatus) => `quoted ${status} ${STATUSES[status].tone}`;

function Mark({ text, requirement }: { text: string; requirement: RequirementOutcome }) {
  const { status, detail } = requirement;
  const { name, icon: Icon } = STATUSES[status];
  return (
    <mark className={classOf(status)} title={`${name}. ${detail}`}>
      {text}
      <span className="quoted-icon">
        <Icon role="img" aria-label={name} />
      </span>
    </mark>
  );
}

export function MarkedText({ passages }: { passages: Passage[] }) {
  return passages.map(({ text, requirement }, at) =>
    requirement ? <Mark key={at} text={text} requirement={requirement} /> : text,
  );
}

/** Explains the marks that these passages have. */
export function Legend({ passages }: { passages: Passage[] }) {
  const used = GRAVEST_FIRST.filter((status) =>
    passages.some(({ requirement }) => requirement?.status === status),
  );
  return (
    <ul className="mark-legend" aria-label="What the marks mean">
      {used.map((status) => {
        const { name, icon: Icon } = STATUSES[status];
        return (
          <li key={status} className={classOf(status)}>
            {name}
            <Icon />
          </li>
        );
      })}
    </ul>
  );
}
