import { Hourglass, SearchX, Unlink } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Connection } from "../api/connection.tsx";
import { codeOf } from "../api/errors.ts";
import { SIGN_IN_URL } from "../api/provider-trip.ts";
import { Drafts, DraftsContext } from "../app/drafts.ts";
import { Brand } from "../ui/brand.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useFragment } from "../ui/use-fragment.ts";
import { Review } from "./review.tsx";
import { useApproval } from "./use-approval.ts";

const AccountBar = lazy(async () => ({ default: (await import("./account-bar.tsx")).AccountBar }));

const DEAD_ENDS = {
  invalid_link: {
    icon: Unlink,
    title: "This link is not valid",
    advice: "Part of it may have been cut off. Copy the whole address, or ask for a new link.",
  },
  link_expired: {
    icon: Hourglass,
    title: "This link has expired",
    advice: "The time for a decision has passed. Ask whoever sent it how the request ended.",
  },
  link_reassigned: {
    icon: Unlink,
    title: "Somebody else decides this trip now",
    advice: "It has been given to other approvers, so this link no longer opens it.",
  },
  not_found: {
    icon: SearchX,
    title: "This trip no longer exists",
    advice: "It has been deleted, so there is nothing to decide.",
  },
};

const isDeadEnd = (code = ""): code is keyof typeof DEAD_ENDS => Object.hasOwn(DEAD_ENDS, code);

function DeadEnd({ code }: { code: keyof typeof DEAD_ENDS }) {
  const { icon, title, advice } = DEAD_ENDS[code];
  return (
    <Empty icon={icon} title={title} whole>
      <p>{advice}</p>
    </Empty>
  );
}

function LinkedReview({ id }: { id: string }) {
  const resource = useApproval(id);
  const code = codeOf(resource.error) ?? "";
  if (isDeadEnd(code)) return <DeadEnd code={code} />;
  return (
    <Loaded resource={resource}>
      {(approval) => (
        <Review
          approval={approval}
          decider={approval.permission?.recorded_as ?? approval.link_holder}
          reload={() => resource.mutate()}
        />
      )}
    </Loaded>
  );
}

/** A link copied from a sentence often takes its punctuation along. No token ends in any. */
const TOKEN = /^[\w.-]*[\w-]/;

/** `/review/{approval id}#token=…`, which needs no key. */
export function ReviewPage() {
  const token = new URLSearchParams(useFragment()).get("token")?.match(TOKEN)?.[0];
  const [drafts] = useState(() => new Drafts());
  const id = location.pathname.split("/").at(-1) ?? "";
  const url = new URL("..", location.href).href;
  const plainBar = (
    <header className="top-bar">
      <Brand />
    </header>
  );
  return (
    <>
      <Suspense fallback={plainBar}>{SIGN_IN_URL ? <AccountBar url={url} /> : plainBar}</Suspense>
      <main className="page">
        {token ? (
          <Connection url={url} token={token}>
            <DraftsContext value={drafts}>
              <LinkedReview id={id} />
            </DraftsContext>
          </Connection>
        ) : (
          <DeadEnd code="invalid_link" />
        )}
      </main>
    </>
  );
}
