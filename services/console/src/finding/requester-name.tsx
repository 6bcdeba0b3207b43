import type { Requester } from "@tripmate/contracts";

/** Begins a row's small print. */
export function RequesterName({ requester }: { requester: Requester | null }) {
  if (!requester) return null;
  return (
    <>
      <bdi>{requester.name ?? requester.id}</bdi>
      {" · "}
    </>
  );
}
