import type { Share } from "@tripmate/contracts";
import { ExternalLink, Link, Share2, Unlink } from "lucide-react";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { codeOf } from "../api/errors.ts";
import { useTask } from "../api/use-task.ts";
import { Card } from "../ui/card.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });

function noneIfUnshared(error: unknown): null {
  if (codeOf(error) !== "not_shared") throw error;
  return null;
}

function SharedLink({ share, withdraw }: { share: Share; withdraw: () => Promise<unknown> }) {
  const until = share.expires_at && ` until ${DAY.format(new Date(share.expires_at))}`;
  return (
    <>
      <label className="field">
        <span className="muted">Anyone with this link can read the plan{until}.</span>
        <input readOnly value={share.url} onFocus={(event) => event.target.select()} />
      </label>
      <div className="actions">
        <CopyButton text={share.url} label="Copy link" />
        <a className="button small" href={share.url} target="_blank" rel="noreferrer">
          <ExternalLink />
          Open
        </a>
        <ConfirmButton
          label="Withdraw"
          icon={Unlink}
          question="Withdraw this link?"
          consequence="It stops working at once, for good. You can make a new one afterwards."
          act={withdraw}
        />
      </div>
    </>
  );
}

/** A completed run's read-only link. */
export function ShareCard({ id }: { id: string }) {
  const client = useClient();
  const task = useTask();
  const read = () => client.call("getShare", { params: { id } }).catch(noneIfUnshared);
  const { data: share, error, mutate } = useSWR<Share | null, unknown>(["share", id], read);
  const show = (latest: Share | null) => mutate(latest, { revalidate: false });
  const make = () => task.start(() => client.share(id).then(show));
  const withdraw = () => client.withdrawShare(id).then(() => show(null));

  return (
    <Card title="Share with the traveller" icon={Share2}>
      <div className="share">
        {share ? (
          <SharedLink share={share} withdraw={withdraw} />
        ) : (
          <>
            <p className="muted">
              A read-only link shows the plan and its calendar, with no sign-in.
            </p>
            <button className="button small" aria-busy={task.busy} onClick={make}>
              <Link />
              Make a link
            </button>
          </>
        )}
      </div>
      <ErrorNotice error={task.error ?? error} />
    </Card>
  );
}
