import type { Approval, AuditEntry } from "@tripmate/contracts";
import { listed } from "@tripmate/travel/render/text";
import { Check, History as HistoryIcon, Undo2 } from "lucide-react";
import { Card } from "../ui/card.tsx";
import { Notice } from "../ui/notice.tsx";
import { formatMoment } from "../ui/time.tsx";
import { ACTIONS } from "./actions.ts";
import { Actor } from "./actor.tsx";

const HAPPENINGS: Record<AuditEntry["type"], string> = {
  requested: "Sent for approval",
  reminded: "Reminder sent",
  escalated: "Escalated",
  reassigned: "Reassigned",
  decided: "Decided",
  expired: "Expired",
  cancelled: "Cancelled",
};

export function ByWhom({ entry: { via, actor, name_source = null } }: { entry: AuditEntry }) {
  if (via === "timeout") return " automatically at the deadline";
  if (via === "policy") return " automatically, under the travel policy";
  if (!actor || !via) return null;
  return (
    <>
      {" by "}
      <Actor of={{ actor, via, name_source }} />
    </>
  );
}

/** Who did what, and what they said. */
export function Happening({ entry }: { entry: AuditEntry }) {
  const { type, action, feedback, approvers, edits_in_words } = entry;
  return (
    <>
      {action ? ACTIONS[action].past : HAPPENINGS[type]}
      {approvers && (
        <>
          {" "}
          to <bdi>{listed(approvers)}</bdi>
        </>
      )}
      <ByWhom entry={entry} />
      {edits_in_words && (
        <>
          , by hand: <bdi>{edits_in_words.join("; ")}</bdi>
        </>
      )}
      {feedback && (
        <>
          : <q dir="auto">{feedback}</q>
        </>
      )}
    </>
  );
}

/** The feedback that led to an open draft, and why it came back if that was not asked for. */
export function WhyAgain({ approval }: { approval: Approval }) {
  const { status, notice, audit } = approval;
  const asked = audit.findLast(({ type }) => type === "decided");
  if (status !== "pending" || (!asked && !notice)) return null;
  const isPassedOn = asked?.action === "approve";
  const title = isPassedOn
    ? "An earlier stage has approved this draft"
    : "This draft follows feedback";
  return (
    <Notice
      tone={notice ? "warn" : "plain"}
      icon={isPassedOn ? Check : Undo2}
      title={notice ?? title}
    >
      {asked && (
        <p>
          <Happening entry={asked} />
        </p>
      )}
    </Notice>
  );
}

export function History({ audit }: Pick<Approval, "audit">) {
  if (audit.length < 2) return null;
  return (
    <Card title="History" icon={HistoryIcon}>
      <ol className="rows">
        {audit.map((entry, at) => (
          <li key={at}>
            <span className="fact-lead">
              Draft {entry.draft_number} ·{" "}
              {entry.stage && (
                <>
                  <bdi>{entry.stage}</bdi> ·{" "}
                </>
              )}
              {formatMoment(entry.at)}
            </span>
            <Happening entry={entry} />
          </li>
        ))}
      </ol>
    </Card>
  );
}
